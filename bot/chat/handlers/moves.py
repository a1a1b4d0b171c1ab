"""Taps that make a move. Any worker handles these, straight from the update."""

from bot.chat.callbacks import Action, Callback
from bot.chat.screens.scene import hand_words
from bot.chat.telegram.updates import Tap
from bot.directory import Account, Chat
from bot.locales import DEFAULT, Words, supported, words_for
from bot.table import play
from bot.table.model import Command, Outcome, Table
from bot.table.people import PersonId
from bot.table.view import own_cards

# Refusals that suggest a hand whose phone has missed an edit.
STALE = frozenset({"earlier-hand", "card-gone", "already-chosen", "not-your-turn", "not-now"})


def command_for(callback: Callback, person: PersonId, now: float, beat: float) -> Command:
    action = callback.action
    if action is Action.TAKE_BACK:
        return lambda table: play.put_back(table, person)
    if action is Action.CHOOSE:
        move_number, move = callback.number(1), callback.word(2)
        return lambda table: play.choose(table, person, move_number, move, now, beat)
    deal, seat, spent, slot = (callback.number(index) for index in range(1, 5))

    def play_card(table: Table) -> Outcome:
        own = own_cards(table, person)
        card = own.received[slot] if own and slot < len(own.received) else None
        choice = play.CardChoice(
            card,
            deal,
            seat,
            spent,
            discard=action in (Action.DISCARD, Action.PICK_DISCARD),
            ask_first=action in (Action.PICK, Action.PICK_DISCARD),
            revoke_confirmed=action is Action.REVOKE,
        )
        return play.play_card(table, person, choice, now, beat)

    return play_card


def app_words(tap: Tap) -> Words:
    return words_for(supported(tap.sender.language_code) or DEFAULT)


def words_of_tap(tap: Tap, account: Account | None, table_chat: Chat | None) -> Words:
    """The language for a toast, found without the database."""
    if table_chat is None:
        return app_words(tap)
    if account and tap.message and tap.message.seen_by_one:
        return hand_words(account, table_chat.preferences.language)
    return words_for(table_chat.preferences.language)
