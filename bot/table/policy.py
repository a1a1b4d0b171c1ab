"""Where a table comes from, and what its origin allows at it. Both are stored with the table."""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.dealing import Deal
from bot.table.people import LeagueId


@dataclass(frozen=True, slots=True)
class Source:
    origin: str  # The name of an `Origin`.
    league: LeagueId
    room: int = 0  # The part of the league that has its own tables and queue.
    number: int = 1  # Among its room's open tables.
    has_company: bool = False  # Its room has had another table meanwhile, so its number is shown.
    rematch_of: int | None = None


class Seating(StrEnum):
    OPEN = "open"  # Any member sits down, or queues.
    INVITED = "invited"  # The opener is the host: they invite and start.
    FIXED = "fixed"  # Each seat is for the person who began in it.
    # Its origin seats strangers, each at one such table at most. Nobody else may see it.
    DRAWN = "drawn"


class Reveal(StrEnum):
    AFTER_HAND = "after-hand"
    # Others have yet to play these deals. Only the players see the match, or look back on a hand,
    # until the origin changes this.
    ON_RELEASE = "on-release"


@dataclass(frozen=True, slots=True)
class Preset:
    hakem: int  # The first.
    deals: tuple[Deal, ...]  # Any after these are shuffled.


@dataclass(frozen=True, slots=True)
class Series:
    """One of several single deals, each scored by its tricks beside others' with the same cards.

    It is no match: it has no marks, is in no record of matches, and cannot be given up.
    """

    number: int  # From 1.
    of: int


@dataclass(frozen=True, slots=True)
class Policy:
    seating: Seating = Seating.OPEN
    preset: Preset | None = None
    reveal: Reveal = Reveal.AFTER_HAND
    pauses: bool = True
    votes: bool = True
    rated: bool = True  # If it is between people. Beginning with hints on turns this off.
    rematch: bool = True
    series: Series | None = None
    waits: bool = True  # Otherwise nothing pauses it, and computers play on for all who have gone.
    stand_in: str = "expert"  # The level that plays for a person.
    part_of: str | None = None  # The code of a larger event.

    @property
    def solitaire(self) -> bool:
        """One person's deal, which waits for them. It cannot be left, and is in nobody's way."""
        return self.series is not None and self.waits
