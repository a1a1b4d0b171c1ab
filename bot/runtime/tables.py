"""Runs commands against tables: one at a time a table, durable before anyone hears of them.

Every worker keeps in memory the tables that are not at rest, and those that someone holds.
"""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from bot import metrics
from bot.clock import Clock
from bot.concurrency import Channel, Locks, Tasks
from bot.runtime import repository
from bot.runtime.door import Door
from bot.runtime.repository import Unreadable
from bot.storage import directory
from bot.storage import tables as rows
from bot.storage.database import Conflict, Database, Step, StorageError
from bot.table.events import Adjusted, Heard, Moved, Shuffled
from bot.table.model import Command, Outcome, Table
from bot.table.people import LeagueId, Person, PersonId
from bot.table.refusal import Refused

log = logging.getLogger(__name__)

_ATTEMPTS = 5
_LOADED_AT_ONCE = 100
# With many tables, commits cost more than all else unless several cards share each.
_MANY, _GATHERING_SECONDS = 750, 0.015
_CHANNEL = "hokm_tables"
_CODE = re.compile(r"[\w-]{1,64}", re.ASCII)


class Change(NamedTuple):
    table: Table
    events: tuple[Heard, ...] = ()  # Since this worker last announced the table.

    @property
    def only_moves(self) -> bool:
        return bool(self.events) and all(isinstance(event, Moved) for event in self.events)


