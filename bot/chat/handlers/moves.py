"""Taps that make a move. Any worker handles these, straight from the update."""

from bot.chat.callbacks import Action, Callback
from bot.chat.screens.scene import own_words
from bot.chat.updates import Tap
from bot.directory import Account, Chat
from bot.locales import DEFAULT, Words, supported, words_for
from bot.tables import play
from bot.tables.model import Command, Outcome, Table
from bot.tables.people import PersonId
from bot.tables.view import own_cards


def command_for(callback: Callback, person: PersonId, now: float) -> Command:
    action = callback.action
    if action is Action.TAKE_BACK:
        return lambda table: play.take_back_revoke(table, person)
    if action is Action.CHOOSE:
        move_number, move = callback.number(1), callback.word(2)
        return lambda table: play.choose(table, person, move_number, move, now)
    deal, seat, spent, slot = (callback.number(index) for index in range(1, 5))

    def play_card(table: Table) -> Outcome:
        own = own_cards(table, person)
        card = own.received[slot] if own and slot < len(own.received) else None
        discard, confirmed = action is Action.DISCARD, action is Action.REVOKE
        choice = play.CardChoice(card, deal, seat, spent, discard, confirmed)
        return play.play_card(table, person, choice, now)

    return play_card


def app_words(tap: Tap) -> Words:
    return words_for(supported(tap.sender.language_code) or DEFAULT)


def words_of_tap(tap: Tap, account: Account | None, table_chat: Chat | None) -> Words:
    """The language for a toast, found without the database."""
    if table_chat is None:
        return app_words(tap)
    if account and tap.message and tap.message.seen_by_one:
        return own_words(account, table_chat.preferences.language)
    return words_for(table_chat.preferences.language)
