"""Putting a backup in the database's place, rightly and wrongly."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.errors import SetupError
from bot.server import upkeep
from bot.server.restore import restore
from bot.storage import copying, schema
from bot.storage.database import Step
from tests.support.process import Premises, hokm


async def add(database, *names):
    await database.write(Step(schema.people.insert(), [{"name": name} for name in names]))


async def names_in(database):
    found = {row["name"] for row in await database.read(select(schema.people))}
    await database.close()
    return {name for name in found if "Player" not in name}


def moves_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM moves").fetchone()[0]


async def test_a_restore_keeps_what_it_replaces(
    furnished, database_url, tmp_path, open_database, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    await add(furnished, "Early")
    await upkeep.backup(database_url, tmp_path / "backup.db")
    await add(furnished, "Late")
    await furnished.close()
    await restore(database_url, tmp_path / "backup.db")

    restored = open_database(database_url)
    await add(restored, "Later")
    assert await names_in(restored) == {"Early", "Later"}
    [kept] = tmp_path.glob("hokm-before-restore-*.db")
    assert await names_in(open_database(f"sqlite:///{kept}")) == {"Early", "Late"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "not a whole backup"),
        (lambda whole: whole[:8192] + b"x" * 8192 + whole[16384:], "not a whole backup"),
        (lambda whole: b"", "not a whole backup"),
        (lambda whole: b"SELECT 1;" * 100, "not a whole backup"),
        (lambda whole: None, "No such file"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_is_touched(
    empty_database, tmp_path, spoil, cause
):
    whole = empty_database.read_bytes()
    (tmp_path / "hokm.db").write_bytes(whole)
    if (spoiled := spoil(whole)) is not None:
        (tmp_path / "backup.db").write_bytes(spoiled)
    with pytest.raises(SetupError, match=cause):
        await restore(f"sqlite:///{tmp_path}/hokm.db", tmp_path / "backup.db")
    assert (tmp_path / "hokm.db").read_bytes() == whole
    assert not list(tmp_path.glob("hokm-*"))


async def test_a_running_bots_database_is_not_replaced(empty_database, tmp_path, open_database):
    url = f"sqlite:///{tmp_path}/hokm.db"
    with copying.sole_user(open_database(url)), pytest.raises(SetupError, match="Another copy"):
        await restore(url, empty_database)


@pytest.mark.parametrize("made_by", ["hokm backup", pytest.param("cp", marks=pytest.mark.slow)])
async def test_a_crashs_log_is_not_applied_to_a_backup(tmp_path, hokm_here, made_by):
    live, backup = tmp_path / "hokm.db", tmp_path / "backup.db"
    async with Premises(tmp_path) as premises:
        await premises.start()
        await premises.seat(premises.people[:4])
        await premises.play(2)
        if made_by == "cp":
            await premises.stop()
            shutil.copy(live, backup)
            await premises.start()
        else:
            await upkeep.backup(premises.database_url, backup)
        await premises.play(4)
        await premises.stop(how=signal.SIGKILL)
        shutil.copy(backup, live)
        for command in ("run", "export"):
            code, _, errors = await hokm(command, cwd=tmp_path, **premises.settings)
            assert code == 1 and "hokm.db-wal" in errors
    assert live.read_bytes() == backup.read_bytes()
    code, out, _ = await asyncio.to_thread(hokm_here, "restore", "backup.db")
    assert code == 0 and "What it replaced is in" in out and moves_in(live) == 2
