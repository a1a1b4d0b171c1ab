"""Each person's accuracy, and the daily deals."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _keys(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, primary_key=True, autoincrement=False) for name in names]


def _link(name: str, to: str, *, key: bool = True) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{to}.id"), primary_key=key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "accuracies",
        _link("person_id", "people"),
        _link("table_id", "tables"),
        *_keys("hand"),
        _link("league_id", "leagues", key=False),
        sa.Column("accuracy", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "accuracies_league", "accuracies", ["person_id", "league_id", "table_id", "hand"]
    )
    op.create_table(
        "daily_days",
        *_keys("day"),
        sa.Column("deals", sa.JSON, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "daily_moves",
        *_keys("day", "deal"),
        sa.Column("line", sa.Text, primary_key=True),
        sa.Column("move", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "daily_pars",
        *_keys("day", "deal"),
        sa.Column("margin", sa.Integer, nullable=False),
        sa.Column("accuracy", sa.Integer, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
    )
    op.create_table(
        "daily_tries",
        *_keys("day"),
        _link("person_id", "people"),
        *_keys("deal"),
        _link("table_id", "tables", key=False),
        sa.Column("mark", sa.Text),
        sa.Column("margin", sa.Integer),
        sa.Column("accuracy", sa.Integer),
        sa.Column("line", sa.Text),
    )
    op.create_index("daily_tries_table", "daily_tries", ["table_id"], unique=True)
    op.create_index("daily_tries_mark", "daily_tries", ["day", "mark", "deal"], unique=True)
    op.create_index("daily_tries_order", "daily_tries", ["day", "deal", "margin", "accuracy"])
    op.create_table(
        "daily_tallies",
        *_keys("day", "deal", "margin", "accuracy"),
        sa.Column("people", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "daily_players",
        _link("person_id", "people"),
        sa.Column("streak", sa.Integer, nullable=False, server_default="0"),
        sa.Column("last_day", sa.Integer, nullable=False, server_default="0"),
        sa.Column("remind_on", sa.Integer),
    )
    op.create_index("daily_players_reminder", "daily_players", ["remind_on"])
    op.create_table("daily_members", _link("league_id", "leagues"), _link("person_id", "people"))
    op.create_index("daily_members_person", "daily_members", ["person_id"])
