"""The daily deals' tables: opening each once, scoring it, and closing it with its day."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.ai.thinker import NoExpert
from bot.coach import Coach, plays_of
from bot.concurrency import Locks
from bot.daily.computers import Computers
from bot.daily.days import DEALS, RULES, SEAT, Days
from bot.daily.scores import Field, Merit, line_of, margin_of
from bot.daily.standings import Standings, progress
from bot.game.hand import Move
from bot.runtime.origin import Origin, Showing
from bot.runtime.tables import Tables
from bot.storage import daily as rows
from bot.storage.database import Step
from bot.table import lifecycle
from bot.table.action import Action
from bot.table.events import Adjusted
from bot.table.lobby import take_seat
from bot.table.model import Outcome, Table
from bot.table.next_match import NextDeal
from bot.table.options import Options
from bot.table.people import Actor, LeagueId, PersonId
from bot.table.policy import Policy, Reveal, Seating, Series, Source
from bot.table.refusal import Refused
from bot.table.result import Comparison
from bot.table.status import Reason
from bot.table.viewing import laid_open

DAILY = "daily"  # The origin's name, and its one league's. A table's room is its day.
OPTIONS = Options(RULES, level="expert", hints=False, turn_seconds=0)
POLICY = Policy(
    Seating.FIXED, reveal=Reveal.ON_RELEASE, pauses=False, votes=False, rated=False, rematch=False
)


class DailyDeals(Origin):
    def __init__(
        self,
        tables: Tables,
        days: Days,
        computers: Computers,
        coach: Coach,
        showing: Showing,
        rng: Random,
        beat: float,
    ) -> None:
        super().__init__(tables, rng, beat)
        self._database = tables.database
        self._days = days
        self._computers = computers
        self._coach = coach
        self._showing = showing
        self._one_at_a_time = Locks()

    async def play(self, actor: Actor, after: Table | None = None) -> Table | None:
        """The deal that they are in the middle of, or else the next. None if they have had all."""
        async with self._one_at_a_time(actor.user):
            day = await self._days.today()
            number, table = await progress(self.tables, day, actor)
            if table or number == DEALS:
                return table and await self._go_on(table)
            self.tables.door.require_open(await self._league())
            with suppress(Refused):  # Another worker has opened it, for their other device.
                return await self._open(day, number + 1, actor, after)
            return (await progress(self.tables, day, actor))[1]

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        is_over = table.room < self._days.by_the_clock
        if isinstance(action, NextDeal):
            self.command(actor, action)(table)
            return table if is_over else await self.play(actor, table) or table
        if is_over and table.is_open:
            await self._close(table)
            raise Refused("day-over")
        return await super().perform(table, actor, action)

    async def computers_move(self, table: Table) -> Move:
        assert table.match and table.policy.series
        return await self._computers.move(table.room, table.policy.series.number, table.match)

    async def on_finished(self, table: Table) -> Sequence[Step]:
        series, preset, person = table.policy.series, table.policy.preset, table.starters[SEAT]
        assert table.match and series and preset and person
        day, hand, accuracy = table.room, table.match.hand, None
        with suppress(NoExpert):
            review = await self._coach.review_now(table, 1)
            accuracy = review.accuracy(plays_of(person, laid_open(table, 1)))
        own = Merit(margin_of(hand), Merit.counted(accuracy))
        par = await self._computers.par(day, series.number, preset)
        field = Field(par, await rows.tallies(self._database, day, series.number))
        field.add(own)
        score = round(field.score(own))
        await self._show(table, Comparison(own.margin, accuracy, *par, score, field.people - 1))
        result = own._asdict() | {"line": line_of(hand)}
        steps = rows.finish_try(self._database, table.id, day, series.number, result)
        is_the_last = len(await rows.finished_by(self._database, day, person)) == DEALS - 1
        if is_the_last and not table.people[person].forgotten:
            steps.append(await self._one_more_day(person, day))
        return steps

    async def close_past_days(self) -> None:
        for day in await rows.open_days(self._database, self._days.by_the_clock):
            for table in await self.tables.of_league(await self._league()):
                if table.room == day:
                    await self._close(table)
            await rows.close_day(self._database, day)

    async def _open(self, day: int, number: int, actor: Actor, after: Table | None) -> Table:
        person, now = actor.named, self.tables.clock.now()
        preset = await self._days.preset(day, number)
        policy = replace(POLICY, preset=preset, series=Series(number, DEALS))
        table = Table.new(Source(DAILY, await self._league(), day, person.id), policy, OPTIONS, now)
        table = take_seat(replace(table, opener=person.id), person, None, now).table
        shown = await self._showing(actor, after)

        def also(table_id: int) -> list[Step]:
            return [rows.begin_try(day, number, person.id, actor.user, table_id), *shown(table_id)]

        return await self.tables.open(lifecycle.begin(table, now, self._rng), also)

    async def _go_on(self, table: Table) -> Table:
        now = self.tables.clock.now()
        return await self.tables.change(table.id, lambda table: lifecycle.resume(table, now))

    async def _close(self, table: Table) -> None:
        now = self.tables.clock.now()
        await self.tables.change(table.id, lambda t: lifecycle.close(t, Reason.EXPIRED, now))

    async def _show(self, table: Table, comparison: Comparison) -> None:
        def compared(table: Table) -> Outcome:
            assert table.result
            result = replace(table.result, comparison=comparison)
            return Outcome(replace(table, result=result), Adjusted())

        await self.tables.change(table.id, compared)

    async def _one_more_day(self, person: PersonId, day: int) -> Step:
        before = await rows.player(self._database, person)
        streak = before["streak"] + 1 if before and before["last_day"] == day - 1 else 1
        return rows.change_player(self._database, person, streak=streak, last_day=day)

    async def _league(self) -> LeagueId:
        return await self.tables.league_named(DAILY)


class Daily(NamedTuple):
    """All that a frontend needs."""

    deals: DailyDeals
    standings: Standings
