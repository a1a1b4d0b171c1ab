"""Spends the search where the choice is close: all moves meet the same deals, round after round,
and one drops out once it is clearly no better than the leader."""

from collections.abc import Callable, Sequence
from math import hypot
from typing import NamedTuple

import numpy as np

from bot.ai.expert.compiled import Doubles
from bot.ai.values import Value
from bot.game.hand import Move

# Neighbouring deals of a chain are alike, so errors are worked out from the means of blocks.
BLOCK = 20
FIRST_BLOCKS = 10
POOLS = 16
GROWTH = 0.4  # A round's size, as a share of those before it.
CLEARLY = 2.1  # Standard errors.
TRIFLE = 0.002  # In marks.

# The payoffs of these moves, a row each, in so many new deals.
Trial = Callable[[Sequence[Move], int], Doubles]


class Budget(NamedTuple):
    work: float  # The first round is run whatever this allows.
    a_deal: float  # What it costs to draw one,
    a_move: float  # and to play a move out in it.


def race(moves: Sequence[Move], trial: Trial, budget: Budget) -> dict[Move, Value]:
    results = {move: np.empty((2, 0)) for move in moves}  # By block: the mean payoff, and wins.
    running, blocks, work = list(moves), FIRST_BLOCKS, budget.work
    lost_to: dict[Move, Move] = {}
    while True:
        payoffs = trial(running, blocks * BLOCK).reshape(len(running), blocks, BLOCK)
        work -= blocks * BLOCK * (budget.a_deal + budget.a_move * len(running))
        for move, means, wins in zip(running, payoffs.mean(2), (payoffs > 0).mean(2), strict=True):
            results[move] = np.concatenate([results[move], [means, wins]], axis=1)
        marks = np.array([results[move][0] for move in running])
        best = int(marks.mean(axis=1).argmax())
        leader, gaps, done = running[best], marks - marks[best], marks.shape[1]
        hopes = gaps.mean(axis=1) + CLEARLY * gaps.std(axis=1, ddof=1) / done**0.5
        for move, hope in zip(running, hopes, strict=True):
            if hope <= TRIFLE and move != leader:
                lost_to[move] = leader
        running = [move for move in running if move not in lost_to]
        affordable = work / (BLOCK * (budget.a_deal + budget.a_move * len(running)))
        blocks = int(min(GROWTH * done, affordable))
        if blocks < 2 or len(running) == 1:
            lost_to |= {move: leader for move in running if move != leader}
            return {move: _value(move, results, lost_to) for move in moves}


def _value(move: Move, results: dict[Move, Doubles], lost_to: dict[Move, Move]) -> Value:
    """The winner's value, less each gap on the way down to this move.

    A gap is taken in the deals that both moves met, so that the luck of the deal cancels, and to
    the move that led at the time, since the winner may have begun badly.
    """
    behind, gap_error = np.zeros(2), 0.0
    while move in lost_to:
        own, move = results[move], lost_to[move]
        gaps = results[move][:, : own.shape[1]] - own
        behind, gap_error = behind + gaps.mean(axis=1), hypot(gap_error, error_of(gaps[0]))
    marks, chance = results[move].mean(axis=1) - behind
    error = hypot(error_of(results[move][0]), gap_error)
    return Value(float(marks), error, gap_error, float(np.clip(chance, 0, 1)))


def error_of(blocks: Doubles) -> float:
    """A chain keeps a player's style for many blocks, so they are pooled further if they allow."""
    pools = np.array([pool.mean() for pool in np.array_split(blocks, min(POOLS, len(blocks)))])
    return float(pools.std(ddof=1) / len(pools) ** 0.5)
