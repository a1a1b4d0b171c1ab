"""What the pool knows of people: their ratings, whom they avoid, and how often they walk out."""

import math
import secrets
from collections.abc import Collection
from typing import NamedTuple

from bot.desk.letters import DAY_SECONDS, Letters
from bot.pool.seats import POOL, Ratings
from bot.ratings.rankings import Listing, Page
from bot.ratings.records import Records
from bot.runtime.tables import Tables
from bot.storage import directory, marks
from bot.storage import pool as rows
from bot.storage.database import Step
from bot.table.model import Table
from bot.table.people import Actor, LeagueId, Person, PersonId
from bot.table.refusal import Refused

MOST_AVOIDED = 100
# The first walk-out of a day is free. Each later one doubles the wait.
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 120, 3600
PAIR_LINK_SECONDS = 600


class Met(NamedTuple):
    """Someone whom the reader has played with."""

    person: Person
    avoided: bool
    reported: bool


class Players:
    def __init__(self, tables: Tables, letters: Letters) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.clock.now
        self._letters = letters
        self._records = Records(tables)
        self._league: LeagueId | None = None

    async def league(self) -> LeagueId:
        if self._league is None:
            self._league = LeagueId(await directory.add_league(self._database, POOL))
        return self._league

    async def ratings(self, people: Collection[PersonId]) -> Ratings:
        return await self._records.ratings(await self.league(), list(people))

    async def ladder(self, reader: PersonId, page: int) -> Page:
        listing = Listing(page=page)
        return await self._records.rankings.page(await self.league(), listing, None, reader)

    async def avoiding(self, people: Collection[PersonId]) -> set[tuple[PersonId, PersonId]]:
        """Each of these people who avoids another, with that other."""
        whose = {m: PersonId(p) for p, m in (await marks.of_people(self._database, people)).items()}
        found = await rows.avoids_among(self._database, list(people), list(whose))
        return {(row["person_id"], whose[row["mark"]]) for row in found}

    async def met_at(self, table: Table, reader: PersonId) -> list[Met]:
        """After a match, for one of its players."""
        if table.is_open or not (table.among_strangers and reader in table.players):
            raise Refused("not-at-this-table")
        others = [p for p in table.people.values() if p.id != reader and not p.forgotten]
        avoiding = await self.avoiding(table.people)
        reported = await self._letters.reported_by(reader, table.id)
        return [Met(p, (reader, p.id) in avoiding, p.id in reported) for p in others]

    async def avoid(self, table: Table, reader: PersonId, other: PersonId, avoid: bool) -> None:
        mark = await self._mark_of_one_met(table, reader, other)
        if not avoid:
            await rows.stop_avoiding(self._database, reader, mark)
        elif await self.count_avoided(reader) >= MOST_AVOIDED:
            raise Refused("too-many-avoided", most=MOST_AVOIDED)
        else:
            await rows.avoid(self._database, reader, mark)

    async def report(self, table: Table, reader: PersonId, other: PersonId) -> None:
        mark = await self._mark_of_one_met(table, reader, other)
        await self._letters.report(reader, table.id, other, mark)

    async def count_avoided(self, person: PersonId) -> int:
        return await rows.count_avoided(self._database, person)

    async def avoid_nobody(self, person: PersonId) -> None:
        await rows.stop_avoiding(self._database, person, None)

    async def walking_out(self, table: Table, people: Collection[PersonId]) -> Step:
        found = await marks.of_people(self._database, people)
        return rows.add_walk_outs(self._database, found.values(), table.id, self._now())

    async def minutes_to_wait(self, actor: Actor) -> int:
        mark, now = marks.mark_of(marks.EVERYWHERE, actor.user), self._now()
        times = await rows.walk_outs_of(self._database, mark, now - DAY_SECONDS)
        if len(times) < 2:
            return 0
        wait: int = min(FIRST_WAIT_SECONDS * 2 ** (len(times) - 2), LONGEST_WAIT_SECONDS)
        return max(0, math.ceil((max(times) + wait - now) / 60))

    async def pair_code(self, person: PersonId) -> str:
        """Asking again gives the same code, and a fresh ten minutes."""
        known = await rows.pair_link(self._database, self._now(), person_id=person)
        code: str = known["code"] if known else secrets.token_hex(9)
        await rows.save_pair_link(self._database, person, code, self._now() + PAIR_LINK_SECONDS)
        return code

    async def behind_pair_code(self, code: str) -> PersonId:
        found = code.isalnum() and await rows.pair_link(self._database, self._now(), code=code)
        if not found:
            raise Refused("pair-link-gone")
        return PersonId(found["person_id"])

    async def prune(self) -> None:
        await rows.prune(self._database, self._now(), self._now() - DAY_SECONDS)

    async def _mark_of_one_met(self, table: Table, reader: PersonId, other: PersonId) -> str:
        met = [each.person.id for each in await self.met_at(table, reader)]
        found = await marks.of_people(self._database, [other] if other in met else [])
        if other not in found:
            raise Refused("player-gone")
        return found[other]
