"""Matchpoints: a try scores the share of the other tries at its deal that it beat."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.daily.days import RULES, SEAT
from bot.game.hand import Hand, Move, takers
from bot.runtime.repository import Row


class Merit(NamedTuple):
    """The greater is the better."""

    margin: int  # The person's side's tricks, less the other's.
    accuracy: int

    @classmethod
    def of(cls, row: Row) -> "Merit":
        return cls(row["margin"], row["accuracy"])

    @staticmethod
    def counted(accuracy: int | None) -> int:
        """Where there was nothing to judge, nothing was wrong."""
        return 100 if accuracy is None else accuracy


class Parting(NamedTuple):
    """The first move in which two tries differ. The computers' never do, so it is the person's."""

    trick: int  # From 1, or 0 for the call.
    own: Move
    other: Move


class Field:
    """All the tries at one deal, with the expert's."""

    def __init__(self, par: Merit, tallies: Iterable[Row] = ()) -> None:
        self._tries = Counter({Merit.of(row): row["people"] for row in tallies})
        self.people = self._tries.total()
        self._tries[par] += 1

    def add(self, merit: Merit) -> None:
        self._tries[merit] += 1
        self.people += 1

    def score(self, own: Merit) -> float:
        """For one of the people's tries, as a percentage. A tie is worth half."""
        beaten = sum(count for other, count in self._tries.items() if other < own)
        return 100 * (beaten + (self._tries[own] - 1) / 2) / self.people


def margin_of(hand: Hand) -> int:
    return sum(1 if side == RULES.side_of(SEAT) else -1 for side in takers(RULES, hand.tricks))


def line_of(hand: Hand) -> str:
    return " ".join([hand.trump or "", *hand.plays])


def parting(own: str, other: str) -> Parting | None:
    for index, (mine, theirs) in enumerate(zip(own.split(), other.split(), strict=False)):
        if mine != theirs:
            return Parting(-(-index // RULES.players), mine, theirs)
    return None
