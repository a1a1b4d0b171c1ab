"""Runs each table's turn clock while its player can see the turn, and acts when time is up.

A move starts the next turn's stored clock, which costs nothing extra. The exact reading is kept
here, and is written to the table only when the two have drifted apart: after a turn that was slow
to show, during an outage, or after a restart, which goes by the last beat of the pulse.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.ai.thinker import Thinker
from bot.game.view import remembering
from bot.runtime.autoplay import situation, unless_changed
from bot.runtime.pulse import Pulse
from bot.runtime.scheduler import EARLY_SECONDS, Scheduler
from bot.runtime.tables import Change, Tables
from bot.runtime.turn_visibility import TurnVisibility
from bot.storage.database import StorageError
from bot.table import lifecycle, play
from bot.table.events import Adjusted
from bot.table.model import Command, Outcome, Table
from bot.table.seating import SILENT_SECONDS
from bot.table.status import Reason
from bot.table.turn_clock import TurnClock

DRIFT_SECONDS = 2
PULSE_SECONDS = 2  # While any turn is being timed.
FORGOTTEN_SECONDS = 3600  # With no turn clock, a match pauses after this long without a move.


@dataclass(slots=True)
class _Turn:
    table: Table
    clock: TurnClock

    @property
    def timed(self) -> bool:
        return self.clock.running and bool(self.table.options.turn_seconds)


_Duty = Callable[[_Turn], Awaitable[None]]


class TurnTimer:
    def __init__(
        self, tables: Tables, visibility: TurnVisibility, thinker: Thinker, pulse: Pulse
    ) -> None:
        self._tables = tables
        self._pulse = pulse
        self._beating = Scheduler(tables.clock)
        self._visibility = visibility
        self._thinker = thinker
        self._now = tables.clock.now
        self._scheduler = Scheduler(tables.clock)
        self._turns: dict[int, _Turn] = {}

    def table_changed(self, change: Change) -> None:
        table, turn = change.table, self._turns.get(change.table.id)
        if table.awaited is None:
            self._turns.pop(table.id, None)
            self._scheduler.cancel(table.id)
            return
        if turn and situation(turn.table) == situation(table):
            turn.table = table
        else:
            used = table.this_turn.clock.used_at(self._pulse.last_before)
            self._turns[table.id] = _Turn(table, TurnClock(used))
        self.review(table.id)

    def review(self, table_id: int) -> None:
        turn = self._turns.get(table_id)
        if turn is None:
            return
        now = self._now()
        shown = self._visibility.turn_is_shown(turn.table)
        turn.clock = turn.clock.started(now) if shown else turn.clock.stopped(now)
        if turn.timed and not self._beating.has(0, None):
            self._beating.plan(0, PULSE_SECONDS, self._beat)
        if step := self._next_step(turn):
            self._scheduler.plan(table_id, step[0], partial(self._act, turn))
        else:
            self._scheduler.cancel(table_id)

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)
        await self._beating.stop(grace)
        if grace:  # A leader that was deposed leaves the pulse to the next.
            await self._pulse.beat()

    async def _beat(self) -> None:
        await self._pulse.beat()
        if any(turn.timed for turn in self._turns.values()):
            self._beating.plan(0, PULSE_SECONDS, self._beat)

    def _next_step(self, turn: _Turn) -> tuple[float, _Duty] | None:
        """In how many seconds something will be due if nothing changes, and what."""
        now = self._now()
        table, exact, limit = turn.table, turn.clock, turn.table.options.turn_seconds
        used = exact.used_at(now)
        steps: list[tuple[float, _Duty]] = []
        drift = abs(table.this_turn.clock.used_at(now) - used)
        if drift > DRIFT_SECONDS or (exact.running and not table.this_turn.clock.running):
            steps.append((0, self._store))
        elif table.this_turn.clock.running and not exact.running:
            steps.append((DRIFT_SECONDS - drift, self._store))
        if exact.running and not limit:
            unattended = min(used, now - (table.active_at or 0))
            steps.append((FORGOTTEN_SECONDS - unattended, self._pause_idle))
            if len(table.seated) > 1 and not table.this_turn.overdue:
                steps.append((SILENT_SECONDS - used, self._mark_overdue))
        elif exact.running and table.this_turn.nudged:
            steps.append((limit - used, self._time_out))
        elif exact.running:
            steps.append((limit / 2 - used, self._nudge))
        return min(steps, key=lambda step: step[0], default=None)

    async def _act(self, turn: _Turn) -> None:
        step = self._next_step(turn)
        if step is None or step[0] > EARLY_SECONDS:
            self.review(turn.table.id)
            return
        try:
            await step[1](turn)
        except StorageError:
            # The player's own moves are being refused too, so this half of the turn begins again.
            used = turn.table.options.turn_seconds / 2 if turn.table.this_turn.nudged else 0
            turn.clock = TurnClock(used, self._now() if turn.clock.running else None)
            raise

    async def _store(self, turn: _Turn) -> None:
        await self._change(turn, lambda table: Outcome(table.with_clock(turn.clock), Adjusted()))

    async def _mark_overdue(self, turn: _Turn) -> None:
        def mark(table: Table) -> Outcome:
            this_turn = replace(table.this_turn, overdue=True)
            return Outcome(replace(table, this_turn=this_turn), Adjusted())

        await self._change(turn, mark)

    async def _nudge(self, turn: _Turn) -> None:
        def nudge(table: Table) -> Outcome:
            clock = turn.clock.started(self._now())
            this_turn = replace(table.this_turn, clock=clock, nudged=True)
            return Outcome(replace(table, this_turn=this_turn), Adjusted())

        self._thinker.prepare()
        await self._change(turn, nudge)

    async def _time_out(self, turn: _Turn) -> None:
        assert turn.table.match
        move = await self._thinker.choose(
            remembering(turn.table.match, turn.table.turn), turn.table.policy.stand_in
        )
        await self._change(turn, lambda table: play.time_out(table, move, self._now()))

    async def _pause_idle(self, turn: _Turn) -> None:
        await self._change(turn, lambda table: lifecycle.pause(table, Reason.DESERTED, self._now()))

    async def _change(self, turn: _Turn, command: Command) -> None:
        await self._tables.change(turn.table.id, unless_changed(turn.table, command))
