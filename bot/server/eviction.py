"""Takes those whom the operator has blocked from wherever they sit or wait."""

from functools import partial

from bot.cups.store import Cups
from bot.rooms.lobbies import Lobbies
from bot.runtime.scheduler import Scheduler
from bot.storage import desk as rows
from bot.storage import marks, pool
from bot.table import lifecycle, seating
from bot.table.events import Departure
from bot.table.model import Outcome, Table
from bot.table.people import PersonId
from bot.table.status import Reason


class Eviction:
    def __init__(self, lobbies: Lobbies, cups: Cups) -> None:
        self._tables = lobbies.tables
        self._queues = lobbies.queues
        self._cups = cups
        self._now = lobbies.tables.clock.now
        self._scheduler = Scheduler(lobbies.tables.clock)

    def look(self, _: None = None) -> None:
        self._scheduler.plan(0, 0, self._enforce)

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)

    async def _enforce(self) -> None:
        tables = self._tables
        await tables.caught_up.wait()
        for block in await rows.to_enforce(tables.database):
            if group := block["league_id"]:
                await self._cups.call_off(group)
                await tables.change_all(group, self._close)
            else:
                # They may have been forgotten, and be sitting somewhere as someone new.
                seated = {person for table in tables.active.values() for person in table.seated}
                found = await marks.of_people(tables.database, seated)
                marked = {person for person in seated if found.get(person) == block["mark"]}
                for person in {block["person_id"], *marked}:
                    await self._evict(person)
            await rows.enforced(tables.database, block["id"])

    async def _evict(self, person: PersonId) -> None:
        await self._queues.leave_all(person)
        await self._cups.withdraw(person)
        await self._tables.database.write(pool.drop_pair_links([person]))
        for table in await self._tables.of_person(person):
            await self._tables.change(table.id, partial(self._unseat, person))

    def _unseat(self, person: PersonId, table: Table) -> Outcome:
        if table.policy.solitaire:
            return self._close(table)
        if table.is_open and person in table.seated:
            return seating.leave(table, person, Departure.REMOVED, self._now())
        return Outcome(table)

    def _close(self, table: Table) -> Outcome:
        return lifecycle.close(table, Reason.ENDED, self._now())
