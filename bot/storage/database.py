"""The one door to the database, whether SQLite or PostgreSQL."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Executable, Insert, RowMapping, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot import metrics
from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import files, health, limits, notifications, scrubbing, write_ahead_log
from bot.storage.addresses import sqlite as sqlite_address
from bot.storage.addresses.sqlite import SqliteAddress
from bot.storage.addresses.urls import BadAddress, NotUnderstood
from bot.storage.failures import Blocked, Conflict, StorageError, is_the_databases_fault, translate
from bot.storage.lookups import Lookup, Lookups
from bot.storage.writer import Step, Writer

if TYPE_CHECKING:
    from bot.storage.postgres import Postgres

__all__ = ["Conflict", "Database", "Step", "StorageError", "until_it_works"]

log = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_TIMEOUT_MS = 1500
# With the writer's two connections, this leaves three that never wait for a row: for reads and
# the lease.
POSTGRES_POOL_SIZE = 8
POSTGRES_TRANSACTIONS = 3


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


class Database:
    def __init__(
        self, url: str | Path, clock: Clock | None = None, origin: str = "DATABASE_URL"
    ) -> None:
        """`origin` is what the operator would change if the address is wrong."""
        self.origin = origin
        self._place = place = _read(url, origin)
        self.shared = not isinstance(place, SqliteAddress)
        self.file: Path | None = None
        if isinstance(place, SqliteAddress):
            self.file = place.file
            self.engine = _sqlite_engine(place)
        else:
            self.engine = place.engine(POSTGRES_POOL_SIZE)
        self._health = health.Health(self._probe, clock or Clock())
        self._writer = Writer(self._begin)
        self._lookups = Lookups(self.read)
        # A scrub holds a connection while it waits for the writer, so many would drain the pool.
        self._scrubbing = asyncio.Lock()
        # SQLite has one writer at a time. On PostgreSQL a transaction may wait for a row, which
        # it must not do in the writer's way.
        self._transactions = (
            asyncio.Semaphore(POSTGRES_TRANSACTIONS) if self.shared else self._writer.lock
        )

    def __str__(self) -> str:
        return str(self._place)

    async def close(self) -> None:
        await self._writer.stop(grace=0.5)
        await self._lookups.stop()
        await self._health.stop()
        await self.engine.dispose()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self.shared else sqlite.insert(table)

    def upsert(self, table: Table) -> Insert:
        insert = self.insert(table)
        changed = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)

    def connect(
        self, lock_wait: float | None = limits.PATIENCE_SECONDS
    ) -> AbstractAsyncContextManager[AsyncConnection]:
        """PostgreSQL ends a transaction that falls silent, or waits `lock_wait` for a lock.

        None lifts both limits, for long work such as a migration or a copy.
        """
        return self._connect(limits.begin(lock_wait))

    @asynccontextmanager
    async def _connect(self, begin: str | None) -> AsyncIterator[AsyncConnection]:
        """On PostgreSQL, `begin` opens each transaction. With None, each statement is its own."""
        try:
            async with self.engine.connect() as connection:
                if self.shared:
                    driver: Any = (await connection.get_raw_connection()).driver_connection
                    driver.begin = begin
                yield connection
        except Exception as error:
            failure = translate(error)
            if failure is None:
                raise
            if is_the_databases_fault(failure):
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

    async def read(self, statement: Executable, values: Any = None) -> Sequence[RowMapping]:
        async with self._connect(begin=None) as connection:
            return (await connection.execute(statement, values)).mappings().all()

    async def first(self, statement: Executable) -> RowMapping | None:
        return next(iter(await self.read(statement)), None)

    async def find(self, lookup: Lookup, keys: Collection[int]) -> list[RowMapping]:
        return await self._lookups.find(lookup, keys)

    def gather_writes(self, seconds: float) -> None:
        """Have each commit wait this long for company."""
        self._writer.gathering = seconds

    async def answers(self) -> bool:
        """Whether writes work. It probes at most every few seconds, and never waits for long."""
        return await self._health.good()

    async def execute(self, statement: Executable) -> Sequence[RowMapping]:
        """Commit one statement, and give back its RETURNING rows."""
        return await self._writer.execute(statement)

    async def keep_first(self, kind: Table, **row: Any) -> RowMapping:
        """Store the row, unless another worker's is there already. Returns the one that is."""
        key = {column.name: row[column.name] for column in kind.primary_key}
        new = self.insert(kind).values(row).on_conflict_do_update(index_elements=key, set_=key)
        return (await self.execute(new.returning(kind)))[0]

    async def execute_at_once(self, statement: Executable) -> Sequence[RowMapping]:
        """Like `execute`, but ahead of other writes, and holding no row if this worker freezes.

        The server commits the statement unasked. It has no limit on its wait for a row, so this
        is only for rows that no transaction writes.
        """
        if not self.shared:
            return await self.execute(statement)
        with self._watching_a_write():
            async with self._connect(begin=None) as connection:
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
        """Pass on each payload until cancelled.

        Those sent while it reconnects are lost, and so are all of them behind a pooler.
        """
        if not isinstance(self._place, SqliteAddress):
            # Outside the pool, where it would keep a place for good and look like work in progress.
            await notifications.listen(self._place.connect, channel, heard, clock)
        await asyncio.Future()

    async def scrub(self) -> None:
        """Make what was deleted or overwritten vanish from a SQLite database's files.

        Raises StorageError while a long read, such as a backup, still needs the old content.
        """
        if not self.shared:
            async with self._scrubbing, self.connect() as connection:
                await scrubbing.scrub(connection, self._writer.lock)

    async def stamp(self) -> None:
        """Mark a SQLite file as the one that this run's write-ahead log belongs to."""
        if self.file:
            with suppress(StorageError):  # The bot can run without, as on a full disk.
                async with self._writer.lock, self.connect() as connection:
                    await write_ahead_log.stamp(connection, self.file)

    async def end_silent_sessions(self) -> int:
        """Free the locks of frozen workers that the server has missed. Returns how many."""
        return len(await self.execute_at_once(limits.end_silent_sessions())) if self.shared else 0

    @asynccontextmanager
    async def _begin(self, lock_wait: float) -> AsyncIterator[AsyncConnection]:
        with self._watching_a_write():
            async with self.connect(lock_wait) as connection, connection.begin():
                yield connection
        self._health.write_worked()

    @contextmanager
    def _watching_a_write(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if is_the_databases_fault(error):
                self._health.write_failed()
            raise

    async def _probe(self) -> None:
        async with self.connect() as connection:
            if self.file is None:
                await health.probe_postgres(connection)
            else:
                async with self._writer.lock:
                    await health.probe_sqlite(connection, self.file)


def _read(url: str | Path, origin: str) -> "SqliteAddress | Postgres":
    if isinstance(url, Path):
        return SqliteAddress.of_file(url)
    try:
        return sqlite_address.read(url) if url.startswith("sqlite") else _postgres(url)
    except BadAddress as error:
        raise SetupError(f"{origin[0].upper()}{origin[1:]} {error}.") from None


def _postgres(url: str) -> "Postgres":
    if not re.match(r"postgres(ql)?(\+\w*)?://|\s*\w+\s*=", url):
        raise NotUnderstood
    try:
        from bot.storage.postgres import Postgres
    except ImportError:
        raise BadAddress("needs psycopg and libpq: install this project's postgres extra") from None
    return Postgres(url)


def _sqlite_engine(address: SqliteAddress) -> AsyncEngine:
    check_the_log_once = cache(write_ahead_log.refuse_if_foreign)

    def try_the_file(_dialect: object, _record: object, arguments: Any, options: Any) -> None:
        check_the_log_once(address.file)
        files.create_private(address.file)
        # A failure inside aiosqlite would leave its thread to print a traceback as we exit.
        sqlite3.connect(*arguments, **options).close()

    engine = create_async_engine(address.url, hide_parameters=True, max_overflow=0)
    event.listen(engine.sync_engine, "do_connect", try_the_file)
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
