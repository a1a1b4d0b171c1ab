"""Does whatever a table does by itself: deals, computers' moves, the turn clock, expiry.

The next step follows from the table's value alone, so a restart needs only to look again. A turn
clock is deliberately not stored: it must not run while the bot is down, so it starts afresh.
"""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from random import Random

from bot.ai.thinker import Thinker
from bot.clock import Timer
from bot.concurrency import Tasks
from bot.game.hand import Move, Phase
from bot.game.view import view
from bot.storage.database import StorageError
from bot.tables import lifecycle, play
from bot.tables.model import Status, Table
from bot.tables.records import Records
from bot.tables.service import Command, Tables
from bot.tables.standings import awaits_booking

log = logging.getLogger(__name__)

BEATS_BETWEEN_HANDS = 4
BEATS_AFTER_A_TRICK = 2
IDLE_SECONDS = 3600  # With no turn clock, a match pauses after this long without a move.
RETRY_SECONDS = 1
RETRY_BROKEN_SECONDS = 60
STAND_IN_LEVEL = "expert"

Action = Callable[[Table], Awaitable[None]]


@dataclass(slots=True)
class _Cue:
    situation: Hashable
    action: Action
    remaining: float
    on_turn_clock: bool
    timer: Timer | None = None
    started: float = 0
    fired: bool = False


def _situation(table: Table) -> Hashable:
    """What a step was planned for. It is dropped once this changes."""
    mover = None if table.turn is None else table.seats[table.turn]
    return (
        table.status,
        table.since,
        table.booked,
        table.match and table.match.deals,
        table.moment,
        table.nudged,
        mover and (mover.person, mover.away),
    )


class Conductor:
    def __init__(
        self,
        tables: Tables,
        records: Records,
        thinker: Thinker,
        rng: Random,
        beat: float,
        downtime: Callable[[], float],
    ) -> None:
        """`downtime` gives the seconds so far in which players' taps could not reach us."""
        self._tables = tables
        self._records = records
        self._thinker = thinker
        self._rng = rng
        self._beat = beat
        self._downtime = downtime
        self._clock = tables.clock
        self._cues: dict[int, _Cue] = {}
        self._tasks = Tasks()

    def table_changed(self, table: Table) -> None:
        situation, old = _situation(table), self._cues.get(table.id)
        if old and old.situation == situation:
            return
        if old and old.timer:
            old.timer.cancel()
        self._cues.pop(table.id, None)
        if step := self._next_step(table):
            cue = self._cues[table.id] = _Cue(situation, *step)
            if not cue.on_turn_clock:
                self._start(table.id, cue)

    def turn_visible(self, table_id: int, visible: bool) -> None:
        """The turn clock runs only while the player can see that it is their turn."""
        cue = self._cues.get(table_id)
        if cue is None or not cue.on_turn_clock or cue.fired:
            return
        if visible and cue.timer is None:
            self._start(table_id, cue)
        elif not visible and cue.timer:
            self._halt(cue)

    async def stop(self, grace: float) -> None:
        for cue in self._cues.values():
            if cue.timer:
                cue.timer.cancel()
        self._cues.clear()
        await self._tasks.stop(grace)

    def _next_step(self, table: Table) -> tuple[Action, float, bool] | None:
        if table.status is Status.LOBBY and table.expires_at:
            return self._expire, table.expires_at - self._clock.now(), False
        if awaits_booking(table):
            return self._records.book, 0, False
        if table.status is not Status.PLAYING or table.match is None:
            return None
        if table.turn is None:
            return self._deal, BEATS_BETWEEN_HANDS * self._beat, False

        hand = table.match.hand
        beat = self._beat * (BEATS_AFTER_A_TRICK if hand.tricks and not hand.trick else 1)
        if not table.seats[table.turn].present:
            return self._play_computer, beat, False
        quick = table.options.quick and hand.phase is Phase.PLAY
        if quick and len(view(table.match, table.turn).moves) == 1:
            return self._play_only_card, beat, False
        if not table.options.turn_seconds:
            return self._pause_idle, IDLE_SECONDS, True
        action = self._time_out if table.nudged == table.moment else self._nudge
        return action, table.options.turn_seconds / 2, True

    def _playing_time(self) -> float:
        return self._clock.now() - self._downtime()

    def _start(self, table_id: int, cue: _Cue) -> None:
        cue.started = self._playing_time()
        cue.timer = self._clock.call_later(cue.remaining, lambda: self._ring(table_id, cue))

    def _halt(self, cue: _Cue) -> None:
        if cue.timer:
            cue.timer.cancel()
        cue.timer = None
        cue.remaining -= self._playing_time() - cue.started

    def _ring(self, table_id: int, cue: _Cue) -> None:
        self._halt(cue)
        if cue.on_turn_clock and cue.remaining > 0.1:
            self._start(table_id, cue)
        else:
            cue.fired = True
            self._tasks.spawn(self._act(table_id, cue))

    async def _act(self, table_id: int, cue: _Cue) -> None:
        table = self._tables.active.get(table_id)
        if table is None or _situation(table) != cue.situation:
            return
        try:
            await cue.action(table)
            return
        except StorageError as error:
            log.warning("Table %d waits for the database: %s", table_id, error)
            # The player's own taps were refused too, so their clock begins again.
            cue.remaining = max(RETRY_SECONDS, table.options.turn_seconds / 2 * cue.on_turn_clock)
        except Exception:
            log.exception("Table %d could not take its next step", table_id)
            cue.remaining = RETRY_BROKEN_SECONDS
        if self._cues.get(table_id) is cue:
            cue.fired = False
            self._start(table_id, cue)

    async def _change(self, planned: Table, command: Command) -> None:
        situation = _situation(planned)
        await self._tables.change(
            planned.id, lambda table: command(table) if _situation(table) == situation else table
        )

    async def _think(self, table: Table, level: str) -> Move:
        assert table.match
        return await self._thinker.choose(view(table.match, table.turn), level)

    async def _expire(self, table: Table) -> None:
        await self._change(
            table, lambda t: lifecycle.close(t, lifecycle.EXPIRED, self._clock.now())
        )

    async def _pause_idle(self, table: Table) -> None:
        await self._change(
            table, lambda t: lifecycle.pause(t, lifecycle.DESERTED, self._clock.now())
        )

    async def _deal(self, table: Table) -> None:
        await self._change(table, lambda t: lifecycle.deal_next(t, self._rng))

    async def _play_computer(self, table: Table) -> None:
        standing_in = table.starters[table.turn or 0] or table.seats[table.turn or 0].person
        await self._play(table, STAND_IN_LEVEL if standing_in else table.options.level)

    async def _play_only_card(self, table: Table) -> None:
        await self._play(table, "normal")

    async def _play(self, table: Table, level: str) -> None:
        move = await self._think(table, level)
        await self._change(
            table, lambda t: play.make_move(t, move, self._clock.now(), by_computer=True)
        )

    async def _nudge(self, table: Table) -> None:
        self._thinker.prepare()
        await self._change(table, lambda t: replace(t, nudged=t.moment))

    async def _time_out(self, table: Table) -> None:
        move = await self._think(table, STAND_IN_LEVEL)
        await self._change(table, lambda t: play.time_out(t, move, self._clock.now()))
