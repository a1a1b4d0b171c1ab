"""Leagues apart from chats, and a table's state in format 3: its origin, its policy, its groups.

A table whose state makes no sense is logged and left as it is, and the bot sets it aside.
"""

import json
import logging
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

log = logging.getLogger("bot.migrations")

Json = dict[str, Any]

_ROWS_AT_A_TIME = 1000
_CHAT_COLUMNS = ("telegram_id", "private", "title", "preferences", "champion_at")
_HOLD_SECONDS = {"next": 60, "rematch": 60, "partner": 120}
_KEPT = (
    "since", "options", "reason", "opener", "invitation", "votes", "draw", "consents", "active_at",
    "move_number",
)  # fmt: skip


def upgrade() -> None:
    _part_leagues_from_chats()
    for table in ("tables", "standings", "tallies", "queue", "reminders"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN chat_id TO league_id")
    op.execute("ALTER TABLE tables RENAME COLUMN topic TO room")
    _rewrite("tables", "id", _table)
    _rewrite("displays", "table_id", _display)


def _part_leagues_from_chats() -> None:
    """The old table becomes `leagues`, so that every foreign key follows it unchanged."""
    sqlite = op.get_bind().dialect.name == "sqlite"
    op.drop_index("chats_champion", "chats")
    op.rename_table("chats", "leagues")
    if not sqlite:
        op.execute("ALTER INDEX IF EXISTS chats_pkey RENAME TO leagues_pkey")
        op.execute("ALTER SEQUENCE IF EXISTS chats_id_seq RENAME TO leagues_id_seq")
    op.create_table(
        "chats",
        sa.Column("id", sa.Integer, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("telegram_id", sa.BigInteger, unique=True),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("preferences", sa.JSON, nullable=False),
        sa.Column("champion_at", sa.Double),
        # It matters only to a chat that keeps to one topic, and its next update corrects it.
        sa.Column("forum", sa.Boolean, nullable=False, server_default=sa.true()),
    )
    op.create_index("chats_champion", "chats", ["champion_at"])
    columns = ", ".join(("id", *_CHAT_COLUMNS))
    op.execute(f"INSERT INTO chats ({columns}) SELECT {columns} FROM leagues")
    if sqlite:  # It cannot drop a unique column. The keys hold again by the time of the commit.
        op.execute("PRAGMA defer_foreign_keys = ON")
        op.drop_table("leagues")
        op.create_table("leagues", sa.Column("id", sa.Integer, primary_key=True))
        op.execute("INSERT INTO leagues SELECT id FROM chats")
    else:
        for column in _CHAT_COLUMNS:
            op.drop_column("leagues", column)
    op.add_column("leagues", sa.Column("name", sa.Text))
    op.create_index("leagues_name", "leagues", ["name"], unique=True)


def _rewrite(name: str, key: str, convert: Callable[[Json], Json]) -> None:
    table, connection = sa.table(name, sa.column(key), sa.column("state", sa.JSON)), op.get_bind()
    page = sa.select(table.c[key], sa.cast(table.c.state, sa.Text)).order_by(table.c[key])
    save, last = table.update().where(table.c[key] == sa.bindparam("at_id")), 0
    while rows := connection.execute(page.where(table.c[key] > last).limit(_ROWS_AT_A_TIME)).all():
        converted = []
        for last, state in rows:
            try:
                converted.append({"at_id": last, "state": convert(json.loads(state))})
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                log.warning("Table %d cannot be converted: %s", last, type(error).__name__)
        if converted:
            connection.execute(save, converted)


def _table(old: Json) -> Json:
    if old["format"] != 2:
        raise ValueError
    private = old.get("host") is not None
    return {
        "format": 3,
        **_only(old, *_KEPT),
        "source": {
            "origin": "private" if private else "group",
            **_only(old, "has_company", "rematch_of"),
        },
        "policy": {"seating": "invited" if private else "open", "rated": not old.get("aided")},
        "seats": [seat | {"hold": _hold(seat.get("hold"))} for seat in old["seats"]],
        "attendance": {
            **_only(old, "starters", "holders", "absences", "news"),
            "seen": {str(person): seat for person, seat in old.get("seen", ())},
        },
        "this_turn": _only(old, "clock", "nudged", "picked"),
    }


def _hold(old: Json | None) -> Json | None:
    if old is None:
        return None
    until = old["at"] + _HOLD_SECONDS[old["claim"]]
    return {"why": old["claim"], "person": old["person"], "until": until}


def _display(old: Json) -> Json:
    """The message that calls people to their seats is now known by their deadline."""
    for key, _ in old.get("messages", ()):
        if key["type"] == "offer":
            at = key.pop("at")
            key["until"] = at and at + _HOLD_SECONDS["next"]
    return old


def _only(old: Json, *keys: str) -> Json:
    return {key: old[key] for key in keys if key in old}
