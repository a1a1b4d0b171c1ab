"""The machine's clock is corrected, either way."""

import time

import pytest

from bot.clock import Clock

STEP = 3.5 * 3600


def test_a_step_moves_the_calendar_and_no_deadline(monkeypatch):
    clock, true = Clock(), time.time()
    before = clock.now()
    monkeypatch.setattr("bot.clock.time.time", lambda: true - STEP)
    assert clock.calendar_now() == true - STEP and 0 <= clock.now() - before < STEP / 2

    restarted = Clock()
    restarted.go_on_from(before)
    assert before <= restarted.now() + 1e-3 < before + STEP / 2


@pytest.mark.parametrize("error", [STEP, -STEP])
async def test_a_command_is_new_by_the_corrected_clock(club, error):
    club.clock.calendar_error = -error  # It was wrong when the bot started.
    club.world.now = club.clock.calendar_now
    assert "Hokm" in await club.people[0].says("/newgame")
    assert club.table_message()


@pytest.mark.parametrize("step", [STEP, -STEP])
async def test_a_match_goes_on_after_a_restart_at_another_time(open_club, step):
    club = await open_club(pause_seconds=1)
    await club.deal("AS")
    for person in club.people[:4]:
        await person.presses(person.offered()[0], person.offered()[1][0])
        await club.wait(2)
    await club.wait(20)
    leader = club.mover
    await club.stop()
    club.clock.restart_at(club.clock.now() + step)
    await club.start()
    await club.wait(25)
    assert len(leader.cards) == 12 and await club.move() == ""
    await club.wait(65)
    assert "The computer played" in club.table
