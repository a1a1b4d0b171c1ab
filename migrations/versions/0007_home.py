"""Each person's matches from everywhere, and how they like the Mini App."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_GROUPS_RESULTS = sa.text(
    "SELECT tables.id, CAST(result AS TEXT) FROM tables JOIN chats ON chats.id = league_id "
    "WHERE booked > 0 AND NOT private AND tables.id > :last ORDER BY tables.id LIMIT 1000"
)


def upgrade() -> None:
    op.add_column("people", sa.Column("taste", sa.JSON(none_as_null=True)))
    played = op.create_table(
        "played",
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("private", sa.Boolean, primary_key=True),
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO played SELECT person_id, true, table_id FROM private_matches")
    op.drop_table("private_matches")
    connection, last = op.get_bind(), 0
    known = set(connection.exec_driver_sql("SELECT id FROM people").scalars())
    while results := connection.execute(_GROUPS_RESULTS, {"last": last}).all():
        rows = []
        for last, text in results:
            with suppress(LookupError, TypeError, ValueError):  # It is left out of the lists too.
                starters = known.intersection(json.loads(text)["counts_for"])
                rows += [{"person_id": p, "private": False, "table_id": last} for p in starters]
        op.bulk_insert(played, rows)
