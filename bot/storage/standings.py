"""Queries on each league's results and standings."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, delete, func, insert, select

from bot.storage.database import Database, Step
from bot.storage.schema import people, private_matches, standings, tables, tallies


async def of_people(
    database: Database, league_id: int, ids: Collection[int]
) -> Sequence[RowMapping]:
    return await database.read(
        select(standings).where(standings.c.league_id == league_id, standings.c.person_id.in_(ids))
    )


async def of_person(database: Database, person: int) -> Sequence[RowMapping]:
    return await database.read(select(standings).where(standings.c.person_id == person))


async def best(
    database: Database, league_id: int, most: int | None, rated: bool
) -> Sequence[RowMapping]:
    """By rating, or else by matches won. People who asked to be forgotten are left out."""
    query = (
        select(people, standings.c.figures)
        .join(standings)
        .where(standings.c.league_id == league_id, people.c.telegram_id.is_not(None))
    )
    if rated:
        query = query.where(standings.c.rating.is_not(None))
    order = standings.c.rating if rated else standings.c.figures["wins"].as_integer()
    return await database.read(query.order_by(order.desc(), people.c.id).limit(most))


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


async def tallied(
    database: Database, league_id: int, pairs: bool, quarters: range
) -> Sequence[RowMapping]:
    """The `matches` and `wins` of each person or pair."""
    who = tallies.c.person_id, tallies.c.partner_id
    sums = (func.sum(column).label(column.name) for column in (tallies.c.matches, tallies.c.wins))
    return await database.read(
        select(*who, *sums)
        .where(tallies.c.league_id == league_id, tallies.c.pair == pairs)
        .where(tallies.c.quarter.between(quarters.start, quarters.stop - 1))
        .group_by(*who)
    )


async def all_booked(database: Database) -> list[int]:
    query = select(tables.c.id).where(tables.c.booked > 0).order_by(tables.c.booked)
    return [row["id"] for row in await database.read(query)]


def save(database: Database, rows: Sequence[Mapping[str, Any]]) -> Step:
    return Step(database.upsert(standings), rows)


def add_tallies(database: Database, rows: Sequence[Mapping[str, Any]]) -> Step:
    new = database.insert(tallies)
    sums = {key: tallies.c[key] + new.excluded[key] for key in ("matches", "wins")}
    return Step(
        new.on_conflict_do_update(index_elements=list(tallies.primary_key), set_=sums), rows
    )


def add_private_match(table_id: int, players: Collection[int]) -> Step:
    return Step(insert(private_matches), [{"person_id": p, "table_id": table_id} for p in players])


def clear() -> list[Step]:
    return [Step(delete(table), [{}]) for table in (standings, tallies)]
