"""Where a table comes from: what its maker has to say about it afterwards."""

from collections.abc import Awaitable, Callable, Sequence
from random import Random

from bot.game.hand import Move
from bot.runtime.tables import Tables
from bot.storage.database import Step
from bot.table import actions
from bot.table.action import Action, Context
from bot.table.model import Command, Table
from bot.table.people import Actor, Role
from bot.table.waiting import Queue

# The frontend's own rows for a new table, from its id. It is told of any table before this one.
Showing = Callable[[Actor, Table | None], Awaitable[Callable[[int], Sequence[Step]]]]


class Origin:
    """As it stands, it lets anyone watch and adds nothing. Override the first five."""

    def __init__(self, tables: Tables, rng: Random, beat: float) -> None:
        self.tables = tables
        self._rng = rng
        self.beat = beat

    async def role(self, table: Table, actor: Actor, wanted: Role) -> Role | None:
        """None if it cannot tell just now. It need not find out about any role past `wanted`."""
        return Role.WATCHER

    def queue_at(self, table: Table) -> Queue:
        """Who waits for a seat. When that changes, have the table announced."""
        return ()

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        """The place for rules that look beyond one table. Returns the one that the actor is at."""
        return await self.tables.change(table.id, self.command(actor, action))

    async def computers_move(self, table: Table) -> Move | None:
        """None leaves it to the table's own level."""
        return None

    async def on_finished(self, table: Table) -> Sequence[Step]:
        """Writes for the commit that books the result of a match that somebody won."""
        return ()

    def context(self, table: Table) -> Context:
        return Context(self.tables.clock.now(), self._rng, self.beat, self.queue_at(table))

    def command(self, actor: Actor, action: Action) -> Command:
        return lambda table: actions.apply(table, actor, action, self.context(table))

    async def vouch_for(self, actor: Actor, table: Table, wanted: Role) -> Actor:
        """Raise the actor's role, if it falls short and can be."""
        if actor.role >= wanted:
            return actor
        return actor.found_to_be(await self.role(table, actor, wanted))
