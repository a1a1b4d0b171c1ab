"""The short, seeded form of `benchmarks.crash`."""

import pytest

from benchmarks import crash


@pytest.mark.slow
@pytest.mark.parametrize("failing", [0, 0.1], ids=["kills", "kills and failing calls"])
async def test_kills_lose_nothing(tmp_path, failing):
    outcome = await crash.run(
        tmp_path, matches=4, kills=3, points=1, failing=failing, postgres=None
    )
    assert outcome.problems == []
    assert outcome.in_play_at_last_kill and outcome.acknowledged > 80


async def test_killing_one_of_two_workers_loses_nothing(tmp_path, postgres_url):
    outcome = await crash.run(tmp_path, 4, kills=1, points=1, failing=0, postgres=postgres_url)
    assert outcome.problems == []
    assert outcome.in_play_at_last_kill and outcome.acknowledged > 80
