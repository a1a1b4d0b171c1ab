"""Keeps the queue moving: frees seats that were held too long, and opens lobbies for it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.rooms.lobbies import Lobbies, Opening
from bot.runtime.scheduler import Scheduler
from bot.runtime.tables import Change, Tables
from bot.runtime.turn_timer import EARLY_SECONDS
from bot.runtime.turn_visibility import TurnVisibility
from bot.table.events import Adjusted, Moved
from bot.table.model import Outcome, Table
from bot.table.reservations import HOLD_SECONDS
from bot.table.status import Status
from bot.table.turn_clock import TurnClock
from bot.table.waiting import Hold


class QueueWorker:
    """A hold's time is not stored, so after a restart everyone has their whole minute again."""

    def __init__(
        self,
        tables: Tables,
        lobbies: Lobbies,
        visibility: TurnVisibility,
        opening_after: Callable[[Table], Awaitable[Opening]],
    ) -> None:
        self._tables = tables
        self._lobbies = lobbies
        self._queues = lobbies.queues
        self._visibility = visibility
        self._opening_after = opening_after
        self._now = tables.clock.now
        self._serving = Scheduler(tables.clock)
        self._lapsing = Scheduler(tables.clock)
        self._clocks: dict[int, dict[Hold, TurnClock]] = {}

    def table_changed(self, change: Change) -> None:
        table = change.table
        if table.is_open and change.events and all(isinstance(e, Moved) for e in change.events):
            return
        if not table.is_open and table.queue:
            if not table.awaits_booking:
                self._serving.plan(table.id, 0, partial(self._follow, table))
        elif table.host is None and (table.queue or table.id in self._clocks or table.holds):
            self._serving.plan(table.id, 0, partial(self._serve, table))
        if table.status is Status.LOBBY and table.holds:
            known = self._clocks.get(table.id, {})
            self._clocks[table.id] = {hold: known.get(hold, TurnClock()) for hold in table.holds}
            self.review(table.id)
        elif self._clocks.pop(table.id, None):
            self._lapsing.cancel(table.id)

    def review(self, table_id: int) -> None:
        """A hold's time runs only while its lobby is shown, and taps can reach us."""
        clocks, table = self._clocks.get(table_id), self._tables.active.get(table_id)
        if not (clocks and table):
            return
        now, shown = self._now(), self._visibility.turn_is_shown(table)
        for hold, clock in clocks.items():
            clocks[hold] = clock.started(now) if shown else clock.stopped(now)
        if shown:
            self._lapsing.plan(
                table_id, min(self._left(table_id).values()), partial(self._lapse, table)
            )
        else:
            self._lapsing.cancel(table_id)

    async def stop(self, grace: float) -> None:
        await self._serving.stop(grace / 2)
        await self._lapsing.stop(grace / 2)

    def _left(self, table_id: int) -> dict[Hold, float]:
        clocks, now = self._clocks.get(table_id, {}), self._now()
        return {h: HOLD_SECONDS[h.claim] - clock.used_at(now) for h, clock in clocks.items()}

    async def _lapse(self, table: Table) -> None:
        late = [hold for hold, left in self._left(table.id).items() if left <= EARLY_SECONDS]
        await self._queues.lapse(table, late)
        self.review(table.id)

    async def _serve(self, table: Table) -> None:
        async with self._queues.lock(table.league, table.room):
            room = await self._queues.serve(table.league, table.room)
        if table.is_open and room.waiting_for(table.rules) >= table.rules.players:
            await self._lobbies.open_beside(await self._opening_after(table), table)

    async def _follow(self, old: Table) -> None:
        await self._lobbies.open_for_the_queue(await self._opening_after(old), old)
        await self._tables.change(
            old.id, lambda table: Outcome(replace(table, queue=()).with_people(), Adjusted())
        )
