"""Whether the database would take a write just now, even if nobody has tried one lately."""

import asyncio
import logging
import math
import os
import shutil
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.concurrency import Tasks
from bot.storage.failures import StorageError

log = logging.getLogger(__name__)

# How long the outcome of a probe, or a write's failure, stands.
PROBE_SECONDS = 2
ANSWER_SECONDS = 3
# More than a busy moment's writes, because a small one still fits where a larger has failed.
SQLITE_PROBE_BYTES = 256 * 1024


class Health:
    def __init__(self, probe: Callable[[], Awaitable[None]], clock: Clock) -> None:
        self._probe = probe
        self._clock = clock
        self._tasks = Tasks()
        self._writable = True
        self._probed_at = self._failed_at = -math.inf
        self._waiting: set[asyncio.Event] = set()

    async def stop(self) -> None:
        await self._tasks.stop(grace=0.2)

    def write_failed(self) -> None:
        self._failed_at = self._clock.now()

    def write_worked(self) -> None:
        self._failed_at = -math.inf

    async def good(self) -> bool:
        now = self._clock.now()
        if now - self._failed_at < PROBE_SECONDS:
            return False
        if now - self._probed_at < PROBE_SECONDS:
            return self._writable
        # The probe is a task of its own, so that callers share it and none can cut it short.
        if not self._tasks:
            self._tasks.spawn(self._run_probe()).add_done_callback(self._wake)
        over = asyncio.Event()
        self._waiting.add(over)
        try:
            await self._clock.wait(over, ANSWER_SECONDS)
        finally:
            self._waiting.discard(over)
        return self._writable and self._probed_at >= now

    async def _run_probe(self) -> None:
        try:
            await self._probe()
        except StorageError as error:
            if self._writable:
                log.warning("The database takes no writes: %s", error)
            self._writable = False
        else:
            if not self._writable:
                log.info("The database takes writes again")
            self._writable = True
        self._probed_at = self._clock.now()

    def _wake(self, _: object) -> None:
        for over in self._waiting:
            over.set()


async def probe_sqlite(connection: AsyncConnection, file: Path) -> None:
    """With no cache to hold them, the pages go to the log although they are never committed.

    The next write goes over them, so probes do not use up the last of the disk.
    """
    # On a full disk the log's spare room lasts for a few writes more, which is no sign of health.
    disk = shutil.disk_usage(os.path.realpath(file))
    if disk.total and disk.free < SQLITE_PROBE_BYTES:  # Some network disks report no size.
        raise StorageError("its disk is full")
    usual = (await connection.exec_driver_sql("PRAGMA cache_size")).scalar()
    await connection.exec_driver_sql("PRAGMA cache_size = 1")
    try:
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
        await connection.exec_driver_sql(
            f"CREATE TABLE health_probe AS SELECT zeroblob({SQLITE_PROBE_BYTES})"
        )
    finally:
        await connection.rollback()
        await connection.exec_driver_sql(f"PRAGMA cache_size = {usual}")


# A name for each process, or workers would wait for each other's probes.
_TABLE = f"health_probe_{uuid.uuid4().hex}"


async def probe_postgres(connection: AsyncConnection) -> None:
    """Only a new table is sure to need new space. A row to a page fills 64 KB and logs little."""
    may_create = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
    if (await connection.exec_driver_sql(may_create)).scalar():
        await connection.exec_driver_sql(
            f"CREATE TABLE {_TABLE} WITH (fillfactor = 10) "
            "AS SELECT repeat('x', 420)::varchar(420) FROM generate_series(1, 8)"
        )
    else:
        await connection.exec_driver_sql("UPDATE leases SET beat = beat WHERE false")
    await connection.rollback()
