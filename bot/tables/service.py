"""Runs commands against tables: one at a time a table, durable before anyone hears of them."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import metrics
from bot.clock import Clock
from bot.concurrency import Locks
from bot.storage import messages
from bot.storage import tables as rows
from bot.storage.database import Conflict, Database, Step
from bot.tables import lifecycle, repository
from bot.tables.model import Chat, Person, Refused, Table
from bot.tables.repository import BrokenTable

log = logging.getLogger(__name__)

Command = Callable[[Table], Table]
Listener = Callable[[Table], None]

_ATTEMPTS = 5


class Tables:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.listeners: list[Listener] = []
        self.active: dict[int, Table] = {}
        self._broken: set[int] = set()
        self._lock = Locks()

    async def get(self, table_id: int) -> Table:
        table = self.active.get(table_id) or await repository.load(self.database, table_id)
        if table is None:
            raise Refused("unknown-button")
        return table

    async def at(self, chat: Chat, topic: int) -> Table | None:
        """The open table in this chat and topic. One that cannot be read is set aside."""
        table_id = (await rows.open_in_chat(self.database, chat.id)).get(topic)
        try:
            return None if table_id is None else await self.get(table_id)
        except BrokenTable as error:
            log.error("Setting aside a table so that its chat can play: %s", error)
            await rows.set_aside(self.database, table_id or 0)
            return None

    async def in_chat(self, chat: Chat) -> list[int]:
        return list((await rows.open_in_chat(self.database, chat.id)).values())

    async def of_person(self, person: Person) -> list[int]:
        return await rows.of_sitter(self.database, person.id)

    async def open(self, table: Table) -> Table:
        try:
            table = await repository.create(self.database, table)
        except Conflict:
            raise Refused("table-open") from None
        async with self._lock(table.id):
            return self.active.get(table.id) or self._publish(table)

    async def change(self, table_id: int, command: Command, also: Sequence[Step] = ()) -> Table:
        """Apply a pure command, store the difference, then tell the listeners."""
        async with self._lock(table_id):
            old = await self.get(table_id)
            for _ in range(_ATTEMPTS):
                try:
                    new = command(old)
                except Refused:
                    # Another worker may have made this command right since we last looked.
                    if not self.database.shared or (fresh := await self._reload(old)) is old:
                        raise
                    old = fresh
                    continue
                if new is old or new == old:
                    return old
                try:
                    await self.database.write(*repository.steps_between(old, new), *also)
                except Conflict:
                    old = await self._reload(old)
                    continue
                metrics.MOVES.inc(new.moment - old.moment)
                # A name or a chat setting may have changed during the write.
                live = self.active.get(table_id, old)
                people = {**new.people, **live.people}
                return self._publish(
                    replace(new, version=old.version + 1, chat=live.chat, people=people)
                )
        raise Conflict("the table keeps changing")

    async def retire(self, table: Table) -> bool:
        """Drop a resting table from memory, unless it has changed since."""
        async with self._lock(table.id):
            last_steps = [] if table.is_open else [messages.forget_all(table.id)]
            try:
                await self.database.write(rows.retire(table.id, table.version), *last_steps)
            except Conflict:
                return False
            self.active.pop(table.id, None)
            metrics.TABLES.set(len(self.active))
            return True

    async def catch_up(self) -> None:
        """Load whatever an earlier run or another worker has changed."""
        before = dict(self.active)
        versions = await rows.active_versions(self.database)
        for table_id, table in before.items():
            if table_id not in versions and self.active.get(table_id) is table:
                del self.active[table_id]
        behind = [
            table_id
            for table_id, version in versions.items()
            if table_id not in self._broken
            and (table_id not in before or before[table_id].version < version)
        ]
        for table_id in behind:
            await self._catch_up(table_id, versions[table_id])
        metrics.TABLES.set(len(self.active))

    async def close_expired(self) -> None:
        now = self.clock.now()
        for table_id in await rows.expired(self.database, now):
            try:
                await self.change(table_id, lambda table: lifecycle.expire(table, now))
            except BrokenTable:
                await rows.set_aside(self.database, table_id)

    def chat_changed(self, chat: Chat) -> None:
        for table in list(self.active.values()):
            if table.chat.id == chat.id:
                self._publish(replace(table, chat=chat))

    def person_changed(self, person: Person) -> None:
        for table in list(self.active.values()):
            if person.id in table.people:
                self._publish(replace(table, people={**table.people, person.id: person}))

    async def _catch_up(self, table_id: int, version: int) -> None:
        async with self._lock(table_id):
            known = self.active.get(table_id)
            if known and known.version >= version:
                return
            try:
                table = await repository.load(self.database, table_id, known, only_active=True)
            except BrokenTable as error:
                self._broken.add(table_id)
                log.error("Skipping a table: %s", error)
                return
            if table:
                self._publish(table)

    async def _reload(self, table: Table) -> Table:
        fresh = await repository.load(self.database, table.id, table)
        if fresh is None or fresh.version == table.version:
            return table
        if fresh.is_open:
            return self._publish(fresh)
        return fresh  # The next catch-up announces it, unless it has been retired already.

    def _publish(self, table: Table) -> Table:
        self.active[table.id] = table
        metrics.TABLES.set(len(self.active))
        for listener in self.listeners:
            try:
                listener(table)
            except Exception:
                log.exception("Table %d changed, but a listener failed", table.id)
        return table
