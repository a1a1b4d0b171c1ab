"""`/healthz` while the database can be read but not written."""

import asyncio
import shutil
import signal
from contextlib import contextmanager

import aiohttp
import pytest
from sqlalchemy import event, insert, make_url, select, text

from bot.storage import health, migrate
from bot.storage.database import Database, StorageError
from bot.storage.schema import people
from tests.support.databases import session
from tests.support.process import free_port
from tests.support.simulation import SimulatedClock

ADD = insert(people).values(name="Kaveh")


@contextmanager
def room_for(size):
    """No file of this process may grow past this size."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.fixture
def open_bot(open_club, monkeypatch):
    monkeypatch.setattr(health, "PROBE_SECONDS", 0)

    async def opened(url):
        port = free_port()
        club = await open_club(url=url, metrics_port=port)

        async def healthz():
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as reply:
                return reply.status, (await reply.json())["database"]

        return club.server.database, healthz

    return opened


@pytest.fixture
async def clock():
    return SimulatedClock()


@pytest.fixture
async def database(database_url, clock):
    database = Database(database_url, clock)
    await migrate.migrate(database)
    yield database
    await database.close()


def before_each_statement(database, hook):
    event.listen(database.engine.sync_engine, "before_cursor_execute", lambda *call: hook(call[2]))


async def test_an_idle_bot_notices_a_full_disk_and_its_end(open_bot, tmp_path):
    database, healthz = await open_bot(f"sqlite:///{tmp_path}/hokm.db")
    assert await healthz() == (200, True)
    with room_for(0):
        assert await database.read(select(people)) == []
        assert await healthz() == (503, False)
    assert await healthz() == (200, True)


async def test_room_for_a_tiny_write_is_not_enough(open_bot, tmp_path):
    database, healthz = await open_bot(f"sqlite:///{tmp_path}/hokm.db")
    with room_for((tmp_path / "hokm.db-wal").stat().st_size + 40_000):
        with pytest.raises(StorageError):
            await database.execute(insert(people).values(name="x" * 60_000))
        await database.execute(ADD)
        assert await healthz() == (503, False)
        await database.execute(ADD)  # The probe has not used up what little there was.
    assert await healthz() == (200, True)


async def test_a_full_disk_counts_before_the_logs_own_room_runs_out(
    open_bot, tmp_path, monkeypatch
):
    _, healthz = await open_bot(f"sqlite:///{tmp_path}/hokm.db")
    full = shutil.disk_usage(tmp_path)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert await healthz() == (503, False)


async def test_probes_leave_nothing_behind(open_bot, tmp_path):
    database, healthz = await open_bot(f"sqlite:///{tmp_path}/hokm.db")

    async def traces():
        await healthz()
        sizes = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
        return sizes, await database.read(text("PRAGMA cache_size"))

    usual = await database.read(text("PRAGMA cache_size"))
    first = await traces()
    assert first[1] == usual
    assert [await traces() for _ in range(5)] == [first] * 5


async def test_postgresql_turns_read_only_and_back(open_bot, postgres_url):
    name = make_url(postgres_url).database
    database, healthz = await open_bot(postgres_url)
    async with session(postgres_url) as admin:
        assert await healthz() == (200, True)
        await admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        await database.engine.dispose()  # Only new sessions take the setting, and they keep it.
        assert await database.read(select(people)) == []
        assert await healthz() == (503, False)
        await database.read(select(people))
        await admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        await healthz()
        assert await healthz() == (200, True)


async def test_many_requests_share_one_probe(database, clock):
    statements = []
    before_each_statement(database, statements.append)
    for probes in (1, 2):
        assert all(await asyncio.gather(*(database.answers() for _ in range(20))))
        assert await database.answers()
        assert sum("CREATE TABLE" in statement for statement in statements) == probes
        await clock.advance(health.PROBE_SECONDS)


async def test_a_failed_write_counts_at_once_and_is_later_forgotten(database, clock):
    def refuse(statement):
        if statement.startswith("INSERT INTO people"):
            raise OSError("disk I/O error")

    assert await database.answers()
    before_each_statement(database, refuse)
    with pytest.raises(StorageError):
        await database.execute(ADD)
    assert not await database.answers()
    await clock.advance(health.PROBE_SECONDS)
    assert await database.answers()


async def test_a_database_that_hangs_does_not_hang_the_answer(database, clock):
    places = [await database.engine.connect() for _ in range(database.engine.pool.size())]
    answer = asyncio.create_task(database.answers())
    await clock.advance(health.ANSWER_SECONDS)
    assert answer.result() is False
    for place in places:
        await place.close()
    assert await database.answers()
