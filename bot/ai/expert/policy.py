"""The play-out policy: a tiny network that scores each card from its features.

Each input has a vector of `UNITS` weights. A card's vectors are added up, their negative parts
dropped, and the rest weighed into one score. There is a network for each style and kind of play.
"""

from functools import cache
from pathlib import Path

import numpy as np

from bot.ai.expert import fast, features
from bot.ai.expert.compiled import Floats, Ints, inlined, kernel
from bot.ai.expert.features import CARD, COLUMNS, INPUTS, KIND, KINDS, ROW
from bot.ai.expert.machine import UNITS, aligned, layer, unchecked

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
# The first is the best that self-play found. The others copy the players of those names.
STYLES = ("sharp", "normal", "greedy", "easy")
SHARP = 0
NETWORK = (INPUTS + 1) * UNITS  # The output's weights follow the last input's.
WEIGHTS_A_STYLE = KINDS * NETWORK


@cache
def weights_for(players: int) -> Floats:
    with np.load(WEIGHTS_FILE) as stored:
        return aligned(np.array([stored[f"{style}{players}"] for style in STYLES]))


@inlined
def network_of(rows: Ints, index: int, style: int) -> int:
    """Where the weights for this row begin."""
    return int((style * KINDS + rows[index * ROW + KIND]) * NETWORK)


@inlined
def score(rows: Ints, index: int, weights: Floats, style: int) -> float:
    network = unchecked(weights, network_of(rows, index, style))
    return layer(network, unchecked(rows, index * ROW), COLUMNS, INPUTS)


@inlined
def best_card(state: Ints, weights: Floats, rows: Ints) -> int:
    count = features.describe(state, rows)
    best, top = 0, -1e9
    if count > 1:
        for index in range(count):
            value = score(rows, index, weights, state[fast.STYLE + state[fast.TURN]])
            if value > top:
                best, top = index, value
    return int(rows[best * ROW + CARD])


@kernel
def play_out(state: Ints, weights: Floats, rows: Ints) -> None:
    state, weights, rows = unchecked(state, 0), unchecked(weights, 0), unchecked(rows, 0)
    while not state[fast.OVER]:
        fast.play(state, best_card(state, weights, rows))
