"""Whole cups of every size, with no-shows and withdrawals."""

from collections import Counter
from itertools import combinations

import pytest

from bot.cups import running, same_cards
from bot.cups.deeds import Ready, Withdraw
from bot.cups.model import READY_SECONDS, Format, Stage, Verdict
from tests.support.cups import Sheet


def played(entries, kind, troubled=False):
    """Singles, unless it is `troubled`: then pairs, with a reserve and people who go missing."""
    people = 2 * entries + 1 if troubled else entries
    sheet = Sheet(people, entries, format=kind, hands=2, players=4 if troubled else 2).draw()
    rng = sheet.rng
    for reserve in sheet.cup.reserves:
        sheet.does(reserve, Ready())
    while sheet.cup.is_open:
        called = sheet.spots("is_called")
        for spot in called:
            sheet.ready(
                spot, but=[p for p in sheet.people_at(spot) if troubled and rng.random() < 0.2]
            )
        if troubled:
            sheet.wait(READY_SECONDS)
        playing = sheet.spots("is_playing")
        seated = [person for spot in playing for person in sheet.cup[spot].lineup if person]
        assert len(seated) == len(set(seated)), "someone is at two tables"
        if troubled and seated:
            sheet.does(rng.choice(seated), Withdraw())
        for spot in rng.sample(playing, len(playing)):
            while sheet.cup[spot].game:
                sheet.ends(spot)
    return sheet.cup


def byes_come_round(cup):
    had = Counter()
    for fixtures in cup.rounds:
        had.update(each.entries[0] for each in fixtures if each.verdict is Verdict.BYE)
        if max(had.values(), default=0) > 1 and len(had) < len(cup.entries):
            return False
    return True


def test_a_knockout_has_one_champion_and_everyone_else_loses_once():
    for entries in range(2, 65):
        cup = played(entries, Format.KNOCKOUT)
        places = running.system(cup).places(cup)
        real = [each for _, each in cup.fixtures() if each.verdict is Verdict.PLAYED]
        losers = [entry for each in real for entry in each.entries if entry != each.winner]
        assert cup.stage is Stage.FINISHED and [*places.values()].count(1) == 1
        assert sorted(losers) == sorted(e for e in range(entries) if places[e] > 1)
        byes = [each.winner for _, each in cup.fixtures() if each.verdict is Verdict.BYE]
        assert sorted(byes) == [*range(2 ** len(cup.rounds) - entries)]


def test_with_the_same_cards_all_play_each_round_nobody_meets_twice_and_the_points_add_up():
    for entries in range(2, 65):
        cup = played(entries, Format.SAME)
        assert sorted(same_cards.places(cup).values()) == [*range(1, entries + 1)]
        assert len(cup.rounds) == same_cards.rounds_for(entries) and byes_come_round(cup)
        met = [frozenset(each.sides) for _, each in cup.fixtures()]
        assert len(met) == len(set(met))
        rounds = [same_cards.points_in(cup, index) for index in range(len(cup.rounds))]
        for fixtures, points in zip(cup.rounds, rounds, strict=True):
            assert sorted(e for each in fixtures for e in each.entries) == [*range(entries)]
            for each in fixtures:
                assert sum(points.get(entry, 0) for entry in each.entries) == pytest.approx(0)
        on_one_side = [each.points for each in same_cards.tries(cup, 0, 0) if each.side]
        assert entries < 4 or sum(on_one_side) == pytest.approx(0)
        for entry, total, _ in same_cards.standings(cup):
            own = [points[entry] for points in rounds if entry in points]
            byes = len(rounds) - len(own)
            assert total == pytest.approx(sum(own) + byes * sum(own) / len(own), abs=1e-5)


@pytest.mark.parametrize("kind", Format)
def test_no_shows_and_withdrawals_never_hold_it_up_or_make_two_champions(kind):
    crowned = 0
    for entries in (*range(2, 18), 33, 63):
        cup = played(entries, kind, troubled=True)
        champions = [*running.system(cup).places(cup).values()].count(1)
        assert cup.stage is Stage.FINISHED and champions <= 1
        crowned += champions
        for fixtures in cup.rounds if kind is Format.SAME else ():
            for one, other in combinations(fixtures, 2):
                assert {*one.lineup} & {*other.lineup} <= {None}, "someone saw the deals twice"
    assert crowned > 14
