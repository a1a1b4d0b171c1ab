from dataclasses import replace

import pytest

from bot.game import scoring
from bot.game.hand import Trick
from bot.game.rules import Rules
from tests.support.matches import after, dealt


def sides(text):
    return [int(side) for side in text]


def finish(match, takers):
    """Give the earlier tricks to these sides, and let seat 0 or 1 take the last with an ace."""
    *earlier, last = sides(takers)
    tricks = tuple(Trick(0, (), side) for side in earlier)
    hand = replace(match.hand, tricks=tricks, trump="S", phase="play", turn=earlier[-1])
    match = replace(match, hands=(hand,))
    suit = "HD"[last]
    for _ in range(match.rules.players):
        match = after(match, next(c for c in match.hand.held[match.hand.turn] if c[1] == suit))
    return match


HANDS = ("AH 2D", "2H AD", "3H 3D", "4H 4D")


@pytest.mark.parametrize(
    ("before", "hakem", "takers", "score", "next_hakem"),
    [
        ((0, 0), 0, "0101010101010", (1, 0), 0),
        ((0, 0), 0, "0000000", (2, 0), 0),
        ((0, 0), 3, "0000000", (3, 0), 0),
        ((0, 0), 0, "01111111", (0, 1), 1),
        ((6, 5), 0, "1111111", (6, 8), None),
    ],
)
def test_points_and_the_next_hakem(before, hakem, takers, score, next_hakem):
    match = finish(replace(dealt(*HANDS, hakem=hakem), score=before), takers)
    assert match.score == score
    assert (match.next_hakem if match.winner is None else None) == next_hakem


@pytest.mark.parametrize(("points", "winner"), [(7, None), (5, None), (3, 1), (1, 1)])
def test_a_match_ends_at_its_points(points, winner):
    assert finish(dealt(*HANDS, points=points), "1111111").winner == winner


@pytest.mark.parametrize(
    ("rules", "takers", "points"),
    [
        ({}, "000000", None),
        ({"players": 3}, "01201201201201201", (0, 0, 1)),
        ({"players": 3}, "0000000", (2, 0, 0)),
        ({"players": 3}, "2222222", (0, 0, 3)),
        ({"players": 3}, "12222222", (0, 0, 1)),
        ({"all_tricks": True}, "0000000", None),
        ({"all_tricks": True}, "0000000110011", (4, 0)),
        ({"all_tricks": True}, "1000000000111", (3, 0)),
        ({"all_tricks": True, "players": 3}, "11111112222222222", (0, 3, 0)),
        ({"bam": True}, "0000000", None),
        ({"bam": True}, "10000000", (1, 0)),
        ({"bam": True}, "0000000000001", (2, 0)),
        ({"bam": True, "all_tricks": True}, "0000000000001", (7, 0)),
    ],
)
def test_house_rules_score(rules, takers, points):
    result = scoring.settle(Rules(**rules), 0, sides(takers))
    assert (result and result.points) == points
    assert not (result and result.bam)


def test_a_bam_wins_the_match_outright():
    match = finish(replace(dealt(*HANDS, bam=True), score=(0, 6)), "0" * 13)
    assert (match.winner, match.hand.result.bam) == (0, True)


@pytest.mark.parametrize(
    ("rules", "takers", "revoker", "points", "hakem_stays"),
    [
        ({}, "01", 1, (1, 0), True),
        ({}, "01", 2, (0, 1), False),
        ({}, "00", 3, (2, 0), True),
        ({}, "", 2, (0, 3), False),
        ({"players": 3}, "", 1, (1, 0, 1), True),
        ({"players": 3}, "", 0, (0, 1, 1), False),
        ({"all_tricks": True}, "10000000", 1, (6, 0), True),
        ({"all_tricks": True}, "10000000", 0, (0, 1), False),
    ],
)
def test_a_revoke_forfeits(rules, takers, revoker, points, hakem_stays):
    result = scoring.forfeit(Rules(**rules), 0, sides(takers), revoker)
    assert (result.points, result.hakem_stays) == (points, hakem_stays)


def test_a_revoke_cannot_dodge_a_bam():
    assert scoring.forfeit(Rules(bam=True), 0, sides("00000000"), 1).bam


def test_two_who_reach_the_target_together_play_on():
    match = after(dealt("AH", "2H AC", "", revoke="forfeit", points=1), "S AH AC")
    assert (match.score, match.winner, match.needs_deal) == ((1, 0, 1), None, True)
