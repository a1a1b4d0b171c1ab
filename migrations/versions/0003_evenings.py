"""Several tables in a room, the queue, reminders, and results by time and by person."""

import logging
from collections import Counter
from itertools import combinations
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import json

revision = "0003"
down_revision = "0002"

log = logging.getLogger("bot.migrations")

_QUARTER_SECONDS = 900
_TALLY_KEY = ("chat_id", "pair", "quarter", "person_id", "partner_id")
_BOOKED = sa.text(
    "SELECT tables.id, chat_id, private, CAST(state AS TEXT) AS state, "
    "CAST(result AS TEXT) AS result FROM tables JOIN chats ON chats.id = chat_id WHERE booked > 0"
)


def upgrade() -> None:
    op.add_column("chats", sa.Column("champion_at", sa.Double))
    op.create_index("chats_champion", "chats", ["champion_at"])
    op.add_column("tables", sa.Column("number", sa.Integer, nullable=False, server_default="1"))
    op.drop_index("tables_open", "tables")
    op.create_index("tables_open", "tables", ["chat_id", "open_in", "number"], unique=True)
    op.create_index("standings_person", "standings", ["person_id"])
    op.create_table(
        "queue",
        _key("chat_id", "chats"),
        sa.Column("room", sa.BigInteger, primary_key=True),
        _key("person_id", "people"),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("wants_partner", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "reminders",
        _key("chat_id", "chats"),
        _key("person_id", "people"),
        sa.Column("after_table", sa.Integer, nullable=False),
    )
    tallies = op.create_table(
        "tallies",
        _key("chat_id", "chats"),
        sa.Column("pair", sa.Boolean, primary_key=True),
        sa.Column("quarter", sa.Integer, primary_key=True),
        _key("person_id", "people"),
        _key("partner_id", "people"),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    private_matches = op.create_table(
        "private_matches",
        _key("person_id", "people"),
        _key("table_id", "tables"),
        sqlite_with_rowid=False,
    )
    _add_up(tallies, private_matches)


def _key(name: str, table: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), primary_key=True)


def _add_up(tallies: sa.Table, private_matches: sa.Table) -> None:
    matches: Counter[tuple[int, ...]] = Counter()
    wins: Counter[tuple[int, ...]] = Counter()
    private = []
    for row in op.get_bind().execute(_BOOKED).mappings():
        try:
            result, ended_at = json.decode(row["result"]), json.decode(row["state"])["since"]
            people = [person for person in result["counts_for"] if person is not None]
            entries = _entries(result, int(ended_at // _QUARTER_SECONDS))
        except (LookupError, TypeError, ValueError) as error:
            log.warning("Table %d is left out of the league: %s", row["id"], type(error).__name__)
            continue
        if row["private"]:
            private += [{"person_id": person, "table_id": row["id"]} for person in people]
        for key, won in entries.items():
            matches[row["chat_id"], *key] += 1
            wins[row["chat_id"], *key] += won
    rows = [
        dict(zip(_TALLY_KEY, key, strict=True), matches=count, wins=wins[key])
        for key, count in matches.items()
    ]
    op.bulk_insert(tallies, rows)
    op.bulk_insert(private_matches, private)


def _entries(result: dict[str, Any], quarter: int) -> dict[tuple[int, ...], bool]:
    entries: dict[tuple[int, ...], bool] = {}
    sides = len(result["score"])
    for side in range(sides) if result["rated"] else ():
        people, won = sorted(result["counts_for"][side::sides]), side in result["winners"]
        for person in people:
            entries[False, quarter, person, person] = won
        for pair in combinations(people, 2):
            entries[True, quarter, *pair] = entries[True, 0, *pair] = won
    return entries
