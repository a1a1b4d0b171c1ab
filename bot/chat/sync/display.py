"""How one table is shown in Telegram: the chat's own state, which the table knows nothing of.

This is a stored format: add fields that have defaults.
"""

import logging
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from msgspec import DecodeError, json, to_builtins

from bot.chat.outbox.sender import Posted
from bot.chat.sync.keys import HandKey, Key, LitterKey, MenuKey
from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import TelegramId
from bot.storage import displays
from bot.storage.database import Database, Step
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Place:
    """A chat in which the table is shown, and its thread there."""

    chat: LeagueId
    topic: int = 0
    post: int = 0
    silent: bool = False  # It has that chat's name and language, but posts nothing there.

    @property
    def thread(self) -> Thread:
        return Thread(self.topic, self.post)


class HandPlace(StrEnum):
    """Where a person's hand can be."""

    PRIVATE = "private"
    GROUP = "group"


@dataclass(frozen=True, slots=True)
class HandRequest:
    person: PersonId
    spots: tuple[HandPlace, ...] = (
        HandPlace.PRIVATE,
        HandPlace.GROUP,
    )  # Those left to try, in order.
    edition: int = 0  # A new edition is a fresh message.
    topic: int = 0  # In the private chat.


@dataclass(frozen=True, slots=True)
class Display:
    places: tuple[Place, ...]
    edition: int = 0  # A new edition is a fresh table, at the bottom of the chat.
    hands: tuple[HandRequest, ...] = ()
    messages: tuple[tuple[Key, Posted], ...] = ()
    nudged_for: int | None = None  # The move whose nudge has become its player's hand.
    ended_in: Place | None = None  # All that is kept once the table has ended, and is shown.

    def thread_in(self, chat: LeagueId) -> Thread:
        return next((place.thread for place in self.places if place.chat == chat), MAIN)

    def last_thread(self, table: Table) -> Thread:
        """Where the table is shown in its league's chat, or was."""
        place = next(iter(self.places), self.ended_in)
        return place.thread if place else Thread(table.room)

    def hand_of(self, person: PersonId) -> HandRequest:
        return next((hand for hand in self.hands if hand.person == person), HandRequest(person))

    def with_menu(self, user: TelegramId, posted: Posted) -> "Display":
        key = MenuKey(posted.chat, user)
        return self.discarding(key).with_message(key, posted)

    def discarding(self, key: Key) -> "Display":
        """The key's message, if it has one, is to be deleted."""
        if (old := dict(self.messages).get(key)) is None:
            return self
        litter = LitterKey(old.chat, old.message_id, old.receiver)
        return self.with_message(key, None).with_message(litter, old)

    def brought_down(self) -> "Display":
        return replace(self, edition=self.edition + 1)

    def with_place(self, new: Place) -> "Display":
        """Later messages in that chat go to this thread."""
        return replace(self, places=tuple(new if p.chat == new.chat else p for p in self.places))

    def moved_to(self, new: Place) -> "Display":
        """The table comes down in this thread. Hands in the topic that it leaves go with it."""
        moved = self.with_place(new).brought_down()
        if new.topic != self.thread_in(new.chat).topic:
            for key, posted in self.messages:
                if isinstance(key, HandKey) and posted.receiver:
                    moved = moved.with_fresh_hand(key.person, HandPlace.GROUP)
        return moved

    def with_nudge(self, move_number: int | None) -> "Display":
        return replace(self, nudged_for=move_number)

    def with_fresh_hand(self, person: PersonId, spot: HandPlace) -> "Display":
        hand, spots = (
            self.hand_of(person),
            (spot, *(other for other in HandPlace if other is not spot)),
        )
        return self._with_hand(replace(hand, spots=spots, edition=hand.edition + 1))

    def with_private_topic(self, person: PersonId, topic: int) -> "Display":
        return self._with_hand(replace(self.hand_of(person), topic=topic))

    def with_private_chat(self, person: PersonId, usable: bool) -> "Display":
        """One that has become usable takes the hand only if it has nowhere else."""
        hand = self.hand_of(person)
        if not usable:
            return self.without_spot(hand, HandPlace.PRIVATE)
        if not hand.spots:
            return self.with_fresh_hand(person, HandPlace.PRIVATE)
        return self._with_hand(
            replace(hand, spots=tuple(dict.fromkeys((*hand.spots, HandPlace.PRIVATE))))
        )

    def without_spot(self, failed: HandRequest, spot: HandPlace) -> "Display":
        """Give up on this spot, unless the person has asked again meanwhile."""
        hand = self.hand_of(failed.person)
        if hand.edition != failed.edition:
            return self
        return self._with_hand(replace(hand, spots=tuple(s for s in hand.spots if s is not spot)))

    def only_for(self, seated: Collection[PersonId]) -> "Display":
        """Whoever leaves and comes back starts afresh."""
        hands = tuple(hand for hand in self.hands if hand.person in seated)
        return self if hands == self.hands else replace(self, hands=hands)

    def with_message(self, key: Key, posted: Posted | None) -> "Display":
        others = tuple(entry for entry in self.messages if entry[0] != key)
        return replace(self, messages=(*others, (key, posted)) if posted else others)

    def _with_hand(self, hand: HandRequest) -> "Display":
        others = tuple(other for other in self.hands if other.person != hand.person)
        return replace(self, hands=(*others, hand))


async def load(database: Database, table: Table) -> tuple[Display, int]:
    """The stored display, and its version."""
    version, state = await displays.load(database, table.id) or (0, '{"places": []}')
    try:
        return json.decode(state, type=Display), version
    except DecodeError as error:
        log.error("Table %d is shown afresh, as its display cannot be read: %s", table.id, error)
        return Display((Place(table.league, table.room),)), version


def show_in(place: Place, table_id: int) -> list[Step]:
    """The writes that give a new table its first place."""
    return [displays.add(table_id, to_builtins(Display((place,))))]
