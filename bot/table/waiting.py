"""People who have no seat yet: a place in the queue, or a seat that is held."""

from dataclasses import dataclass
from enum import StrEnum

from bot.table.people import PersonId


class HeldFor(StrEnum):
    """Why a seat is held."""

    NEXT = "next"  # For someone whose turn in the queue has come.
    REMATCH = "rematch"  # For a player of the last match.
    PARTNER = "partner"  # By a player, for whoever says that they are the partner.


@dataclass(frozen=True, slots=True)
class Hold:
    claim: HeldFor
    person: PersonId  # Whom it is held for, or with `PARTNER` by.
    at: float


@dataclass(frozen=True, slots=True)
class Party:
    """One place in the queue: a person, or a pair."""

    people: tuple[PersonId, ...]
    wants_partner: bool = False
