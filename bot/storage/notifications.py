"""News between workers, by PostgreSQL's LISTEN and NOTIFY."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from sqlalchemy import text

from bot.clock import Clock
from bot.storage.failures import translate

if TYPE_CHECKING:
    from bot.storage.postgres import Connection

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 1
# A connection that the network has dropped looks like one with no news, until it is used.
# This must be less than the time that any answer may take, as a wait for news counts as one.
PING_SECONDS = 5.0

# One object, because the writer merges steps that share a statement.
NOTIFY = text("SELECT pg_notify(:channel, :payload)")


async def listen(
    connect: Callable[[], Awaitable["Connection"]],
    channel: str,
    heard: Callable[[str], object],
    clock: Clock,
) -> None:
    """Returns only on finding a pooler, which would pass our session's news to other clients."""
    away = False
    while True:
        try:
            async with await connect() as connection:
                if connection.pooled:
                    log.info("The database is behind a pooler, so workers poll for news")
                    return
                await connection.execute(f'LISTEN "{channel}"')
                if away:
                    log.info("Hearing the other workers again")
                away = False
                await _hear(connection, heard)
        except Exception as error:
            failure = translate(error)
            if failure is None:
                raise
            if not away:
                log.warning("Cannot hear the other workers, and will keep trying: %s", failure)
            away = True
        await clock.sleep(RECONNECT_SECONDS)


async def _hear(connection: "Connection", heard: Callable[[str], object]) -> None:
    """Ends by raising the driver's error."""
    while True:
        async for news in connection.notifies(timeout=PING_SECONDS):
            try:
                heard(news.payload)
            except Exception:
                log.exception("News on %s could not be handled", news.channel)
        await connection.execute("SELECT 1")
