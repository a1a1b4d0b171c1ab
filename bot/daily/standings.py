"""How a person's day stands, how a group's does, and who wants to be reminded."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.daily.days import DEALS, REMINDER, Days
from bot.daily.scores import Field, Merit, Parting, parting
from bot.runtime.repository import Row, person_of
from bot.runtime.tables import Tables
from bot.storage import daily as rows
from bot.table.model import Table
from bot.table.people import Actor, LeagueId, Person, PersonId

REMINDERS_AT_A_TIME = 60  # So that they never crowd out the tables.


class Best(NamedTuple):
    margin: int
    parted: Parting
    is_the_experts: bool


class Try(NamedTuple):
    deal: int
    table_id: int
    margin: int
    score: int
    best: Best | None  # None if nobody has done better.


class OwnDay(NamedTuple):
    """It holds nothing of any deal that the person has yet to finish."""

    began_at: float
    seconds_left: float
    tries: tuple[Try, ...]
    to_play: int | None  # The deal that they are at.
    begun: bool  # That one.
    score: int  # The mean of the tries'.
    yesterday: int | None
    streak: int
    reminded_at: float | None

    @property
    def is_whole(self) -> bool:
        return len(self.tries) == DEALS


class Place(NamedTuple):
    place: int
    person: Person
    deals: int
    score: int


class Standings:
    def __init__(self, tables: Tables, days: Days) -> None:
        self.days = days
        self._tables = tables
        self._database = tables.database

    async def own(self, actor: Actor) -> OwnDay:
        database, person, day = self._database, actor.named.id, await self.days.today()
        finished, fields = await rows.finished_by(database, day, person), await self._fields(day)
        begun, in_play = await progress(self._tables, day, actor)
        to_play = begun if in_play else begun + 1
        before = await rows.finished_by(database, day - 1, person)
        player = await rows.player(database, person)
        wants_reminding = player and player["remind_on"] is not None
        return OwnDay(
            self.days.moment(day),
            self.days.seconds_until(day + 1),
            tuple([await self._try(day, row, fields[row["deal"]]) for row in finished]),
            to_play if to_play <= DEALS else None,
            in_play is not None,
            _mean(finished, fields),
            _mean(before, await self._fields(day - 1)) if len(before) == DEALS else None,
            _streak(player, day),
            self.days.moment(day, REMINDER) if wants_reminding else None,
        )

    async def streak(self, person: PersonId) -> int:
        return _streak(await rows.player(self._database, person), await self.days.today())

    async def of_group(self, league: LeagueId) -> list[Place]:
        """Those who have joined in there, by deals finished and then by score."""
        day, by_person = await self.days.today(), defaultdict(list)
        for row in await rows.finished_in(self._database, day, league):
            by_person[person_of(row)].append(row)
        fields = await self._fields(day)
        places: dict[tuple[int, int], int] = {}  # Equals share one.
        merits = {person: (len(tries), _mean(tries, fields)) for person, tries in by_person.items()}
        order = sorted(merits, key=lambda person: (merits[person], -person.id), reverse=True)
        return [
            Place(places.setdefault(merits[person], place), person, *merits[person])
            for place, person in enumerate(order, 1)
        ]

    async def groups_of(self, person: PersonId) -> list[LeagueId]:
        return [*map(LeagueId, await rows.leagues_of(self._database, person))]

    async def join(self, league: LeagueId, person: PersonId) -> None:
        await rows.join(self._database, league, person)

    async def set_reminder(self, person: PersonId, wanted: bool) -> None:
        day = await self.days.today()
        first = day + (self.days.seconds_until(day, REMINDER) <= 0) if wanted else None
        await self._database.write(rows.change_player(self._database, person, remind_on=first))

    async def to_remind(self) -> list[PersonId]:
        day = await self.days.today()
        if self.days.seconds_until(day, REMINDER) > 0:
            return []
        return [*map(PersonId, await rows.to_remind(self._database, day, REMINDERS_AT_A_TIME))]

    async def claim_reminder(self, person: PersonId) -> bool:
        return await rows.claim_reminder(self._database, await self.days.today(), person)

    async def _fields(self, day: int) -> dict[int, Field]:
        database = self._database
        return {
            par["deal"]: Field(Merit.of(par), await rows.tallies(database, day, par["deal"]))
            for par in await rows.pars(database, day)
        }

    async def _try(self, day: int, row: Row, field: Field) -> Try:
        own, deal, best = Merit.of(row), row["deal"], None
        par = await rows.find(self._database, rows.PARS, day=day, deal=deal)
        top = max(filter(None, (await rows.best_try(self._database, day, deal), par)), key=Merit.of)
        if Merit.of(top) > own and (parted := parting(row["line"], top["line"])):
            best = Best(top["margin"], parted, top is par)
        score = round(field.score(own))
        return Try(deal, row["table_id"], own.margin, score, best)


async def progress(tables: Tables, day: int, actor: Actor) -> tuple[int, Table | None]:
    """How many deals they have begun, and the last if it is still open."""
    last = await rows.last_begun(tables.database, day, actor.user)
    if last is None:
        return 0, None
    found = await tables.readable([last["table_id"]])
    return last["deal"], next((table for table in found if table.is_open), None)


def _mean(tries: Sequence[Row], fields: dict[int, Field]) -> int:
    return round(fmean([fields[row["deal"]].score(Merit.of(row)) for row in tries] or [0]))


def _streak(player: Row | None, day: int) -> int:
    return int(player["streak"]) if player and player["last_day"] >= day - 1 else 0
