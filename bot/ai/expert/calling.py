"""Simulates whole hands from the hakem's first five cards, to compare calls."""

import numpy as np

from bot.ai.expert import fast, policy
from bot.ai.expert.compiled import Floats, Ints, compiled, kernel
from bot.ai.expert.fast import HAKEM, HANDS, PLAYERS, SIDE, TOTAL, TRUMP


@kernel
def _hold(state: Ints, seat: int, card: int) -> None:
    state[HANDS + seat * 4 + (card >> 5)] |= 1 << (card & 31)


@kernel
def _worth(state: Ints, card: int) -> int:
    return (card & 31) + (13 if card >> 5 == state[TRUMP] else 0)


@kernel
def deal_out(state: Ints, pack: Ints) -> None:
    """Fill the hands from a pack whose first five cards are the hakem's."""
    players, hakem = state[PLAYERS], state[HAKEM]
    if players > 2:
        for index in range(len(pack)):
            _hold(state, (hakem + index // state[TOTAL]) % players, pack[index])
        return
    # Two players keep the best of their five, then draw: a trump, or a queen or better.
    for step in range(2):
        five = pack[step * 5 : step * 5 + 5]
        for card in five:
            better = 0
            for other in five:
                better += _worth(state, other) * 128 + other > _worth(state, card) * 128 + card
            if better < 2 + step:
                _hold(state, (hakem + step) % 2, card)
    for turn in range(21):
        top = pack[10 + 2 * turn]
        _hold(state, (hakem + turn) % 2, top if _worth(state, top) >= 10 else pack[11 + 2 * turn])


@compiled
def call_value(start: Ints, pack: Ints, weights: Floats, deals: int, seed: int) -> float:
    """The hakem's mean payoff. One seed gives the same deals under every call."""
    np.random.seed(seed)
    state, rows, pack = start.copy(), policy.scratch(), pack.copy()
    total = 0.0
    for _ in range(deals):
        for index in range(len(pack) - 1, 5, -1):
            other = np.random.randint(5, index + 1)
            pack[index], pack[other] = pack[other], pack[index]
        fast.copy(start, state)
        deal_out(state, pack)
        policy.play_out(state, weights, rows)
        total += fast.payoff(state, start[SIDE + start[HAKEM]])
    return total / deals
