"""Ends each lobby's wait. That follows from the table alone, so a restart drops nobody."""

from functools import partial

from bot.pool import seats
from bot.pool.origin import Pool
from bot.runtime.scheduler import Scheduler
from bot.runtime.tables import Change
from bot.table import reservations
from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.status import Status


class Matchmaker:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._tables = pool.tables
        self._scheduler = Scheduler(pool.tables.clock)

    def table_changed(self, change: Change) -> None:
        table, now = change.table, self._tables.clock.now()
        if change.only_moves or not table.among_strangers:
            return
        if table.status is not Status.LOBBY:
            self._scheduler.cancel(table.id)
        elif table.holds:
            self._scheduler.plan(table.id, table.holds[0].until - now, partial(self._free, table))
        else:
            wait = seats.wait_at(table.source.rematch_of is not None) if self._pool.beat else 0
            begin = partial(self._pool.begin, table)
            self._scheduler.plan(table.id, (table.opened_at or 0) + wait - now, begin)

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)

    async def _free(self, table: Table) -> None:
        def free(table: Table) -> Outcome:
            return Outcome(reservations.released(table, lambda _: True), Adjusted())

        await self._tables.change(table.id, free)
