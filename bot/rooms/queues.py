"""Each room's queue. Its rows are the truth, and `serve` holds seats for those first in line."""

import math
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.concurrency import Channel, Locks
from bot.game.rules import Rules
from bot.runtime import repository
from bot.runtime.tables import Change, Tables
from bot.storage import lease
from bot.storage import queue as rows
from bot.storage.database import StorageError
from bot.table import reservations
from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.people import LeagueId, Person, PersonId
from bot.table.refusal import Refused
from bot.table.waiting import HeldFor, Hold, Party, Queue, fitting, open_to_a_partner, people_in

LONGEST_QUEUE = 20  # People.
QUEUE_SECONDS = 3 * 3600  # Whoever has waited this long has gone to bed.
# A lobby calls nobody who joins the queue later than this, or two could hold it up by turns.
LAST_CALL_SECONDS = 60

RoomKey = tuple[LeagueId, int]


class Entry(NamedTuple):
    place: int  # A pair shares one.
    at: float
    person: Person
    wants_partner: bool


@dataclass(frozen=True, slots=True)
class Room:
    """A room's open tables and its queue. Someone stays in it until they sit, or fail to."""

    tables: Sequence[Table]
    entries: Sequence[Entry]  # The first in line first.

    @property
    def seated(self) -> set[PersonId]:
        return {person for table in self.tables for person in table.seated}

    @property
    def placed(self) -> set[PersonId]:
        """Those who have a seat, or one held for them."""
        return self.seated | {person for table in self.tables for person in table.expected}

    @property
    def waiting(self) -> Queue:
        """Those in line who have neither."""
        placed = self.placed
        left = (entry for entry in self.entries if entry.person.id not in placed)
        places = ([*entries] for _, entries in groupby(left, key=lambda entry: entry.place))
        return tuple(
            Party(tuple(each.person for each in party), len(party) == 1 and party[0].wants_partner)
            for party in places
        )

    def waiting_for(self, rules: Rules) -> int:
        """How many of them could take a seat in such a game."""
        return len(people_in(fitting(rules, self.waiting)))

    def entry_of(self, person: PersonId) -> Entry | None:
        return next((entry for entry in self.entries if entry.person.id == person), None)


class Dropped(NamedTuple):
    """People who are out of a queue without having asked."""

    table: Table  # The one whose seat they did not take, or the room's last.
    people: Sequence[Person]


