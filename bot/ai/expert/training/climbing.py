"""Gradient ascent on the policy's networks."""

import numpy as np

from bot.ai.expert import policy
from bot.ai.expert.compiled import Doubles, Floats, Ints, kernel
from bot.ai.expert.features import COLUMNS, INPUTS, ROW
from bot.ai.expert.machine import UNITS, aligned, unchecked

SLOPE_MEMORY, SIZE_MEMORY = 0.9, 0.995
DECAY = 0.01


def untrained(styles: int) -> Floats:
    return aligned(np.random.default_rng(0).normal(0, 0.05, styles * policy.WEIGHTS_A_STYLE))


class Climber:
    """Weights, and the AdamW rule that moves them up their `slope`."""

    def __init__(self, weights: Floats) -> None:
        self.weights = aligned(weights)
        self.slope = np.zeros_like(self.weights)
        self._mean, self._square = self.slope.copy(), self.slope.copy()
        self._steps = 0

    def step(self, rate: float) -> None:
        self._steps += 1
        self._mean += (1 - SLOPE_MEMORY) * (self.slope - self._mean)
        self._square += (1 - SIZE_MEMORY) * (self.slope**2 - self._square)
        size = np.sqrt(self._square / (1 - SIZE_MEMORY**self._steps)) + 1e-3
        self.weights += rate * (self._mean / size - DECAY * self.weights)
        self.slope[:] = 0


@kernel
def fill_chances(rows: Ints, count: int, weights: Floats, style: int, chances: Doubles) -> None:
    """The softmax of the rows' scores."""
    top, total = -1e9, 0.0
    for index in range(count):
        chances[index] = policy.score(rows, index, weights, style)
        top = max(top, chances[index])
    for index in range(count):
        chances[index] = np.exp(chances[index] - top)
        total += chances[index]
    for index in range(count):
        chances[index] /= total


@kernel
def favour(rows: Ints, index: int, by: float, weights: Floats, style: int, slope: Floats) -> None:
    """Add the gradient of one row's score to `slope`."""
    first, inputs = policy.network_of(rows, index, style), unchecked(rows, index * ROW)
    for unit in range(first, first + UNITS):
        own, own_slope, active = unchecked(weights, unit), unchecked(slope, unit), 0.0
        for column in range(COLUMNS):
            active += own[inputs[column] * UNITS]
        if active > 0:
            own_slope[INPUTS * UNITS] += by * active
            for column in range(COLUMNS):
                own_slope[inputs[column] * UNITS] += by * own[INPUTS * UNITS]
