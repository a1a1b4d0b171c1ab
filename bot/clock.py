"""Time, as an object that tests and benchmarks can replace."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

DAY_SECONDS = 24 * 3600


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()

    def now(self) -> float:
        """For durations and deadlines. It never steps when the machine's clock is corrected."""
        return self._epoch + time.monotonic()

    def calendar_now(self) -> float:
        """For dates, and for comparing with Telegram's times."""
        return time.time()

    def go_on_from(self, moment: float) -> None:
        """So that no stored time lies in the future, though the machine's clock was set back."""
        self._epoch += max(0, moment - self.now())

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(delay, callback)

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        """Wait for the event, and set it when the time is up."""
        timer = self.call_later(seconds, event.set)
        try:
            await event.wait()
        finally:
            timer.cancel()

    @asynccontextmanager
    async def within(self, seconds: float) -> AsyncIterator[None]:
        """Like `asyncio.timeout`, by this clock."""
        async with asyncio.timeout(None) as limit:
            timer = self.call_later(seconds, lambda: limit.reschedule(0))
            try:
                yield
            finally:
                timer.cancel()

    async def sleep(self, seconds: float) -> None:
        await self.wait(asyncio.Event(), seconds)
