"""Queries on when the bot last ran."""

from sqlalchemy import select

from bot.storage.database import Database, Step
from bot.storage.schema import pulse


async def last(database: Database) -> float:
    return next((float(row["at"]) for row in await database.read(select(pulse))), 0)


async def save(database: Database, at: float) -> None:
    await database.write(Step(database.upsert(pulse), [{"id": 1, "at": at}]))
