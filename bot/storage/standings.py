"""Queries on each league's results and standings."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, delete, insert, select

from bot.storage.database import Database, Step
from bot.storage.schema import (
    private_matches,
    ranks,
    rivals,
    spans,
    standings,
    tables,
    tallies,
    voids,
)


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


async def latest_in_private(database: Database, person: int, most: int) -> list[int]:
    """The tables of the person's newest results in any private chat."""
    query = select(private_matches).where(private_matches.c.person_id == person)
    rows = await database.read(query.order_by(private_matches.c.table_id.desc()).limit(most))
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
    counted = tables.c.booked > 0, tables.c.id.not_in(select(voids.c.table_id))
    query = select(tables.c.id).where(*counted).order_by(tables.c.booked)
    return [row["id"] for row in await database.read(query)]


def save(database: Database, rows: Sequence[Mapping[str, Any]]) -> Step:
    return Step(database.upsert(standings), rows)


def remove(league_id: int, ids: Collection[int]) -> Step:
    own = standings.c.league_id == league_id, standings.c.person_id.in_(ids)
    return Step(delete(standings).where(*own), [{}])


def add_private_match(table_id: int, players: Collection[int]) -> Step:
    return Step(insert(private_matches), [{"person_id": p, "table_id": table_id} for p in players])


def clear() -> list[Step]:
    return [Step(delete(table), [{}]) for table in (standings, tallies, ranks, spans, rivals)]
