"""The limit over all chats. When it binds, the message that is due soonest goes first."""

import asyncio
import math
from bisect import bisect_right, insort
from collections import deque
from collections.abc import Callable

from bot.clock import Clock, Timer

WINDOW_SECONDS = 1.05  # A little over a second, for calls that overtake each other.
LATE_SECONDS = 1.5
# An overload is a run of late messages this long, with no lull. Anything shorter is a burst.
OVERLOAD_SECONDS = 40
LULL_SECONDS = 10
RECENT_CALLS = 100
NEARLY_SPENT = 0.8  # Of the limit,
USE_SECONDS = 10  # as an average that fades over this long.
# Putting a long queue in order costs time, so it is then done for several places at once.
REST_SECONDS_EACH, LONGEST_REST_SECONDS = 1e-4, 0.35


class GlobalLimit:
    def __init__(self, per_second: float, clock: Clock) -> None:
        self._limit = max(1, int(per_second))
        self._window = WINDOW_SECONDS * max(1, 1 / per_second)
        self._clock = clock
        self._passed: deque[float] = deque()
        self._waiting: dict[asyncio.Future[bool], tuple[Callable[[], float | None], float]] = {}
        self._timer: Timer | None = None
        self._durations: deque[float] = deque(maxlen=RECENT_CALLS)
        self._late_since = self._late_at = -math.inf
        self._use, self._used_at = 0.0, clock.now()

    @property
    def use(self) -> float:
        """The share of the limit that has been used of late."""
        return self._use * math.exp((self._used_at - self._clock.now()) / USE_SECONDS)

    @property
    def nearly_spent(self) -> bool:
        return self.use > NEARLY_SPENT or len(self._waiting) > self._limit

    @property
    def overloaded(self) -> bool:
        lasting = self._late_at - self._late_since >= OVERLOAD_SECONDS
        return lasting and self._clock.now() < self._late_at + LULL_SECONDS

    def take_now(self) -> bool:
        return not self._waiting and self._take()

    async def enter(self, due: Callable[[], float | None]) -> bool:
        """Queue up. `due` is asked afresh, since a more urgent message may come meanwhile.

        Once it gives None there is nothing left to send, and the wait ends at no cost, with False.
        """
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[turn] = due, self._clock.now()
        if self._timer is None:
            self._admit()
        try:
            return await turn
        finally:
            self._waiting.pop(turn, None)

    def ended(self, started: float) -> None:
        """A call that took longer than others may have reached Telegram that much later.

        So its place is kept for that much longer. Otherwise, after this process has been busy,
        one second's calls would arrive late, and share a second with the next.
        """
        took = self._clock.now() - started
        self._durations.append(took)
        if (late := took - min(self._durations)) and (own := bisect_right(self._passed, started)):
            del self._passed[own - 1]
            insort(self._passed, started + late)

    def _take(self) -> bool:
        now = self._clock.now()
        while self._passed and self._passed[0] + self._window <= now + 1e-6:
            self._passed.popleft()
        if len(self._passed) >= self._limit:
            return False
        self._passed.append(now)
        self._use, self._used_at = self.use + self._window / (self._limit * USE_SECONDS), now
        return True

    def _admit(self) -> None:
        self._timer, now = None, self._clock.now()
        queue = []
        for turn, (ask, entered) in self._waiting.items():
            if turn.done():
                continue
            if (due := ask()) is None:
                turn.set_result(False)
            else:
                queue.append((due, entered, turn))
        for due, entered, turn in sorted(queue, key=lambda entry: entry[0]):
            if not self._take():
                wait = self._passed[0] + self._window - now
                wait = max(wait, min(len(queue) * REST_SECONDS_EACH, LONGEST_REST_SECONDS))
                self._timer = self._clock.call_later(wait, self._admit)
                return
            if now - max(due, entered) > LATE_SECONDS:
                if now > self._late_at + LULL_SECONDS:
                    self._late_since = now
                self._late_at = now
            del self._waiting[turn]
            turn.set_result(True)
