"""Removes from a SQLite database's files what has been deleted or overwritten."""

import asyncio

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.failures import StorageError

# Writers wait while a checkpoint waits for readers. The bot's own reads end well within this.
READER_WAIT_MS = 100

# The tables with people's names and Telegram ids. None grows with the number of matches.
_PERSONAL = (schema.people, schema.chats, schema.displays, schema.inbox)


async def scrub(connection: AsyncConnection, write_lock: asyncio.Lock) -> None:
    """Discards the connection, whose settings would be unsafe for other work."""
    try:
        await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        await connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
        await connection.exec_driver_sql(f"PRAGMA busy_timeout = {READER_WAIT_MS}")
        # First, so that attempts which a long reader defeats do not keep adding to the log.
        async with write_lock:
            await _empty_the_log(connection)
        for table in _PERSONAL:
            async with write_lock:
                await _rewrite(connection, table.name)
        async with write_lock:
            await _empty_the_log(connection)
    finally:
        await connection.invalidate()


async def _empty_the_log(connection: AsyncConnection) -> None:
    busy = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
    if busy:
        raise StorageError("another connection still uses the write-ahead log")


async def _rewrite(connection: AsyncConnection, table: str) -> None:
    """`secure_delete` blanks a row, but not the copies left where it lay before a page split.

    Emptying the table blanks its pages whole. VACUUM would too, but it rewrites every match.
    """
    for statement in (
        "BEGIN IMMEDIATE",
        f"CREATE TEMP TABLE kept AS SELECT * FROM {table}",
        f"DELETE FROM {table}",
        f"INSERT INTO {table} SELECT * FROM kept",
        "DROP TABLE kept",
    ):
        await connection.exec_driver_sql(statement)
    await connection.commit()
