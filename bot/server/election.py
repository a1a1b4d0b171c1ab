"""Chooses, through the database alone, the one worker that delivers and runs the clocks."""

import asyncio
import contextlib
import logging
import uuid
from collections.abc import Callable, Coroutine
from typing import Any

from bot.clock import Clock
from bot.concurrency import Tasks
from bot.storage.database import Database, StorageError
from bot.storage.lease import Lease

log = logging.getLogger(__name__)

BEAT_SECONDS = 1
LOOK_SECONDS = 0.5
# A leader that cannot renew stands down a second before anyone else may take over.
STAND_DOWN_SECONDS = 4
TAKE_OVER_SECONDS = 5
# Longer than a takeover, so that an ordinary one raises no alarm.
LEADERLESS_SECONDS = 10
SWEEP_SECONDS = 1


class Election:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._lease = Lease(database, uuid.uuid4().hex)
        self._clock = clock
        self._led_at: float | None = None

    @property
    def led(self) -> bool:
        """Whether any worker was seen to renew the lease lately, or it is too early to say."""
        return self._led_at is None or self._clock.now() - self._led_at < LEADERLESS_SECONDS

    async def run(self, lead: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run `lead` whenever this worker holds the lease, and cancel it when it may not."""
        self._led_at = self._clock.now()
        background = Tasks()
        background.spawn(self._sweep())
        try:
            await self._stand(lead)
        finally:
            await background.stop()

    async def _stand(self, lead: Callable[[], Coroutine[Any, Any, None]]) -> None:
        while True:
            won_at = self._led_at = await self._win()
            log.info("This worker now leads")
            term = asyncio.create_task(lead())
            keeping = asyncio.create_task(self._keep(term, won_at))
            try:
                await asyncio.wait([term])
            finally:
                _end(term)
                await asyncio.wait([term])
                keeping.cancel()
                await asyncio.wait([keeping])
                with contextlib.suppress(StorageError, TimeoutError):
                    async with asyncio.timeout(0.5):
                        await self._lease.release()
            if not term.cancelled():
                term.result()
            log.warning("This worker lost touch with the database, and no longer leads")

    async def _win(self) -> float:
        last, since = None, self._clock.now()
        while True:
            with contextlib.suppress(StorageError):
                seen = await self._lease.look()
                now = self._clock.now()
                if seen != last:
                    if last and seen:  # A first look may find a lease that is long dead.
                        self._led_at = now
                    last, since = seen, now
                silent = seen is None or now - since >= TAKE_OVER_SECONDS
                if silent and await self._lease.take(seen):
                    return now
            await self._clock.sleep(LOOK_SECONDS)

    async def _keep(self, term: asyncio.Task[None], renewed_at: float) -> None:
        while True:
            left = renewed_at + STAND_DOWN_SECONDS - self._clock.now()
            watchdog = self._clock.call_later(left, lambda: _end(term))
            try:
                await self._clock.sleep(BEAT_SECONDS)
                asked_at = self._clock.now()
                with contextlib.suppress(StorageError):
                    if not await self._lease.renew():
                        _end(term)
                        return
                    renewed_at = self._led_at = asked_at
            finally:
                watchdog.cancel()

    async def _sweep(self) -> None:
        """Every worker does this, because the frozen one may be the leader."""
        while True:
            await self._clock.sleep(SWEEP_SECONDS)
            with contextlib.suppress(StorageError):
                if ended := await self._database.end_silent_sessions():
                    log.warning("Ended %d transactions of a worker that fell silent", ended)


def _end(term: asyncio.Task[None]) -> None:
    if not term.cancelling():  # A second cancellation would cut its clean-up short.
        term.cancel()
