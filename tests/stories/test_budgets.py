"""With Telegram's budgets on, on the simulated clock."""

from statistics import mean

import pytest

from benchmarks import evening, latency, overload
from benchmarks.crowd import percentile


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
