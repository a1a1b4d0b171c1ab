"""What the pool knows of people: their ratings, whom they avoid, and how often they walk out."""

import math
import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.clock import DAY_SECONDS
from bot.desk.letters import Letters
from bot.pool.seats import POOL, Ratings
from bot.ratings.rankings import Listing, Page
from bot.ratings.records import Records
from bot.runtime.repository import Row
from bot.runtime.tables import Tables
from bot.storage import marks
from bot.storage import pool as rows
from bot.storage.database import Step
from bot.table.model import Table
from bot.table.people import Actor, LeagueId, PersonId
from bot.table.refusal import Refused

MOST_AVOIDED = 100
# The first walk-out of a day is free. Each later one doubles the wait.
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 120, 3600
PAIR_LINK_SECONDS = 600
LOOKED_BACK = 5  # Tables, for a person's last match with others.


class Met(NamedTuple):
    """Someone whom the reader has played with."""

    person: PersonId
    avoided: bool
    reported: bool


class Players:
    def __init__(self, tables: Tables, letters: Letters) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.clock.now
        self._letters = letters
        self._records = Records(tables)

    async def league(self) -> LeagueId:
        return await self._tables.league_named(POOL)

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

    async def last_match(self, actor: Actor) -> Table | None:
        """Of the last day, and not one where they still sit."""
        visits = await rows.visits_with(self._database, mark=_mark_of(actor))
        tables = await self._tables.readable([each["table_id"] for each in visits[-LOOKED_BACK:]])
        return next((t for t in reversed(tables) if _may_look_back(t, actor.named.id)), None)

    async def met_at(self, table: Table, reader: PersonId) -> list[Met]:
        visits = await self._others_at(table, reader)
        theirs = [each["mark"] for each in visits.values()]
        avoided = [row["mark"] for row in await rows.avoids_among(self._database, [reader], theirs)]
        reported = await self._letters.reported_by(reader, table.id)
        return [Met(p, visit["mark"] in avoided, p in reported) for p, visit in visits.items()]

    async def avoid(self, table: Table, reader: PersonId, other: PersonId, avoid: bool) -> None:
        mark = (await self._visit_of(other, table, reader))["mark"]
        if not avoid:
            await rows.stop_avoiding(self._database, reader, mark)
        elif await self.count_avoided(reader) >= MOST_AVOIDED:
            raise Refused("too-many-avoided", most=MOST_AVOIDED)
        else:
            await rows.avoid(self._database, reader, mark)

    async def report(self, table: Table, reader: PersonId, other: PersonId) -> None:
        visit = await self._visit_of(other, table, reader)
        await self._letters.report(reader, table.id, other, visit["mark"], visit["alias"])

    async def count_avoided(self, person: PersonId) -> int:
        return await rows.count_avoided(self._database, person)

    async def avoid_nobody(self, person: PersonId) -> None:
        await rows.stop_avoiding(self._database, person, None)

    def sitting_down(self, people: Sequence[Actor], table_id: int) -> list[Step]:
        """A partner's link is spent with that."""
        where = {"table_id": table_id, "at": self._now()}
        visits = [
            {"person_id": each.id, "mark": _mark_of(each), "alias": each.named.alias, **where}
            for each in people
        ]
        links = rows.drop_pair_links([each.named.id for each in people])
        return [rows.add_visits(self._database, visits), links]

    async def minutes_to_wait(self, actor: Actor) -> int:
        visits, now = await rows.visits_with(self._database, mark=_mark_of(actor)), self._now()
        times: list[float] = [each["walked_out_at"] for each in visits if each["walked_out_at"]]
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

    async def _others_at(self, table: Table, reader: PersonId) -> dict[PersonId, Row]:
        """A visit's mark still finds someone who has been forgotten since."""
        visits = await rows.visits_with(self._database, table_id=table.id)
        if not (visits and _may_look_back(table, reader)):
            raise Refused("nobody-met")
        return {v["person_id"]: v for v in visits if v["person_id"] in table.cast - {reader}}

    async def _visit_of(self, other: PersonId, table: Table, reader: PersonId) -> Row:
        if (visit := (await self._others_at(table, reader)).get(other)) is None:
            raise Refused("nobody-met")
        return visit


def _may_look_back(table: Table, reader: PersonId) -> bool:
    in_company = table.match is not None and {reader} < table.cast
    return in_company and not (table.is_open and reader in table.seated)


def _mark_of(actor: Actor) -> str:
    return marks.mark_of(marks.EVERYWHERE, actor.user)
