"""Which style each player seems to have, from the cards that they played in earlier hands."""

from functools import lru_cache
from random import Random

import numpy as np

from bot.ai.expert import fast, policy
from bot.ai.expert.chain import Chain
from bot.ai.expert.compiled import Doubles
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import EarlierHand, View

# The chance of each style for a stranger. Taking a weak player for a strong one costs little, and
# is soon corrected. A computer's partner is often a computer too.
OPPONENT = np.array([0.8, 0.07, 0.1, 0.03])
PARTNER = np.array([0.9, 0.05, 0.03, 0.02])
CHANGE = 0.08  # Between hands, someone else may take a seat.
DEALS = 96
HANDS_REMEMBERED = 5


def leanings(view: View) -> Doubles:
    """By seat, the chance of each style."""
    rules = view.rules
    ours = [rules.side_of(seat) == rules.side_of(view.seat or 0) for seat in range(rules.players)]
    strangers = chances = np.array([PARTNER if partner else OPPONENT for partner in ours])
    for hand in view.earlier[-HANDS_REMEMBERED:]:
        if hand.tricks:
            chances = chances * _evidence(rules, hand)
            chances /= chances.sum(axis=1, keepdims=True)
            chances = (1 - CHANGE) * chances + CHANGE * strangers
    return chances


@lru_cache(maxsize=2048)
def _evidence(rules: Rules, hand: EarlierHand) -> Doubles:
    """How likely each seat's cards were in each style, to scale. It is the same for all who saw."""
    seen = View(
        rules,
        None,
        Phase.OVER,
        hand.hakem,
        None,
        hand.trump,
        (0,) * rules.sides,
        tricks=hand.tricks,
    )
    alike = np.full((rules.players, len(policy.STYLES)), 1 / len(policy.STYLES))
    styles = Chain(seen, alike, Random(0)).draw(DEALS)[:, fast.STYLE : fast.STYLE + rules.players]
    counts = (styles[:, :, np.newaxis] == np.arange(len(policy.STYLES))).sum(axis=0)
    return np.array(counts + DEALS / 50)  # So few deals cannot rule a style out.
