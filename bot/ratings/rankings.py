"""A league's lists: people by rating over all time, and otherwise by rated matches won."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.concurrency import Locks
from bot.ratings import ledger
from bot.ratings.calendar import Period, Span
from bot.runtime import repository
from bot.runtime.repository import Row
from bot.storage import directory, schema
from bot.storage import ranks as rows
from bot.storage.database import Database
from bot.storage.ranks import ListKey
from bot.table.people import LeagueId, Person, PersonId

PAGE = 10
MOST_PAGES = 50  # Reaching a page costs all those before it.
ROWS_A_COMMIT = 500  # More would hold up the tables' own writes.


class Listing(NamedTuple):
    period: Period = Period.ALL
    pairs: bool = False
    page: int = 1


class Rank(NamedTuple):
    place: int
    people: tuple[Person, ...]  # One, or a pair.
    wins: int
    matches: int
    rating: int | None = None


class Page(NamedTuple):
    number: int
    ranks: Sequence[Rank]
    has_more: bool
    own: Rank | None = None  # The asker's best, wherever it is in the list.


class Rankings:
    def __init__(self, database: Database, lock: Locks) -> None:
        """`lock` is held, by league, for whatever changes its lists."""
        self._database = database
        self._lock = lock

    async def page(
        self, league: LeagueId, listing: Listing, span: Span | None, asker: PersonId | None = None
    ) -> Page:
        """`span` is the listing's period. Past the end of the list, this is its last page."""
        database, key = self._database, ListKey(league, listing.period, listing.pairs)
        async with self._lock(league):
            if span:
                await self._cover(key, range(*map(ledger.quarter_of, span)))
            skip = PAGE * (min(max(listing.page, 1), MOST_PAGES) - 1)
            found = await rows.page(database, key, skip, PAGE + 1)
            if skip and not found:
                skip = PAGE * max((await rows.count(database, key) - 1) // PAGE, 0)
                found = await rows.page(database, key, skip, PAGE + 1)
            own = await rows.best_of(database, key, asker) if asker else None
            shown, places = [*found[:PAGE], *([own] if own else [])], {}
            if skip and found:  # Its equals may be on the page before.
                places[found[0]["sort_key"]] = await self._place(key, found[0])
            for place, row in enumerate(found, skip + 1):
                places.setdefault(row["sort_key"], place)
            if own and own["sort_key"] not in places:
                places[own["sort_key"]] = await self._place(key, own)
        ranks = await self._named(key, shown, places)
        own_rank = ranks.pop() if own else None
        number = skip // PAGE + 1
        return Page(number, ranks, len(found) > PAGE and number < MOST_PAGES, own_rank)

    async def rivals(self, person: PersonId, number: int) -> Page:
        """Their wins against each opponent, in all their matches anywhere."""
        skip = PAGE * max(number - 1, 0)
        found = await rows.rivals_of(self._database, person, skip, PAGE + 1)
        if skip and not found:
            return await self.rivals(person, 1)
        ranks = [
            Rank(place, (repository.person_of(row),), row["wins"], row["matches"])
            for place, row in enumerate(found[:PAGE], skip + 1)
        ]
        return Page(skip // PAGE + 1, ranks, len(found) > PAGE)

    async def _cover(self, key: ListKey, quarters: range) -> None:
        """A week's or an evening's list is made when it is first read. Results then add to it."""
        database = self._database
        if (await rows.spans_of(database, key.league_id)).get(key) == quarters:
            return
        await database.write(*rows.empty(key))
        found = await rows.tallied(database, key, quarters)
        for start in range(0, len(found), ROWS_A_COMMIT):
            lines = [ledger.line(key, row) for row in found[start : start + ROWS_A_COMMIT]]
            await database.write(*rows.add(database, schema.ranks, lines))
        await database.write(rows.set_span(key, quarters))

    async def _place(self, key: ListKey, row: Row) -> int:
        return 1 + await rows.count(self._database, key, ahead_of=row["sort_key"])

    async def _named(
        self, key: ListKey, lines: Sequence[Row], places: dict[int, int]
    ) -> list[Rank]:
        who = [sorted({line["person_id"], line["partner_id"]}) for line in lines]
        found = await directory.people_by_id(self._database, {p for each in who for p in each})
        people = {row["id"]: repository.person_of(row) for row in found}
        return [
            Rank(
                places[line["sort_key"]],
                tuple(people[person] for person in ids),
                line["wins"],
                line["matches"],
                -line["sort_key"] if ledger.is_by_rating(key) else None,
            )
            for line, ids in zip(lines, who, strict=True)
        ]
