"""Voids, bars and seasons; lists that are kept in order; records between rivals; the pulse."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ROWS_AT_A_TIME = 1000
_WIN = 2**20
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError)


def upgrade() -> None:
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table("voids", _key("table_id", "tables"))
    op.create_table(
        "seasons",
        _key("league_id", "leagues"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("archive_id", sa.Integer, sa.ForeignKey("leagues.id"), nullable=False),
        sa.Column("last_match", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
    )
    op.create_table(
        "bars",
        _key("league_id", "leagues"),
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), nullable=False),
    )
    op.create_table("spans", *_list_key(), *_numbers("start", "stop"))
    _make_ranks()
    _make_rivals()
    _note_who_was_put_out()


def _make_ranks() -> None:
    ranks = op.create_table(
        "ranks",
        *_list_key(),
        _key("person_id", "people"),
        _key("partner_id", "people"),
        *_numbers("matches", "wins"),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    in_a_list = ["league_id", "period", "pair"]
    op.create_index("ranks_order", "ranks", [*in_a_list, "sort_key", "person_id", "partner_id"])
    op.create_index("ranks_partner", "ranks", ["partner_id", *in_a_list])
    op.execute("DELETE FROM tallies WHERE quarter = 0")  # Each pair's whole past.
    found = op.get_bind().exec_driver_sql(
        """
        SELECT t.league_id, t.person_id, t.partner_id, sum(matches), sum(wins), max(rating)
        FROM tallies t
        JOIN people one ON one.id = t.person_id AND one.telegram_id IS NOT NULL
        JOIN people two ON two.id = t.partner_id AND two.telegram_id IS NOT NULL
        LEFT JOIN standings s ON s.league_id = t.league_id AND s.person_id = t.person_id
        GROUP BY t.league_id, t.person_id, t.partner_id
        """
    )
    lines = [
        {
            "league_id": league,
            "period": "all",
            "pair": person != partner,
            "person_id": person,
            "partner_id": partner,
            "matches": matches,
            "wins": wins,
            "sort_key": matches - _WIN * wins if person != partner else -round(rating or 0),
        }
        for league, person, partner, matches, wins, rating in found.all()
    ]
    op.bulk_insert(ranks, lines)
    op.drop_index("standings_rating", "standings")
    op.drop_column("standings", "rating")


def _make_rivals() -> None:
    rivals = op.create_table(
        "rivals",
        _key("person_id", "people"),
        _key("rival_id", "people"),
        *_numbers("matches", "wins"),
        sqlite_with_rowid=False,
    )
    known = set(op.get_bind().exec_driver_sql("SELECT id FROM people").scalars())
    played: Counter[tuple[int, int]] = Counter()
    won: Counter[tuple[int, int]] = Counter()
    for _, text in _each("result", "booked > 0"):
        with suppress(*_UNREADABLE):
            result = json.loads(text)
            seats = enumerate(result["counts_for"])
            sides = {p: seat % len(result["score"]) for seat, p in seats if p in known}
            for person, rival in permutations(sides, 2):
                if sides[person] != sides[rival]:
                    won[person, rival] += sides[person] in result["winners"]
                    played[person, rival] += 1
    op.bulk_insert(
        rivals,
        [
            {"person_id": pair[0], "rival_id": pair[1], "matches": matches, "wins": won[pair]}
            for pair, matches in played.items()
        ],
    )


def _note_who_was_put_out() -> None:
    """Such a match was unrated, and stays so."""
    tables = sa.table("tables", sa.column("id"), sa.column("state", sa.JSON))
    for table_id, text in _each("state", "status IN ('playing', 'paused')"):
        with suppress(*_UNREADABLE):
            state = json.loads(text)
            past = state["attendance"]
            seats = [each["seat"] for each in past.pop("absences") if each["removed"]]
            past["put_out"] = {str(past["starters"][seat]): True for seat in seats}
            op.execute(tables.update().where(tables.c.id == table_id).values(state=state))


def _each(column: str, condition: str) -> Iterator[tuple[int, str]]:
    page = sa.text(
        f"SELECT id, CAST({column} AS TEXT) FROM tables WHERE {condition} AND id > :last "
        f"ORDER BY id LIMIT {_ROWS_AT_A_TIME}"
    )
    last = 0
    while rows := op.get_bind().execute(page, {"last": last}).all():
        for last, text in rows:
            yield last, text


def _key(name: str, table: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), primary_key=True)


def _list_key() -> list[sa.Column[Any]]:
    return [
        _key("league_id", "leagues"),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("pair", sa.Boolean, primary_key=True),
    ]


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]
