"""Each room's queue. Its rows are the truth, and `serve` makes the room's tables match them."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from bot.concurrency import Locks
from bot.game.rules import Rules
from bot.runtime import repository
from bot.runtime.tables import Tables
from bot.storage import lease
from bot.storage import queue as rows
from bot.storage.database import Step, StorageError
from bot.table import reservations
from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.people import LeagueId, Person, PersonId
from bot.table.refusal import Refused
from bot.table.waiting import HeldFor, Hold, Party

LONGEST_QUEUE = 20  # People.
QUEUE_SECONDS = 3 * 3600  # Whoever has waited this long has gone to bed.


@dataclass(frozen=True, slots=True)
class Room:
    """A room's open tables and its queue, as read while holding its lock."""

    tables: Sequence[Table]
    parties: tuple[Party, ...]
    people: Sequence[Person]  # Those in the queue.

    @property
    def seated(self) -> set[PersonId]:
        return {person for table in self.tables for person in table.seated}

    @property
    def placed(self) -> set[PersonId]:
        """Those who have a seat, or one held for them."""
        return self.seated | {person for table in self.tables for person in table.expected}

    @property
    def unplaced(self) -> tuple[Party, ...]:
        return reservations.without(self.parties, self.placed)

    def waiting_for(self, rules: Rules) -> int:
        """How many people without a place could take one in such a game."""
        return sum(len(party.people) for party in reservations.fitting(rules, self.unplaced))

    def served_at(self, table: Table, now: float) -> Table:
        """The table with its open seats offered to the queue, and a copy of what is left of it."""
        waiting = reservations.without(self.unplaced, (*table.seated, *table.expected))
        table = reservations.offered(table, waiting, now)
        table = replace(table, queue=reservations.without(waiting, table.expected))
        return table.with_people(*self.people)


