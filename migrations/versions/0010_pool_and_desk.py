"""Playing with strangers, invitations in any chat, and the operator's desk."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("people", sa.Column("first_name", sa.Text))
    op.add_column("people", sa.Column("nickname", sa.Text))
    op.add_column("sitters", sa.Column("drawn", sa.Boolean))
    op.create_index("sitters_drawn", "sitters", ["person_id", "drawn"], unique=True)
    op.create_table(
        "avoids",
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("mark", sa.Text, primary_key=True),
    )
    op.create_table(
        "visits",
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("alias", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("walked_out_at", sa.Double),
    )
    op.create_index("visits_mark", "visits", ["mark"])
    op.create_index("visits_age", "visits", ["at"])
    op.create_table(
        "pair_links",
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_index("pair_links_code", "pair_links", ["code"], unique=True)
    op.create_table(
        "desk",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("notice", sa.Text, nullable=False, server_default=""),
        sa.Column("draining", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "blocks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("mark", sa.Text),
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id")),
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id")),
        sa.Column("enforced", sa.Boolean, nullable=False, server_default=sa.false()),
        sqlite_autoincrement=True,
    )
    op.create_index("blocks_mark", "blocks", ["mark"], unique=True)
    op.create_index("blocks_league", "blocks", ["league_id"], unique=True)
    op.create_table(
        "letters",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id")),
        sa.Column("about_id", sa.Integer, sa.ForeignKey("people.id")),
        sa.Column("about_mark", sa.Text),
        sa.Column("done", sa.Boolean, nullable=False, server_default=sa.false()),
        sqlite_autoincrement=True,
    )
    op.create_index("letters_person", "letters", ["person_id", "table_id", "about_id"], unique=True)
    op.create_index("letters_waiting", "letters", ["done", "id"])
    op.create_table(
        "activity",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("subject", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("activity_subject", "activity", ["kind", "subject", "day"])
    op.create_table(
        "inline_messages",
        sa.Column("message_id", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), nullable=False),
        sa.Column("invitation", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("finished_at", sa.Double),
    )
