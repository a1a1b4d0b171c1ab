"""With Telegram's budgets on, on the simulated clock."""

from statistics import mean

import pytest

from benchmarks import cup, evening, latency, overload
from benchmarks.crowd import percentile
from bot.cups.model import Verdict
from tests.support.app import with_the_app
from tests.support.cups import the_cup


async def test_at_a_card_a_second_there_is_no_429_and_the_table_is_never_4_s_behind(paced):
    delays = await latency.measure(paced, pace=1, hands="private", points=1)
    assert len(delays.group) > 25
    assert delays.refusals == 0
    assert max(delays.group) < 4
    assert max(delays.turn) < 1


@pytest.mark.slow
async def test_an_overload_slows_tables_evenly_and_times_nobody_out(open_club):
    club = await open_club(paced=True, messages_per_second=1e9, turn_seconds=12)
    found = await overload.measure(club, tables=10, per_second=1, seconds=200)
    assert found.turn_wait > 12
    assert found.fewest >= 0.7 * found.most
    assert (found.timed_out, found.refusals, found.turned_away) == (0, 0, True)


@pytest.mark.slow
async def test_an_evening_at_three_tables_with_a_queue(paced):
    report = await evening.measure(paced, "free", minutes=7)
    assert {"played-out", "conceded"} <= set(report.endings)
    assert report.refusals == 0
    assert len(report.called) >= 3
    assert report.called + report.waiting == report.queued
    assert percentile(report.turn, 0.95) < 1
    usually_behind = [mean(report.behind[number]) for number in (1, 2, 3)]
    assert max(usually_behind) < min(1.5 * min(usually_behind), 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "options"),
    [("/cup", ("to 1",)), ("/cup same", ("2 deals",))],
    ids=["knockout", "same"],
)
async def test_a_cup_of_32_pairs_runs_itself_beside_an_ordinary_table(open_club, command, options):
    club = await open_club(paced=True, **with_the_app())
    report = await cup.measure(club, command, options, think=(3, 9), tapped=4)
    finished = the_cup(club)
    assert len(finished.entries) == 32 and len(finished.gone) == 1 and not finished.rulings
    assert Verdict.FORFEIT in [fixture.verdict for _, fixture in finished.fixtures()]
    assert report.refusals == 0 and report.cards_beside > 20
    assert len(report.turns) > 100 and percentile(report.turns, 0.95) < 1
    assert len(report.calls) > 100 and max(report.calls) < 10
