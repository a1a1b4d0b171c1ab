"""The chats in which a table is shown."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from bot.chat.screens.scene import own_words
from bot.chat.sync.display import Display, HandPlace
from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import Account, Chat, Preferences, TelegramId
from bot.locales import Words, words_for
from bot.table.people import LeagueId, PersonId


class Destination(Struct, frozen=True):
    chat: TelegramId
    thread: Thread
    private: bool
    title: str
    preferences: Preferences
    edition: int
    owner: PersonId | None  # The seated person whose private chat this is.

    @property
    def words(self) -> Words:
        return words_for(self.preferences.language)


# The home of a table whose host has left it, and has since been forgotten.
NOWHERE = Destination(TelegramId(0), MAIN, True, "", Preferences(), 0, None)


def of_places(
    display: Display, chats: Mapping[LeagueId, Chat], players: Collection[Account]
) -> list[Destination]:
    destinations = []
    for place in display.places:
        chat = chats[place.chat]
        if chat.telegram_id is not None:
            owner = next(
                (each.id for each in players if each.telegram_id == chat.telegram_id), None
            )
            edition = display.edition + (display.hand_of(owner).edition if owner else 0)
            destinations.append(
                Destination(
                    chat.telegram_id,
                    place.thread,
                    chat.private,
                    chat.title,
                    chat.preferences,
                    edition,
                    owner,
                )
            )
    return destinations


def among_friends(
    display: Display, home: Destination, players: Collection[Account]
) -> list[Destination]:
    """Each has the table in their own chat, for as long as they have the seat and it takes it."""
    destinations = []
    for friend in players:
        hand, chat = display.hand_of(friend.id), friend.telegram_id
        if chat is None or HandPlace.PRIVATE not in hand.spots:
            continue
        preferences = Preferences(own_words(friend, home.preferences.language).language)
        edition = display.edition + hand.edition
        guest = Destination(chat, Thread(hand.topic), True, "", preferences, edition, friend.id)
        destinations.append(home if chat == home.chat else guest)
    return destinations
