"""Queries on the chat frontend's own state for each table."""

from sqlalchemy import Text, bindparam, cast, delete, insert, select, update

from bot.storage.database import Database, Step
from bot.storage.lookups import Lookup
from bot.storage.schema import displays

_OF_TABLE = displays.c.table_id == bindparam("at_id")
_AS_TEXT = cast(displays.c.state, Text).label("state")
_LOAD = Lookup(select(displays.c.table_id, displays.c.version, _AS_TEXT), displays.c.table_id)
_ADD = insert(displays)
# A deposed leader's late write must not undo its successor's.
_SAVE = update(displays).where(_OF_TABLE, displays.c.version < bindparam("at_version"))
_REMOVE = delete(displays).where(_OF_TABLE)


async def load(database: Database, table_id: int) -> tuple[int, str] | None:
    """The version, and the state as JSON text."""
    rows = await database.find(_LOAD, [table_id])
    return (rows[0]["version"], rows[0]["state"]) if rows else None


def add(table_id: int, state: object) -> Step:
    return Step(_ADD, [{"table_id": table_id, "version": 0, "state": state}])


def save(table_id: int, version: int, state: object) -> Step:
    row = {"at_id": table_id, "at_version": version, "version": version, "state": state}
    return Step(_SAVE, [row])


def remove(table_id: int) -> Step:
    return Step(_REMOVE, [{"at_id": table_id}])
