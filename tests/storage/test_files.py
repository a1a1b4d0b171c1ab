"""What someone who can list or read a SQLite database's files would find."""

import asyncio
import os
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import bindparam, event, insert, select, text, update

from bot.errors import SetupError
from bot.server import upkeep
from bot.storage import copying, migrate
from bot.storage.database import Step, StorageError
from bot.storage.schema import people
from tests.support.process import hokm

FILES = ("hokm.db", "hokm.db-wal", "hokm.db-shm")
ADD = insert(people)
RENAME = update(people).where(people.c.id == bindparam("at_id"))


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0)
    yield
    os.umask(before)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/hokm.db"


@pytest.fixture
async def database(url, open_database):
    database = open_database(url)
    await migrate.migrate(database)
    await database.write(Step(ADD, [{"id": 1, "name": "Shahrzad"}, {"id": 2, "name": "Kaveh"}]))
    return database


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


def loosen(folder):
    for path in folder.iterdir():
        path.chmod(0o644)


def content(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def forget(database, *ids):
    return database.write(Step(RENAME, [{"at_id": person, "name": ""} for person in ids]))


async def test_the_files_are_private_from_their_first_moment(
    url, tmp_path, open_database, monkeypatch
):
    monkeypatch.setattr(Path, "chmod", lambda *_: pytest.fail("a file began looser"))
    database = open_database(url)
    with copying.sole_user(database):
        await migrate.migrate(database)
        await database.write(Step(ADD, [{"name": "Kaveh"}]))
        assert modes(tmp_path) == dict.fromkeys([*FILES, "hokm.db.lock"], 0o600)


async def test_a_database_behind_a_link_is_private(url, tmp_path, open_database):
    (tmp_path / "data").mkdir()
    (tmp_path / "hokm.db").symlink_to(tmp_path / "data/hokm.db")
    database = open_database(url)
    assert await database.answers()
    assert modes(tmp_path / "data") == {"hokm.db": 0o600}


async def test_copies_and_backups_are_private(database, url, tmp_path):
    (tmp_path / "prepared.db").touch(0o666)
    await upkeep.backup(url, tmp_path / "backup.db")
    await upkeep.copy(url, f"sqlite:///{tmp_path}/copy.db")
    await upkeep.copy(url, f"sqlite:///{tmp_path}/prepared.db")
    assert modes(tmp_path).keys() > {"backup.db", "copy.db", "prepared.db"}
    assert set(modes(tmp_path).values()) == {0o600}


async def test_a_start_tightens_loose_files_and_the_doctor_does_not(
    database, url, tmp_path, open_database
):
    loosen(tmp_path)
    _, out, _ = await hokm("doctor", cwd=tmp_path, database_url=url)
    assert "it is current" in out
    assert modes(tmp_path) == dict.fromkeys(FILES, 0o644)
    await migrate.migrate(open_database(url))
    assert modes(tmp_path) == dict.fromkeys(FILES, 0o600)


async def test_a_newer_database_keeps_its_mode(database, tmp_path):
    await database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    loosen(tmp_path)
    with pytest.raises(SetupError, match="newer version"):
        await migrate.migrate(database)
    assert modes(tmp_path) == dict.fromkeys(FILES, 0o644)


async def test_someone_elses_file_gets_a_warning(database, tmp_path, monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    loosen(tmp_path)
    monkeypatch.setattr(Path, "chmod", refuse)
    await migrate.migrate(database)
    assert "hokm.db could not be made private" in caplog.text


@pytest.mark.parametrize("scrub", [lambda d: d.scrub(), migrate.migrate], ids=["scrub", "start"])
async def test_a_forgotten_name_leaves_the_files(database, tmp_path, scrub):
    await forget(database, 1)
    assert b"Shahrzad" in content(tmp_path)
    await scrub(database)
    assert b"Shahrzad" not in content(tmp_path)
    assert b"Kaveh" in content(tmp_path)


async def test_no_copy_survives_where_a_row_used_to_lie(database, tmp_path):
    """Rows that change length move between pages, and leave copies of themselves behind."""
    rng, ids = Random(1), range(3, 5000)

    def names():
        return Counter(int(n) for n in re.findall(rb"Name(\d+)-", content(tmp_path)))

    await database.write(Step(ADD, [{"id": n, "name": f"Name{n}-"} for n in ids]))
    renamed = rng.sample(ids, 500)
    longer = [{"at_id": n, "name": f"Name{n}-" + "x" * rng.randrange(20)} for n in renamed]
    await database.write(Step(RENAME, longer))
    await database.read(text("PRAGMA wal_checkpoint(TRUNCATE)"))
    copied = {n for n, times in names().items() if times > 1}
    if not copied:
        pytest.skip("this SQLite left no copies")
    await forget(database, *copied)
    before = await database.read(select(people))
    await database.scrub()
    assert names().keys() == set(ids) - copied
    assert await database.read(select(people)) == before


async def test_a_reader_defers_the_scrub_but_not_the_writers_or_a_start(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hokm.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        await forget(database, 1)
        log_size = (tmp_path / "hokm.db-wal").stat().st_size
        with pytest.raises(StorageError):
            await database.scrub()
        assert (tmp_path / "hokm.db-wal").stat().st_size == log_size
        await forget(database, 2)
        await migrate.migrate(database)
    await database.scrub()
    assert not re.search(b"Shahrzad|Kaveh", content(tmp_path))


async def test_many_scrubs_and_writes_go_side_by_side(database):
    writes = [database.execute(ADD.values(name="Another")) for _ in range(10)]
    await asyncio.gather(*(database.scrub() for _ in range(10)), *writes)
    assert len(await database.read(select(people))) == 12
    settings = await asyncio.gather(*(database.read(text("PRAGMA foreign_keys")) for _ in range(9)))
    assert settings == [[{"foreign_keys": 1}]] * 9


async def test_a_scrub_that_fails_half_way_loses_no_row(database):
    def fail(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO people SELECT"):
            raise OSError("database or disk is full")

    event.listen(database.engine.sync_engine, "before_cursor_execute", fail)
    with pytest.raises(StorageError):
        await database.scrub()
    await forget(database, 1)
    assert [row["name"] for row in await database.read(select(people))] == ["", "Kaveh"]


async def test_postgresql_has_nothing_to_scrub(postgres_url, open_database):
    await open_database(postgres_url).scrub()