class Queues:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.clock.now
        self._locks = Locks()

    @asynccontextmanager
    async def lock(self, league: LeagueId, room: int) -> AsyncIterator[None]:
        """Held for whatever looks at several of a room's tables, and then changes one."""
        async with self._locks((league, room)), AsyncExitStack() as stack:
            if self._database.shared:
                await stack.enter_async_context(
                    lease.briefly(self._database, f"room {league} {room}")
                )
                await self._tables.catch_up()
            yield

    async def read(self, league: LeagueId, room: int) -> Room:
        tables = [table for table in await self._tables.of_league(league) if table.room == room]
        found = await self._rows(league, room)
        parties = []
        for _, members in groupby(found, key=lambda row: row["place"]):
            first, *rest = members
            people = tuple(row["id"] for row in (first, *rest))
            parties.append(Party(people, first["wants_partner"] and not rest))
        return Room(tables, tuple(parties), [repository.person_of(row) for row in found])

    async def join(
        self, league: LeagueId, room: int, person: Person, wants_partner: bool | None
    ) -> int:
        """Returns the place, or 0 if a seat is free already.

        Asking again keeps the place, and with None the wish for a partner too.
        """
        async with self.lock(league, room):
            there, found = await self._may_join(league, room, person.id)
            place, at = max((row["place"] for row in found), default=0) + 1, self._now()
            if own := next((row for row in found if row["id"] == person.id), None):
                place, at = own["place"], own["at"]
                wants_partner = own["wants_partner"] if wants_partner is None else wants_partner
            step = rows.put(self._database, league, room, person.id, place, bool(wants_partner), at)
            return await self._enter(there, person, step)

    async def pair(self, league: LeagueId, room: int, person: Person, partner: PersonId) -> int:
        """Share the place of someone who has asked for a partner."""
        async with self.lock(league, room):
            there, found = await self._may_join(league, room, person.id)
            if person.id == partner:
                raise Refused("own-partner")
            if Party((partner,), True) not in there.unplaced:
                raise Refused("has-partner")
            place = next(row["place"] for row in found if row["id"] == partner)
            step = rows.put(self._database, league, room, person.id, place, False, self._now())
            return await self._enter(there, person, step)

    async def leave(self, person: PersonId, league: LeagueId | None = None) -> bool:
        """Leave every queue, or one league's. False if they were in none."""
        rooms = await rows.rooms_of(self._database, person)
        rooms = [(each, room) for each, room in rooms if league in (None, each)]
        for each, room in rooms:
            async with self.lock(LeagueId(each), room):
                await self._database.write(rows.remove(each, room, [person]))
                await self.serve(LeagueId(each), room)
        return bool(rooms)

    async def lapse(self, table: Table, holds: Collection[Hold]) -> None:
        """Whoever was next and has not sat leaves the queue, and the offer passes on."""
        async with self.lock(table.league, table.room):
            table = await self._tables.get(table.id)
            late = [h.person for h in table.holds if h in holds and h.claim is HeldFor.NEXT]
            await self._database.write(rows.remove(table.league, table.room, late))
            await self.serve(table.league, table.room, holds)

    async def serve(self, league: LeagueId, room: int, lapsed: Collection[Hold] = ()) -> Room:
        """The caller holds the room's lock. It is safe to repeat, and so to cut short."""
        found = await self.read(league, room)
        queueing, seated = {person.id for person in found.people}, found.seated
        if queueing & seated:
            await self._database.write(rows.remove(league, room, queueing & seated))

        def void(hold: Hold) -> bool:
            sat = hold.claim is not HeldFor.PARTNER and hold.person in seated
            return (
                hold in lapsed
                or sat
                or (hold.claim is HeldFor.NEXT and hold.person not in queueing)
            )

        def bring_in_line(table: Table, found: Room) -> Outcome:
            if not table.is_open:
                return Outcome(table)
            served = found.served_at(reservations.released(table, void), self._now())
            served = replace(served, has_company=table.has_company or len(found.tables) > 1)
            return Outcome(table) if served == table else Outcome(served, Adjusted())

        tables = [reservations.released(table, void) for table in found.tables]
        # Lobbies go first, so that the queue on a match leaves out those just offered a seat.
        for index in sorted(range(len(tables)), key=lambda n: tables[n].match is not None):
            found = replace(found, tables=tables)
            tables[index] = await self._tables.change(
                tables[index].id, partial(bring_in_line, found=found)
            )
        return replace(found, tables=tables)

    async def waiting_since(self, league: LeagueId, room: int, moment: float) -> list[PersonId]:
        return [row["id"] for row in await self._rows(league, room) if row["at"] <= moment]

    async def prune(self) -> None:
        await rows.prune(self._database, self._now() - QUEUE_SECONDS)

    async def _rows(self, league: LeagueId, room: int) -> list[repository.Row]:
        found = await rows.in_room(self._database, league, room)
        return [row for row in found if row["at"] > self._now() - QUEUE_SECONDS]

    async def _may_join(
        self, league: LeagueId, room: int, person: PersonId
    ) -> tuple[Room, list[repository.Row]]:
        there, found = await self.read(league, room), await self._rows(league, room)
        if not there.tables:
            raise Refused("no-table")
        if person in there.placed:
            raise Refused("already-seated" if person in there.seated else "seat-waiting")
        if len(found) >= LONGEST_QUEUE and all(row["id"] != person for row in found):
            raise Refused("queue-full", most=LONGEST_QUEUE)
        return there, found

    async def _enter(self, there: Room, person: Person, row: Step) -> int:
        """One table shows them from the same commit, so the worker finishes what is cut short."""

        def shown(table: Table) -> Outcome:
            table.require_open()
            if person.id not in table.queueing:
                table = replace(table, queue=(*table.queue, Party((person.id,))))
            return Outcome(table.with_people(person), Adjusted())

        table = await self._tables.change(there.tables[0].id, shown, also=[row])
        waiting = table.queue
        with suppress(StorageError):
            waiting = (await self.serve(table.league, table.room)).unplaced
        return next((n for n, party in enumerate(waiting, 1) if person.id in party.people), 0)
