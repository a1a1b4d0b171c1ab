"""The real command, as a process, over HTTP."""

import importlib.util
import json
import signal
import sqlite3
import sys
from contextlib import closing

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


async def exported(premises, **settings):
    code, out, _ = await hokm("export", cwd=premises.folder, **settings)
    assert code == 0
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.slow
async def test_four_people_finish_a_match_to_seven_across_a_kill_in_mid_trick(running):
    await running.seat(running.people[:4])
    await running.play(7)
    held = [person.cards for person in running.people[:4]]
    await running.stop(how=signal.SIGKILL)
    await running.start()
    assert [person.cards for person in running.people[:4]] == held
    await running.play_to_the_end()

    [record] = await exported(running)
    assert (record["format"], record["rules"]["points"]) == (1, 7)
    assert record["seats"][1] == {"name": "Player B", "computer": False}
    assert record["score"][record["winner"]] >= 7
    assert list(from_record(record).score) == record["score"]


@pytest.mark.slow
async def test_one_person_and_three_computers_finish_a_match_to_seven(running):
    await running.seat(running.people[:1])
    await running.play_to_the_end()
    [record] = await exported(running)
    assert [seat["computer"] for seat in record["seats"]] == [False, True, True, True]


@pytest.mark.slow
async def test_two_groups_play_at_once_with_one_person_in_both(running):
    other = running.add_group("Other", running.people[3:])
    await running.seat(running.people[:4], "/newgame to 3")
    await running.seat(running.people[3:], "/newgame to 3", other)
    await running.until(lambda: len(running.people[3].sees(running.people[3].private)) == 2)
    await running.play_to_the_end(running.group, other)
    assert len(await exported(running)) == 2


@pytest.mark.slow
async def test_a_backup_of_a_running_bot_is_whole_and_a_second_copy_is_refused(running):
    await running.seat(running.people[:4], "/newgame to 1")
    await running.play_to_the_end()
    assert (await hokm("backup", "copy.db", cwd=running.folder))[0] == 0
    assert await exported(running, database_url="sqlite:///copy.db") == await exported(running)
    assert "exists already" in (await hokm("backup", "copy.db", cwd=running.folder))[2]
    for command in (["run"], ["rebuild"], ["copy", "sqlite:///new.db"]):
        code, _, errors = await hokm(*command, cwd=running.folder, **running.settings)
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
        ({"bot_token": "99:wrong-secret"}, "rejected BOT_TOKEN"),
        ({"bot_token": "99:wrong-secret x"}, "BOT_TOKEN has characters"),
        ({"database_url": "sqlite:///no/such/folder/hokm.db"}, "DATABASE_URL"),
        ({"database_url": "sqlite:///."}, "DATABASE_URL"),
        ({"database_url": "mysql://u:wrong-secret@127.0.0.1/d"}, "DATABASE_URL is not understood"),
        ({"webhook_url": "https://127.0.0.1/hook"}, "WEBHOOK_SECRET"),
        ({"metrics_host": "a..b", "metrics_port": 1}, "METRICS_HOST is not a host"),
    ],
)
async def test_a_bad_set_up_gets_one_line(premises, settings, cause):
    code, out, errors = await hokm("run", cwd=premises.folder, **premises.settings | settings)
    [line] = (out + errors).splitlines()
    assert code == 1
    assert cause in line
    assert "wrong-secret" not in line


async def test_a_newer_database_is_refused_to_the_byte(premises):
    file = premises.folder / "hokm.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    code, _, errors = await hokm("run", cwd=premises.folder, **premises.settings)
    assert (code, file.read_bytes()) == (1, before)
    assert "newer version" in errors


async def test_the_doctor(premises):
    code, out, _ = await hokm("doctor", cwd=premises.folder, **premises.settings)
    assert code == 0
    assert [line.split()[1] for line in out.splitlines()][:5] == [
        "API:", "token:", "webhook:", "database:", "schema:",
    ]  # fmt: skip
    assert ("ok   expert: it loads" in out) == bool(importlib.util.find_spec("numba"))
    assert not (premises.folder / "hokm.db").exists()

    wrong = {"telegram_api_url": f"http://127.0.0.1:{free_port()}", "database_url": "sqlite:///x/y"}
    code, out, _ = await hokm("doctor", cwd=premises.folder, **premises.settings | wrong)
    assert code == 1
    assert "FAIL API: Cannot reach" in out
    assert "FAIL database" in out
    assert premises.world.token not in out


async def test_export_before_the_first_run_prints_no_match_and_makes_no_file(tmp_path):
    code, out, errors = await hokm("export", cwd=tmp_path)
    assert (code, out, list(tmp_path.iterdir())) == (0, "", [])
    assert "has not run" in errors
