"""Taps that make a move. Any worker handles these, straight from the update."""

from bot.chat.callbacks import Action, Callback
from bot.chat.handlers.request import on_own_screen
from bot.chat.screens.scene import group_words, own_words
from bot.chat.updates import Json
from bot.locales import DEFAULT, Words, supported, words_for
from bot.tables import play
from bot.tables.model import Table
from bot.tables.service import Command


def command_for(callback: Callback, user: int, now: float) -> Command:
    action = callback.action
    if action is Action.TAKE_BACK:
        return lambda table: play.take_back_revoke(table, user)
    if action is Action.CHOOSE:
        moment, move = callback.number(1), callback.word(2)
        return lambda table: play.tap_choice(table, user, moment, move, now)
    deal, seat, spent, slot = (callback.number(index) for index in range(1, 5))
    tap = play.CardTap(deal, seat, spent, slot, action is Action.DISCARD, action is Action.REVOKE)
    return lambda table: play.tap_card(table, user, tap, now)


def words_of_tap(query: Json, table: Table | None) -> Words:
    """The language for a toast, found without the database."""
    user, message = query["from"], query.get("message")
    if table is None:
        return words_for(supported(user.get("language_code")) or DEFAULT)
    for person in table.people.values():
        if person.telegram_id == user["id"] and message and on_own_screen(message):
            return own_words(person, table.chat.preferences.language)
    return group_words(table)
