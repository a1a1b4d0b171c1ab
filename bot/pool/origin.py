"""The one way into the pool, and what may be done at its tables."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.pool import seats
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

REMATCH_SECONDS = 120  # After this, no seat is held for the others.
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
        self._one_at_a_time = asyncio.Lock()

    def require_on(self) -> None:
        if not self.is_on:
            raise Refused("no-pool")

    async def table_of(self, person: PersonId) -> Table | None:
        found = await rows.tables_of(self.tables.database, [person])
        return await self.tables.get(found[person]) if found else None

    async def join(self, *party: Actor, after: Table | None = None) -> Table:
        """One person, or two partners. If the first has a seat already, this is their table."""
        self.require_on()
        await self.tables.caught_up.wait()
        wanted = self.vacancies.note_arrival()
        for attempt in range(_ATTEMPTS):
            if table := await self._admit(party):
                return table
            # The database refuses a second seat, and a table that another worker has changed.
            with suppress(Conflict, Refused):
                async with self._one_at_a_time:
                    return await self._place(party, after, wanted, may_reopen=not attempt)
            await self.tables.catch_up()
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
            also.append(await self.players.walking_out(table, [actor.named.id]))
        return await self.tables.change(table.id, command, also)

    async def on_finished(self, table: Table) -> Sequence[Step]:
        """Letting the clock run out is walking out too."""
        away = [p for p in table.seated if p not in table.playing and _lets_others_down(table, p)]
        played = table.players - {seat.person for seat in table.seats if seat.joining}
        return [
            standings.add_played(table.id, played, private=True),
            await self.players.walking_out(table, away),
        ]

    async def _admit(self, party: Sequence[Actor]) -> Table | None:
        """Raises if they may not join. Returns the table of one who has."""
        if table := await self.table_of(party[0].named.id):
            return table
        self.tables.door.require_open(await self.players.league())
        for actor in party[1:]:
            if await self.table_of(actor.named.id):
                raise Refused("partner-playing")
        for actor in party if self.beat else ():
            if minutes := await self.players.minutes_to_wait(actor):
                reason = "walked-out" if actor is party[0] else "partner-walked-out"
                raise Refused(reason, minutes=minutes)
        return None

    async def _place(
        self, party: Sequence[Actor], after: Table | None, wanted: int, may_reopen: bool
    ) -> Table:
        """With those who stay together, or with anyone who waits, or in a match, or else alone."""
        ids, vacancies, now = [actor.named.id for actor in party], self.vacancies, self._now()
        rematch = after and vacancies.rematch_of(after)
        tables = [*filter(None, [rematch]), *vacancies.lobbies, *vacancies.matches]
        tables = [table for table in tables if seats.places_for(table, ids, now)]
        others = {person for table in (*tables, after) if table for person in table.seated}
        unwelcome = await self.players.at_odds_with(ids, others)
        tables = [table for table in tables if unwelcome.isdisjoint(table.seated)]
        lobbies = [table for table in tables if table.match is None]
        ratings = await self.players.ratings([*ids, *(p for t in lobbies for p in t.seated)])

        if (
            after
            and not rematch
            and may_reopen
            and (staying := await self._staying(after, ids, unwelcome))
        ):
            return await self._open(seats.rematch_lobby(after, staying, now), party)
        if rematch and any(table is rematch for table in tables):
            chosen: Table | None = rematch
        elif lobbies:
            chosen = seats.best_lobby(lobbies, ids, ratings, wanted, now)
        else:
            chosen = seats.soonest_to_deal(tables)
        if chosen is None:
            return await self._open(
                seats.new_lobby(await self.players.league(), self._options, now), party
            )
        known = chosen.seated

        def sit(table: Table) -> Outcome:
            places = seats.places_for(table, ids, self._now())
            if not (places and {*table.seated} <= {*known} - {*ids}):
                raise Refused("moved-on")
            people = [actor.named for actor in party]
            sat = seats.seated(table, people, self._rng.choice(places), self._now())
            if None in sat.table.lineup:
                return sat
            return sat.then(lambda full: seats.begin(full, ratings, self._now(), self._rng))

        return await self.tables.change(chosen.id, sit, [rows.drop_pair_links(ids)])

    async def _staying(
        self, old: Table, party: Sequence[PersonId], unwelcome: set[PersonId]
    ) -> list[PersonId]:
        """Those who may yet tap Rematch too."""
        if not self.beat or self._now() - old.since > REMATCH_SECONDS:
            return []
        there = [s.person for s in old.seats if s.person and (s.present or s.joining)]
        gone = {*party, *unwelcome, *await rows.tables_of(self.tables.database, there)}
        return [person for person in there if person not in gone][: len(old.seats) - len(party)]

    async def _open(self, lobby: Table, party: Sequence[Actor]) -> Table:
        ids, now = [actor.named.id for actor in party], self._now()
        [places] = seats.places_for(lobby, ids, now)
        shown = await self._showing(party[0], None)
        opened = seats.seated(lobby, [actor.named for actor in party], places, now)
        return await self.tables.open(opened, lambda new: [*shown(new), rows.drop_pair_links(ids)])


def _lets_others_down(table: Table, person: PersonId) -> bool:
    seat = table.seat_of(person)
    has_played = table.match is not None and seat is not None and not table.seats[seat].joining
    return has_played and any(other != person for other in table.playing)
