"""Sure tricks, and taking a card back."""

from random import Random

import pytest

from bot.game import match as matches
from bot.game.cards import cards
from bot.game.dealing import deal, shuffled
from bot.game.hand import Phase, may_take_back
from bot.game.rules import CHOICES, Rules
from bot.game.sure import sure_leads
from bot.game.view import view
from tests.support.matches import dealt


def leads(hand):
    return sure_leads(view(matches.apply(dealt(hand, "", "", ""), 0, "S"), 0))


def test_seven_top_trumps_are_sure_and_only_they_are_played():
    assert leads("AS KS QS JS TS 9S 8S 7S 2H 3H 4H 2C 2D") == cards("AS KS QS JS TS 9S 8S")


def test_side_aces_are_not_sure_while_a_trump_may_be_out():
    assert leads("AS KS QS JS TS 9S AH KH QH AD KD AC KC") == ()


def test_small_trumps_are_sure_once_the_rest_must_have_fallen():
    assert leads("AS KS QS JS TS 4S 3S 2S 2H 3H 4H 2C 2D") == cards("AS KS QS JS TS 4S 3S")


def positions(seed):
    rng = Random(seed)
    rules = Rules(
        **{key: rng.choice(values) for key, values in CHOICES.items()} | {"redeal": False}
    )
    match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
    while (seat := match.hand.turn) is not None:
        yield match, seat, rng
        match = matches.apply(match, seat, rng.choice(view(match, seat).moves))


def test_sure_leads_win_the_hand_whatever_the_others_play_in_any_variant():
    found = 0
    for match, seat, rng in (each for seed in range(150) for each in positions(seed)):
        sure = sure_leads(view(match, seat))
        for card in sure:
            match = matches.apply(match, seat, card)
            while match.hand.trick:
                turn = match.hand.turn
                match = matches.apply(match, turn, rng.choice(view(match, turn).moves))
            assert match.hand.tricks[-1].winner == seat
        if sure:
            found += len(sure) > 1
            assert match.hand.result.winner == match.rules.side_of(seat)
    assert found > 20


@pytest.mark.parametrize("seed", range(8))
def test_taking_back_returns_to_the_position_before_ones_last_card(seed):
    before = None
    for match, seat, _ in positions(seed):
        assert may_take_back(match.hand, 1) == (before is not None)
        if before:
            back = matches.apply(match, 1, matches.TAKE_BACK)
            assert (back.hand.tricks, back.hand.trick) == (before.tricks, before.trick)
            assert [*map(sorted, back.hand.held)] == [*map(sorted, before.held)]
            assert (back.hand.turn, back.moves) == (1, match.moves + 1)
        if seat == 1 and match.hand.phase is Phase.PLAY:
            before = match.hand
