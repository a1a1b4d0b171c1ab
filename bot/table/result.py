"""How a match came out. It is stored as the match ends, and never worked out again."""

from dataclasses import dataclass
from enum import StrEnum

from bot.table.people import Lineup


class Ending(StrEnum):
    PLAYED_OUT = "played-out"
    CONCEDED = "conceded"
    WALKED_OUT = "walked-out"  # Cut short, and lost by the side that went first.
    VOID = "void"  # Cut short, and counted for nobody.


@dataclass(frozen=True, slots=True)
class HandResult:
    hakem: int
    winner: int | None  # A side.
    points: tuple[int, ...]  # By side.
    kot: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    counts_for: Lineup  # Those who began the match.
    score: tuple[int, ...]  # By side.
    winners: tuple[int, ...] = ()  # Sides. A walk-out among three leaves two.
    rated: bool = False
    hands: tuple[HandResult, ...] = ()

    @property
    def sides(self) -> int:
        return len(self.score)
