"""Events, stored results, and the chat's state apart from the table's.

Each match is replayed once, through the rules in `bot.game`, to store its result. A table whose
rows make no sense is converted as far as it can be and logged, and the bot sets it aside.
"""

import json
import logging
import secrets
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.game import match as matches
from bot.game.match import Match
from bot.game.record import read_deal
from bot.game.refusals import IllegalMove
from bot.game.rules import Rules

revision = "0002"
down_revision = "0001"

log = logging.getLogger("bot.migrations")

Json = dict[str, Any]

_RULES = ("players", "points", "partners", "all_tricks", "revoke", "no_trump", "bam", "redeal")
_NONSENSE = (IllegalMove, LookupError, TypeError, ValueError, AttributeError)
_TABLES = sa.table(
    "tables",
    sa.column("id"),
    sa.column("code"),
    sa.column("state", sa.JSON),
    sa.column("result", sa.JSON(none_as_null=True)),
)


def upgrade() -> None:
    op.add_column(
        "people", sa.Column("confirms_cards", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("tables", sa.Column("code", sa.Text))
    op.add_column("tables", sa.Column("result", sa.JSON))
    op.create_index("tables_code", "tables", ["code"], unique=True)
    op.create_index("tables_status", "tables", ["status"])
    op.add_column("moves", sa.Column("agent", sa.Text))
    op.add_column("moves", sa.Column("person_id", sa.Integer))
    op.add_column("moves", sa.Column("at", sa.Double))
    op.create_table(
        "news",
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True),
        sa.Column("move_number", sa.Integer, nullable=False),
        sa.Column("event", sa.JSON, nullable=False),
        sqlite_with_rowid=False,
    )
    displays = op.create_table(
        "displays",
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
    )
    for row in _rows("SELECT id FROM tables ORDER BY id"):
        _convert(row["id"], displays)
    op.drop_table("messages")


def _convert(table_id: int, displays: sa.Table) -> None:
    [row] = _rows(
        "SELECT chat_id, topic, status, active, booked, private, CAST(state AS TEXT) AS state "
        "FROM tables JOIN chats ON chats.id = chat_id WHERE tables.id = :id",
        id=table_id,
    )
    is_open = row["status"] not in ("finished", "closed")
    columns: Json = {"code": secrets.token_urlsafe(9)}
    display: Json = {"places": [{"chat": row["chat_id"], "topic": row["topic"]}]}
    try:
        old = json.loads(row["state"])
        display |= _display(old, table_id)
        columns["state"] = _state(old, row)
        if old["draw"]:
            match = _replay(old, table_id)
            columns["state"] |= _from_the_match(old, match)
            if not is_open:
                counts = row["status"] == "finished" or row["booked"] or row["active"]
                columns["result"] = _result(old, match, counts)
    except _NONSENSE as error:  # Only its type, because its message could name a card.
        log.warning("Table %d cannot be converted in full: %s", table_id, type(error).__name__)
    op.execute(_TABLES.update().where(_TABLES.c.id == table_id).values(columns))
    if is_open or row["active"]:
        op.execute(displays.insert().values(table_id=table_id, version=0, state=display))


def _state(old: Json, row: sa.RowMapping) -> Json:
    options = old["options"]
    seated = [seat["person"] for seat in old["seats"]]
    return {
        "format": 2,
        "seats": [
            {key: seat[key] for key in ("person", "computer", "away", "misses")}
            for seat in old["seats"]
        ],
        "since": old["since"],
        "options": {
            "rules": {key: options[key] for key in _RULES},
            **{key: value for key, value in options.items() if key not in _RULES},
        },
        # A table that was closed for being unreadable has no reason for closing.
        "reason": (
            "ended"
            if row["status"] == "closed" and old["reason"] not in ("expired", "gone")
            else old["reason"]
        ),
        "opener": old["opener"],
        "host": old["opener"] if row["private"] else None,
        "votes": [
            {"voter": voter, "against": None if motion == "end" else int(motion)}
            for motion, voters in old["votes"].items()
            for voter in voters
            if voter in seated
        ],
        "draw": old["draw"],
        "starters": old["starters"],
        "holders": _holders(old, 1, 0) if old["draw"] else [],
        "absences": [{"seat": seat} for seat in old["walkers"]],
        "seen": old["seen"],
    }


def _holders(old: Json, hands: int, progress: int) -> list[list[list[Json]]]:
    """Only the first and the present holders were kept, so all play so far goes to the first."""
    first = [[{"person": person}] for person in old["starters"]]
    last = [
        held
        if held[0]["person"] == seat["person"]
        else [*held, {"person": seat["person"], "since": progress}]
        for held, seat in zip(first, old["seats"], strict=True)
    ]
    return [*[first] * (hands - 1), last]


def _replay(old: Json, table_id: int) -> Match:
    of_table = "WHERE table_id = :id ORDER BY number"
    stored = _rows(f"SELECT CAST(cards AS TEXT) AS cards FROM deals {of_table}", id=table_id)
    first, *later = [read_deal(json.loads(deal["cards"])) for deal in stored]
    moves = _rows(f"SELECT seat, move FROM moves {of_table}", id=table_id)
    rules = Rules.from_dict({key: old["options"][key] for key in _RULES})
    match = matches.begin(rules, old["draw"]["hakem"], first)
    return matches.replay(match, later, [(move["seat"], move["move"]) for move in moves])


def _from_the_match(old: Json, match: Match) -> Json:
    revoking = None
    if old["revoking"] and old["revoking"][0] == match.moves and match.hand.turn is not None:
        revoking = match.hand.received[match.hand.turn][old["revoking"][1]]
    return {
        "holders": _holders(old, len(match.hands), bool(match.hand.trump) + len(match.hand.plays)),
        "move_number": match.moves,
        "nudged": old["nudged"] == match.moves,
        "clock": {"used": old["options"]["turn_seconds"] / 2 * (old["nudged"] == match.moves)},
        "picked": revoking,
    }


def _result(old: Json, match: Match, counts: bool) -> Json:
    """As schema 0001's code worked it out on every reading."""
    between_people, score = None not in old["starters"], match.score
    ending, winners = "void", []
    if match.winner is not None:
        ending, winners = "played-out", [match.winner]
    elif counts and between_people and old["walkers"]:
        losers = match.rules.side_of(old["walkers"][0])
        others = [side for side in range(len(score)) if side != losers]
        if not all(score[losers] > score[side] for side in others):
            ending, winners = "walked-out", others
    return {
        "ending": ending,
        "counts_for": old["starters"],
        "score": list(score),
        "winners": winners,
        "rated": between_people and bool(winners),
        "hands": [
            {
                "hakem": hand.hakem,
                "winner": result.winner,
                "points": result.points,
                "kot": result.kot,
            }
            for hand in match.hands
            if (result := hand.result)
        ],
    }


def _display(old: Json, table_id: int) -> Json:
    known = "SELECT * FROM messages WHERE table_id = :id AND message_id IS NOT NULL ORDER BY key"
    return {
        "rules_page": old["choosing"],
        "edition": old["edition"],
        "hands": [
            {
                "person": seat["person"],
                "spots": seat["showing"]["places"],
                "edition": seat["showing"]["edition"],
            }
            for seat in old["seats"]
            if seat["person"] is not None
        ],
        "messages": [
            [_key(row["key"]), {name: row[name] for name in ("chat", "receiver", "message_id")}]
            for row in _rows(known, id=table_id)
        ],
    }


def _key(text: str) -> Json:
    kind, chat, *parts = text.split(":")
    fields: Json
    match kind, parts:
        case "lobby", [edition]:
            fields = {"edition": int(edition)}
        case "table", [hand, edition, form]:
            fields = {"hand": int(hand), "edition": int(edition), "picture": form == "picture"}
        case "hand", [person, edition]:
            fields = {"person": int(person), "edition": int(edition)}
        case "nudge", ["public", message_id]:
            kind, fields = "litter", {"message_id": int(message_id)}
        case "nudge", [move_number]:
            fields = {"move_number": int(move_number)}
        case _:
            fields = {}
    return {"type": kind, "chat": int(chat), **fields}


def _rows(query: str, **parameters: object) -> Sequence[sa.RowMapping]:
    return op.get_bind().execute(sa.text(query), parameters).mappings().all()
