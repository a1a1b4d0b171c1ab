import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, select, text

from bot.errors import SetupError
from bot.storage import migrate, schema
from bot.storage.database import Conflict, Step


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
