"""What a move is worth to the side that makes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from bot.game.hand import Move
from bot.game.view import View

THIS_TRICK = "now"


@dataclass(frozen=True, slots=True)
class Value:
    # Expected from this hand, less the others' mean. Those past the match's end do not count.
    marks: float
    error: float  # The standard error of `marks`.
    gap_error: float  # That of its gap from the best move, in the deals that both met.
    chance: float  # Of winning the hand.

    # The rest come only from a search that is spent `evenly`.
    tricks: float = 0  # The side's from here on, were every trick played.
    tricks_gap_error: float = 0
    # Those tricks: `THIS_TRICK`, and the rest by the player's own card or a partner's card's suit.
    taken_by: Mapping[str, float] = field(default_factory=dict)
    ends_now: bool = False  # In every deal, the hand is over with this trick.


class Evaluate(Protocol):
    def __call__(
        self, view: View, moves: Sequence[Move], rng: Random, effort: float, *, evenly: bool = False
    ) -> dict[Move, Value]: ...
