"""Cups."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "cups",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("league_id", sa.Integer, sa.ForeignKey("leagues.id"), nullable=False),
        sa.Column("open_in", sa.Integer),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("display", sa.JSON, nullable=False),
    )
    op.create_index("cups_code", "cups", ["code"], unique=True)
    op.create_index("cups_open", "cups", ["open_in"], unique=True)
    op.create_index("cups_active", "cups", ["active"])
    op.create_index("cups_league", "cups", ["league_id", "id"])
    op.create_table(
        "cup_deals",
        sa.Column("cup_id", sa.Integer, sa.ForeignKey("cups.id"), primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("hand", sa.Integer, primary_key=True),
        sa.Column("cards", sa.JSON, nullable=False),
    )
    op.create_table(
        "cup_places",
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("cup_id", sa.Integer, sa.ForeignKey("cups.id"), primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
    )
    op.create_index("cup_places_cup", "cup_places", ["cup_id"])
