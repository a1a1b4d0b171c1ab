"""Giving up a hand or the match."""

import json
from random import Random

import pytest

from bot.game import match as matches
from bot.game.hand import Phase
from bot.game.match import CONCEDE_HAND, CONCEDE_MATCH
from bot.game.record import from_record, record
from bot.game.refusals import NotNow
from bot.game.rules import Rules
from bot.game.view import summaries
from tests.support.effort import effort
from tests.support.matches import after, at_random, dealt, positions

HOUSES = [{}, {"all_tricks": True}, {"bam": True}, {"players": 2}, {"players": 6, "redeal": True}]


@pytest.mark.parametrize(
    ("moves", "seat", "rules", "score"),
    [
        ("", 1, {}, (2, 0)),
        ("S", 2, {}, (0, 3)),
        ("S AH 2H 3H 4H", 0, {}, (0, 1)),
        ("S AH 2H 3H 4H", 1, {}, (2, 0)),
        ("S AH 2H 3H 4H", 0, {"all_tricks": True}, (0, 6)),
    ],
)
def test_the_other_side_scores_as_if_it_took_every_remaining_trick(moves, seat, rules, score):
    match = after(dealt("AH", "2H", "3H", "4H", **rules), moves)
    assert matches.apply(match, seat, CONCEDE_HAND).score == score


def test_with_no_trick_and_the_bam_the_match_goes_too():
    assert matches.apply(dealt("", "", "", "", bam=True), 1, CONCEDE_HAND).winner == 0


@pytest.mark.parametrize("move", [CONCEDE_HAND, CONCEDE_MATCH])
def test_among_three_nobody_concedes(move):
    with pytest.raises(NotNow):
        matches.apply(dealt("", "", ""), 0, move)


def test_nothing_follows_a_conceded_match():
    match = matches.apply(dealt("", "", "", ""), 0, CONCEDE_MATCH)
    assert (match.winner, match.score, match.needs_deal) == (1, (0, 0), False)
    with pytest.raises(NotNow):
        matches.apply(match, 0, "S")


@pytest.mark.parametrize("house", HOUSES)
def test_conceding_never_pays_and_the_record_replays(house):
    rng = Random(1)
    played = list(positions(Rules(points=3, **house), rng, at_random))
    for match in played[: -1 : effort(7, 3)]:
        if match.hand.phase is Phase.THROWN_IN:
            continue
        side = rng.randrange(2)
        given_up = [matches.apply(match, side, CONCEDE_MATCH)]
        if match.hand.turn is not None:
            given_up.append(matches.apply(match, side, CONCEDE_HAND))
            real = played[-1].hands[len(match.hands) - 1].result.points
            points = summaries(given_up[1])[-1].result.points
            assert points[side] - points[1 - side] <= real[side] - real[1 - side]
        for each in given_up:
            assert record(from_record(json.loads(json.dumps(record(each))))) == record(each)
