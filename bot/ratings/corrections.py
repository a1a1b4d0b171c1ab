"""A referee's changes to a league: voiding a match, and starting afresh."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import ValidationError, convert

from bot.clock import Clock
from bot.concurrency import Locks
from bot.ratings import ledger
from bot.ratings.calendar import Period
from bot.ratings.standings import Standing, after_match
from bot.storage import directory, ranks, refereeing
from bot.storage import standings as rows
from bot.storage.database import Database
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId
from bot.table.refusal import Refused
from bot.table.result import Result

RESULTS_AT_A_TIME = 25  # The tables get their turn between each lot and the next.


class Season(NamedTuple):
    """A league as it stood when it was started afresh."""

    number: int
    archive: LeagueId
    last_match: int
    ended_at: float


class Corrections:
    def __init__(self, database: Database, clock: Clock, booking: Locks) -> None:
        self._database = database
        self._clock = clock
        self._booking = booking
        self._one_at_a_time = Locks()

    async def seasons(self, league: LeagueId) -> list[Season]:
        return [
            Season(row["number"], row["archive_id"], row["last_match"], row["ended_at"])
            for row in await refereeing.seasons_of(self._database, league)
        ]

    async def is_void(self, table: Table) -> bool:
        return bool(await refereeing.void_among(self._database, [table.id]))

    async def closed_matches(self, league: LeagueId) -> int:
        """How many belong to earlier seasons, and can no longer be changed."""
        return max((season.last_match for season in await self.seasons(league)), default=0)

    async def check_void(self, table: Table, void: bool) -> int:
        """Raises Refused, or returns `closed_matches`."""
        closed = await self.closed_matches(table.league)
        if (table.match_number or 0) <= closed:
            raise Refused("match-not-in-league")
        if await self.is_void(table) == void:
            raise Refused("already-done")
        return closed

    async def set_void(self, table: Table, void: bool) -> None:
        """Every later rating hangs on this one's, so the season's results are replayed."""
        database, league, standings = self._database, table.league, dict[PersonId, Standing]()
        assert table.result

        async def replay(number: int) -> int:
            while found := await rows.results_after(database, league, number, RESULTS_AT_A_TIME):
                for row in found:
                    number = row["booked"]
                    if not (void if number == table.match_number else row["void"]):
                        with suppress(ValidationError):
                            standings.update(after_match(convert(row["result"], Result), standings))
            return number

        async with self._one_at_a_time(league):
            reached = await replay(await self.check_void(table, void))
            async with self._booking(league):  # Only for the few that have come meanwhile.
                await replay(reached)
                spans = await ranks.spans_of(database, league)
                entries = ledger.Entries().add(table, league, spans, sign=-1 if void else 1)
                await database.write(
                    refereeing.set_void(table.id, void),
                    rows.remove(league, [person for team in table.result.teams for person in team]),
                    *entries.steps(database),
                    *ledger.save(database, league, standings),
                )

    async def start_afresh(self, league: LeagueId, number: int) -> None:
        """`number` is the season that is to end, so that a repeated tap ends no other."""
        database = self._database
        async with self._one_at_a_time(league), self._booking(league):
            if number != len(await self.seasons(league)) + 1:
                raise Refused("already-done")
            newest = max((each for each, _ in await rows.latest(database, league, 1)), default=0)
            if newest == await self.closed_matches(league):
                raise Refused("league-is-empty")
            archive, now = await directory.add_league(database), self._clock.calendar_now()
            season = {"number": number, "last_match": newest, "ended_at": now}
            await database.write(*refereeing.end_season(league, archive, Period.ALL, **season))
