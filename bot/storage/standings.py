"""Queries on each league's results and standings."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, delete, insert, select

from bot.storage.database import Database, Step
from bot.storage.schema import (
    played,
    ranks,
    rivals,
    spans,
    standings,
    tables,
    tallies,
    voids,
)
from bot.storage.tables import IS_A_MATCH


async def of_people(
    database: Database, league_id: int, ids: Collection[int]
) -> Sequence[RowMapping]:
    return await database.read(
        select(standings).where(standings.c.league_id == league_id, standings.c.person_id.in_(ids))
    )


async def of_person(database: Database, person: int) -> Sequence[RowMapping]:
    return await database.read(select(standings).where(standings.c.person_id == person))


async def latest(database: Database, league_id: int, most: int) -> list[tuple[int, int]]:
    """The newest results, as (place among the league's results, table id)."""
    rows = await database.read(
        select(tables.c.booked, tables.c.id)
        .where(tables.c.league_id == league_id, tables.c.booked > 0)
        .order_by(tables.c.booked.desc())
        .limit(most)
    )
    return [(row["booked"], row["id"]) for row in rows]


async def latest_of(
    database: Database, person: int, most: int, *, private: bool, before: int | None = None
) -> list[int]:
    """The tables of the person's newest results in any private chat, or in any group."""
    query = select(played).where(played.c.person_id == person, played.c.private == private)
    if before is not None:
        query = query.where(played.c.table_id < before)
    rows = await database.read(query.order_by(played.c.table_id.desc()).limit(most))
    return [row["table_id"] for row in rows]


async def results_after(
    database: Database, league_id: int, number: int, most: int
) -> Sequence[RowMapping]:
    """The next results in order, each with whether it is `void`."""
    void = voids.c.table_id.is_not(None).label("void")
    return await database.read(
        select(tables.c.booked, tables.c.result, void)
        .outerjoin_from(tables, voids)
        .where(tables.c.league_id == league_id, tables.c.booked > number)
        .order_by(tables.c.booked)
        .limit(most)
    )


async def all_booked(database: Database) -> list[int]:
    """Without those that are void."""
    counted = IS_A_MATCH, tables.c.booked > 0, tables.c.id.not_in(select(voids.c.table_id))
    query = select(tables.c.id).where(*counted).order_by(tables.c.booked)
    return [row["id"] for row in await database.read(query)]


def save(database: Database, rows: Sequence[Mapping[str, Any]]) -> Step:
    return Step(database.upsert(standings), rows)


def remove(league_id: int, ids: Collection[int]) -> Step:
    own = standings.c.league_id == league_id, standings.c.person_id.in_(ids)
    return Step(delete(standings).where(*own), [{}])


def add_played(table_id: int, players: Collection[int], *, private: bool) -> Step:
    rows = [{"person_id": person, "private": private, "table_id": table_id} for person in players]
    return Step(insert(played), rows)


def clear() -> list[Step]:
    return [Step(delete(table), [{}]) for table in (standings, tallies, ranks, spans, rivals)]
