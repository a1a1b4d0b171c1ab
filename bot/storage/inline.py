"""Queries on the invitations that stand in other people's chats."""

from collections.abc import Sequence

from sqlalchemy import RowMapping, delete, select, update

from bot.storage.database import Database
from bot.storage.schema import inline_messages


async def unfinished(database: Database) -> Sequence[RowMapping]:
    return await database.read(select(inline_messages).filter_by(finished_at=None))


async def find(database: Database, message_id: str) -> RowMapping | None:
    query = select(inline_messages).filter_by(message_id=message_id)
    return await database.first(query)


async def add(database: Database, **columns: object) -> RowMapping:
    return await database.keep_first(inline_messages, **columns)


async def remove(database: Database, message_id: str) -> None:
    await database.execute(delete(inline_messages).filter_by(message_id=message_id))


async def finish(database: Database, message_id: str, at: float) -> None:
    await database.execute(
        update(inline_messages).filter_by(message_id=message_id).values(finished_at=at)
    )


async def prune(database: Database, finished_before: float) -> None:
    await database.execute(
        delete(inline_messages).where(inline_messages.c.finished_at < finished_before)
    )
