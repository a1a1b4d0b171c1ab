"""Keeps the queue moving: frees seats that were held too long, and opens lobbies for it."""

from collections.abc import Callable
from functools import partial

from bot.concurrency import Tasks
from bot.rooms.league import GROUP, PRIVATE
from bot.rooms.lobbies import Lobbies
from bot.rooms.origins import Chats
from bot.rooms.queues import RoomKey
from bot.runtime.scheduler import EARLY_SECONDS, Scheduler
from bot.runtime.tables import Change
from bot.storage.database import until_it_works
from bot.table.model import Table
from bot.table.people import Actor
from bot.table.status import Reason
from bot.table.waiting import Hold

_NOBODY = Actor(None)


class QueueWorker:
    def __init__(self, lobbies: Lobbies, chats: Chats, reachable: Callable[[], bool]) -> None:
        """`reachable` says whether taps can reach us just now."""
        self._reachable = reachable
        self._tables = tables = lobbies.tables
        self._lobbies = lobbies
        self._queues = lobbies.queues
        self._chats = chats
        self._serving = Scheduler(tables.clock)
        self._lapsing = Scheduler(tables.clock)
        self._waking = Tasks()

    def table_changed(self, change: Change) -> None:
        table = change.table
        if change.only_moves or table.source.origin not in (GROUP, PRIVATE):
            return
        if table.is_open:
            if table.holds or self._queues.has_anyone(table.league, table.room):
                self._serving.plan(table.id, 0, partial(self._serve, table))
        elif table.source.origin == GROUP and table.at_rest:
            self._serving.plan(table.id, 0, partial(self._follow, table))
        self._await_lapse(table)

    def queue_changed(self, room: RoomKey) -> None:
        """A paused table shows the queue too, though it may have left our memory."""

        async def wake() -> None:
            for table in await self._tables.of_league(room[0]):
                if table.room == room[1]:
                    await self._tables.wake(table.id)

        self._waking.spawn(until_it_works(wake, self._tables.clock))

    async def stop(self, grace: float) -> None:
        await self._serving.stop(grace / 2)
        await self._lapsing.stop(grace / 2)
        await self._waking.stop()

    def _left(self, hold: Hold) -> float:
        """A deadline that passed while nobody could reach us is given again."""
        now = self._tables.clock.now()
        since = self._tables.in_touch_since if self._reachable() else now
        until = hold.until if hold.until > since else since + hold.why.seconds
        return until - now

    def _await_lapse(self, table: Table) -> None:
        if table.holds:
            soonest = min(map(self._left, table.holds))
            self._lapsing.plan(table.id, soonest, partial(self._lapse, table))
        else:
            self._lapsing.cancel(table.id)

    async def _lapse(self, table: Table) -> None:
        late = [hold for hold in table.holds if self._left(hold) <= EARLY_SECONDS]
        await self._queues.lapse(table, late)
        self._await_lapse(await self._tables.get(table.id))

    async def _serve(self, table: Table) -> None:
        async with self._queues.lock(table.league, table.room):
            room = await self._queues.serve(table.league, table.room)
        still_open = any(each.id == table.id for each in room.tables)
        if still_open and room.waiting_for(table.rules) >= table.rules.players:
            await self._lobbies.open_beside(await self._chats.opening_after(table, _NOBODY), table)

    async def _follow(self, old: Table) -> None:
        if old.result and old.reason in (None, Reason.ENDED):  # An idle one has been replaced.
            opening = await self._chats.opening_after(old, _NOBODY)
            await self._lobbies.open_for_the_queue(opening, old)
        if self._queues.has_anyone(old.league, old.room):
            await self._queues.end_with(old)
