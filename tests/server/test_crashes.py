"""The short, seeded forms of `benchmarks.crash` and `benchmarks.cup_crash`."""

import pytest

from benchmarks import crash, cup_crash


@pytest.mark.slow
async def test_kills_and_failing_calls_lose_nothing(tmp_path):
    outcome = await crash.run(tmp_path, matches=4, kills=3, points=1, failing=0.1, postgres=None)
    assert outcome.problems == []
    assert outcome.in_play_at_last_kill and outcome.acknowledged > 80


async def test_killing_one_of_two_workers_loses_nothing(tmp_path, postgres_url):
    outcome = await crash.run(tmp_path, 4, kills=1, points=1, failing=0, postgres=postgres_url)
    assert outcome.problems == []
    assert outcome.in_play_at_last_kill and outcome.acknowledged > 80


@pytest.mark.slow
async def test_kills_change_nothing_in_a_cup(tmp_path):
    assert await cup_crash.run(tmp_path, "same", people=8, kills=2, postgres=None) == (2, [])
