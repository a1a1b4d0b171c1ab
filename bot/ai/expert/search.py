"""Values moves by playing them out in many deals that agree with all that the seat knows.

docs/computers.md explains the method, beside its references.
"""

from collections.abc import Sequence
from functools import cache, partial
from random import Random

import numpy as np

from bot.ai.expert import dealing, fast, features, habits, policy
from bot.ai.expert.chain import Chain
from bot.ai.expert.compiled import Doubles, Floats, Ints, compiled
from bot.ai.expert.race import Budget, Trial, race
from bot.ai.expert.study import study
from bot.ai.manners import lowest_equal
from bot.ai.position import Position
from bot.ai.values import Value
from bot.game.hand import Move, Phase
from bot.game.view import View

# Work is counted in cards played out, never in time, so a seed always gives the same values.
WORK = 700_000
# What else costs, in the same unit.
WORK_A_DEAL, WORK_A_TRICK_READ = 10, 18


def evaluate(
    view: View,
    moves: Sequence[Move] | None = None,
    rng: Random | None = None,
    effort: float = 1.0,
    *,
    evenly: bool = False,
) -> dict[Move, Value]:
    """The value of each of these moves, or of every legal one.

    `effort` scales the search. It goes to the moves that may be best, unless it is spent `evenly`,
    which also counts tricks.
    """
    moves, rng = view.moves if moves is None else moves, rng or Random(0)
    if not set(moves) <= set(view.moves):
        raise ValueError("only a legal move has a value")
    if not moves:
        return {}
    playing = view.phase is Phase.PLAY
    position = Position(view)
    stand_ins = {move: lowest_equal(position, move) if playing else move for move in moves}
    drawing = WORK_A_DEAL + WORK_A_TRICK_READ * len(view.plays) / view.rules.players
    budget = Budget(effort * WORK, drawing, _cards_left(view))
    distinct = list(dict.fromkeys(stand_ins.values()))
    if evenly:
        values = study(view, distinct, rng, budget)
    else:
        trial = _trial_of_cards(view, rng) if playing else _trial_of_openings(view, rng)
        values = race(distinct, trial, budget)
    return {move: values[stand_in] for move, stand_in in stand_ins.items()}


def _trial_of_openings(view: View, rng: Random) -> Trial:
    prospect, seat = cache(partial(dealing.prospect, view)), view.seat or 0
    no_card, weights = np.array([dealing.UNKNOWN], np.int64), policy.weights_for(view.rules.players)

    def trial(moves: Sequence[Move], deals: int) -> Doubles:
        seed = rng.getrandbits(31)
        dealt = (prospect(move).deals(deals, seed) for move in moves)
        return np.array([_play_out(each, no_card, seat, weights)[0] for each in dealt])

    return trial


def _trial_of_cards(view: View, rng: Random) -> Trial:
    chain, weights = Chain(view, habits.leanings(view), rng), policy.weights_for(view.rules.players)

    def trial(cards: Sequence[Move], deals: int) -> Doubles:
        codes = np.array([chain.code_of(card) for card in cards], np.int64)
        return _play_out(chain.draw(deals), codes, view.seat or 0, weights)

    return trial


def _cards_left(view: View) -> int:
    return view.rules.players * view.rules.variant.tricks - len(view.plays)


@compiled
def _play_out(deals: Ints, cards: Ints, seat: int, weights: Floats) -> Doubles:
    payoffs = np.zeros((len(cards), len(deals)))
    state, rows = deals[0].copy(), features.empty_rows()
    side = state[fast.SIDE + seat]
    for deal in range(len(deals)):
        for index in range(len(cards)):
            fast.copy(deals[deal], state)
            if cards[index] != dealing.UNKNOWN:
                fast.play(state, cards[index])
            policy.play_out(state, weights, rows)
            payoffs[index, deal] = fast.payoff(state, side)
    return payoffs
