"""A table's `state` column: all of the table that its other columns and its moves do not say.

This is a stored format. A missing key takes its default and an unknown key is passed over, so
add fields freely. For a change that an older version would misread, raise `FORMAT` and migrate.
"""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, convert, field, to_builtins

from bot.game.cards import Card
from bot.game.dealing import AceDraw
from bot.table.events import SeatNews
from bot.table.model import Absence, Consent, Holders, Seat, Table, Vote
from bot.table.options import Options
from bot.table.people import LeagueId, Lineup, PersonId
from bot.table.result import Result
from bot.table.status import Reason, Status
from bot.table.turn_clock import TurnClock
from bot.table.waiting import Party

FORMAT: Literal[2] = 2


class State(Struct, frozen=True):
    format: Literal[2]
    seats: tuple[Seat, ...]
    since: float
    options: Options = field(default_factory=Options)
    reason: Reason | None = None
    opener: PersonId | None = None
    host: PersonId | None = None
    votes: tuple[Vote, ...] = ()
    draw: AceDraw | None = None
    starters: Lineup = ()
    holders: tuple[Holders, ...] = ()
    absences: tuple[Absence, ...] = ()
    seen: tuple[tuple[PersonId, int], ...] = ()
    news: tuple[tuple[int, SeatNews], ...] = ()
    rematch_of: int | None = None
    has_company: bool = False
    invitation: str | None = None
    queue: tuple[Party, ...] = ()
    passed_over: tuple[PersonId, ...] = ()
    aided: bool = False
    consents: tuple[Consent, ...] = ()
    # The turn when this was written. Later moves outdate the fields below.
    move_number: int = 0
    active_at: float | None = None
    clock: TurnClock = field(default_factory=TurnClock)
    nudged: bool = False
    picked: Card | None = None


def columns_of(table: Table) -> dict[str, Any]:
    state = State(
        format=FORMAT,
        seats=table.seats,
        since=table.since,
        options=table.options,
        reason=table.reason,
        opener=table.opener,
        host=table.host,
        votes=table.votes,
        draw=table.draw,
        starters=table.starters,
        holders=table.holders,
        absences=table.absences,
        seen=tuple(table.seen.items()),
        move_number=table.move_number,
        news=table.news,
        rematch_of=table.rematch_of,
        has_company=table.has_company,
        invitation=table.invitation,
        queue=table.queue,
        passed_over=table.passed_over,
        aided=table.aided,
        consents=table.consents,
        active_at=table.active_at,
        clock=table.clock,
        nudged=table.nudged,
        picked=table.picked,
    )
    return {
        "status": table.status.value,
        "open_in": table.room if table.is_open else None,
        "expires_at": table.expires_at,
        "booked": table.match_number,
        "state": to_builtins(state),
        "result": to_builtins(table.result),
    }


def from_columns(row: Mapping[Any, Any]) -> tuple[Table, int]:
    """The table without its match or names, and the move number that it was written at."""
    state = convert(row["state"], State)
    table = Table(
        id=row["id"],
        code=row["code"],
        league=LeagueId(row["chat_id"]),
        room=row["topic"],
        options=state.options,
        seats=state.seats,
        since=state.since,
        status=Status(row["status"]),
        reason=state.reason,
        opener=state.opener,
        host=state.host,
        votes=state.votes,
        version=row["version"],
        draw=state.draw,
        starters=state.starters,
        holders=state.holders,
        absences=state.absences,
        seen=dict(state.seen),
        result=convert(row["result"], Result | None),
        match_number=row["booked"],
        news=state.news,
        rematch_of=state.rematch_of,
        number=row["number"],
        has_company=state.has_company,
        invitation=state.invitation,
        queue=state.queue,
        passed_over=state.passed_over,
        aided=state.aided,
        consents=state.consents,
        active_at=state.active_at,
        clock=state.clock,
        nudged=state.nudged,
        picked=state.picked,
    )
    return table, state.move_number