class Queues:
    """Every worker keeps all the queues in memory, so that showing a table costs no query."""

    def __init__(self, tables: Tables) -> None:
        self.changed: Channel[RoomKey] = Channel()
        self.dropped: Channel[Dropped] = Channel()
        self._tables = tables
        self._database = tables.database
        self._now = tables.clock.now
        self._locks = Locks()
        self._entries: dict[RoomKey, Sequence[Entry]] = {}
        self._waiting: dict[RoomKey, Queue] = {}
        self._writes = 0

    @contextmanager
    def following(self) -> Iterator[None]:
        """Enter it before anything subscribes to the tables in order to show them."""
        tables = self._tables
        with tables.subscribe(self._table_changed), tables.renamed.subscribe(self._renamed):
            yield

    def waiting_in(self, league: LeagueId, room: int) -> Queue:
        return self._waiting.get((league, room), ())

    def has_anyone(self, league: LeagueId, room: int) -> bool:
        return (league, room) in self._entries

    async def catch_up(self) -> None:
        """Load whatever an earlier run or another worker has changed."""
        writes, found = self._writes, await rows.everyone(self._database, self._long_ago)
        if writes == self._writes:  # Otherwise it may be out of date already.
            by_room = groupby(found, key=lambda row: (row["league_id"], row["room"]))
            fresh = {key: [*map(_entry, entries)] for key, entries in by_room}
            for key in fresh.keys() | self._entries.keys():
                if fresh.get(key) != self._entries.get(key):
                    self._remember(key, fresh.get(key, []))

    async def prune(self) -> None:
        await rows.prune(self._database, self._long_ago)
        await self.catch_up()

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
        """The caller holds the room's lock."""
        tables = [table for table in await self._tables.of_league(league) if table.room == room]
        entries = [*map(_entry, await rows.in_room(self._database, league, room, self._long_ago))]
        if entries != self._entries.get((league, room), []):
            self._remember((league, room), entries)
        return Room(tables, entries)

    async def join(self, table: Table, person: Person, wants_partner: bool | None) -> Table:
        """Returns this table, or else a lobby with a seat that they can take without queueing."""
        async with self.lock(table.league, table.room):
            room = await self._may_join(table, person.id)
            if lobby := next((each for each in room.tables if each.has_room_for(person.id)), None):
                return lobby
            last = room.entries[-1].place if room.entries else 0
            entry = room.entry_of(person.id) or Entry(last + 1, self._now(), person, False)
            if wants_partner is not None:
                entry = entry._replace(wants_partner=wants_partner)
            return await self._enter(table, room, entry)

    async def pair(self, table: Table, person: Person, partner: PersonId) -> Table:
        async with self.lock(table.league, table.room):
            room = await self._may_join(table, person.id)
            if person.id == partner:
                raise Refused("own-partner")
            if person.id in room.placed:
                raise Refused("seat-waiting")
            shared = room.entry_of(partner)
            if shared is None or shared.person not in open_to_a_partner(room.waiting):
                raise Refused("has-partner")
            return await self._enter(table, room, Entry(shared.place, self._now(), person, False))

    async def leave(self, person: PersonId, league: LeagueId, room: int) -> bool:
        """False if they were not in this room's queue."""
        if (league, room) not in await rows.rooms_of(self._database, person):
            return False
        async with self.lock(league, room):
            await self._remove(league, room, [person])
            await self.serve(league, room)
        return True

    async def leave_all(self, person: PersonId, league: LeagueId | None = None) -> bool:
        """Every queue, or all of one league's. False if they were in none."""
        rooms = await rows.rooms_of(self._database, person)
        chosen = [(LeagueId(each), room) for each, room in rooms if league in (None, each)]
        return any([await self.leave(person, *key) for key in chosen])

    async def lapse(self, table: Table, holds: Collection[Hold]) -> None:
        """Whoever was next and has not sat leaves the queue, and the offer passes on."""
        async with self.lock(table.league, table.room):
            table = await self._tables.get(table.id)
            late = [h.person for h in table.holds if h in holds and h.why is HeldFor.NEXT]
            await self._drop(table, [table.people[person] for person in late])
            await self.serve(table.league, table.room, holds)

    async def end_with(self, last: Table) -> None:
        """With no table to show it, a queue would take the next one's seats unseen."""
        async with self.lock(last.league, last.room):
            room = await self.read(last.league, last.room)
            if not room.tables:
                await self._drop(last, [entry.person for entry in room.entries])

    async def serve(self, league: LeagueId, room: int, lapsed: Collection[Hold] = ()) -> Room:
        """The caller holds the room's lock. It is safe to repeat, and so to cut short."""
        found = await self.read(league, room)
        queueing, seated = {entry.person.id for entry in found.entries}, found.seated
        await self._remove(league, room, queueing & seated)

        def void(hold: Hold) -> bool:
            sat = hold.why is not HeldFor.PARTNER and hold.person in seated
            left = hold.why is HeldFor.NEXT and hold.person not in queueing
            return hold in lapsed or sat or left

        def bring_in_line(table: Table, others: Sequence[Table]) -> Outcome:
            if not table.is_open:
                return Outcome(table)
            served = reservations.released(table, void)
            last_call = (table.opened_at or math.inf) + LAST_CALL_SECONDS
            in_time = [entry for entry in found.entries if entry.at < last_call]
            waiting = Room([served, *others], in_time).waiting
            served = reservations.held_for(served, waiting, self._now())
            if others:
                served = replace(served, source=replace(served.source, has_company=True))
            return Outcome(table) if served == table else Outcome(served, Adjusted())

        tables = [reservations.released(table, void) for table in found.tables]
        for index, table in enumerate(tables):
            command = partial(bring_in_line, others=tables[:index] + tables[index + 1 :])
            tables[index] = await self._tables.change(table.id, command)
        return Room(tables, found.entries)

    @property
    def _long_ago(self) -> float:
        return self._now() - QUEUE_SECONDS

    async def _may_join(self, table: Table, person: PersonId) -> Room:
        room = await self.read(table.league, table.room)
        if not room.tables:
            raise Refused("no-table")
        if person in room.seated:
            raise Refused("already-seated")
        if len(room.entries) >= LONGEST_QUEUE and not room.entry_of(person):
            raise Refused("queue-full", most=LONGEST_QUEUE)
        return room

    async def _enter(self, table: Table, room: Room, entry: Entry) -> Table:
        key, (place, at, person, wants_partner) = (table.league, table.room), entry
        await self._database.write(
            rows.put(self._database, *key, person.id, place, wants_partner, at)
        )
        others = [each for each in room.entries if each.person.id != person.id]
        self._remember(key, sorted([*others, entry], key=lambda each: (each.place, each.at)))
        with suppress(StorageError):  # The place is theirs, and the worker tries this again.
            room = await self.serve(*key)
        return next((each for each in room.tables if each.id == table.id), room.tables[0])

    async def _drop(self, table: Table, people: Sequence[Person]) -> None:
        if people:
            await self._remove(table.league, table.room, [person.id for person in people])
            self.dropped.publish(Dropped(table, people))

    async def _remove(self, league: LeagueId, room: int, people: Collection[PersonId]) -> None:
        if people:
            await self._database.write(rows.remove(league, room, people))
            entries = self._entries.get((league, room), ())
            self._remember((league, room), [e for e in entries if e.person.id not in people])

    def _remember(self, key: RoomKey, entries: Sequence[Entry]) -> None:
        self._writes += 1
        self._entries[key] = entries
        self._show(key)
        if not entries:
            self._entries.pop(key, None)

    def _table_changed(self, change: Change) -> None:
        key = change.table.league, change.table.room
        if key in self._entries and not change.only_moves:
            self._show(key, being_announced=change.table.id)

    def _renamed(self, person: Person) -> None:
        for key, entries in list(self._entries.items()):
            if old := Room((), entries).entry_of(person.id):
                self._remember(key, [e._replace(person=person) if e is old else e for e in entries])

    def _show(self, key: RoomKey, being_announced: int | None = None) -> None:
        """Only a lobby holds seats, and every lobby is in memory."""
        active = self._tables.active.values()
        tables = [each for each in active if (each.league, each.room) == key and each.is_open]
        waiting = Room(tables, self._entries[key]).waiting
        if waiting == self._waiting.get(key, ()):
            return
        self._waiting[key] = waiting
        if not waiting:
            del self._waiting[key]
        for table in tables:
            if table.id != being_announced:
                self._tables.announce(table.id)
        self.changed.publish(key)


def _entry(row: repository.Row) -> Entry:
    return Entry(row["place"], row["at"], repository.person_of(row), row["wants_partner"])
