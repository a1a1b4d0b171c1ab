"""Looks after tables that nobody is playing at: retires them, closes them, or takes them up."""

import logging
from contextlib import suppress
from functools import partial

from bot.runtime import repository
from bot.runtime.repository import Unreadable
from bot.runtime.scheduler import Scheduler
from bot.runtime.tables import Change, Tables
from bot.storage import tables as rows
from bot.storage.database import Conflict
from bot.table import lifecycle

log = logging.getLogger(__name__)


class Cleanup:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._scheduler = Scheduler(tables.clock)

    def table_changed(self, change: Change) -> None:
        self.review(change.table.id)

    def review(self, table_id: int) -> None:
        """Retiring is left for later, so that every subscriber has had its chance to hold."""
        table = self._tables.active.get(table_id)
        if table and table.at_rest:
            self._scheduler.plan(table_id, 0, partial(self._tables.retire, table_id))

    async def close_expired(self) -> None:
        now = self._tables.clock.now()
        for table_id in await rows.expired(self._database, now):
            with suppress(Unreadable):
                await self._tables.change(table_id, lambda table: lifecycle.expire(table, now))

    async def take_up(self) -> None:
        """A table that was set aside goes on once it can be read and its room is free."""
        for table_id in await rows.all_set_aside(self._database):
            with suppress(Unreadable, Conflict):
                if await repository.load(self._database, table_id, set_aside=True):
                    await rows.take_up(self._database, table_id)
                    log.info("Table %d can be read again, and goes on", table_id)
                    await self._tables.catch_up()

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)
