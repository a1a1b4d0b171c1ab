"""Queries on the reviews that have been made, and the accuracies that they gave."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Text, cast, select

from bot.storage.database import Database, Step
from bot.storage.schema import accuracies, moves, reviews


async def find(database: Database, table_id: int, hand: int) -> str:
    """As JSON, which may be damaged. Empty if there is none."""
    text = cast(reviews.c.findings, Text).label("text")
    own = select(text).where(reviews.c.table_id == table_id, reviews.c.hand == hand)
    return next((str(row["text"]) for row in await database.read(own)), "")


async def save(
    database: Database,
    table_id: int,
    hand: int,
    findings: Any,
    league: int,
    accuracy_of: Mapping[int, int],
) -> None:
    key = {"table_id": table_id, "hand": hand}
    rows = [
        {**key, "league_id": league, "person_id": person, "accuracy": accuracy}
        for person, accuracy in accuracy_of.items()
    ]
    await database.write(
        Step(database.upsert(reviews), [{**key, "findings": findings}]),
        Step(database.upsert(accuracies), rows),
    )


async def latest_accuracies(
    database: Database, person: int, league: int | None, most: int
) -> list[int]:
    """In this league, or in all. The newest is first."""
    query = select(accuracies.c.accuracy).where(accuracies.c.person_id == person)
    if league is not None:
        query = query.where(accuracies.c.league_id == league)
    newest = query.order_by(accuracies.c.table_id.desc(), accuracies.c.hand.desc())
    return [row["accuracy"] for row in await database.read(newest.limit(most))]


async def computers_moves(database: Database, table_id: int, numbers: Sequence[int]) -> list[int]:
    """Those of these moves that a computer made."""
    among = moves.c.number.in_(numbers)
    made = select(moves.c.number).where(moves.c.table_id == table_id, among, moves.c.by_computer)
    return sorted(row["number"] for row in await database.read(made))
