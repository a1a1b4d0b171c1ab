"""Commits the writes of many tables together, and lets none of them hold up the rest."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Executable, RowMapping
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import metrics
from bot.concurrency import Tasks
from bot.storage import limits
from bot.storage.failures import Blocked, Conflict, is_the_databases_fault

T = TypeVar("T")

# Long enough for a healthy worker to commit, and too short for a player to notice.
LOCK_WAIT_SECONDS = 0.05
# For each write of a batch that has already waited, so that many held rows add up to little.
SECOND_LOCK_WAIT_SECONDS = 0.005


@dataclass(frozen=True, slots=True)
class Step:
    statement: Executable
    rows: Sequence[Mapping[str, Any]]
    guard: bool = False  # The write is a Conflict unless this step changes a row.


@dataclass(slots=True)
class _Write:
    steps: Sequence[Step]
    done: asyncio.Future[None]


class Writer:
    """Work takes turns at `lock`. If another worker holds its row, it moves to a second queue.

    Each queue uses one connection, so no number of blocked writes can drain the pool.
    """

    def __init__(
        self, begin: Callable[[float], AbstractAsyncContextManager[AsyncConnection]]
    ) -> None:
        """`begin` opens a transaction that waits so many seconds for a row."""
        self.lock = asyncio.Lock()
        self.gathering = 0.0  # Seconds.
        self._begin = begin
        self._retry_lock = asyncio.Lock()
        self._queue: list[_Write] = []
        self._writing = False
        self._tasks = Tasks()

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)

    async def execute(self, statement: Executable) -> Sequence[RowMapping]:
        async def attempt() -> Sequence[RowMapping]:
            async with self._begin(LOCK_WAIT_SECONDS) as connection:
                result = await connection.execute(statement)
                return result.mappings().all() if result.returns_rows else []

        try:
            async with self.lock:
                return await attempt()
        except Blocked:
            return await self._retry(attempt)

    async def write(self, steps: Sequence[Step]) -> None:
        write = _Write([s for s in steps if s.rows], asyncio.get_running_loop().create_future())
        self._queue.append(write)
        if not self._writing:
            self._writing = True
            self._tasks.spawn(self._drain())
        try:
            await write.done
        except Blocked:
            await self._retry(partial(self._commit, write.steps, LOCK_WAIT_SECONDS))

    async def _drain(self) -> None:
        try:
            while self._queue:
                if self.gathering:
                    await asyncio.sleep(self.gathering)
                batch, self._queue = self._queue, []
                await self._settle(batch, LOCK_WAIT_SECONDS)
        finally:
            self._writing = False

    async def _settle(self, batch: list[_Write], lock_wait: float) -> None:
        failure: Exception | None = None
        try:
            async with self.lock:
                await self._commit(_merged(batch), lock_wait)
        except Exception as error:
            if len(batch) > 1 and not is_the_databases_fault(error):
                for write in batch:  # Find the one at fault, and spare the others.
                    await self._settle([write], SECOND_LOCK_WAIT_SECONDS)
                return
            failure = error
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)

    async def _commit(self, steps: Sequence[Step], lock_wait: float) -> None:
        async with self._begin(lock_wait) as connection:
            for step in steps:
                await _run(connection, step)

    async def _retry(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Each attempt waits for the row in the server, so the loop needs no pause."""
        give_up_at = time.monotonic() + limits.PATIENCE_SECONDS
        while True:
            try:
                async with self._retry_lock:
                    return await attempt()
            except Blocked:
                if time.monotonic() >= give_up_at:
                    metrics.STORAGE_FAILURES.inc()
                    raise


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
    result = await connection.execute(step.statement, step.rows)
    if step.guard and result.rowcount != len(step.rows):
        raise Conflict("the table has changed")
