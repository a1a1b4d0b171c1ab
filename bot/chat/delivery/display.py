"""How one table is shown in Telegram: the chat's own state, which the table knows nothing of.

This is a stored format: add fields that have defaults.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from msgspec import to_builtins

from bot.chat.delivery.keys import Key, Posted
from bot.storage import displays
from bot.storage.database import Step
from bot.tables.league import LeagueId
from bot.tables.people import PersonId


@dataclass(frozen=True, slots=True)
class Place:
    """A chat and topic in which the table is shown."""

    chat: LeagueId
    topic: int = 0


class Spot(StrEnum):
    """Where a person's hand can be."""

    PRIVATE = "private"
    GROUP = "group"


@dataclass(frozen=True, slots=True)
class HandRequest:
    person: PersonId
    spots: tuple[Spot, ...] = (Spot.PRIVATE, Spot.GROUP)  # Those left to try, in order.
    edition: int = 0  # A new edition is a fresh message.


@dataclass(frozen=True, slots=True)
class Display:
    places: tuple[Place, ...]
    rules_page: bool = False  # The lobby shows its rules.
    edition: int = 0  # A new edition is a fresh table, at the bottom of the chat.
    hands: tuple[HandRequest, ...] = ()
    messages: tuple[tuple[Key, Posted], ...] = ()

    def hand_of(self, person: PersonId) -> HandRequest:
        return next((hand for hand in self.hands if hand.person == person), HandRequest(person))

    def with_page(self, rules_page: bool) -> "Display":
        return replace(self, rules_page=rules_page)

    def brought_down(self) -> "Display":
        return replace(self, edition=self.edition + 1)

    def with_fresh_hand(self, person: PersonId, spot: Spot) -> "Display":
        spots = (spot, *(other for other in Spot if other is not spot))
        return self._with_hand(HandRequest(person, spots, self.hand_of(person).edition + 1))

    def without_spot(self, failed: HandRequest, spot: Spot) -> "Display":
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


def show_in(place: Place, table_id: int) -> list[Step]:
    """The writes that give a new table its first place."""
    return [displays.add(table_id, to_builtins(Display((place,))))]
