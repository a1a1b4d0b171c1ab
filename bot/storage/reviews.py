"""Queries on the reviews that have been made."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Text, cast, select

from bot.storage.database import Database, Step
from bot.storage.schema import moves, reviews


async def find(database: Database, table_id: int, hand: int) -> str:
    """As JSON, which may be damaged. Empty if there is none."""
    text = cast(reviews.c.findings, Text).label("text")
    own = select(text).where(reviews.c.table_id == table_id, reviews.c.hand == hand)
    return next((str(row["text"]) for row in await database.read(own)), "")


async def save(database: Database, table_id: int, hand: int, findings: Any) -> None:
    row = {"table_id": table_id, "hand": hand, "findings": findings}
    await database.write(Step(database.upsert(reviews), [row]))


async def computers_moves(database: Database, table_id: int, numbers: Sequence[int]) -> list[int]:
    """Those of these moves that a computer made."""
    among = moves.c.number.in_(numbers)
    made = select(moves.c.number).where(moves.c.table_id == table_id, among, moves.c.by_computer)
    return sorted(row["number"] for row in await database.read(made))
