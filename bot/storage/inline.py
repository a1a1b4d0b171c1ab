"""Queries on the invitations that stand in other people's chats."""

from collections.abc import Sequence

from sqlalchemy import RowMapping, delete, select

from bot.storage.database import Database
from bot.storage.schema import inline_messages


async def every(database: Database) -> Sequence[RowMapping]:
    return await database.read(select(inline_messages))


async def find(database: Database, message_id: str) -> RowMapping | None:
    query = select(inline_messages).filter_by(message_id=message_id)
    return next(iter(await database.read(query)), None)


async def add(database: Database, **columns: object) -> RowMapping:
    return await database.keep_first(inline_messages, **columns)


async def remove(database: Database, message_id: str) -> None:
    await database.execute(delete(inline_messages).filter_by(message_id=message_id))
