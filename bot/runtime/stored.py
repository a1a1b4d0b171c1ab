"""A table as a row. Its `state` column holds each field that no other column or row does.

A missing key takes its default and an unknown key is passed over, so add fields freely. To rename
one, or for any change that an older version would misread, raise `FORMAT` and migrate.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from msgspec import convert, to_builtins

from bot.table.model import Table
from bot.table.result import Result
from bot.table.status import Status

FORMAT = 3

_IN_COLUMNS = {"id", "code", "status", "version", "result", "match_number"}
_IN_OTHER_ROWS = {"match", "last_move", "people"}
_IN_STATE = {f.name: f.type for f in fields(Table) if f.name not in _IN_COLUMNS | _IN_OTHER_ROWS}
_SOURCE_COLUMNS = {"league": "league_id", "room": "room", "number": "number"}


def fixed_columns_of(table: Table) -> dict[str, Any]:
    """Those that are written once, as it is made."""
    source = {column: getattr(table.source, key) for key, column in _SOURCE_COLUMNS.items()}
    return {"code": table.code, **source}


def columns_of(table: Table) -> dict[str, Any]:
    state = to_builtins({name: getattr(table, name) for name in _IN_STATE}, str_keys=True)
    for key in _SOURCE_COLUMNS:
        del state["source"][key]
    return {
        "status": table.status.value,
        "open_in": table.room if table.is_open else None,
        "expires_at": table.expires_at,
        "booked": table.match_number,
        # A move writes no state, so it outdates some of this. The reader must know from when.
        "state": {"format": FORMAT, "move_number": table.move_number, **state},
        "result": to_builtins(table.result),
    }


def from_columns(row: Mapping[Any, Any]) -> tuple[Table, int]:
    """The table without its match or names, and the move number that it was written at."""
    state = dict(row["state"])
    if state["format"] != FORMAT:
        raise ValueError("its state is in a format that this version does not know")
    state["source"] |= {key: row[column] for key, column in _SOURCE_COLUMNS.items()}
    parts: dict[str, Any] = {
        name: convert(state[name], kind, str_keys=True)
        for name, kind in _IN_STATE.items()
        if name in state
    }
    table = replace(
        Table(row["id"], row["code"], **parts),
        status=Status(row["status"]),
        version=row["version"],
        result=convert(row["result"], Result | None),
        match_number=row["booked"],
    )
    return table, convert(state.get("move_number", 0), int)
