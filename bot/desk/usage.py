"""How many people, groups and matches each day has had."""

from datetime import date, datetime, tzinfo
from typing import NamedTuple

from bot.clock import DAY_SECONDS
from bot.concurrency import Tasks
from bot.runtime.tables import Change, Tables
from bot.storage import desk as rows
from bot.storage.database import until_it_works
from bot.table.events import Dealt, Sat
from bot.table.policy import Seating

DAYS_SHOWN = 14
DAYS_KEPT = 90  # Letters too.


class Day(NamedTuple):
    date: date
    people: int  # Who had cards.
    came_back: int  # Those of them who had on an earlier day too.
    groups: int
    matches: int  # That began. A single deal is none.


class Usage:
    def __init__(self, tables: Tables, zone: tzinfo) -> None:
        self.zone = zone
        self._database = tables.database
        self._clock = tables.clock
        self._writing = Tasks()
        self._pruned_on = 0

    def table_changed(self, change: Change) -> None:
        table, events = change
        began = any(isinstance(event, Dealt) for event in events) and not table.move_number
        if table.match and (began or any(isinstance(event, Sat) for event in events)):
            seen: list[tuple[str, int]] = [(rows.PERSON, person) for person in table.playing]
            if table.seating is Seating.OPEN or table.policy.part_of:
                seen.append((rows.GROUP, table.league))
            if began and not table.policy.series:
                seen.append((rows.MATCH, table.id))
            step = rows.add_activity(self._database, self._today, seen)
            self._writing.spawn(until_it_works(lambda: self._database.write(step), self._clock))

    async def days(self, most: int = DAYS_SHOWN) -> list[Day]:
        """The oldest first, and today last."""
        database, first = self._database, self._today - most + 1
        counts = (
            await rows.by_day(database, rows.PERSON, first),
            await rows.by_day(database, rows.PERSON, first, seen_before=True),
            await rows.by_day(database, rows.GROUP, first),
            await rows.by_day(database, rows.MATCH, first),
        )
        return [
            Day(date.fromordinal(day), *(each.get(day, 0) for each in counts))
            for day in range(first, first + most)
        ]

    async def prune(self) -> None:
        if (today := self._today) != self._pruned_on:
            long_ago = self._clock.calendar_now() - DAYS_KEPT * DAY_SECONDS
            await rows.prune(self._database, today - DAYS_KEPT + 1, long_ago)
            self._pruned_on = today

    async def stop(self, grace: float) -> None:
        await self._writing.stop(grace)

    @property
    def _today(self) -> int:
        return datetime.fromtimestamp(self._clock.calendar_now(), self.zone).toordinal()
