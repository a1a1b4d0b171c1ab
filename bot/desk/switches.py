"""The notice, the switch for an upgrade, and who is blocked. Each worker keeps them in memory."""

import asyncio
import re
from collections.abc import Collection, Hashable

from bot.concurrency import Channel
from bot.runtime.tables import Tables
from bot.storage import desk as rows
from bot.storage import directory
from bot.storage.database import Conflict
from bot.storage.marks import EVERYWHERE, mark_of
from bot.table.refusal import Refused
from bot.table.status import Status

LONGEST_NOTICE = 200


def read_id(text: str) -> int:
    """A person's Telegram id, or below 0 a group's."""
    if not re.fullmatch(r"-?\d{1,18}", typed := text.strip().replace("−", "-")):
        raise Refused("not-an-id")
    return int(typed)


class Switches:
    def __init__(self, tables: Tables, owners: Collection[int] = ()) -> None:
        self.owners = owners
        self.changed: Channel[None] = Channel()
        self._tables = tables
        self._database = tables.database
        self._marks: set[str] = set()
        self._version = 0
        self._reading = asyncio.Lock()

    def blocks(self, user: Hashable) -> bool:
        """Never an owner, who could not then undo it."""
        marked = bool(self._marks) and mark_of(EVERYWHERE, user) in self._marks
        return marked and user not in self.owners

    async def catch_up(self) -> None:
        """Another worker, or the command line, may have changed them."""
        async with self._reading:
            row, door = await rows.switches(self._database), self._tables.door
            if row is None or row["version"] == self._version:
                return
            blocked = await rows.blocked(self._database)
            self._marks = {each["mark"] for each in blocked if each["mark"]}
            door.blocked = {each["league_id"] for each in blocked if each["league_id"]}
            door.draining, door.notice = row["draining"], row["notice"]
            self._version = row["version"]
        for table in list(self._tables.active.values()):
            if table.status is Status.LOBBY:
                self._tables.announce(table.id)
        self.changed.publish(None)

    async def set_notice(self, text: str) -> None:
        if len(text) > LONGEST_NOTICE:
            raise Refused("too-long", most=LONGEST_NOTICE, length=len(text))
        await self._set(notice=text)

    async def set_draining(self, draining: bool) -> None:
        await self._set(draining=draining)

    async def block(self, telegram_id: int) -> None:
        kind = directory.CHATS if telegram_id < 0 else directory.PEOPLE
        if (known := await directory.find(self._database, kind, telegram_id)) is None:
            raise Refused("unknown-id")
        if telegram_id > 0:
            await self.block_person(known["id"], mark_of(EVERYWHERE, telegram_id))
        else:
            await rows.block(self._database, league_id=known["id"])
            await self.catch_up()

    async def block_person(self, person: int, mark: str) -> None:
        if any(mark == mark_of(EVERYWHERE, owner) for owner in self.owners):
            raise Refused("an-owner")
        await rows.block(self._database, person_id=person, mark=mark)
        await self.catch_up()

    async def unblock(self, telegram_id: int) -> None:
        if telegram_id > 0:
            await self.lift(mark=mark_of(EVERYWHERE, telegram_id))
        else:
            group = await directory.find(self._database, directory.CHATS, telegram_id)
            await self.lift(league_id=group["id"] if group else 0)

    async def lift(self, **key: object) -> None:
        try:
            await rows.unblock(self._database, **key)
        except Conflict:
            raise Refused("not-blocked") from None
        await self.catch_up()

    async def _set(self, **columns: object) -> None:
        await self._database.write(rows.set_switches(self._database, **columns))
        await self.catch_up()
