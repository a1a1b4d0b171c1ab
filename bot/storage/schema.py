"""The database's tables. A change here needs a migration in `migrations/versions`.

Telegram's ids and people's names stand only in `people` and `chats` (and, while they are in
use, `messages` and `inbox`), so a group can change its id and a person can be forgotten by
changing one row.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("telegram_id", BigInteger, unique=True),
    Column("name", Text, nullable=False),
    Column("app_language", Text),
    Column("language", Text),
)

chats = Table(
    "chats",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("telegram_id", BigInteger, unique=True),
    Column("private", Boolean, nullable=False),
    Column("title", Text, nullable=False),
    Column("preferences", JSON, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", BigInteger, nullable=False),
    # The topic again while the table is open, then null: one open table a topic.
    Column("open_in", BigInteger),
    Column("status", Text, nullable=False),
    # Rises with every change. A write names the version that it started from.
    Column("version", Integer, nullable=False),
    # True while a clock runs or a message may not match; these tables are loaded at start.
    Column("active", Boolean, nullable=False),
    Column("expires_at", Double),
    # The table's place among its chat's results, once the standings include it.
    Column("booked", Integer),
    Column("state", JSON, nullable=False),
    Index("tables_open", "chat_id", "open_in", unique=True),
    Index("tables_booked", "chat_id", "booked", unique=True),
    Index("tables_active", "active"),
    Index("tables_expiry", "expires_at"),
)

sitters = Table(
    "sitters",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Index("sitters_person", "person_id"),
)

deals = Table(
    "deals",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("cards", JSON, nullable=False),
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("by_computer", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

messages = Table(
    "messages",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("chat", BigInteger, nullable=False),
    Column("receiver", BigInteger),
    # Null while a send's outcome is unknown; `after` is then our last id in that chat.
    Column("message_id", BigInteger),
    Column("after", BigInteger, nullable=False),
)

standings = Table(
    "standings",
    metadata,
    Column("chat_id", ForeignKey("chats.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("rating", Double),
    Column("figures", JSON, nullable=False),
    Index("standings_rating", "chat_id", "rating"),
)

inbox = Table(
    "inbox",
    metadata,
    Column("update_id", BigInteger, primary_key=True, autoincrement=False),
    Column("received_at", Double, nullable=False),
    Column("waiting", Boolean, nullable=False),
    Column("body", Text),
    Index("inbox_waiting", "waiting", "received_at"),
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("beat", BigInteger, nullable=False),
)
