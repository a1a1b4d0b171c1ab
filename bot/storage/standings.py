"""Queries on each chat's results and standings."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, delete, select

from bot.storage.database import Database, Step
from bot.storage.schema import people, standings, tables


async def of_people(database: Database, chat_id: int, ids: Collection[int]) -> Sequence[RowMapping]:
    return await database.read(
        select(standings).where(standings.c.chat_id == chat_id, standings.c.person_id.in_(ids))
    )


async def best(database: Database, chat_id: int, most: int, rated: bool) -> Sequence[RowMapping]:
    """By rating, or else by matches won. People who asked to be forgotten are left out."""
    query = (
        select(people, standings.c.figures)
        .join(standings)
        .where(standings.c.chat_id == chat_id, people.c.telegram_id.is_not(None))
    )
    if rated:
        query = query.where(standings.c.rating.is_not(None))
    order = standings.c.rating if rated else standings.c.figures["wins"].as_integer()
    return await database.read(query.order_by(order.desc(), people.c.id).limit(most))


async def latest(database: Database, chat_id: int, most: int) -> list[tuple[int, int]]:
    """The newest results, as (place among the chat's results, table id)."""
    rows = await database.read(
        select(tables.c.booked, tables.c.id)
        .where(tables.c.chat_id == chat_id, tables.c.booked > 0)
        .order_by(tables.c.booked.desc())
        .limit(most)
    )
    return [(row["booked"], row["id"]) for row in rows]


async def all_booked(database: Database) -> list[int]:
    query = select(tables.c.id).where(tables.c.booked > 0).order_by(tables.c.booked)
    return [row["id"] for row in await database.read(query)]


def save(database: Database, rows: Sequence[Mapping[str, Any]]) -> Step:
    return Step(database.upsert(standings), rows)


def clear() -> Step:
    return Step(delete(standings), [{}])
