"""Connections, and one writer that commits the writes of many tables together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Executable, Insert, RowMapping, Table, event, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot import metrics
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.errors import SetupError

T = TypeVar("T")

BUSY_TIMEOUT_MS = 1500
POSTGRES_TIMEOUT_SECONDS = 10

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class StorageError(Exception):
    """The database cannot be used just now: it is full, locked or out of reach."""


class Conflict(StorageError):
    """Someone else changed the row first."""


@dataclass(frozen=True, slots=True)
class Step:
    statement: Executable
    rows: Sequence[Mapping[str, Any]]
    guard: bool = False  # The write is a Conflict unless this step changes a row.


@dataclass(slots=True)
class _Write:
    steps: Sequence[Step]
    done: asyncio.Future[None]


async def until_it_works(work: Callable[[], Awaitable[T]], clock: Clock) -> T:
    """For work that cannot be refused: try each second until the database is back."""
    while True:
        try:
            return await work()
        except StorageError:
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
        timeouts = dict.fromkeys(("timeout", "command_timeout"), POSTGRES_TIMEOUT_SECONDS)
        try:
            self.engine = create_async_engine(
                self.url,
                hide_parameters=True,  # They hold cards.
                max_overflow=0,
                connect_args=timeouts if self.shared else {},
            )
        except ImportError:
            raise SetupError(
                "PostgreSQL needs the asyncpg driver: install this project's postgres extra."
            ) from None
        if not self.shared:
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)
        self._write_lock = asyncio.Lock()
        self._queue: list[_Write] = []
        self._writing = False
        self._tasks = Tasks()

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    async def close(self) -> None:
        await self._tasks.stop(grace=0.5)
        await self.engine.dispose()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self.shared else sqlite.insert(table)

    def upsert(self, table: Table) -> Insert:
        insert = self.insert(table)
        changed = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise Conflict("a row with that key exists") from None
        except Exception as error:
            # asyncpg's own errors escape SQLAlchemy while it connects.
            from_driver = type(error).__module__.startswith("asyncpg")
            if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
                raise
            metrics.STORAGE_FAILURES.inc()
            cause = getattr(error, "orig", None) or error
            # Later lines can quote the row.
            raise StorageError(str(cause).partition("\n")[0] or type(cause).__name__) from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._write_lock, self.connect() as connection, connection.begin():
            yield connection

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
        async with self.transaction() as connection:
            result = await connection.execute(statement)
            return result.mappings().all() if result.returns_rows else []

    async def write(self, *steps: Step) -> None:
        """Return once all the steps are durable, or raise with none of them applied."""
        write = _Write([s for s in steps if s.rows], asyncio.get_running_loop().create_future())
        self._queue.append(write)
        if not self._writing:
            self._writing = True
            self._tasks.spawn(self._drain())
        await write.done

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                await self._commit(batch)
        finally:
            self._writing = False

    async def _commit(self, batch: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            async with self.transaction() as connection:
                for step in _merged(batch):
                    await _run(connection, step)
        except Exception as error:
            if len(batch) > 1 and (isinstance(error, Conflict) or type(error) is not StorageError):
                for write in batch:  # Find the one at fault, and spare the others.
                    await self._commit([write])
                return
            failure = error
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)


def _merged(batch: list[_Write]) -> list[Step]:
    """Writes of one shape become one statement each, with many rows."""
    shapes: dict[tuple[int, ...], list[Sequence[Step]]] = {}
    for write in batch:
        shapes.setdefault(tuple(id(s.statement) for s in write.steps), []).append(write.steps)
    return [
        Step(alike[0].statement, [row for step in alike for row in step.rows], alike[0].guard)
        for writes in shapes.values()
        for alike in zip(*writes, strict=True)
    ]


async def _run(connection: AsyncConnection, step: Step) -> None:
    singly = step.guard and not connection.dialect.supports_sane_multi_rowcount
    for rows in [[row] for row in step.rows] if singly else [step.rows]:
        result = await connection.execute(step.statement, rows)
        if step.guard and result.rowcount != len(rows):
            raise Conflict("the table has changed")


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
