"""The compiled rules agree with `bot.game` at every card."""

import itertools
from random import Random

import pytest

from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from tests.support.matches import at_random, positions

pytest.importorskip("numba")
from bot.ai import normal
from bot.ai.expert import fast
from bot.ai.expert.encoding import Encoder, give


def lopsided(seen, rng):
    """One side plays well, so that kots and bams come up."""
    return normal.choose(seen) if seen.rules.side_of(seen.seat) == 0 else at_random(seen, rng)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_legal_cards_turns_and_points_are_the_same(players):
    for seed, all_tricks, bam in itertools.product(range(6), (False, True), (False, True)):
        rules = Rules(players, all_tricks=all_tricks, bam=bam, no_trump=True)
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
