"""The one way in for whatever a person does in a cup, or at one of its tables."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Protocol

from msgspec.structs import replace

from bot.cups import deeds
from bot.cups.deeds import Deed
from bot.cups.model import Cup
from bot.cups.store import Cups
from bot.runtime.origin import Origin
from bot.storage import refereeing, standings
from bot.storage.database import Step
from bot.table import seating
from bot.table.action import Action
from bot.table.model import Outcome, Table
from bot.table.people import Actor, LeagueId, Role
from bot.table.refusal import Refused
from bot.table.votes import Pause, Resume


class Groups(Protocol):
    """What only the chat that a cup is in can say."""

    async def role(self, league: LeagueId, user: Hashable, wanted: Role) -> Role | None: ...

    async def showing_in_a_cup(self, cup: Cup, final: bool) -> Callable[[int], Sequence[Step]]:
        """The frontend's own rows for a new table, from its id."""


class Organiser(Origin):
    def __init__(self, cups: Cups, groups: Groups, rng: Random, beat: float) -> None:
        super().__init__(cups.tables, rng, beat)
        self.cups = cups
        self.groups = groups

    async def recognise(self, cup: Cup, actor: Actor, wanted: Role = Role.REFEREE) -> Actor:
        """With their role in its group. Whoever takes part has been found to be a member."""
        if actor.id in cup.people:
            actor = replace(actor, role=max(actor.role, Role.MEMBER))
        if actor.role >= wanted:
            return actor
        return actor.found_to_be(await self.groups.role(cup.league, actor.user, wanted))

    async def let_in(self, cup: Cup, actor: Actor) -> Actor:
        """To look. A link can be passed on, so not if Telegram says that they are a stranger."""
        actor = await self.recognise(cup, actor)
        if actor.role is Role.WATCHER and (
            await self.groups.role(cup.league, actor.user, Role.MEMBER) is Role.WATCHER
        ):
            raise Refused("cup-members")
        return actor

    async def admit(self, cup: Cup, actor: Actor, deed: Deed) -> Actor:
        """Raises what the deed would, and changes nothing. Returns the actor with their role."""
        actor = await self.recognise(cup, actor, deed.role)
        database, joins = self.tables.database, deed.role is Role.MEMBER
        if joins and await refereeing.is_barred(database, cup.league, actor.user):
            raise Refused("barred")
        deeds.apply(await self.cups.latest(cup.id), actor, deed, self.cups.moment)
        return actor

    async def do(self, cup: Cup, admitted: Actor, deed: Deed) -> Cup:
        cups = self.cups
        return await cups.change(cup.id, lambda cup: deeds.apply(cup, admitted, deed, cups.moment))

    async def role(self, table: Table, actor: Actor, wanted: Role) -> Role:
        return Role.MEMBER if actor.id in table.cast else Role.WATCHER

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        """A referee rules on the cup and not on a table, and the cup says whose each seat is."""
        if action.asks_a_referee or isinstance(action, Pause | Resume):
            raise Refused("not-in-a-cup")
        if not isinstance(action, seating.Sit):
            return await super().perform(table, actor, action)
        fixture = (await self.cups.by_code(table.policy.part_of or "")).at_table(table.code)
        if fixture is None or actor.named.id not in fixture.lineup:
            raise Refused("not-in-this-match")
        seat, now = fixture.lineup.index(actor.id), self.tables.clock.now()

        def sit(table: Table) -> Outcome:
            table.require_open()
            if table.seats[seat].computer:
                return seating.take_over(table, actor.named, seat, now)
            return seating.come_back(table, actor.named.id, now)

        return await self.tables.change(table.id, sit)

    async def on_finished(self, table: Table) -> list[Step]:
        players = () if table.policy.series else [*filter(None, table.starters)]
        return [standings.add_played(table.id, players, private=False)]
