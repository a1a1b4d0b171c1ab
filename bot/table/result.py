"""How a match came out. It is stored as the match ends, and never worked out again."""

from dataclasses import dataclass
from enum import StrEnum

from bot.table.people import Lineup, PersonId


class Ending(StrEnum):
    PLAYED_OUT = "played-out"
    CONCEDED = "conceded"
    CLAIMED = "claimed"
    WALKED_OUT = "walked-out"  # Only in old results: cut short, and lost by the first to go.
    NO_RESULT = "void"  # Cut short, and counted for nobody.


@dataclass(frozen=True, slots=True)
class HandResult:
    hakem: int
    winner: int | None  # A side.
    points: tuple[int, ...]  # By side.
    kot: bool = False


@dataclass(frozen=True, slots=True)
class Comparison:
    """How a deal of a series went beside the others' tries at it, when it was finished."""

    margin: int  # Of tricks.
    accuracy: int | None
    par: int  # The expert's margin,
    par_accuracy: int  # and its accuracy.
    score: int  # The percentage of the others that it beat.
    others: int  # People.


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    counts_for: Lineup  # Those who began the match.
    score: tuple[int, ...]  # By side.
    winners: tuple[int, ...] = ()  # Sides. `WALKED_OUT` among three left two.
    rated: bool = False
    hands: tuple[HandResult, ...] = ()  # Without any in which a card was taken back.
    walked_out: tuple[PersonId, ...] = ()  # Starters who were gone at the end.
    too_short: bool = False  # It ended before enough tricks for a win in the rankings.
    comparison: Comparison | None = None
    among_strangers: bool = False  # So nobody is listed as anyone's partner or rival.

    @property
    def sides(self) -> int:
        return len(self.score)

    @property
    def teams(self) -> list[list[PersonId]]:
        """Each side's starters, without its computers."""
        seats = (self.counts_for[side :: self.sides] for side in range(self.sides))
        return [[person for person in side if person is not None] for side in seats]

    def on_winning_side(self, person: PersonId) -> bool:
        return self.counts_for.index(person) % self.sides in self.winners

    def won_by(self, person: PersonId) -> bool:
        return self.on_winning_side(person) and person not in self.walked_out

    def ranks(self, person: PersonId) -> bool:
        """Whether it counts in this starter's rankings. A loss always does."""
        earned = self.won_by(person) and not self.too_short
        return self.rated and (earned or not self.on_winning_side(person))
