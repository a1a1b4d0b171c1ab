"""Rows by which workers agree: on a leader, and briefly on who may touch something."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import BigInteger, cast, delete, extract, func, select, update

from bot.storage.database import Database, StorageError
from bot.storage.schema import leases

BRIEF_MS = 3000
BRIEF_RETRY_SECONDS = 0.02

_NAME = "leader"
_LEASE = leases.c.name == _NAME


class Lease:
    """The holder counts beats. No times are stored, so the machines' clocks need not agree."""

    def __init__(self, database: Database, worker: str) -> None:
        self._database = database
        self._worker = worker

    async def look(self) -> tuple[str, int] | None:
        rows = await self._database.read(select(leases).where(_LEASE))
        return (rows[0]["holder"], rows[0]["beat"]) if rows else None

    async def take(self, seen: tuple[str, int] | None) -> bool:
        """Become the holder, if the row is still as it was seen."""
        if seen is None:
            insert = self._database.insert(leases).values(name=_NAME, holder=self._worker, beat=0)
            added = insert.on_conflict_do_nothing().returning(leases.c.beat)
            return bool(await self._database.execute_at_once(added))
        return await self._beat(*seen)

    async def renew(self) -> bool:
        return await self._beat(self._worker, None)

    async def release(self) -> None:
        ours = delete(leases).where(_LEASE, leases.c.holder == self._worker)
        await self._database.execute_at_once(ours)

    async def _beat(self, holder: str, beat: int | None) -> bool:
        statement = update(leases).where(_LEASE, leases.c.holder == holder)
        if beat is not None:
            statement = statement.where(leases.c.beat == beat)
        statement = statement.values(holder=self._worker, beat=leases.c.beat + 1)
        return bool(await self._database.execute_at_once(statement.returning(leases.c.beat)))


@asynccontextmanager
async def briefly(database: Database, name: str) -> AsyncIterator[None]:
    """Keep other workers out of a few queries' work. One that dies or freezes in it is overtaken.

    It is a row, not an advisory lock, so it passes a pooler and keeps no transaction open.
    """
    holder = secrets.token_hex(8)
    while not await _take_briefly(database, name, holder):
        await asyncio.sleep(BRIEF_RETRY_SECONDS)
    try:
        yield
    finally:
        with suppress(StorageError):
            await database.execute(
                delete(leases).where(leases.c.name == name, leases.c.holder == holder)
            )


async def _take_briefly(database: Database, name: str, holder: str) -> bool:
    now = cast(extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
    mine = {"holder": holder, "beat": now}
    take = database.insert(leases).values(name=name, **mine)
    take = take.on_conflict_do_update(
        index_elements=[leases.c.name], set_=mine, where=leases.c.beat < now - BRIEF_MS
    )
    return bool(await database.execute(take.returning(leases.c.name)))
