from dataclasses import replace
from random import Random
from statistics import fmean, pvariance

import pytest

from bot.ai import greedy
from bot.ai.opening import longest_suit
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.luck import luck
from bot.game.rules import Rules
from bot.game.scoring import Result
from bot.game.view import view
from tests.support.matches import after, dealt

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def given_up(match):
    return matches.apply(match, 1, matches.CONCEDE_HAND)


def test_a_hakem_with_every_trump_is_told_so():
    ours, theirs = luck(given_up(after(dealt(SPADES, "AH AD AC", "", ""), "S")))
    assert [(side.aces.got, side.aces.expected) for side in (ours, theirs)] == [(1, 2), (3, 2)]
    assert (ours.trumps.got, theirs.trumps.got) == (13, 0)
    assert ours.trumps.expected == pytest.approx(5 + 8 * 21 / 47)
    assert ours.aces.usual and not ours.trumps.usual


def test_a_hand_in_play_or_given_up_before_the_call_tells_nothing():
    match = dealt(SPADES, "", "", "")
    assert luck(after(match, "S")) == luck(given_up(match)) == ()


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_fair_deals_give_what_is_expected_with_the_spread_that_is_expected(players):
    rules, rng, shares = Rules(players), Random(players), []
    for _ in range(600):
        match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
        match = after(match, longest_suit(match.hand.held[0][:5]))
        while players == 2 and not match.hand.plays:
            match = after(match, greedy.choose(view(match, match.hand.turn), rng))
        shares.append(luck(finished(match)))
    for side in range(rules.sides):
        for what in ("aces", "trumps"):
            own = [getattr(each[side], what) for each in shares]
            swings = [share.got - share.expected for share in own]
            assert fmean(swings) == pytest.approx(0, abs=0.2)
            assert pvariance(swings) == pytest.approx(fmean(s.variance for s in own), rel=0.2)


def finished(match):
    over = replace(match.hand, result=Result(0, (1, 0, 0), hakem_stays=True))
    return replace(match, hands=(over,))
