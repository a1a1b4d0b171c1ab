"""Answering taps that make a move, which any worker handles straight from the update."""

from bot.chat.screens.scene import hand_words
from bot.chat.telegram.updates import Tap
from bot.directory import Account, Chat
from bot.locales import DEFAULT, Words, supported, words_for

# Refusals that suggest a hand whose phone has missed an edit.
STALE = frozenset({"earlier-hand", "card-gone", "already-chosen", "not-your-turn", "not-now"})


def app_words(tap: Tap) -> Words:
    return words_for(supported(tap.sender.language_code) or DEFAULT)


def words_of_tap(tap: Tap, account: Account | None, table_chat: Chat | None) -> Words:
    """The language for a toast, found without the database."""
    if table_chat is None:
        return app_words(tap)
    if account and tap.message and tap.message.seen_by_one:
        return hand_words(account, table_chat.preferences.language)
    return words_for(table_chat.preferences.language)
