"""Queries on the reviews that have been made."""

from typing import Any

from sqlalchemy import select

from bot.storage.database import Database, Step
from bot.storage.schema import moves, reviews


async def find(database: Database, table_id: int, hand: int) -> Any:
    own = select(reviews).where(reviews.c.table_id == table_id, reviews.c.hand == hand)
    return next((row["findings"] for row in await database.read(own)), None)


async def save(database: Database, table_id: int, hand: int, findings: Any) -> None:
    row = {"table_id": table_id, "hand": hand, "findings": findings}
    await database.write(Step(database.upsert(reviews), [row]))


async def moves_of(database: Database, table_id: int) -> list[tuple[str, bool]]:
    """Each move of the match, and whether a computer made it."""
    made = select(moves).where(moves.c.table_id == table_id).order_by(moves.c.number)
    return [(row["move"], row["by_computer"]) for row in await database.read(made)]
