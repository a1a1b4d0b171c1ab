"""Behind PgBouncer in transaction mode, which hands each transaction a different session."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import text

from benchmarks.frozen import LEADER, two_workers
from bot.clock import Clock
from bot.server import upkeep
from bot.storage import migrate
from tests.support.databases import PGBOUNCER, fresh_postgres, pgbouncer, session
from tests.support.released import export, printed_by

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")

LEFT_BEHIND = """
    SELECT name FROM pg_prepared_statements
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val
    UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
"""


@pytest.fixture
async def pooled(postgres_url):
    async with pgbouncer(postgres_url) as url:
        yield url


async def left_in_the_sessions(url):
    """Holds all four of the pooler's sessions at once, and looks in each."""
    found = []
    async with AsyncExitStack() as stack:
        for _ in range(4):
            connection = await stack.enter_async_context(session(url))
            await connection.execute("BEGIN")
            found += await (await connection.execute(LEFT_BEHIND)).fetchall()
            stack.push_async_callback(connection.rollback)
    return found


async def test_one_worker_plays_a_match_and_every_command_works(open_club, pooled, tmp_path):
    club = await open_club(url=pooled)
    await club.seat(club.people[:3], "/newgame to 1")
    await club.play_to_the_end()
    assert await club.server.database.answers()
    await club.stop()

    [record] = await export(pooled)
    assert "from 1 matches" in await printed_by(upkeep.rebuild, pooled)
    await upkeep.backup(pooled, tmp_path / "backup.db")
    async with fresh_postgres() as empty, pgbouncer(empty) as target:
        await upkeep.copy(f"sqlite:///{tmp_path}/backup.db", target)
        assert await export(target) == [record]
        assert await left_in_the_sessions(target) == []
    assert await left_in_the_sessions(pooled) == []


async def test_two_workers_share_a_table_and_outlast_a_frozen_leader(
    pooled, postgres_url, tmp_path
):
    async with two_workers(tmp_path, postgres_url, groups=1, pooler=pooled) as pair:
        assert "WARNING" not in pair.premises.log
        await pair.freeze_holding_the_first_table(LEADER)
        await pair.play(pair.crowd.groups[0])
    assert "Traceback" not in pair.premises.log
    assert await left_in_the_sessions(pooled) == []


async def test_workers_that_start_together_migrate_once(pooled, open_database):
    databases = [open_database(pooled) for _ in range(2)]
    await asyncio.gather(*(migrate.migrate_when_up(each, Clock()) for each in databases))
    assert await migrate.stored_revision(databases[0]) == migrate.revisions()[0]


@pytest.mark.parametrize("flag", ["", "prepared_statement_cache_size=0", "pgbouncer=true"])
async def test_without_a_pooler_statements_stay_prepared_unless_the_address_forbids_it(
    postgres_url, open_database, flag
):
    database = open_database(f"{postgres_url}?{flag}")
    for _ in range(7):
        prepared = await database.read(text("SELECT name FROM pg_prepared_statements"))
    assert bool(prepared) == (not flag)
