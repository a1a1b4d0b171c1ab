"""What a move is worth to the side that makes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from bot.game.hand import Move
from bot.game.view import View


@dataclass(frozen=True, slots=True)
class Value:
    # Expected from this hand, less the others' mean. Those past the match's end do not count.
    marks: float
    error: float  # The standard error of `marks`.
    gap_error: float  # That of its gap from the best move, in the deals that both met.
    chance: float  # Of winning the hand.


class Evaluate(Protocol):
    def __call__(
        self, view: View, moves: Sequence[Move], rng: Random, effort: float, *, evenly: bool = False
    ) -> dict[Move, Value]: ...
