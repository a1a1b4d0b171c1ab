from random import Random

import pytest

from bot.chat.outbox.budget import Budget, Pace
from bot.sandbox.flood import Budgets, FloodControl


@pytest.mark.parametrize("per_minute", [1, 8, 20, 100])
@pytest.mark.parametrize("seed", range(5))
def test_no_mix_of_messages_breaks_the_limit(per_minute, seed):
    rng, now = Random(seed), 0.0
    budget, telegram = Budget(per_minute, 1 / 4), FloodControl(Budgets(per_minute))
    for _ in range(400):
        pace = rng.choice(list(Pace))
        now = max(now + rng.choice([0, 0, 0.5, 9]), budget.ready_at(pace))
        telegram.charge(-1, now)
        budget.spend(now, now, pace)
    assert telegram.refusals == 0


@pytest.mark.parametrize("seed", range(5))
def test_the_table_never_waits_longer_than_a_stride_whatever_else_is_sent(seed):
    rng, now, budget = Random(seed), 0.0, Budget(20, 1 / 4)
    for _ in range(2000):
        assert budget.ready_at(Pace.STEADY) <= now + 3.75 + 1e-6
        now += rng.choice([0, 0.1, 1, 3])
        pace = rng.choice(list(Pace))
        if budget.ready_at(pace) <= now:
            budget.spend(now, now, pace)
