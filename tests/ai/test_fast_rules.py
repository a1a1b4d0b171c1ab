"""The compiled rules agree with `bot.game` at every card."""

import itertools
from random import Random

import pytest

from bot.game import scoring
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from tests.support.effort import effort
from tests.support.matches import at_random, positions

pytest.importorskip("numba")
from bot.ai import normal
from bot.ai.expert import fast
from bot.ai.expert.encoding import Encoder, give

pytestmark = pytest.mark.expert


def lopsided(seen, rng):
    """One side plays well, so that kots and bams come up."""
    return normal.choose(seen) if seen.rules.side_of(seen.seat) == 0 else at_random(seen, rng)


@pytest.mark.parametrize(
    ("players", "ending"),
    [(2, "seven"), (3, "seven"), (3, "unbeatable"), (4, "seven"), (4, "unbeatable"), (6, "seven")],
)
def test_legal_cards_turns_and_points_are_the_same(players, ending):
    for seed, all_tricks, bam in itertools.product(
        range(effort(1, 3)), (False, True), (False, True)
    ):
        rules = Rules(players, all_tricks=all_tricks, bam=bam, no_trump=True, three_ending=ending)
        for match in positions(rules, Random(seed), lopsided):
            hand = match.hand
            if hand.phase not in (Phase.PLAY, Phase.OVER):
                continue
            if not hand.plays:
                encoder = Encoder(rules, hand.trump)
                state = encoder.first_lead(hand.hakem, match.score)
                held = [{encoder.code(card): card for card in cards} for cards in hand.held]
                for seat, codes in enumerate(held):
                    give(state, seat, codes)
            else:
                codes = held[state[fast.TURN]]
                code = next(code for code, card in codes.items() if card == hand.plays[-1])
                del codes[code]
                fast.play(state, code)

            assert bool(state[fast.OVER]) == (hand.result is not None)
            if hand.result:
                assert state[fast.WINNER] == hand.result.winner
                assert fast.points(state) == max(hand.result.points)
                assert fast.sweeping(state) == hand.result.bam
            else:
                assert state[fast.TURN] == hand.turn
                own = held[hand.turn].items()
                legal = {
                    card for code, card in own if fast.legal(state, code >> 5) >> (code & 31) & 1
                }
                assert legal == set(view(match, hand.turn).moves)


@pytest.mark.parametrize("ending", ["seven", "unbeatable"])
@pytest.mark.parametrize("all_tricks", [False, True])
@pytest.mark.parametrize("bam", [False, True])
def test_every_split_among_three_ends_the_same(ending, all_tricks, bam):
    """Dealt cards seldom give a tie, a bam or an overtaken kot, so here the tricks are allotted."""
    rules, rng = Rules(3, all_tricks=all_tricks, bam=bam, three_ending=ending), Random(0)
    start = Encoder(rules, "S").first_lead(0, (0, 0, 0))
    for in_order in itertools.combinations_with_replacement(range(3), 17):
        for takers in (in_order, in_order[::-1], rng.sample(in_order, 17)):
            state = start.copy()
            for done, taker in enumerate(takers, 1):
                for _ in range(3):
                    fast.play(state, int(state[fast.TURN] == taker))  # Card 1 beats card 0.
                result = scoring.settle(rules, 0, takers[:done])
                assert bool(state[fast.OVER]) == (result is not None)
                if result:
                    break
            assert state[fast.WINNER] == result.winner
            assert fast.points(state) == max(result.points)
            assert fast.sweeping(state) == result.bam
