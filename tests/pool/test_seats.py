"""The pool's tables as values."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.pool import seats
from bot.table import lifecycle
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.play import PlayCard
from bot.table.seating import ComeBack, Leave, Sit
from bot.table.status import Status
from bot.wording.names import for_strangers
from tests.support.moments import among_strangers
from tests.support.tables import A, B, C, D, E


def lobby(*parties, at=0):
    table = seats.new_lobby(1, seats.OPTIONS, at)
    for party in parties:
        [places] = seats.places_for(table, [each.id for each in party], at)
        table = seats.seated(table, party, places, at).table
    return table


def partners_of_a(table, ratings):
    draws = (seats.begin(table, ratings, 0, Random(seed)).table.lineup for seed in range(90))
    return Counter(lineup[lineup.index(A.id) - 2] for lineup in draws)


def test_sides_are_drawn_whatever_the_order_of_coming():
    drawn = partners_of_a(lobby([A], [B], [C], [D]), {})
    assert drawn.keys() == {B.id, C.id, D.id} and min(drawn.values()) > 15


def test_the_best_player_gets_the_weakest_partner():
    ratings = {A.id: 1900, B.id: 1500, C.id: 1400, D.id: 900}
    assert partners_of_a(lobby([A], [B], [C], [D]), ratings).keys() == {D.id}


@pytest.mark.parametrize("others", [[], [[C]], [[C], [D]], [[C, D]]])
def test_a_pair_stays_a_pair_however_uneven_that_is(others):
    assert partners_of_a(lobby(*others, [A, B]), {A.id: 2000, B.id: 2000}).keys() == {B.id}


def test_only_a_busy_pool_keeps_a_lobby_for_each_level():
    low, high = lobby([A]), lobby([B])
    ratings = {A.id: 900, B.id: 1500, C.id: 1450, D.id: 1200}
    assert seats.best_lobby([low, high], [C.id], ratings, wanted=3, now=1) is high
    assert seats.best_lobby([low], [C.id], ratings, wanted=0, now=1) is low
    assert seats.best_lobby([low, high], [D.id], ratings, wanted=3, now=1) is None
    assert seats.best_lobby([low, high], [C.id], ratings, wanted=3, now=5) is low


def test_a_latecomer_sees_no_card_until_the_next_deal():
    felt = among_strangers(A, late=B)
    seat = felt.table.own_seat(B.id)
    felt.play_until(lambda table: table.match.hand.tricks)
    assert felt.view(B).own.held == felt.view(B).own.received == ()
    assert [p.person for p in felt.view(A).match.last_trick.plays if p.seat == seat] == [None]
    felt.play_until(lambda table: table.match.deals == 2 and table.match.hand.trump)
    assert len(felt.view(B).own.held) == 13 and B.id in felt.table.playing
    assert not felt.table.rated


@pytest.mark.parametrize("asking", [ComeBack(), PlayCard(9, 0, 0, 0)])
def test_a_latecomer_who_will_not_wait_takes_the_hand_over(asking):
    felt = among_strangers(A, late=B)
    felt.play_until(lambda table: table.match.hand.trump)
    felt.does(B, asking)
    assert len(felt.view(B).own.held) == 13 and B.id in felt.table.attendance.seen


def test_no_latecomer_joins_a_match_that_is_rated_or_nearly_over_or_that_they_have_left():
    rated = among_strangers(A, B, C, D)
    rated.does(D, Leave())
    assert not seats.places_for(rated.table, [E.id], 0)
    felt = among_strangers(A, B)
    felt.does(B, Leave())
    assert seats.places_for(felt.table, [E.id], 0) and not seats.places_for(felt.table, [B.id], 0)
    assert felt.refuses(B, Sit()) == felt.refuses(E, Sit()) == "only-watching"
    felt.play_until(lambda table: max(table.match.score) >= 2)
    assert not seats.places_for(felt.table, [E.id], 0)


def test_a_latecomer_cannot_end_the_match():
    felt = among_strangers(A, late=B)
    assert felt.refuses(B, Concede(Stake.MATCH, 1)) == "no-say"


def test_a_late_pair_needs_a_whole_side():
    felt = among_strangers(A)
    places = seats.places_for(felt.table, [B.id, C.id], 0)
    assert {n % 2 for way in places for n in way} == {1 - felt.table.own_seat(A.id) % 2}


def test_a_table_closes_with_its_last_person_unless_it_owes_the_ladder_a_result():
    alone, rated = among_strangers(A), among_strangers(A, B, C, D)
    alone.does(A, Leave())
    for person in (A, B, C, D):
        rated.does(person, Leave())
    assert (alone.table.status, rated.table.status) == (Status.CLOSED, Status.PLAYING)


def test_only_its_players_may_see_a_table():
    felt = among_strangers(A, B)
    felt.does(B, Leave())
    ended = lifecycle.close(felt.table, None, 0).table
    assert [felt.table.may_be_seen_by(p) for p in (A.id, B.id, C.id, None)] == [True, *[False] * 3]
    assert [ended.may_be_seen_by(p.id) for p in (A, B, C)] == [True, True, False]
    assert replace(ended, policy=type(ended.policy)()).may_be_seen_by(None)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("محمد رضا", "محمد رضا"), ("Sara 🌹 2", "Sara 🌹 2"), ("J. R.", "J. R."),
        ("Ali @ali_1", "Ali"), ("Ali ＠ali", "Ali"), ("Ali.Reza_S", "Ali Reza S"),
        ("see t.me/spam", "see"),
        ("t\u200b.\u200cme/spam", ""), ("Ali 0912 345 6789", "Ali"), ("علی ۰۹۱۲۳۴۵", "علی"),
        ("tg://x", ""), ("t. me/x", "t."), ("🤖 Giv", "Giv"),
        ("<b>Ali</b>", "<b>Ali</b>"), ("", ""),
    ],
)  # fmt: skip
def test_strangers_see_nothing_of_a_name_that_leads_to_its_owner(name, shown):
    assert for_strangers(name) == shown
