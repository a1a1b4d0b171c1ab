"""People who have no seat yet: a place in the queue, or a seat that is held."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.game.rules import Rules
from bot.table.people import Person, PersonId


class HeldFor(StrEnum):
    NEXT = "next"  # Someone whose turn in the queue has come.
    REMATCH = "rematch"  # A player of the last match.
    PARTNER = "partner"  # Whoever says that they are a player's partner.
    NAMED = "named"  # The partner whom a player has named.

    @property
    def seconds(self) -> int:
        return 60 if self.gives_a_voice else 120

    @property
    def gives_a_voice(self) -> bool:
        """The seat is theirs by right, and not at a player's asking."""
        return self in (HeldFor.NEXT, HeldFor.REMATCH)


@dataclass(frozen=True, slots=True)
class Hold:
    why: HeldFor
    person: PersonId  # Whom it is held for, or with `PARTNER` by.
    until: float
    by: PersonId | None = None  # The player who asked for it.

    @classmethod
    def from_now(
        cls, why: HeldFor, person: PersonId, now: float, by: PersonId | None = None
    ) -> "Hold":
        return cls(why, person, now + why.seconds, by)

    def concerns(self, person: PersonId) -> bool:
        return person in (self.person, self.by)


@dataclass(frozen=True, slots=True)
class Party:
    """One place in the queue: a person, or a pair."""

    people: tuple[Person, ...]
    wants_partner: bool = False


Queue = tuple[Party, ...]


def place_of(person: PersonId | None, queue: Queue) -> int | None:
    """Counted from 1."""
    places = (n for n, party in enumerate(queue, 1) for each in party.people if each.id == person)
    return next(places, None)


def people_in(parties: Iterable[Party]) -> list[Person]:
    return [person for party in parties for person in party.people]


def open_to_a_partner(queue: Queue) -> list[Person]:
    return people_in(party for party in queue if party.wants_partner)


def fitting(rules: Rules, queue: Queue) -> list[Party]:
    """A pair is waiting for a game with partners."""
    return [party for party in queue if rules.has_partners or len(party.people) == 1]
