"""News from one worker to the others."""

import asyncio
import contextlib

import pytest
from sqlalchemy import event, insert, make_url, text

from bot.clock import Clock
from bot.storage import migrate, notifications
from bot.storage.database import Conflict, Step
from bot.storage.schema import leases

CHANNEL = "Hokm news"
GIVE_UP_SECONDS = 60
ADD = insert(leases)
LISTENERS = """
    FROM pg_stat_activity WHERE datname = current_database()
    AND state = 'idle' AND (query LIKE 'LISTEN%' OR query = 'SELECT 1')
"""


class Hurried(Clock):
    def call_later(self, delay, callback):
        return super().call_later(delay / 100, callback)


class Cable:
    """Carries connections to the test's server, and can refuse them or go dead."""

    def __init__(self, url):
        self.server = make_url(url)
        self.refusing = False
        self.refusals = asyncio.Queue()
        self.ends = []

    async def __aenter__(self):
        self.socket = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        port = self.socket.sockets[0].getsockname()[1]
        self.url = self.server.set(host="127.0.0.1", port=port).render_as_string(False)
        return self

    async def __aexit__(self, *_):
        self.socket.close()
        for end in self.ends:
            end.transport.abort()

    def go_dead(self):
        for end in self.ends:
            end.transport.pause_reading()

    async def _carry(self, reader, writer):
        if self.refusing:
            writer.close()
            self.refusals.put_nowait(None)
            return
        far = await asyncio.open_connection(self.server.host, self.server.port or 5432)
        self.ends += [writer, far[1]]
        await asyncio.gather(self._pump(reader, far[1]), self._pump(far[0], writer))

    async def _pump(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)


@pytest.fixture
async def sender(postgres_url, open_database):
    database = open_database(postgres_url)
    await migrate.migrate(database)
    return database


@pytest.fixture
async def cable(postgres_url):
    async with Cable(postgres_url) as cable:
        yield cable


@contextlib.asynccontextmanager
async def listening(database, heard=None):
    payloads = asyncio.Queue()
    task = asyncio.create_task(database.listen(CHANNEL, heard or payloads.put_nowait, Hurried()))
    try:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            yield payloads
    finally:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


async def listeners(database):
    return {row["pid"] for row in await database.read(text(f"SELECT pid {LISTENERS}"))}


async def new_listener(database, known=frozenset()):
    while not (found := await listeners(database) - known):
        pass
    return found


def tell(database, payload, *steps):
    return database.write(database.notify(CHANNEL, payload), *steps)


def add(name):
    return Step(ADD, [{"name": name, "holder": "", "beat": 0}])


async def test_only_what_is_committed_is_heard(sender, postgres_url, open_database):
    other = open_database(postgres_url)
    async with listening(other) as heard:
        await new_listener(sender)
        await sender.write(sender.notify("another channel", "not ours"))
        writes = [tell(sender, f"'{name}' حکم {n}", add(name)) for n, name in enumerate("aab")]
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        assert isinstance(outcomes[1], Conflict)
        assert [await heard.get(), await heard.get()] == ["'a' حکم 0", "'b' حکم 2"]
        assert other.engine.pool.checkedout() == 0


async def test_a_batch_sends_its_news_in_one_statement(sender):
    statements = []
    async with listening(sender) as heard:
        await new_listener(sender)
        engine = sender.engine.sync_engine
        event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
        await asyncio.gather(*(tell(sender, name, add(name)) for name in "abcde"))
        assert [await heard.get() for _ in range(5)] == list("abcde")
    assert len(statements) == 2


async def test_a_listener_waits_for_the_server_and_comes_back(sender, cable, open_database, caplog):
    cable.refusing = True
    async with listening(open_database(cable.url)) as heard:
        for _ in range(3):
            await cable.refusals.get()
        assert caplog.text.count("Cannot hear") == 1
        cable.refusing = False
        first = await new_listener(sender)
        await sender.read(text(f"SELECT pg_terminate_backend({min(first)})"))
        await new_listener(sender, first)
        await tell(sender, "back")
        assert await heard.get() == "back"


async def test_a_listener_notices_a_dead_line(sender, cable, open_database, monkeypatch):
    monkeypatch.setattr(notifications, "PING_SECONDS", 0.05)
    monkeypatch.setattr("bot.storage.postgres.ANSWER_SECONDS", 1)
    async with listening(open_database(cable.url)) as heard:
        first = await new_listener(sender)
        cable.go_dead()
        await new_listener(sender, first)
        await tell(sender, "back")
        assert await heard.get() == "back"


async def test_a_failing_hearer_hears_the_next_and_a_cancelled_one_hangs_up(sender, caplog):
    numbers = asyncio.Queue()
    async with listening(sender, lambda payload: numbers.put_nowait(int(payload))):
        await new_listener(sender)
        await tell(sender, "one")
        await tell(sender, "2")
        assert await numbers.get() == 2
    assert "could not be handled" in caplog.text
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while await listeners(sender):
            pass


async def test_sqlite_has_nobody_to_tell(tmp_path, open_database):
    database = open_database(f"sqlite:///{tmp_path}/hokm.db")
    await migrate.migrate(database)
    assert database.notify(CHANNEL, "news") == Step(notifications.NOTIFY, [])
    async with listening(database) as heard:
        await tell(database, "news", add("a"))
    assert heard.empty()
