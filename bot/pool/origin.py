"""The one way into the pool, and what may be done at its tables."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from bot.pool import seats
from bot.pool.placing import Arrival, Placing, Plan
from bot.pool.players import Players
from bot.pool.vacancies import Vacancies
from bot.runtime.origin import Origin, Showing
from bot.runtime.tables import Tables
from bot.storage import pool as rows
from bot.storage import standings
from bot.storage.database import Conflict, Step
from bot.table.action import Action
from bot.table.model import Outcome, Table
from bot.table.next_match import Rematch
from bot.table.options import Options
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused
from bot.table.seating import Leave
from bot.table.votes import Pause, Resume

_ATTEMPTS = 8


class Pool(Origin):
    def __init__(
        self,
        tables: Tables,
        players: Players,
        showing: Showing,
        standard: Options,
        rng: Random,
        beat: float,
        is_on: bool = True,
    ) -> None:
        """Turned off, it seats nobody, but its matches are played out."""
        super().__init__(tables, rng, beat)
        self.is_on = is_on
        self.players = players
        self.vacancies = Vacancies(tables)
        self._showing = showing
        clocks = filter(None, (seats.OPTIONS.turn_seconds, standard.turn_seconds))
        self._options = replace(seats.OPTIONS, turn_seconds=min(clocks))
        self._now = tables.clock.now
        self._arrivals: list[Arrival] = []
        self._one_batch_at_a_time = asyncio.Lock()

    def require_on(self) -> None:
        if not self.is_on:
            raise Refused("no-pool")

    async def table_of(self, person: PersonId) -> Table | None:
        found = await rows.tables_of(self.tables.database, [person])
        return await self.tables.get(found[person]) if found else None

    async def join(self, *party: Actor, after: Table | None = None) -> Table:
        """One person, or two partners. If the first has a seat already, this is their table.

        Those who come while others are being seated are seated together, so a rush adds no wait.
        """
        self.require_on()
        await self.tables.caught_up.wait()
        self.vacancies.note_arrival()
        for attempt in range(_ATTEMPTS):
            if table := await self._admit(party):
                return table
            arrival = Arrival(party, after, may_open_a_rematch=not attempt and bool(self.beat))
            self._arrivals.append(arrival)
            async with self._one_batch_at_a_time:
                if arrival in self._arrivals:
                    batch, self._arrivals = self._arrivals, []
                    await self._seat(batch)
            if arrival.table:
                return arrival.table
        raise Refused("busy")

    async def begin(self, table: Table) -> None:
        ratings = await self.players.ratings(table.seated)
        await self.tables.change(
            table.id, lambda t: seats.begin(t, ratings, self._now(), self._rng)
        )

    async def role(self, table: Table, actor: Actor, wanted: Role) -> Role:
        return Role.MEMBER if actor.id in table.players else Role.WATCHER

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        if action.asks_a_referee or isinstance(action, Pause | Resume):
            raise Refused("not-among-strangers")
        command = self.command(actor, action)
        if isinstance(action, Rematch):
            command(table)
            return await self.join(actor, after=table)
        also = []
        if isinstance(action, Leave) and _lets_others_down(table, actor.named.id):
            also.append(rows.walk_out(table.id, [actor.named.id], self._now()))
        return await self.tables.change(table.id, command, also)

    async def on_finished(self, table: Table) -> Sequence[Step]:
        """Letting the clock run out is walking out too."""
        away = [p for p in table.seated if p not in table.playing and _lets_others_down(table, p)]
        played = table.players - {seat.person for seat in table.seats if seat.joining}
        return [
            standings.add_played(table.id, played, private=True),
            rows.walk_out(table.id, away, self._now()),
        ]

    async def _admit(self, party: Sequence[Actor]) -> Table | None:
        """Raises if they may not join. Returns the table of one who has."""
        if table := await self.table_of(party[0].named.id):
            return table
        self.tables.door.refuse_if_shut(await self.players.league())
        for actor in party[1:]:
            if await self.table_of(actor.named.id):
                raise Refused("partner-playing")
        for actor in party if self.beat else ():
            if minutes := await self.players.minutes_to_wait(actor):
                reason = "walked-out" if actor is party[0] else "partner-walked-out"
                raise Refused(reason, minutes=minutes)
        return None

    async def _seat(self, batch: Sequence[Arrival]) -> None:
        """Whoever is left without a table asks again."""
        vacancies, earlier = self.vacancies, [each.after for each in batch if each.after]
        known = [*filter(None, map(vacancies.rematch_of, earlier)), *vacancies.tables]
        tables = list({table.id: table for table in known}.values())
        people = {person for table in (*tables, *earlier) for person in table.seated}
        people.update(*(each.ids for each in batch))
        avoiding, ratings, playing = await asyncio.gather(
            self.players.avoiding(people),
            self.players.ratings(people),
            rows.tables_of(self.tables.database, people),
        )
        new_lobby = partial(seats.new_lobby, await self.players.league(), self._options)
        plan = Placing(tables, avoiding, ratings, playing, vacancies.lobbies_wanted, self._now())
        for arrival in batch:
            plan.place(arrival, new_lobby, self._rng)
        commits = (self._commit(each, ratings) for each in plan.plans if each.arrivals)
        if not all(await asyncio.gather(*commits)) and self.tables.database.shared:
            await self.tables.catch_up()

    async def _commit(self, plan: Plan, ratings: seats.Ratings) -> bool:
        """False if the table has moved on, or another worker has seated one of them."""
        arrivals = plan.arrivals
        visits = partial(self.players.sitting_down, [a for each in arrivals for a in each.party])

        def sit(table: Table) -> Outcome:
            return plan.carried_out(table, ratings, self._now(), self._rng)

        try:
            if plan.before.id:
                table = await self.tables.change(plan.before.id, sit, visits(plan.before.id))
            else:
                shown = await self._showing(arrivals[0].party[0], None)
                table = await self.tables.open(
                    sit(plan.before), lambda new: [*shown(new), *visits(new)]
                )
        except (Conflict, Refused):
            return False
        for arrival in arrivals:
            arrival.table = table
        return True


def _lets_others_down(table: Table, person: PersonId) -> bool:
    seat = table.seat_of(person)
    has_played = table.match is not None and seat is not None and not table.seats[seat].joining
    return has_played and any(other != person for other in table.playing)
