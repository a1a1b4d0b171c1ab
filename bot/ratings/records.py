"""A league's results: booking them, reading them, exporting them and rebuilding them."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import convert

from bot.concurrency import Locks
from bot.game import record
from bot.ratings import ledger
from bot.ratings.corrections import Corrections
from bot.ratings.rankings import Rankings
from bot.ratings.standings import Standing, after_match, summed
from bot.runtime import repository
from bot.runtime.repository import Unreadable
from bot.runtime.tables import Tables
from bot.storage import directory, ranks, refereeing
from bot.storage import standings as rows
from bot.storage import tables as table_rows
from bot.storage.database import Step
from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.people import LeagueId, Person, PersonId

OnSkip = Callable[[Unreadable], None]


class Latest(NamedTuple):
    total: int  # All the league's results.
    tables: list[Table]  # The newest first.
    unreadable: list[int]  # The numbers of the matches that were skipped.
    void: set[int]  # Of those tables.


class Records:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._lock = Locks()
        self.rankings = Rankings(tables.database, self._lock)
        self.corrections = Corrections(tables.database, tables.clock, self._lock)

    async def book(self, table: Table, also: Sequence[Step] = ()) -> None:
        """Add a result to the standings, in the commit that gives the match its number."""
        league, clock = table.league, self._tables.clock
        dated = table.since + clock.calendar_now() - clock.now()
        async with self._lock(league):
            newest = await rows.latest(self._database, league, 1)
            number = -table.id if table.policy.series else newest[0][0] + 1 if newest else 1

            def numbered(table: Table) -> Outcome:
                if not table.awaits_booking:
                    return Outcome(table)
                return Outcome(replace(table, match_number=number, dated=dated), Adjusted())

            steps = [] if table.policy.series else await self._entries(replace(table, dated=dated))
            await self._tables.change(table.id, numbered, [*steps, *also])

    async def _entries(self, table: Table) -> list[Step]:
        result, league, database = table.result, table.league, self._database
        assert result
        before = await self._standings(league, [p for p in result.counts_for if p is not None])
        entries = ledger.Entries().add(table, league, await ranks.spans_of(database, league))
        return [
            *entries.steps(database),
            *ledger.save(database, league, after_match(result, before)),
        ]

    async def latest(
        self, league: LeagueId, most: int, enough: int | None = None, of: PersonId | None = None
    ) -> Latest:
        """Read the `most` newest matches, or stop once `enough` of them could be read.

        Given the person whose own league it is, those that they played as a guest are there too.
        """
        newest = await rows.latest(self._database, league, most)
        found = Latest(newest[0][0] if newest else 0, [], [], set())
        numbers: dict[int, int | None] = {table_id: number for number, table_id in newest}
        if of is not None:
            played = await rows.latest_of(self._database, of, most, private=True)
            numbers = dict.fromkeys(sorted({*numbers, *played}, reverse=True)[:most]) | numbers
        for table_id, number in list(numbers.items())[:most]:
            try:
                found.tables.append(await self._tables.get(table_id))
            except Unreadable:
                found.unreadable.extend([number] if number else [])
            if len(found.tables) == enough:
                break
        found.void.update(await refereeing.void_among(self._database, [*numbers]))
        return found

    async def history(self, person: PersonId, most: int, before: int | None) -> Latest:
        """Their newest matches anywhere, at tables older than that one."""
        database, ids = self._database, []
        for private in (False, True):
            ids += await rows.latest_of(database, person, most, private=private, before=before)
        ids = sorted(ids, reverse=True)[:most]
        void = await refereeing.void_among(database, ids)
        return Latest(len(ids), await self._tables.readable(ids), [], set(void))

    async def leagues_of(self, person: PersonId) -> list[LeagueId]:
        """Those where they have a standing, the most played in first."""
        found = await rows.of_person(self._database, person)
        return [row["league_id"] for row in sorted(found, key=lambda r: -_standing(r).matches)]

    async def standing(
        self, league: LeagueId | None, person: PersonId
    ) -> tuple[Standing, Person | None]:
        """A person's figures in this league, or with None in all, and their best partner there."""
        if league is None:
            standing = summed([_standing(r) for r in await rows.of_person(self._database, person)])
        else:
            standing = (await self._standings(league, [person])).get(person, Standing())
        best = standing.best_partner
        found = await directory.people_by_id(self._database, [best[0]] if best else [])
        return standing, repository.person_of(found[0]) if found else None

    async def ratings(self, league: LeagueId, people: list[PersonId]) -> dict[PersonId, float]:
        """Of those who have one."""
        found = await self._standings(league, people)
        return {person: each.rating for person, each in found.items() if each.rating is not None}

    async def rebuild(self, skipped: OnSkip) -> int:
        """Work every standing out again from the stored results. Returns their number."""
        database, entries, count = self._database, ledger.Entries(), 0
        leagues: dict[LeagueId, dict[PersonId, Standing]] = {}
        async for table in self._each(await rows.all_booked(database), skipped):
            assert table.result and table.match_number
            seasons = await self.corrections.seasons(table.league)
            closed = (each.archive for each in seasons if table.match_number <= each.last_match)
            league = next(closed, table.league)
            standings = leagues.setdefault(league, {})
            standings.update(after_match(table.result, standings))
            entries.add(table, league, {})
            count += 1
        saves = (step for each in leagues.items() for step in ledger.save(database, *each))
        await database.write(*rows.clear(), *entries.steps(database), *saves)
        return count

    async def export(self, skipped: OnSkip) -> AsyncIterator[dict[str, Any]]:
        void = await refereeing.void_among(self._database)
        async for table in self._each(await table_rows.finished(self._database), skipped):
            assert table.match
            if table.match.winner is None:  # A record cannot hold a claim among three.
                continue
            seats = [
                {
                    "name": table.people[person].name if person else "Computer",
                    "computer": not person,
                }
                for person in table.starters
            ]
            head = {"format": record.FORMAT, "id": table.id, "seats": seats}
            tail = {"ended_at": int(table.ended_at)} | ({"void": True} if table.id in void else {})
            yield head | record.record(table.match) | tail

    async def _each(self, ids: Sequence[int], skipped: OnSkip) -> AsyncIterator[Table]:
        for table_id in ids:
            try:
                loaded = await repository.load(self._database, table_id)
            except Unreadable as error:
                skipped(error)
                continue
            assert loaded
            yield loaded.table

    async def _standings(
        self, league: LeagueId, people: list[PersonId]
    ) -> dict[PersonId, Standing]:
        found = await rows.of_people(self._database, league, people)
        return {row["person_id"]: _standing(row) for row in found}


def _standing(row: repository.Row) -> Standing:
    return convert(row["figures"], Standing, str_keys=True)
