"""A chat's results: booking them, reading them, exporting them and rebuilding them."""

import logging
from collections.abc import AsyncIterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from bot.concurrency import Locks
from bot.game import record
from bot.storage import directory
from bot.storage import standings as rows
from bot.storage import tables as table_rows
from bot.tables import repository
from bot.tables.model import Chat, Person, Table
from bot.tables.service import Tables
from bot.tables.standings import Standing, after_match, awaits_booking

log = logging.getLogger(__name__)


class Records:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._lock = Locks()

    async def book(self, table: Table) -> None:
        """Add an ended table to the standings, in the commit that marks it as added."""
        chat_id = table.chat.id
        async with self._lock(chat_id):
            before = await self._standings(chat_id, [p for p in table.starters if p is not None])
            place = await self.count(table.chat) + 1
            await self._tables.change(
                table.id,
                lambda now: replace(now, booked=place) if awaits_booking(now) else now,
                also=[rows.save(self._database, _rows(chat_id, after_match(table, before)))],
            )

    async def count(self, chat: Chat) -> int:
        newest = await rows.latest(self._database, chat.id, 1)
        return newest[0][0] if newest else 0

    async def latest(self, chat: Chat, most: int) -> list[Table]:
        newest = await rows.latest(self._database, chat.id, most)
        return [await self._tables.get(table_id) for _, table_id in newest]

    async def standing(self, chat: Chat, person: Person) -> tuple[Standing, Person | None]:
        """A person's figures in this chat, and their best partner there."""
        standing = (await self._standings(chat.id, [person.id])).get(person.id, Standing())
        best = standing.best_partner
        found = await directory.people_by_id(self._database, [best[0]] if best else [])
        return standing, repository.person_of(dict(found[0])) if found else None

    async def best(self, chat: Chat, most: int, *, rated: bool) -> list[tuple[Person, Standing]]:
        return [
            (repository.person_of(dict(row)), Standing(**row["figures"]))
            for row in await rows.best(self._database, chat.id, most, rated)
        ]

    async def rebuild(self) -> int:
        """Work every standing out again from the stored matches. Returns their number."""
        chats: dict[int, dict[int, Standing]] = {}
        booked = await rows.all_booked(self._database)
        for table_id in booked:
            table = await self._tables.get(table_id)
            standings = chats.setdefault(table.chat.id, {})
            standings.update(after_match(table, standings))
        everyone = [row for chat_id, found in chats.items() for row in _rows(chat_id, found)]
        await self._database.write(rows.clear(), rows.save(self._database, everyone))
        return len(booked)

    async def export(self) -> AsyncIterator[dict[str, Any]]:
        for table_id in await table_rows.finished(self._database):
            try:
                table = await self._tables.get(table_id)
            except repository.BrokenTable as error:
                log.error("Leaving a match out: %s", error)
                continue
            assert table.match
            seats = [
                {
                    "name": table.people[person].name if person else "Computer",
                    "computer": not person,
                }
                for person in table.starters
            ]
            head = {"format": record.FORMAT, "id": table.id, "seats": seats}
            yield head | record.record(table.match) | {"ended_at": int(table.since)}

    async def _standings(self, chat_id: int, people: list[int]) -> dict[int, Standing]:
        found = await rows.of_people(self._database, chat_id, people)
        return {row["person_id"]: Standing(**row["figures"]) for row in found}


def _rows(chat_id: int, standings: Mapping[int, Standing]) -> list[dict[str, Any]]:
    return [
        {"chat_id": chat_id, "person_id": person, "rating": each.rating, "figures": asdict(each)}
        for person, each in standings.items()
    ]
