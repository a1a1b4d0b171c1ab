"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("telegram_id", sa.BigInteger, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("app_language", sa.Text),
        sa.Column("language", sa.Text),
    )
    op.create_table(
        "chats",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("telegram_id", sa.BigInteger, unique=True),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("preferences", sa.JSON, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("chat_id", sa.Integer, sa.ForeignKey("chats.id"), nullable=False),
        sa.Column("topic", sa.BigInteger, nullable=False),
        sa.Column("open_in", sa.BigInteger),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.Double),
        sa.Column("booked", sa.Integer),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Index("tables_open", "chat_id", "open_in", unique=True),
        sa.Index("tables_booked", "chat_id", "booked", unique=True),
        sa.Index("tables_active", "active"),
        sa.Index("tables_expiry", "expires_at"),
    )
    op.create_table(
        "sitters",
        _owner("table_id", "tables"),
        _owner("person_id", "people"),
        sa.Index("sitters_person", "person_id"),
    )
    op.create_table(
        "deals",
        _owner("table_id", "tables"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("cards", sa.JSON, nullable=False),
    )
    op.create_table(
        "moves",
        _owner("table_id", "tables"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("by_computer", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "messages",
        _owner("table_id", "tables"),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("chat", sa.BigInteger, nullable=False),
        sa.Column("receiver", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("after", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "standings",
        _owner("chat_id", "chats"),
        _owner("person_id", "people"),
        sa.Column("rating", sa.Double),
        sa.Column("figures", sa.JSON, nullable=False),
        sa.Index("standings_rating", "chat_id", "rating"),
    )
    op.create_table(
        "inbox",
        sa.Column("update_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("received_at", sa.Double, nullable=False),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text),
        sa.Index("inbox_waiting", "waiting", "received_at"),
    )
    op.create_table(
        "leases",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("beat", sa.BigInteger, nullable=False),
    )


def _owner(name: str, table: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), primary_key=True)
