from random import Random

import pytest

from bot.chat.outbox.budget import Budget, Pace
from bot.chat.outbox.global_limit import GlobalLimit
from bot.sandbox.flood import Budgets, FloodControl
from tests.support.tables import StillClock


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


def test_calls_that_left_late_do_not_share_a_second_with_the_next():
    clock, telegram = StillClock(), FloodControl(Budgets())
    limit, began = GlobalLimit(30, clock), clock.time
    for chat, held_up in ((1, 0), (2, 0.4), (3, 0)):
        while not limit.take_now():
            clock.time += 0.01
        started, calls = clock.time, 1
        while limit.take_now():
            calls += 1
        clock.time += held_up
        for _ in range(calls):
            telegram.charge(chat, clock.time, to_chat=False)
            limit.ended(started)
    assert telegram.refusals == 0 and clock.time - began < 2.6
