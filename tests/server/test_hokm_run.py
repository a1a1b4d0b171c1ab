"""The real command, over HTTP, and as a process where that matters."""

import asyncio
import json
import signal
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest

from bot.game.record import from_record
from tests.support.process import Premises, free_port, hokm


@pytest.fixture
async def premises(tmp_path):
    async with Premises(tmp_path) as premises:
        yield premises


@pytest.fixture
async def running(premises, open_database):
    """Afterwards: no card leaked, every tap was answered, and the log is clean."""
    audit = premises.audit()
    await premises.start()
    yield premises
    await premises.until(lambda: not premises.unanswered())
    assert await premises.stop() == 0
    assert not await audit.leaks(open_database(premises.database_url))
    assert "ERROR" not in premises.log
    assert premises.world.token not in premises.log


@pytest.fixture
def run_until_refused(hokm_here, caplog):
    """Gives the one line of a `hokm run` that stops before it would call Telegram."""

    def run(**settings):
        usual = {"bot_token": "99:a-token", "telegram_api_url": f"http://127.0.0.1:{free_port()}"}
        code, out, errors = hokm_here("run", **usual | settings)
        [line] = (out + errors + caplog.text).splitlines()
        assert code == 1
        return line

    return run


@pytest.fixture
def command(hokm_here):
    """In a thread, since a command has an event loop of its own."""
    return partial(asyncio.to_thread, hokm_here)


async def exported(command, **settings):
    code, out, _ = await command("export", **settings)
    assert code == 0
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.slow
async def test_four_people_finish_a_match_to_seven_across_a_kill_in_mid_trick(running, command):
    await running.seat(running.people[:4])
    await running.play(7)
    held = [person.cards for person in running.people[:4]]
    await running.stop(how=signal.SIGKILL)
    await running.start()
    assert [person.cards for person in running.people[:4]] == held
    await running.play_to_the_end()

    [record] = await exported(command)
    assert (record["format"], record["rules"]["points"]) == (1, 7)
    assert record["seats"][1] == {"name": "Player B", "computer": False}
    assert record["score"][record["winner"]] >= 7
    assert list(from_record(record).score) == record["score"]


@pytest.mark.slow
@pytest.mark.expert
async def test_one_person_and_three_experts_finish_a_match(running, command):
    loaded = False
    while not loaded:  # `normal` plays the first match, while the expert loads.
        loaded = "The expert player is ready" in running.log
        assert "unavailable" not in running.log
        await running.seat(running.people[:1], "/newgame to 1")
        await running.play_to_the_end()
    *_, record = await exported(command)
    assert [seat["computer"] for seat in record["seats"]] == [False, True, True, True]


@pytest.mark.slow
async def test_two_groups_play_at_once_with_one_person_in_both(running, command):
    other = running.add_group("Other", running.people[3:])
    await running.seat(running.people[:4], "/newgame to 1")
    await running.seat(running.people[3:], "/newgame to 1", other)
    await running.until(lambda: len(running.people[3].sees(running.people[3].private)) == 2)
    await running.play_to_the_end(running.group, other)
    assert len(await exported(command)) == 2


@pytest.mark.slow
async def test_a_backup_of_a_running_bot_is_whole_and_a_second_copy_is_refused(running, command):
    await running.seat(running.people[:4], "/newgame to 1")
    await running.play_to_the_end()
    assert (await command("backup", "copy.db"))[0] == 0
    assert await exported(command, database_url="sqlite:///copy.db") == await exported(command)
    assert "exists already" in (await command("backup", "copy.db"))[2]
    for code, _, errors in (
        await hokm("run", cwd=running.folder, **running.settings),
        await command("rebuild"),
        await command("copy", "sqlite:///new.db"),
    ):
        assert code == 1
        assert "Another copy of the bot" in errors


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_with_no_room_on_disk_a_move_is_refused_until_there_is(running):
    import resource

    await running.seat(running.people[:4])
    await running.play(2)
    await running.until(lambda: running.mover)
    person, pid = running.mover, running.processes[0].pid
    hand, [card, *_] = person.offered()
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    assert "could not save" in await person.presses(hand, card)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert await person.presses(hand, card) == ""


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bot_token": ""}, "BOT_TOKEN is not set"),
        ({"bot_token": "99:wrong-secret x"}, "BOT_TOKEN has characters"),
        ({"database_url": "sqlite:///no/such/folder/hokm.db"}, "DATABASE_URL"),
        ({"database_url": "sqlite:///."}, "DATABASE_URL"),
        ({"database_url": "mysql://u:wrong-secret@127.0.0.1/d"}, "DATABASE_URL is not understood"),
        ({"webhook_url": "https://127.0.0.1/hook"}, "WEBHOOK_SECRET"),
        ({"metrics_host": "a..b", "metrics_port": 1}, "METRICS_HOST is not a host"),
    ],
)
def test_a_bad_set_up_gets_one_line(run_until_refused, settings, cause):
    line = run_until_refused(**settings)
    assert cause in line
    assert "wrong-secret" not in line


async def test_so_does_a_token_that_telegram_rejects(premises):
    settings = premises.settings | {"bot_token": "99:wrong-secret"}
    code, out, errors = await hokm("run", cwd=premises.folder, **settings)
    [line] = (out + errors).splitlines()
    assert code == 1
    assert "rejected BOT_TOKEN" in line and "wrong-secret" not in line


def test_a_newer_database_is_refused_to_the_byte(run_until_refused, tmp_path):
    file = tmp_path / "hokm.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    assert "newer version" in run_until_refused()
    assert file.read_bytes() == before


@pytest.mark.expert
async def test_the_doctor(premises, command):
    code, out, _ = await command("doctor", **premises.settings)
    assert code == 0
    assert [line.split()[1] for line in out.splitlines()][:5] == [
        "API:", "token:", "webhook:", "database:", "schema:",
    ]  # fmt: skip
    assert "ok   expert: it loads" in out
    assert not (premises.folder / "hokm.db").exists()

    wrong = {"telegram_api_url": f"http://127.0.0.1:{free_port()}", "database_url": "sqlite:///x/y"}
    code, out, _ = await command("doctor", **premises.settings | wrong)
    assert code == 1
    assert "FAIL API: Cannot reach" in out
    assert "FAIL database" in out
    assert premises.world.token not in out


def test_export_before_the_first_run_prints_no_match_and_makes_no_file(hokm_here, tmp_path):
    code, out, errors = hokm_here("export")
    assert (code, out, list(tmp_path.iterdir())) == (0, "", [])
    assert "has not run" in errors
