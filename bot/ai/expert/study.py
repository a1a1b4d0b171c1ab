"""The coach's search. Every move meets every deal, and is played on to the last trick.

A side that is far behind has few marks left to lose, but its cards still win or waste tricks.
"""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from bot.ai.expert import dealing, fast, features, habits, policy
from bot.ai.expert.chain import Chain
from bot.ai.expert.compiled import Doubles, Floats, Ints, compiled
from bot.ai.expert.race import BLOCK, FIRST_BLOCKS, Budget, error_of
from bot.ai.values import THIS_TRICK, Value
from bot.game.cards import SUITS
from bot.game.hand import Move, Phase
from bot.game.view import View

MARKS, TRICKS, GOES_ON = range(3)
CODES = 4 * 32
# Later tricks are counted by the code of the player's own card, then by a partner's suit.
NOW = CODES + len(SUITS)


def study(view: View, moves: Sequence[Move], rng: Random, budget: Budget) -> dict[Move, Value]:
    affordable = budget.work / (BLOCK * (budget.a_deal + budget.a_move * len(moves)))
    count, seat = BLOCK * max(FIRST_BLOCKS, int(affordable)), view.seat or 0
    weights, takers = policy.weights_for(view.rules.players), {}
    if view.phase is Phase.PLAY:
        chain = Chain(view, habits.leanings(view), rng)
        deals = chain.draw(count)
        played = [_play_on(deals, chain.code_of(card), seat, weights) for card in moves]
        takers = {card: chain.code_of(card) for card in view.hand}
        takers |= {suit: CODES + number for number, suit in enumerate(SUITS)}
        takers[THIS_TRICK] = NOW
    else:
        seed = rng.getrandbits(31)
        dealt = (dealing.prospect(view, move).deals(count, seed) for move in moves)
        played = [_play_on(deals, dealing.UNKNOWN, seat, weights) for deals in dealt]
    best = max((figures for figures, _ in played), key=lambda figures: figures[MARKS].mean())
    return {
        move: _value(figures, best, {name: taken[at] / count for name, at in takers.items()})
        for move, (figures, taken) in zip(moves, played, strict=True)
    }


def _value(figures: Doubles, best: Doubles, taken_by: Mapping[str, float]) -> Value:
    def error(by_deal: Doubles) -> float:
        return error_of(by_deal.reshape(-1, BLOCK).mean(axis=1))

    marks, tricks = figures[MARKS], figures[TRICKS]
    return Value(
        float(marks.mean()),
        error(marks),
        error(best[MARKS] - marks),
        float((marks > 0).mean()),
        float(tricks.mean()),
        error(best[TRICKS] - tricks),
        {name: float(share) for name, share in taken_by.items()},
        not figures[GOES_ON].any(),
    )


@compiled
def _play_on(deals: Ints, first: int, seat: int, weights: Floats) -> tuple[Doubles, Doubles]:
    """Each deal's figures after this card, or after none, and all the tricks by what took them."""
    figures, taken = np.zeros((3, len(deals))), np.zeros(NOW + 1)
    state, rows = deals[0].copy(), features.empty_rows()
    side = state[fast.SIDE + seat]
    for deal in range(len(deals)):
        fast.copy(deals[deal], state)
        card, scored = first, False
        while state[fast.DONE] < state[fast.TOTAL]:
            fast.play(state, policy.best_card(state, weights, rows) if card < 0 else card)
            card, later = -1, state[fast.DONE] > deals[deal, fast.DONE] + 1
            if not state[fast.IN_TRICK] and state[fast.SIDE + state[fast.TURN]] == side:
                best = state[fast.BEST]
                taker = best if state[fast.TURN] == seat else CODES + (best >> 5)
                taken[taker if later else NOW] += 1
                figures[TRICKS, deal] += 1
            if state[fast.OVER] and not scored:
                figures[MARKS, deal], scored = fast.payoff(state, side), True
                figures[GOES_ON, deal] = later
    return figures, taken