class Tables:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.door = Door()
        self.active: dict[int, Table] = {}
        self.released: Channel[int] = Channel()  # Tables that the last holder has let go of.
        self.renamed: Channel[Person] = Channel()
        # A table has not been idle by its players' choice while they could not reach us.
        self.in_touch_since = clock.now()
        self.caught_up = asyncio.Event()  # Set once the tables in play have first been loaded.
        self._changes: Channel[Change] = Channel()
        self._holds: Counter[int] = Counter()
        self._codes: dict[str, int] = {}  # Of the tables in memory.
        self._leagues: dict[str, LeagueId] = {}
        self._reported: set[int] = set()
        self._lock = Locks()

    @contextmanager
    def subscribe(self, listener: Callable[[Change], None]) -> Iterator[None]:
        """Hear of each table in memory now, and then of every change, whoever makes it."""
        with self._changes.subscribe(listener):
            for table in list(self.active.values()):
                listener(Change(table))
            yield

    @contextmanager
    def hold(self, table_id: int) -> Iterator[None]:
        """Keep a table in memory, though it is at rest."""
        self._holds[table_id] += 1
        try:
            yield
        finally:
            self._holds[table_id] -= 1
            if not self._holds[table_id]:
                del self._holds[table_id]
                self.released.publish(table_id)

    async def get(self, table_id: int) -> Table:
        if table := self.active.get(table_id):
            return table
        loaded = await self._load(table_id)
        if loaded is None:
            raise Refused("unknown-button")
        return loaded.table

    async def in_room(self, league: LeagueId, room: int) -> list[Table]:
        """Its open tables, the oldest first. Raises if one turns out to be unreadable."""
        rooms = await rows.open_in_league(self.database, league)
        return [await self.get(table_id) for table_id in sorted(rooms) if rooms[table_id] == room]

    def in_memory(self, code: str) -> Table | None:
        return self.active.get(self._codes.get(code, 0))

    async def by_code(self, code: str) -> Table | None:
        table_id = self._codes.get(code)
        if table_id is None and _CODE.fullmatch(code):
            table_id = await rows.with_code(self.database, code)
        return None if table_id is None else await self.get(table_id)

    async def league_named(self, name: str) -> LeagueId:
        """For an origin whose tables belong to no chat. It is made when first asked for."""
        if name not in self._leagues:
            self._leagues[name] = LeagueId(await directory.add_league(self.database, name))
        return self._leagues[name]

    async def of_league(self, league: LeagueId) -> list[Table]:
        """Its open tables, the oldest first."""
        open_tables = await rows.open_in_league(self.database, league)
        return await self.readable(sorted(open_tables))

    async def of_person(self, person: PersonId) -> list[Table]:
        """The open tables where the person sits, the newest first."""
        found = await self.readable(await rows.of_sitter(self.database, person))
        return [table for table in found if person in table.seated]  # Schema 0001 listed more.

    async def open(
        self, opened: Outcome, also: Callable[[int], Sequence[Step]] = lambda _: ()
    ) -> Table:
        """`also` makes, from the new id, steps to go in the same commit."""
        try:
            table = await repository.create(self.database, opened, also)
        except Conflict:
            raise Refused("lobby-open") from None
        async with self._lock(table.id):
            return self.active.get(table.id) or self._publish(Outcome(table, *opened.events))

    async def change(self, table_id: int, command: Command, also: Sequence[Step] = ()) -> Table:
        """Apply a pure command, store its events, then tell the subscribers."""
        async with self._lock(table_id):
            old = await self.get(table_id)
            for _ in range(_ATTEMPTS):
                try:
                    outcome = command(old)
                except Refused:
                    # Another worker may have made this command right since we last looked.
                    if not self.database.shared or (fresh := await self._reload(old)) is old:
                        raise
                    old = fresh
                    continue
                if not outcome.events:
                    return old
                notice = self.database.notify(_CHANNEL, f"{table_id}:{old.version + 1}")
                try:
                    await self.database.write(*repository.steps_for(old, outcome), *also, notice)
                except Conflict:
                    old = await self._reload(old)
                    continue
                return self._committed(old, outcome)
        raise Conflict("the table keeps changing")

    async def change_all(self, league: LeagueId, command: Command) -> None:
        for table in await self.of_league(league):
            await self.change(table.id, command)

    async def wake(self, table_id: int) -> Table:
        """Bring a resting table back into memory, and to its subscribers' notice."""

        def stir(table: Table) -> Outcome:
            return Outcome(table) if table_id in self.active else Outcome(table, Adjusted())

        return await self.change(table_id, stir)

    async def retire(self, table_id: int) -> None:
        """If the table is at rest and nobody holds it, no worker need load it any more."""
        async with self._lock(table_id):
            table = self.active.get(table_id)
            if table and table.at_rest and table_id not in self._holds:
                with suppress(Conflict):  # Its newer version will be announced in turn.
                    await self.database.write(rows.retire(table_id, table.version))
                    self._drop(table_id)

    async def catch_up(self) -> None:
        """Load whatever an earlier run or another worker has changed."""
        before = dict(self.active)
        versions = await rows.active_versions(self.database)
        retired = await rows.versions(self.database, before.keys() - versions.keys())
        behind = [
            (table_id, version)
            for table_id, version in (versions | retired).items()
            if table_id not in before or before[table_id].version < version
        ]
        for start in range(0, len(behind), _LOADED_AT_ONCE):
            loads = (self._refresh(*each) for each in behind[start : start + _LOADED_AT_ONCE])
            for failure in filter(None, await asyncio.gather(*loads, return_exceptions=True)):
                raise failure
        for table_id, version in retired.items():
            table = self.active.get(table_id)
            if table and table.version == version and table_id not in self._holds:
                self._drop(table_id)
        self.caught_up.set()

    async def listen_to_other_workers(self, clock: Clock) -> None:
        """Until cancelled. A notice can be lost, so `catch_up` is still needed now and then."""
        loading = Tasks()

        async def load(table_id: int, version: int) -> None:
            with suppress(StorageError):
                await self._refresh(table_id, version)

        try:
            await self.database.listen(
                _CHANNEL, lambda notice: loading.spawn(load(*map(int, notice.split(":")))), clock
            )
        finally:
            await loading.stop()

    def back_in_touch(self) -> None:
        self.in_touch_since = self.clock.now()

    def announce(self, table_id: int) -> None:
        """Have the subscribers look again, since something that is shown with it has changed."""
        if table := self.active.get(table_id):
            self._changes.publish(Change(table))

    def person_changed(self, person: Person) -> None:
        self.renamed.publish(person)
        for table in list(self.active.values()):
            if table.people.get(person.id, person) != person:
                self._publish(Outcome(table.with_people(person)))

    async def _refresh(self, table_id: int, version: int) -> None:
        async with self._lock(table_id):
            known = self.active.get(table_id)
            if known is None or known.version < version:
                with suppress(Unreadable):
                    if loaded := await self._load(table_id, known):
                        self._publish(loaded)

    async def readable(self, table_ids: Sequence[int]) -> list[Table]:
        found = []
        for table_id in table_ids:
            with suppress(Unreadable):
                found.append(await self.get(table_id))
        return found

    async def _load(self, table_id: int, known: Table | None = None) -> Outcome | None:
        """A table that cannot be read is set aside whole, so that its room can be used."""
        try:
            return await repository.load(self.database, table_id, known)
        except Unreadable as error:
            if table_id not in self._reported:
                self._reported.add(table_id)
                log.error("Passing over a table: %s", error)
            await rows.set_aside(self.database, table_id)
            self._drop(table_id)
            raise

    async def _reload(self, table: Table) -> Table:
        fresh = await self._load(table.id, table)
        if fresh is None or fresh.table.version == table.version:
            return table
        return self._publish(fresh)

    def _committed(self, old: Table, outcome: Outcome) -> Table:
        table = replace(outcome.table, version=old.version + 1)
        metrics.MOVES.inc(table.move_number - old.move_number)
        live = self.active.get(table.id, old)
        if live.people is not old.people:  # Someone was renamed during the write.
            table = table.with_people(*live.people.values())
        return self._publish(Outcome(table, *outcome.events))

    def _publish(self, outcome: Outcome) -> Table:
        is_new = outcome.table.id not in self.active
        table = self.active[outcome.table.id] = outcome.table
        if is_new:
            self._codes[table.code] = table.id
            self._recount()
        heard = tuple(e for e in outcome.events if not isinstance(e, Shuffled | Adjusted))
        self._changes.publish(Change(table, heard))
        return table

    def _drop(self, table_id: int) -> None:
        if table := self.active.pop(table_id, None):
            self._codes.pop(table.code, None)
        self._recount()

    def _recount(self) -> None:
        metrics.TABLES.set(len(self.active))
        self.database.gather_writes(_GATHERING_SECONDS if len(self.active) > _MANY else 0)
