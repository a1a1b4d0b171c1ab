"""A league's results: booking them, reading them, exporting them and rebuilding them."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import convert, to_builtins

from bot.concurrency import Locks
from bot.game import record
from bot.ratings import rankings
from bot.ratings.calendar import Span
from bot.ratings.rankings import Rank
from bot.ratings.standings import Standing, after_match, summed
from bot.runtime import repository
from bot.runtime.repository import Unreadable
from bot.runtime.tables import Tables
from bot.storage import directory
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


class Records:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._lock = Locks()

    async def book(self, table: Table, also: Sequence[Step] = ()) -> None:
        """Add a result to the standings, in the commit that gives the match its number."""
        result, league = table.result, table.league
        assert result
        async with self._lock(league):
            before = await self._standings(league, [p for p in result.counts_for if p is not None])
            newest = await rows.latest(self._database, league, 1)
            number = newest[0][0] + 1 if newest else 1

            def numbered(table: Table) -> Outcome:
                if not table.awaits_booking:
                    return Outcome(table)
                return Outcome(replace(table, match_number=number), Adjusted())

            save = rows.save(self._database, _rows(league, after_match(result, before)))
            tallies = rows.add_tallies(self._database, rankings.tallies_of(table))
            await self._tables.change(table.id, numbered, also=[save, tallies, *also])

    async def latest(
        self, league: LeagueId, most: int, enough: int | None = None, of: PersonId | None = None
    ) -> Latest:
        """Read the `most` newest matches, or stop once `enough` of them could be read.

        Given the person whose own league it is, those that they played as a guest are there too.
        """
        newest = await rows.latest(self._database, league, most)
        found = Latest(newest[0][0] if newest else 0, [], [])
        numbers: dict[int, int | None] = {table_id: number for number, table_id in newest}
        if of is not None:
            played = await rows.latest_in_private(self._database, of, most)
            numbers = dict.fromkeys(sorted({*numbers, *played}, reverse=True)[:most]) | numbers
        for table_id, number in list(numbers.items())[:most]:
            try:
                found.tables.append(await self._tables.get(table_id))
            except Unreadable:
                found.unreadable.extend([number] if number else [])
            if len(found.tables) == enough:
                break
        return found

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

    async def best(
        self, league: LeagueId, most: int | None, *, rated: bool
    ) -> list[tuple[Person, Standing]]:
        return [
            (repository.person_of(row), _standing(row))
            for row in await rows.best(self._database, league, most, rated)
        ]

    async def ranking(self, league: LeagueId, span: Span | None, pairs: bool) -> list[Rank]:
        if span or pairs:
            return await rankings.by_wins(self._database, league, span, pairs)
        best = await self.best(league, None, rated=True)
        return [Rank((person,), each.wins, each.matches, each.rating) for person, each in best]

    async def rebuild(self, skipped: OnSkip) -> int:
        """Work every standing out again from the stored results. Returns their number."""
        leagues: dict[LeagueId, dict[PersonId, Standing]] = {}
        tallies, count = [], 0
        async for table in self._each(await rows.all_booked(self._database), skipped):
            assert table.result
            standings = leagues.setdefault(table.league, {})
            standings.update(after_match(table.result, standings))
            tallies += rankings.tallies_of(table)
            count += 1
        everyone = [row for league, found in leagues.items() for row in _rows(league, found)]
        await self._database.write(
            *rows.clear(),
            rows.save(self._database, everyone),
            rows.add_tallies(self._database, tallies),
        )
        return count

    async def export(self, skipped: OnSkip) -> AsyncIterator[dict[str, Any]]:
        async for table in self._each(await table_rows.finished(self._database), skipped):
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


def _rows(league: LeagueId, standings: Mapping[PersonId, Standing]) -> list[dict[str, Any]]:
    return [
        {
            "league_id": league,
            "person_id": person,
            "rating": each.rating,
            "figures": to_builtins(each, str_keys=True),
        }
        for person, each in standings.items()
    ]
