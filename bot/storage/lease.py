"""The row by which workers agree on a leader."""

from sqlalchemy import delete, select, update

from bot.storage.database import Database
from bot.storage.schema import leases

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
