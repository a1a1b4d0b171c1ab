"""The one door to the database, whether SQLite or PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Executable, Insert, RowMapping, Table, event, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import NullPool

from bot import metrics
from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import files, limits, notifications, scrubbing
from bot.storage.failures import Blocked, Conflict, StorageError, translate
from bot.storage.writer import Step, Writer

__all__ = ["Conflict", "Database", "Step", "StorageError", "parse_url", "until_it_works"]

log = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_TIMEOUT_MS = 1500
POSTGRES_TIMEOUT_SECONDS = 10
# With the writer's two connections, this leaves three that never wait for a row: for reads and
# the lease.
POSTGRES_POOL_SIZE = 8
POSTGRES_TRANSACTIONS = 3

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


async def until_it_works(work: Callable[[], Awaitable[T]], clock: Clock) -> T:
    """For work that cannot be refused: try each second until the database is back."""
    logged = False
    while True:
        try:
            return await work()
        except StorageError as error:
            if not logged:
                log.warning("Waiting for the database: %s", error)
            logged = True
            await clock.sleep(1)


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SetupError(
            "DATABASE_URL is not understood: use sqlite:///hokm.db or "
            "postgresql://user:password@host/name."
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise SetupError("DATABASE_URL names no file: use a form such as sqlite:///hokm.db.")
    if "sslmode" in url.query:  # libpq's name for what asyncpg calls ssl.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])})
        url = url.difference_update_query(["sslmode"])
    return url


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.shared = self.url.get_backend_name() == "postgresql"
        self.file = None if self.shared else Path(self.url.database or "")
        if self.shared:
            self.engine = _postgres_engine(self.url, pool_size=POSTGRES_POOL_SIZE, max_overflow=0)
        else:
            self.engine = _sqlite_engine(self.url)
        self._writer = Writer(self._begin)
        # A scrub holds a connection while it waits for the writer, so many would drain the pool.
        self._scrubbing = asyncio.Lock()
        # SQLite has one writer at a time. On PostgreSQL a transaction may wait for a row, which
        # it must not do in the writer's way.
        self._transactions = (
            asyncio.Semaphore(POSTGRES_TRANSACTIONS) if self.shared else self._writer.lock
        )

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    async def close(self) -> None:
        await self._writer.stop(grace=0.5)
        await self.engine.dispose()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self.shared else sqlite.insert(table)

    def upsert(self, table: Table) -> Insert:
        insert = self.insert(table)
        changed = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)

    @asynccontextmanager
    async def connect(
        self, lock_wait: float | None = limits.PATIENCE_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        """PostgreSQL ends a transaction that falls silent, or waits `lock_wait` for a lock.

        None lifts both limits, for long work such as a migration or a copy.
        """
        try:
            async with self.engine.connect() as connection:
                if self.shared:
                    driver: Any = (await connection.get_raw_connection()).driver_connection
                    driver.limits = "" if lock_wait is None else limits.short_transaction(lock_wait)
                yield connection
        except Exception as error:
            failure = translate(error)
            if failure is None:
                raise
            if not isinstance(failure, Conflict | Blocked):
                metrics.STORAGE_FAILURES.inc()
            raise failure from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._transactions, self._begin(limits.PATIENCE_SECONDS) as connection:
                yield connection
        except Blocked:
            metrics.STORAGE_FAILURES.inc()
            raise

    async def read(self, statement: Executable) -> Sequence[RowMapping]:
        async with self.connect() as connection:
            return (await connection.execute(statement)).mappings().all()

    async def answers(self) -> bool:
        try:
            return bool(await self.read(select(1)))
        except StorageError:
            return False

    async def execute(self, statement: Executable) -> Sequence[RowMapping]:
        """Commit one statement, and give back its RETURNING rows."""
        return await self._writer.execute(statement)

    async def execute_at_once(self, statement: Executable) -> Sequence[RowMapping]:
        """Like `execute`, but ahead of other writes, and holding no row if this worker freezes.

        The server commits the statement unasked. It has no limit on its wait for a row, so this
        is only for rows that no transaction writes.
        """
        if not self.shared:
            return await self.execute(statement)
        async with self.connect() as connection:
            await connection.execution_options(isolation_level="AUTOCOMMIT")
            result = await connection.execute(statement)
            return result.mappings().all() if result.returns_rows else []

    async def write(self, *steps: Step) -> None:
        """Return once all the steps are durable, or raise with none of them applied."""
        await self._writer.write(steps)

    def notify(self, channel: str, payload: str) -> Step:
        """A step that tells the channel's listeners, on every worker, once its write commits.

        The payload must be under 8000 bytes. Equal ones that are committed together arrive once.
        """
        return Step(
            notifications.NOTIFY, [{"channel": channel, "payload": payload}] if self.shared else []
        )

    async def listen(self, channel: str, heard: Callable[[str], object], clock: Clock) -> None:
        """Pass on each payload until cancelled. Those sent while it reconnects are lost."""
        if not self.shared:
            await asyncio.Future()  # SQLite has no other workers.
        # Outside the pool, where it would keep a place for good and look like work in progress.
        engine = _postgres_engine(self.url, poolclass=NullPool)
        await notifications.listen(engine, channel, heard, clock)

    async def scrub(self) -> None:
        """Make what was deleted or overwritten vanish from a SQLite database's files.

        Raises StorageError while a long read, such as a backup, still needs the old content.
        """
        if not self.shared:
            async with self._scrubbing, self.connect() as connection:
                await scrubbing.scrub(connection, self._writer.lock)

    async def end_silent_sessions(self) -> int:
        """Free the locks of frozen workers that the server has missed. Returns how many."""
        return len(await self.execute_at_once(limits.END_SILENT_SESSIONS)) if self.shared else 0

    @asynccontextmanager
    async def _begin(self, lock_wait: float) -> AsyncIterator[AsyncConnection]:
        async with self.connect(lock_wait) as connection, connection.begin():
            yield connection


def _postgres_engine(url: URL, **pool: Any) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            hide_parameters=True,  # They hold cards.
            connect_args={
                "timeout": POSTGRES_TIMEOUT_SECONDS,
                "command_timeout": POSTGRES_TIMEOUT_SECONDS,
                "connection_class": limits.connection_class(),
            },
            **pool,
        )
    except ImportError:
        raise SetupError(
            "PostgreSQL needs the asyncpg driver: install this project's postgres extra."
        ) from None


def _sqlite_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(url, hide_parameters=True, max_overflow=0)
    file = Path(url.database or "")
    event.listen(engine.sync_engine, "do_connect", lambda *_: files.create_private(file))
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in (
        f"busy_timeout = {BUSY_TIMEOUT_MS}",
        "foreign_keys = ON",
        "synchronous = FULL",
        "secure_delete = ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
