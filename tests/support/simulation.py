"""A clock that moves only when told, for a bot that still uses real sockets and a real database."""

import asyncio
import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.clock import Clock

STUCK_SECONDS = 60


@dataclass(order=True)
class _Alarm:
    at: float
    order: int
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None


class SimulatedClock(Clock):
    def __init__(self) -> None:
        self._now = 1_800_000_000.0
        self.calendar_error = 0.0  # How far the machine's clock has been stepped.
        self._alarms: list[_Alarm] = []
        self._order = itertools.count()
        self._idle: asyncio.Future[None] | None = None
        self._in_threads = 0
        # Each says whether work is under way outside the event loop.
        self.busy: list[Callable[[], bool]] = [lambda: self._in_threads > 0]
        self._watch(asyncio.get_running_loop())

    def now(self) -> float:
        return self._now

    def calendar_now(self) -> float:
        return self._now + self.calendar_error

    def restart_at(self, moment: float) -> None:
        """While no bot is running."""
        self._now = moment

    def go_on_from(self, moment: float) -> None:
        self._now = max(self._now, moment)

    def call_later(self, delay: float, callback: Callable[[], object]) -> _Alarm:
        # Never quite zero, so that a rounding error cannot make a waiter spin.
        alarm = _Alarm(self._now + max(delay, 1e-6), next(self._order), callback)
        heapq.heappush(self._alarms, alarm)
        return alarm

    async def settle(self) -> None:
        """Return once nothing more can happen until time passes."""
        self._idle = asyncio.get_running_loop().create_future()
        await asyncio.wait_for(self._idle, STUCK_SECONDS)

    async def advance(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = self._now + seconds
        await self.settle()
        while not until():
            while self._alarms and self._alarms[0].callback is None:
                heapq.heappop(self._alarms)
            if not self._alarms or self._alarms[0].at > end:
                self._now = max(self._now, end)
                return
            self._now = max(self._now, self._alarms[0].at)
            while self._alarms and self._alarms[0].at <= self._now + 1e-3:
                alarm = heapq.heappop(self._alarms)
                self._now = max(self._now, alarm.at)
                if alarm.callback:
                    alarm.callback()
            await self.settle()

    def _watch(self, loop) -> None:
        """The loop is idle when it is about to block and nothing outside it is at work."""
        select, run_in_executor = loop._selector.select, loop.run_in_executor

        def watched_select(timeout):
            waiting = self._idle and not self._idle.done()
            if timeout == 0 or not waiting or any(busy() for busy in self.busy):
                return select(timeout)
            events = select(0)
            if not events:
                self._idle.set_result(None)
            return events

        def done(_):
            self._in_threads -= 1

        def watched_executor(*arguments):
            future = run_in_executor(*arguments)
            self._in_threads += 1
            future.add_done_callback(done)
            return future

        loop._selector.select, loop.run_in_executor = watched_select, watched_executor
