"""The chats in which a table is shown."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from bot.chat.delivery.display import Display, Spot
from bot.chat.screens.scene import own_words
from bot.chat.threads import Thread
from bot.directory import Account, Chat, Preferences, TelegramId
from bot.locales import Words, words_for
from bot.tables.league import LeagueId
from bot.tables.people import PersonId


class Stage(Struct, frozen=True):
    chat: TelegramId
    thread: Thread
    private: bool
    title: str
    preferences: Preferences
    edition: int
    owner: PersonId | None  # The seated person whose private chat this is.
    guest: bool = False  # The table is someone else's.

    @property
    def words(self) -> Words:
        return words_for(self.preferences.language)


def of_places(
    display: Display, chats: Mapping[LeagueId, Chat], players: Collection[Account]
) -> list[Stage]:
    stages = []
    for place in display.places:
        chat = chats[place.chat]
        if chat.telegram_id is not None:
            owner = next(
                (each.id for each in players if each.telegram_id == chat.telegram_id), None
            )
            edition = display.edition + (display.hand_of(owner).edition if owner else 0)
            stages.append(
                Stage(
                    chat.telegram_id,
                    place.thread,
                    chat.private,
                    chat.title,
                    chat.preferences,
                    edition,
                    owner,
                )
            )
    return stages


def of_guests(display: Display, home: Stage, players: Collection[Account]) -> list[Stage]:
    """Each guest has the table in their own chat, for as long as they have the seat."""
    stages = []
    for guest in players:
        hand = display.hand_of(guest.id)
        if guest.telegram_id not in (None, home.chat) and Spot.PRIVATE in hand.spots:
            assert guest.telegram_id
            language = own_words(guest, home.preferences.language).language
            stages.append(
                Stage(
                    guest.telegram_id,
                    Thread(hand.topic),
                    private=True,
                    title="",
                    preferences=Preferences(language),
                    edition=display.edition + hand.edition,
                    owner=guest.id,
                    guest=True,
                )
            )
    return stages
