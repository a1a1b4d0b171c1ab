"""Each table's next step that waits for a time, tried again if it fails."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from bot.clock import Clock, Timer
from bot.concurrency import Tasks
from bot.runtime.repository import Unreadable
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

EARLY_SECONDS = 0.01  # A timer may ring this much before its time.
RETRY_SECONDS = 1
RETRY_AFTER_A_FAULT_SECONDS = 60

Job = Callable[[], Awaitable[object]]


@dataclass(slots=True)
class _Entry:
    step: Job
    timer: Timer
    occasion: Hashable
    waiting: bool = False  # For the database, as has been logged.


class Scheduler:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: dict[int, _Entry] = {}
        self._tasks = Tasks()

    def plan(self, table_id: int, delay: float, step: Job, occasion: Hashable = None) -> None:
        """Replace the table's step. One that has begun runs on, so it must check that it holds."""
        self.cancel(table_id)
        timer = self._clock.call_later(delay, lambda: self._tasks.spawn(self._run(table_id, entry)))
        entry = self._entries[table_id] = _Entry(step, timer, occasion)

    def has(self, table_id: int, occasion: Hashable) -> bool:
        return table_id in self._entries and self._entries[table_id].occasion == occasion

    def cancel(self, table_id: int) -> None:
        if entry := self._entries.pop(table_id, None):
            entry.timer.cancel()

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)
        for table_id in list(self._entries):
            self.cancel(table_id)

    async def _run(self, table_id: int, entry: _Entry) -> None:
        retry = None
        try:
            await entry.step()
        except Unreadable:
            pass  # It has been set aside and logged.
        except StorageError as error:
            if not entry.waiting:
                log.warning("Table %d waits for the database: %s", table_id, error)
            retry = RETRY_SECONDS
        except Exception:
            log.exception("Table %d could not take its next step", table_id)
            retry = RETRY_AFTER_A_FAULT_SECONDS
        if self._entries.get(table_id) is entry:
            del self._entries[table_id]
            if retry is not None:
                self.plan(table_id, retry, entry.step, entry.occasion)
                self._entries[table_id].waiting = True
