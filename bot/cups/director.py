"""The leader's part in a cup: it keeps the time, opens the tables, and takes in their results.

Each step follows from the cup and its tables as they are stored, so a restart only looks again.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from msgspec.structs import replace

from bot.concurrency import Locks
from bot.cups import running, same_cards, tables
from bot.cups.model import OPEN_TO_RULINGS_SECONDS, Cup, Game, Spot, Stage
from bot.cups.origin import Organiser
from bot.cups.store import CupView
from bot.game.dealing import Deal, deal, shuffled
from bot.game.hand import takers
from bot.game.record import read_deal, write_deal
from bot.game.scoring import count_tricks
from bot.ratings.records import Records
from bot.runtime.autoplay import BEATS_BETWEEN_HANDS
from bot.runtime.repository import Unreadable
from bot.runtime.scheduler import Scheduler
from bot.runtime.tables import Change
from bot.storage import cups as rows
from bot.table import lifecycle
from bot.table.model import Table

UNBEGUN_SECONDS = 7 * 24 * 3600
LOOK_SECONDS = 60  # At the least, since a set time is by a calendar that may be corrected.


class Director:
    def __init__(
        self, organiser: Organiser, records: Records, rng: Random, reachable: Callable[[], bool]
    ) -> None:
        """`reachable` says whether people's taps can reach us."""
        self._organiser = organiser
        self._cups = organiser.cups
        self._tables = organiser.tables
        self._records = records
        self._rng = rng
        self._reachable = reachable
        clock = self._tables.clock
        self._now = clock.now
        self._looks, self._alarms, self._pacing = (Scheduler(clock) for _ in range(3))
        self._to_look_at: set[int] = set()
        self._one_at_a_time = Locks()

    def cup_changed(self, cup: Cup) -> None:
        if cup.id not in self._to_look_at:
            self._to_look_at.add(cup.id)
            self._looks.plan(cup.id, 0, partial(self._look, cup.id))

    def table_changed(self, change: Change) -> None:
        """Only after a move, so that a clock changes as a turn begins."""
        table, event = change.table, change.table.policy.part_of
        cup = self._cups.in_memory(event) if event and change.events else None
        if cup and (fixture := cup.at_table(table.code)):
            pace = partial(tables.paced, cup, fixture, self._now(), self._in_touch_since)
            if pace(table).events:
                self._pacing.plan(table.id, 0, partial(self._tables.change, table.id, pace))

    async def stop(self, grace: float) -> None:
        await self._looks.stop(grace)
        await self._alarms.stop(grace)
        await self._pacing.stop(grace)

    @property
    def _in_touch_since(self) -> float:
        return self._tables.in_touch_since if self._reachable() else math.inf

    async def _look(self, cup_id: int) -> None:
        async with self._one_at_a_time(cup_id):
            self._to_look_at.discard(cup_id)
            cup = await self._cups.change(
                cup_id, lambda cup: running.settled(cup, self._now(), self._in_touch_since)
            )
            if cup.stage is Stage.ENTERING:
                due = await self._begin_if_due(cup)
            else:
                due = await self._see_to_the_tables(cup)
                await self._release(cup)
            if cup.is_open or not await self._retire_if_due(cup):
                wait = min(due - self._now(), LOOK_SECONDS)
                self._alarms.plan(cup_id, wait, partial(self._look, cup_id))

    async def _begin_if_due(self, cup: Cup) -> float:
        """Returns when it will be."""
        now, calendar = self._cups.moment.now, self._cups.moment.calendar
        starts_at = cup.terms.starts_at
        due = now + starts_at - calendar if starts_at else cup.opened_at + UNBEGUN_SECONDS
        if due > now:
            return due
        ratings = await self._records.ratings(cup.league, [*cup.entrants])

        def begin(cup: Cup) -> Cup:
            if cup.stage is not Stage.ENTERING or cup.terms.starts_at != starts_at:
                return cup
            if not starts_at or running.entries_so_far(cup) < 2:
                return replace(cup, stage=Stage.CALLED_OFF)
            return running.drawn(cup, ratings, self._rng, self._now())

        if self._reachable():
            await self._cups.change(cup.id, begin)
        return math.inf

    async def _see_to_the_tables(self, cup: Cup) -> float:
        """Returns when something is next due."""
        view, since, due = await self._cups.view(cup), self._in_touch_since, math.inf
        for table in await self._tables.of_league(cup.league):
            if table.policy.part_of == cup.code:
                await self._tables.change(table.id, lambda t: tables.in_step(view, t, self._now()))
        for spot, fixture in cup.fixtures() if cup.is_open else ():
            if fixture.is_called:
                due = min(due, running.deadline(fixture, since))
            elif game := fixture.game:
                due = min(due, await self._see_to(view, spot, game))
        return due

    async def _see_to(self, view: CupView, spot: Spot, game: Game) -> float:
        """Open its table, or take in how that ended."""
        try:
            table = await self._tables.by_code(game.code) or await self._open(view, spot)
        except Unreadable:
            table = None
        if table and table.is_open:
            return math.inf
        series = table and table.policy.series
        if table and series and series.number < series.of:
            next_deal_at = table.since + BEATS_BETWEEN_HANDS * self._organiser.beat
            if next_deal_at > self._now():
                return next_deal_at
        await self._cups.change(view.cup.id, partial(self._taking_in, spot, game, table))
        return math.inf

    def _taking_in(self, spot: Spot, game: Game, table: Table | None, cup: Cup) -> Cup:
        if cup[spot].game != game:
            return cup
        if not (table and table.match and table.result and table.result.winners):
            return running.broken_off(cup, spot, self._now())
        played, hand = Game(game.code, table.result.score), table.match.hand
        if table.policy.series:
            tricks = count_tricks(table.rules, takers(table.rules, hand.tricks))
            played = Game(game.code, tricks, hand.trump)
        return running.reported(cup, spot, played, table.result.winners[0])

    async def _open(self, view: CupView, spot: Spot) -> Table:
        cup, games, cards, before = view.cup, view.cup[spot].games, None, None
        if cup.terms.same_cards:
            cards = await self._deal(cup, spot.round, len(games) - 1)
            if len(games) > 1 and games[-2].score:
                before = await self._tables.by_code(games[-2].code)
        shown = await self._organiser.groups.showing_in_a_cup(cup, tables.is_the_final(cup, spot))
        table = tables.laid(view, spot, cards, before, self._now())
        return await self._tables.open(lifecycle.begin(table, self._now(), self._rng), shown)

    async def _deal(self, cup: Cup, index: int, hand: int) -> Deal:
        rules = cup.terms.options.rules
        fresh = deal(rules, shuffled(rules, self._rng), same_cards.hakem(cup, index, hand))
        key = {"cup_id": cup.id, "round": index, "hand": hand}
        return read_deal(await rows.deal(self._tables.database, write_deal(fresh), **key))

    async def _release(self, cup: Cup) -> None:
        over = same_cards.rounds_over(cup)
        for fixtures in cup.rounds[cup.released : over]:
            for game in (game for fixture in fixtures for game in fixture.games):
                with suppress(Unreadable):
                    if table := await self._tables.by_code(game.code):
                        await self._tables.change(table.id, tables.released)
        if over > cup.released:
            await self._cups.change(cup.id, lambda cup: replace(cup, released=over))

    async def _retire_if_due(self, cup: Cup) -> bool:
        at = self._cups.moment
        since = min(at.calendar - (cup.ended_at or 0), at.now - self._in_touch_since)
        if since >= OPEN_TO_RULINGS_SECONDS:
            await self._cups.retire(cup)
        return since >= OPEN_TO_RULINGS_SECONDS
