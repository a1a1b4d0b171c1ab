"""Three players who play on until nobody can catch the leader."""

import itertools
from dataclasses import replace
from random import Random

import pytest

from bot.game import scoring
from bot.game.record import from_record, record
from bot.game.rules import CHOICES, Rules
from tests.support.matches import at_random, positions

UNBEATABLE = Rules(players=3, three_ending="unbeatable")


def in_turn(*tricks):
    """The seats take turns to win a trick until each has its number."""
    return [seat for turn in range(17) for seat in range(3) if turn < tricks[seat]]


def points(takers, **rules):
    """Play until the hand ends, which must not be before the last of these tricks."""
    rules = replace(UNBEATABLE, **rules)
    assert not any(scoring.settle(rules, 0, takers[:done]) for done in range(len(takers)))
    result = scoring.settle(rules, 0, takers)
    return result and result.points


@pytest.mark.parametrize(
    ("tricks", "scored"),
    [
        ((7, 4, 3), None),
        ((8, 3, 1), None),
        ((7, 4, 4), (1, 0, 0)),
        ((8, 2, 2), (1, 0, 0)),
        ((2, 2, 8), (0, 0, 1)),
        ((7, 7, 3), (0, 0, 1)),
        ((8, 1, 8), (0, 1, 0)),
        ((5, 6, 6), (1, 0, 0)),
        ((7, 0, 0), (2, 0, 0)),
        ((0, 7, 0), (0, 3, 0)),
    ],
)
def test_the_hand_ends_on_a_kot_or_when_nobody_can_catch_the_leader(tricks, scored):
    assert points(in_turn(*tricks)) == scored


def test_the_first_to_seven_can_be_overtaken_and_lose_the_hakem():
    result = scoring.settle(UNBEATABLE, 0, [1] + [0] * 7 + [1] * 8)
    assert (result.points, result.hakem_stays) == ((0, 1, 0), False)


def test_the_leader_wins_when_the_last_rival_loses_a_trick_to_the_third_player():
    assert points([*in_turn(7, 4, 3), 2]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("takers", "scored"),
    [
        (in_turn(8, 2, 2), None),
        (in_turn(7, 0, 0), None),
        ([2] + [1] * 7 + [0] * 9, (3, 0, 0)),
        (in_turn(8, 8, 1), (0, 0, 1)),
        ([0] * 8 + [1] * 9, (3, 0, 0)),
    ],
)
def test_with_all_tricks_the_same_winner_adds_their_own_overtricks(takers, scored):
    assert points(takers, all_tricks=True) == scored


def test_with_bam_a_kot_goes_on_until_a_trick_is_lost():
    assert points([0] * 16, bam=True) is None
    assert points([0] * 7 + [1], bam=True) == (2, 0, 0)
    assert scoring.settle(replace(UNBEATABLE, bam=True), 0, [0] * 17).bam


@pytest.mark.parametrize(
    ("rules", "takers", "revoker", "scored", "winner"),
    [
        ({}, in_turn(3, 2, 1), 2, (1, 1, 0), None),
        ({}, in_turn(7, 4, 3), 0, (0, 1, 1), None),
        ({}, in_turn(7, 4, 3), 1, (1, 0, 1), 0),
        ({}, in_turn(7, 7, 1), 2, (1, 1, 0), None),
        ({"all_tricks": True}, in_turn(8, 3, 1), 1, (7, 0, 1), 0),
        ({"all_tricks": True}, in_turn(8, 7, 0), 2, (4, 3, 0), None),
        ({"all_tricks": True}, in_turn(8, 7, 0), 0, (0, 3, 1), 1),
        ({"all_tricks": True}, in_turn(9, 7, 0), 0, (0, 1, 1), None),
        ({"all_tricks": True}, [0] * 7 + [1] * 8, 2, (4, 1, 0), 0),
        ({"bam": True}, [0] * 8, 1, (2, 0, 1), 0),
    ],
)
def test_a_revoke_concedes_the_rest_to_anyone_with_seven(rules, takers, revoker, scored, winner):
    result = scoring.forfeit(replace(UNBEATABLE, **rules), 0, takers, revoker)
    assert (result.points, result.winner) == (scored, winner)


def test_a_revoke_never_saves_a_mark_against_a_player_with_seven():
    rules = replace(UNBEATABLE, all_tricks=True)
    for takers in itertools.combinations_with_replacement(range(3), 14):
        for revoker, rest in itertools.product(range(3), itertools.product(range(3), repeat=3)):
            revoked = scoring.forfeit(rules, 0, takers, revoker)
            played = scoring.settle(rules, 0, takers + rest)
            assert revoked.points[revoker] == 0
            if played.winner != revoker and takers.count(played.winner) >= 7:
                assert revoked.points[played.winner] >= max(played.points)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_other_numbers_of_players_are_unaffected(players):
    results = []
    for ending in CHOICES["three_ending"]:
        *_, match = positions(Rules(players, 3, three_ending=ending), Random(0), at_random)
        results.append(record(match)["hands"])
    assert results[0] == results[1]


def test_a_record_names_the_ending_and_one_without_it_ends_at_seven():
    *_, match = positions(Rules(players=3, points=3), Random(0), at_random)
    written = record(match)
    assert written["rules"].pop("three_ending") == "seven"
    assert from_record(written) == match
