"""Queries on game tables and what has happened at them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    RowMapping,
    bindparam,
    delete,
    insert,
    select,
    true,
    update,
)

from bot.storage.database import Database, Step
from bot.storage.lookups import Lookup
from bot.storage.schema import deals, moves, news, sitters, tables

# One that has yet to be booked has no number to tell by.
IS_A_MATCH = tables.c.state["policy", "series", "number"].as_integer().is_(None)
_AT_VERSION = update(tables).where(
    tables.c.id == bindparam("at_id"), tables.c.version == bindparam("at_version")
)
_ADD_DEAL, _ADD_MOVE, _ADD_NEWS, _ADD_SITTER = map(insert, (deals, moves, news, sitters))
_CLEAR_SITTERS = delete(sitters).where(sitters.c.table_id == bindparam("at_id"))
# Distinct objects, because the writer merges steps that share a statement.
_ADVANCE, _REWRITE, _RETIRE = (_AT_VERSION.values() for _ in range(3))
_IN_ITS_ROOM = tables.c.open_in >= 0
_SET_ASIDE = tables.c.status.in_(("lobby", "playing", "paused")) & tables.c.open_in.is_(None)
_HEAD = Lookup(select(tables), tables.c.id)
_VERSION = Lookup(select(tables.c.id, tables.c.version), tables.c.id)
_HISTORY = [
    Lookup(select(each), each.c.table_id, *each.primary_key) for each in (deals, moves, news)
]


class Stored(NamedTuple):
    table: RowMapping
    deals: Sequence[RowMapping]
    moves: Sequence[RowMapping]
    news: Sequence[RowMapping]


def advance(table_id: int, version: int, columns: Mapping[str, Any] | None) -> Step:
    """Step a table from `version` to the next, with all its columns or none."""
    row = {"at_id": table_id, "at_version": version, "version": version + 1, "active": True}
    return Step(_REWRITE if columns else _ADVANCE, [{**row, **(columns or {})}], guard=True)


def add_deal(table_id: int, number: int, cards: object) -> Step:
    return Step(_ADD_DEAL, [{"table_id": table_id, "number": number, "cards": cards}])


def add_move(table_id: int, columns: Mapping[str, Any]) -> Step:
    return Step(_ADD_MOVE, [{"table_id": table_id, **columns}])


def add_news(table_id: int, version: int, place: int, move_number: int, event: object) -> Step:
    key = {"table_id": table_id, "version": version, "place": place}
    return Step(_ADD_NEWS, [{**key, "move_number": move_number, "event": event}])


def set_sitters(table_id: int, people: Iterable[int], drawn: bool) -> list[Step]:
    """It is a Conflict if the table is `drawn`, and one of them sits at another that is."""
    rows = [{"table_id": table_id, "person_id": each, "drawn": drawn or None} for each in people]
    return [Step(_CLEAR_SITTERS, [{"at_id": table_id}]), Step(_ADD_SITTER, rows)]


def retire(table_id: int, version: int) -> Step:
    return Step(_RETIRE, [{"at_id": table_id, "at_version": version, "active": False}], guard=True)


async def create(
    database: Database, columns: Mapping[str, Any], steps: Callable[[int], Sequence[Step]]
) -> int:
    async with database.transaction() as connection:
        statement = insert(tables).values(version=0, active=True, **columns).returning(tables.c.id)
        table_id = int((await connection.execute(statement)).scalar_one())
        for step in steps(table_id):
            if step.rows:
                await connection.execute(step.statement, step.rows)
    return table_id


async def set_aside(database: Database, table_id: int) -> None:
    """Free a table's room and stop loading it. Its status and all that it holds stay."""
    in_use = (tables.c.id == table_id) & (tables.c.active | _IN_ITS_ROOM)
    aside = update(tables).where(in_use).values(open_in=None, active=False)
    await database.execute(aside.values(version=tables.c.version + 1))
    await database.execute(update(sitters).filter_by(table_id=table_id).values(drawn=None))


async def take_up(database: Database, table_id: int) -> None:
    """Raises Conflict while another table in the room has its number."""
    back = update(tables).where(tables.c.id == table_id, _SET_ASIDE)
    await database.execute(back.values(open_in=tables.c.room, active=True))


