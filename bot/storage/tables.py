"""Queries on game tables, their deals and their moves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, bindparam, delete, insert, select, true, update

from bot.storage.database import Database, Step
from bot.storage.schema import chats, deals, moves, sitters, tables

_AT_VERSION = update(tables).where(
    tables.c.id == bindparam("at_id"), tables.c.version == bindparam("at_version")
)
_ADD_DEAL, _ADD_MOVE, _ADD_SITTER = insert(deals), insert(moves), insert(sitters)
_CLEAR_SITTERS = delete(sitters).where(sitters.c.table_id == bindparam("at_id"))
# Distinct objects, because the writer merges steps that share a statement.
_ADVANCE, _REWRITE, _RETIRE = (_AT_VERSION.values() for _ in range(3))


def advance(table_id: int, version: int, columns: Mapping[str, Any] | None) -> Step:
    """Step a table from `version` to the next, with all its columns or none."""
    row = {"at_id": table_id, "at_version": version, "version": version + 1, "active": True}
    return Step(_REWRITE if columns else _ADVANCE, [{**row, **(columns or {})}], guard=True)


def add_deal(table_id: int, number: int, cards: object) -> Step:
    return Step(_ADD_DEAL, [{"table_id": table_id, "number": number, "cards": cards}])


def add_move(table_id: int, number: int, seat: int, move: str, by_computer: bool) -> Step:
    row = {"number": number, "seat": seat, "move": move, "by_computer": by_computer}
    return Step(_ADD_MOVE, [{"table_id": table_id, **row}])


def set_sitters(table_id: int, people: Iterable[int]) -> list[Step]:
    rows = [{"table_id": table_id, "person_id": person} for person in people]
    return [Step(_CLEAR_SITTERS, [{"at_id": table_id}]), Step(_ADD_SITTER, rows)]


def retire(table_id: int, version: int) -> Step:
    return Step(_RETIRE, [{"at_id": table_id, "at_version": version, "active": False}], guard=True)


async def create(database: Database, columns: Mapping[str, Any], people: Iterable[int]) -> int:
    async with database.transaction() as connection:
        statement = insert(tables).values(version=0, active=True, **columns).returning(tables.c.id)
        table_id = int((await connection.execute(statement)).scalar_one())
        for person in people:
            await connection.execute(_ADD_SITTER, {"table_id": table_id, "person_id": person})
    return table_id


async def set_aside(database: Database, table_id: int) -> None:
    """Free the chat of a table that cannot be read. Its deals and moves stay."""
    columns = {"status": "closed", "open_in": None, "active": False, "expires_at": None}
    await database.execute(update(tables).where(tables.c.id == table_id).values(columns))
    await database.write(*set_sitters(table_id, []))


async def load(
    database: Database, table_id: int, known_deals: int, known_moves: int
) -> tuple[RowMapping, Sequence[RowMapping], Sequence[RowMapping]] | None:
    """The table with its chat, then its deals and moves past the known ones, all of one moment."""
    chat_columns = [
        column.label(f"chat_{column.name}") for column in chats.c if column.name != "id"
    ]
    head = select(tables, *chat_columns).join(chats).where(tables.c.id == table_id)
    later = [
        select(rows).where(rows.c.table_id == table_id, rows.c.number >= known).order_by("number")
        for rows, known in ((deals, known_deals), (moves, known_moves))
    ]
    version = select(tables.c.version).where(tables.c.id == table_id)
    async with database.connect() as connection:
        while row := (await connection.execute(head)).mappings().first():
            new_deals, new_moves = [(await connection.execute(q)).mappings().all() for q in later]
            if await connection.scalar(version) == row["version"]:
                return row, new_deals, new_moves
    return None


async def active_versions(database: Database) -> dict[int, int]:
    rows = await database.read(
        select(tables.c.id, tables.c.version).where(tables.c.active == true())
    )
    return {row["id"]: row["version"] for row in rows}


async def open_in_chat(database: Database, chat_id: int) -> dict[int, int]:
    """The open tables' ids by topic."""
    rows = await database.read(
        select(tables.c.id, tables.c.open_in).where(
            tables.c.chat_id == chat_id, tables.c.open_in >= 0
        )
    )
    return {row["open_in"]: row["id"] for row in rows}


async def of_sitter(database: Database, person_id: int) -> list[int]:
    rows = await database.read(select(sitters.c.table_id).where(sitters.c.person_id == person_id))
    return [row["table_id"] for row in rows]


async def expired(database: Database, now: float) -> list[int]:
    return await _ids(database, tables.c.expires_at <= now)


async def finished(database: Database) -> list[int]:
    return sorted(await _ids(database, tables.c.status == "finished"))


async def _ids(database: Database, condition: ColumnElement[bool]) -> list[int]:
    return [row["id"] for row in await database.read(select(tables.c.id).where(condition))]
