"""Does what a table does by itself: deals, computers' moves, a lobby's expiry, booking a result.

The next step follows from the table's value alone, so a restart needs only to look again.
"""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from random import Random

from bot.ai.thinker import Thinker
from bot.game.hand import Phase
from bot.game.view import remembering, view
from bot.runtime.origin import Origin
from bot.runtime.scheduler import EARLY_SECONDS, Scheduler
from bot.runtime.tables import Change, Tables
from bot.table import conceding, lifecycle, play
from bot.table.events import Agent
from bot.table.model import Command, Outcome, Table
from bot.table.status import Reason, Status

BEATS_BETWEEN_HANDS = 4
BEATS_AFTER_A_TRICK = 2

Duty = Callable[[Table], Awaitable[None]]


def situation(table: Table) -> Hashable:
    """What a step was planned for. The step is dropped once this changes."""
    deals = table.match.deals if table.match else 0
    return table.status, table.since, table.match_number, deals, table.move_number, table.awaited


def unless_changed(planned: Table, command: Command) -> Command:
    return lambda table: (
        command(table) if situation(table) == situation(planned) else Outcome(table)
    )


class Autoplay:
    def __init__(
        self,
        tables: Tables,
        origin_of: Callable[[Table], Origin],
        book: Duty,
        thinker: Thinker,
        rng: Random,
        beat: float,
    ) -> None:
        self._tables = tables
        self._origin_of = origin_of
        self._book = book
        self._thinker = thinker
        self._rng = rng
        self._beat = beat
        self._clock = tables.clock
        self._scheduler = Scheduler(tables.clock)
        self._claims = Scheduler(tables.clock)

    def table_changed(self, change: Change) -> None:
        table = change.table
        computers = any(seat.computer for seat in table.seats)
        if table.hints or (computers and table.options.level == "expert"):
            self._thinker.prepare()
        if not change.only_moves:
            self._await_a_claim(table)
        if self._scheduler.has(table.id, situation(table)):
            return
        if step := self._next_step(table):
            action, delay = step
            self._scheduler.plan(table.id, delay, partial(action, table), situation(table))
        else:
            self._scheduler.cancel(table.id)

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)
        await self._claims.stop(0)

    def _claimable_in(self, table: Table) -> float | None:
        """Time in which nobody could reach us does not count."""
        if (since := conceding.deserted_since(table)) is None:
            return None
        wait = conceding.CLAIM_SECONDS if self._beat else 0
        return max(since, self._tables.in_touch_since) + wait - self._clock.now()

    def _await_a_claim(self, table: Table) -> None:
        def allow(table: Table) -> Outcome:
            left = self._claimable_in(table)
            due = left is not None and left <= EARLY_SECONDS
            return conceding.allow_a_claim(table) if due else Outcome(table)

        async def look() -> None:
            self._await_a_claim(await self._tables.change(table.id, allow))

        if (left := self._claimable_in(table)) is None:
            self._claims.cancel(table.id)
        else:
            self._claims.plan(table.id, left, look)

    def _next_step(self, table: Table) -> tuple[Duty, float] | None:
        if table.status is Status.LOBBY and table.expires_at:
            return self._expire, table.expires_at - self._clock.now()
        if table.awaits_booking:
            return self._book, 0
        if table.status is not Status.PLAYING or table.match is None:
            return None
        if table.turn is None:
            return self._deal, BEATS_BETWEEN_HANDS * self._beat

        hand = table.match.hand
        beat = self._beat * (BEATS_AFTER_A_TRICK if hand.tricks and not hand.trick else 1)
        if table.laid_down:
            return self._play_out, beat / 2
        if table.awaited is None:
            for_a_person = table.starters[table.turn] or table.seats[table.turn].person
            level = table.policy.stand_in if for_a_person else table.options.level
            return partial(self._play, level=level, agent=Agent.COMPUTER), beat
        quick = table.options.quick and hand.phase is Phase.PLAY
        if quick and len(view(table.match, table.turn).moves) == 1:
            return partial(self._play, level="normal", agent=Agent.QUICK_PLAY), beat
        return None

    async def _expire(self, table: Table) -> None:
        await self._change(table, lambda t: lifecycle.close(t, Reason.EXPIRED, self._clock.now()))

    async def _deal(self, table: Table) -> None:
        await self._change(table, lambda t: lifecycle.deal_next(t, self._clock.now(), self._rng))

    async def _play(self, table: Table, level: str, agent: Agent) -> None:
        assert table.match
        given = await self._origin_of(table).computers_move(table)
        move = given or await self._thinker.choose(remembering(table.match, table.turn), level)
        await self._change(table, lambda t: play.make_move(t, move, agent, self._clock.now()))

    async def _play_out(self, table: Table) -> None:
        assert table.match and table.laid_down
        if table.turn != table.laid_down.seat:
            await self._play(table, "normal", Agent.QUICK_PLAY)
            return
        card = table.laid_down.cards[len(table.match.hand.tricks) - table.laid_down.first_trick]
        await self._change(
            table, lambda t: play.make_move(t, card, Agent.QUICK_PLAY, self._clock.now())
        )

    async def _change(self, planned: Table, command: Command) -> None:
        await self._tables.change(planned.id, unless_changed(planned, command))