async def load(
    database: Database, table_id: int, after_version: int, from_deal: int, from_move: int
) -> Stored | None:
    """The table and the later part of its history, all as of one moment."""
    later = [
        select(rows).where(rows.c.table_id == table_id, recent).order_by(*rows.primary_key)
        for rows, recent in (
            (deals, deals.c.number >= from_deal),
            (moves, moves.c.number >= from_move),
            (news, news.c.version > after_version),
        )
    ]
    this_table = tables.c.id == table_id
    head, version = select(tables).where(this_table), select(tables.c.version).where(this_table)
    async with database.connect() as connection:
        while row := (await connection.execute(head)).mappings().first():
            history = [(await connection.execute(query)).mappings().all() for query in later]
            if await connection.scalar(version) == row["version"]:
                return Stored(row, *history)
    return None


async def load_whole(database: Database, table_id: int) -> Stored | None:
    """Many at once cost few queries."""
    while head := await database.find(_HEAD, [table_id]):
        history = [await database.find(each, [table_id]) for each in _HISTORY]
        [now] = await database.find(_VERSION, [table_id])
        if now["version"] == head[0]["version"]:
            return Stored(head[0], *history)
    return None


async def active_versions(database: Database) -> dict[int, int]:
    return await _versions(database, tables.c.active == true())


async def versions(database: Database, ids: Collection[int]) -> dict[int, int]:
    return await _versions(database, tables.c.id.in_(ids)) if ids else {}


async def open_in_league(database: Database, league: int) -> dict[int, int]:
    """The open tables' rooms by id."""
    query = select(tables.c.id, tables.c.open_in).where(tables.c.league_id == league, _IN_ITS_ROOM)
    return {row["id"]: row["open_in"] for row in await database.read(query)}


async def of_sitter(database: Database, person_id: int) -> list[int]:
    """The newest first."""
    query = select(tables.c.id).join(sitters).where(sitters.c.person_id == person_id, _IN_ITS_ROOM)
    return [row["id"] for row in await database.read(query.order_by(tables.c.id.desc()))]


async def next_in_its_place(
    database: Database, league: int, room: int, number: int, after: int
) -> int | None:
    """The first table since this one to have had its number in its room."""
    in_room = tables.c.league_id == league, tables.c.room == room, tables.c.number == number
    query = select(tables.c.id).where(*in_room, tables.c.id > after).order_by(tables.c.id)
    return next((row["id"] for row in await database.read(query.limit(1))), None)


async def lately_seen(database: Database, league: int, most_tables: int) -> list[int]:
    """Those who opened or sat at the league's newest tables, the latest first."""
    newest = select(tables.c.id).where(tables.c.league_id == league).order_by(tables.c.id.desc())
    among = newest.limit(most_tables)
    openers = select(tables.c.id, tables.c.state["opener"].as_integer().label("person"))
    sitters = select(news.c.table_id, news.c.event["person"].as_integer())
    everyone = openers.where(tables.c.id.in_(among)).union(
        sitters.where(news.c.table_id.in_(among))
    )
    rows = sorted(await database.read(everyone), key=lambda row: -row["id"])
    return [*dict.fromkeys(row["person"] for row in rows if row["person"])]


async def with_code(database: Database, code: str) -> int | None:
    return next(iter(await _ids(database, tables.c.code == code)), None)


async def expired(database: Database, now: float) -> list[int]:
    return await _ids(database, (tables.c.expires_at <= now) & _IN_ITS_ROOM)


async def all_set_aside(database: Database) -> list[int]:
    return await _ids(database, _SET_ASIDE)


async def finished(database: Database) -> list[int]:
    return await _ids(database, (tables.c.status == "finished") & IS_A_MATCH)


async def _versions(database: Database, condition: ColumnElement[bool]) -> dict[int, int]:
    rows = await database.read(select(tables.c.id, tables.c.version).where(condition))
    return {row["id"]: row["version"] for row in rows}


async def _ids(database: Database, condition: ColumnElement[bool]) -> list[int]:
    return sorted(await _versions(database, condition))
