"""Tables to rows and back. The shape of `state` is a stored format: only add to it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bot.game import match as matches
from bot.game.dealing import AceDraw
from bot.game.record import read_deal, write_deal
from bot.game.refusals import IllegalMove
from bot.storage import directory, tables
from bot.storage.database import Database, Step
from bot.tables.model import Chat, Person, Place, Seat, Showing, Status, Table
from bot.tables.options import Options, Preferences


class BrokenTable(Exception):
    """A table's rows make no sense. The message holds no cards."""


async def create(database: Database, table: Table) -> Table:
    columns = {"chat_id": table.chat.id, "topic": table.topic, **columns_of(table)}
    return replace(table, id=await tables.create(database, columns, _sitters(table)))


async def load(
    database: Database, table_id: int, known: Table | None = None, *, only_active: bool = False
) -> Table | None:
    """Read a table, replaying only what came after `known`."""
    match = known.match if known else None
    try:
        found = await tables.load(
            database, table_id, match.deals if match else 0, match.moves if match else 0
        )
        if found is None or (only_active and not found[0]["active"]):
            return None
        row, deal_rows, move_rows = found
        table = _from_row(dict(row))
        deals = [read_deal(deal["cards"]) for deal in deal_rows]
        if match is None and table.draw:
            match = matches.begin(table.rules, table.draw.hakem, deals.pop(0))
        if match:
            match = matches.replay(match, deals, [(m["seat"], m["move"]) for m in move_rows])
    except (IllegalMove, LookupError, TypeError, ValueError) as error:
        raise BrokenTable(f"table {table_id} cannot be read: {type(error).__name__}") from None
    ids = {*table.seated, *(person for person in table.starters if person is not None)}
    people = {p["id"]: person_of(dict(p)) for p in await directory.people_by_id(database, ids)}
    last_move = known.last_move if known and not move_rows else None
    return replace(table, match=match, people=people, last_move=last_move)


def steps_between(old: Table, new: Table) -> list[Step]:
    """The writes that take the stored table from one value to the next."""
    only_played = replace(new, match=old.match, last_move=old.last_move) == old
    steps = [tables.advance(old.id, old.version, None if only_played else columns_of(new))]
    if new.match and new.match.deals > (old.match.deals if old.match else 0):
        steps.append(tables.add_deal(old.id, new.match.deals - 1, write_deal(new.match.hand.deal)))
    if new.moment > old.moment and (move := new.last_move):
        steps.append(tables.add_move(old.id, old.moment, move.seat, move.move, move.by_computer))
    if not only_played and _sitters(old) != _sitters(new):
        steps += tables.set_sitters(old.id, _sitters(new))
    return steps


def person_of(row: Mapping[str, Any]) -> Person:
    return Person(row["id"], row["telegram_id"], row["name"], row["app_language"], row["language"])


def chat_of(row: Mapping[str, Any], prefix: str = "") -> Chat:
    chat_id, telegram_id, private, title, preferences = (
        row[prefix + key] for key in ("id", "telegram_id", "private", "title", "preferences")
    )
    return Chat(chat_id, telegram_id, private, title, Preferences(**preferences))


def columns_of(table: Table) -> dict[str, Any]:
    state = {
        "options": table.options.to_dict(),
        "seats": [asdict(seat) for seat in table.seats],
        "since": table.since,
        "reason": table.reason,
        "opener": table.opener,
        "choosing": table.choosing,
        "edition": table.edition,
        "draw": table.draw and asdict(table.draw),
        "starters": table.starters,
        "walkers": table.walkers,
        "seen": list(table.seen.items()),
        "votes": table.votes,
        "nudged": table.nudged,
        "revoking": table.revoking,
    }
    return {
        "status": table.status.value,
        "open_in": table.topic if table.is_open else None,
        "expires_at": table.expires_at,
        "booked": table.booked,
        "state": state,
    }


def _sitters(table: Table) -> set[int]:
    """Who is tied to an open table: those seated, and those who saw cards of this deal."""
    return {*table.seated, *table.seen} if table.is_open else set()


def _from_row(row: Mapping[str, Any]) -> Table:
    state, draw = row["state"], row["state"]["draw"]
    return Table(
        id=row["id"],
        chat=chat_of(row, "chat_"),
        topic=row["topic"],
        options=Options().with_values(state["options"]),
        seats=tuple(map(_seat_of, state["seats"])),
        since=state["since"],
        status=Status(row["status"]),
        reason=state["reason"],
        opener=state["opener"],
        choosing=state["choosing"],
        edition=state["edition"],
        draw=draw and AceDraw(draw["turned"], draw["hakem"], tuple(draw["seating"])),
        starters=tuple(state["starters"]),
        walkers=tuple(state["walkers"]),
        seen=dict(state["seen"]),
        votes={motion: tuple(people) for motion, people in state["votes"].items()},
        nudged=state["nudged"],
        revoking=state["revoking"] and tuple(state["revoking"]),
        booked=row["booked"],
        version=row["version"],
    )


def _seat_of(data: dict[str, Any]) -> Seat:
    shown = data["showing"]
    showing = Showing(**shown | {"places": tuple(map(Place, shown["places"]))})
    return Seat(data["person"], data["computer"], data["away"], data["misses"], showing)
