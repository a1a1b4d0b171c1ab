import asyncio
import itertools
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, select, text

from bot.errors import SetupError
from bot.storage import copying, migrate, schema
from bot.storage.database import Conflict, Step, parse_url
from bot.tables.records import Records

FIXTURES = sorted((Path(__file__).parent.parent / "fixtures").glob("*.sql"))


@pytest.fixture
async def database(database_url, open_database):
    database = open_database(database_url)
    await migrate.migrate(database)
    return database


async def test_the_migrations_build_the_schema_that_the_code_uses(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    async with database.connect() as connection:
        assert await connection.run_sync(differences) == []


async def test_one_bad_write_does_not_spoil_those_committed_with_it(database):
    add = insert(schema.leases)
    writes = [database.write(Step(add, [{"name": n, "holder": "", "beat": 0}])) for n in "abac"]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), type(None), Conflict, type(None)]
    assert len(await database.read(select(schema.leases))) == 3


async def test_foreign_keys_hold(database):
    with pytest.raises(Conflict):
        await database.execute(insert(schema.sitters).values(table_id=9, person_id=9))


async def test_a_newer_database_is_refused_untouched(database):
    await database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer version"):
        await migrate.migrate(database)
    assert await database.read(text("SELECT * FROM alembic_version")) == [{"version_num": "9999"}]


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("sqlite:///a.db", "sqlite+aiosqlite:///a.db"),
        ("postgres://h/d", "postgresql+asyncpg://h/d"),
        ("postgresql://h/d?sslmode=require", "postgresql+asyncpg://h/d?ssl=require"),
    ],
)
def test_plain_urls_work(given, used):
    assert str(parse_url(given)) == used


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_a_released_database_opens_and_its_match_goes_on(
    fixture, tmp_path, open_club, open_database, database_url
):
    """On PostgreSQL this is also the move from SQLite."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(fixture.read_text(encoding="utf-8"))
    source = open_database(f"sqlite:///{tmp_path}/old.db")
    await migrate.migrate(source)
    await copying.copy(source, open_database(database_url))

    club = await open_club(start=False)
    club.world._update_ids = itertools.count(900_000_000)
    for chat in (club.group, *(person.private for person in club.people)):
        chat.started, chat.last_id = True, 100  # The old messages are gone, so new ones are posted.
    await club.start()
    assert "Player A  K♥\n🔴 Player B  A♥ ◀ winning\n🔵 Player C  ⏳" in club.table
    await club.play_to_the_end()
    assert "of 2" in await club.people[0].says("/stats")
    first, second = [record async for record in Records(club.server.tables).export()]
    assert first["score"] == [2, 0]
    assert second["hands"][0]["plays"][:2] == ["KH", "AH"]
    assert "4 players" in await club.people[5].says("/newgame")
