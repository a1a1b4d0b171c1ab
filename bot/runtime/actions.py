"""The one way in for whatever a person does at a table."""

from collections.abc import Callable

from bot import metrics
from bot.runtime.origin import Origin
from bot.runtime.throttle import Throttle
from bot.table.action import Action
from bot.table.model import Table
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused
from bot.table.view import TableView
from bot.table.viewing import views_of
from bot.table.waiting import Queue


class Actions:
    def __init__(self, plain: Origin, throttle: Throttle) -> None:
        """`plain` serves the tables whose origin is not in `origins`."""
        self.origins: dict[str, Origin] = {}
        self.throttle = throttle
        self._plain = plain
        self._tables = plain.tables

    def origin_of(self, table: Table) -> Origin:
        return self.origins.get(table.source.origin, self._plain)

    def queue_at(self, table: Table) -> Queue:
        return self.origin_of(table).queue_at(table)

    def views_of(self, table: Table) -> Callable[[PersonId | None], TableView]:
        return views_of(table, self.queue_at(table), self._tables.door.notice)

    async def perform(self, table_id: int, actor: Actor, action: Action) -> Table:
        """Returns once it is committed, with the table that the actor is now at. Raises Refused."""
        table = await self._tables.get(table_id)
        actor = await self.admit(table, actor, action)
        return await self.origin_of(table).perform(table, actor, action)

    async def rehearse(self, table: Table, actor: Actor, action: Action) -> Actor:
        """Raises what the table would, and changes nothing. Returns the actor with their role."""
        actor = await self.admit(table, actor, action)
        self.origin_of(table).command(actor, action)(table)
        return actor

    async def admit(self, table: Table, actor: Actor, action: Action) -> Actor:
        """Charge the throttle, and only then find out the role, which can cost a call."""
        if action.cost and not self.throttle.charge(actor.user or actor.id, action.cost):
            metrics.THROTTLED.inc()
            raise Refused("slow-down")
        wanted = Role.REFEREE if action.asks_a_referee else action.needs(table, actor)
        return await self.origin_of(table).vouch_for(actor, table, wanted)
