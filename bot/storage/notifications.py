"""News between workers, by PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.clock import Clock
from bot.storage.failures import translate

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 1
# A connection that the network has dropped looks like one with no news, until it is used.
PING_SECONDS = 10

# One object, because the writer merges steps that share a statement.
NOTIFY = text("SELECT pg_notify(:channel, :payload)")


async def listen(
    engine: AsyncEngine,
    channel: str,
    heard: Callable[[str], object],
    clock: Clock,
    pooled: Callable[[], bool],
) -> None:
    """Returns only on finding a pooler, which would pass our session's news to other clients."""

    def pass_on(_connection: object, _sender: int, _channel: str, payload: str) -> None:
        try:
            heard(payload)
        except Exception:
            log.exception("News on %s could not be handled", channel)

    away = False
    while True:
        try:
            async with engine.connect() as connection:
                driver: Any = (await connection.get_raw_connection()).driver_connection
                try:
                    if pooled():
                        log.info("The database is behind a pooler, so workers poll for news")
                        return
                    await driver.add_listener(channel, pass_on)
                    if away:
                        log.info("Hearing the other workers again")
                    away = False
                    await _until_lost(driver, clock)
                finally:
                    driver.terminate()  # An ordinary close would wait for a dead server.
                    await connection.invalidate()
        except Exception as error:
            failure = translate(error)
            if failure is None:
                raise
            if not away:
                log.warning("Cannot hear the other workers, and will keep trying: %s", failure)
            away = True
        await clock.sleep(RECONNECT_SECONDS)


async def _until_lost(driver: Any, clock: Clock) -> None:
    """Ends by raising the driver's error."""
    wake = asyncio.Event()
    driver.add_termination_listener(lambda _: wake.set())
    while True:
        await clock.wait(wake, PING_SECONDS)
        wake.clear()
        await driver.execute("SELECT 1")
