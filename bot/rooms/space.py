"""Whether a room has space for one more table, and which of its tables must make way."""

import math
from collections.abc import Callable, Sequence

from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status

IDLE_SECONDS = 290  # Just under the five minutes that players are told.
PAST_THE_CLOCK_SECONDS = 5


class RoomTaken(Refused):
    """Its sentence names what this person can do about the table that is there."""

    def __init__(self, table: Table, person: PersonId | None, gives_way_in: float) -> None:
        seated, minutes = person in table.seated, math.ceil(gives_way_in / 60)
        self.full = not (seated or table.has_room_for(person))
        if seated:
            super().__init__("own-lobby-open" if table.status is Status.LOBBY else "own-match-open")
        elif not self.full:
            super().__init__("lobby-open")
        elif any(seat.computer for seat in table.seats):
            super().__init__("match-open-with-seat", minutes=minutes)
        else:
            super().__init__("match-open", minutes=minutes)
        self.table = table


def gives_way_in(table: Table, now: float, in_touch_since: float) -> float:
    """Seconds until a table is idle. Time in which nobody could reach us does not count."""
    if table.status is Status.PAUSED and not table.playing:
        return 0
    limit, active_at = IDLE_SECONDS, table.active_at or table.since
    if table.status is Status.PLAYING:  # A turn within its time is still play, as is a time-out.
        limit = max(limit, round(table.options.turn_seconds) + PAST_THE_CLOCK_SECONDS)
        active_at = max(active_at, table.last_move.at if table.last_move else 0)
    return max(active_at, in_touch_since) + limit - now


def to_clear(
    tables: Sequence[Table],
    opener: PersonId | None,
    most: int,
    idle_in: Callable[[Table], float],
    any_lobby_will_do: bool,
) -> list[Table]:
    """The idle tables that a new one replaces. Someone's paused match goes only if it must."""
    waits = {t.id: IDLE_SECONDS if _walked_out(t, opener) else idle_in(t) for t in tables}
    going, staying = [], []
    for table in sorted(tables, key=lambda table: waits[table.id]):
        own, idle = opener in table.seated, waits[table.id] <= 0
        others_count_on_it = table.rated and any(p != opener for p in table.playing)
        if own and (others_count_on_it or not idle):
            raise RoomTaken(table, opener, waits[table.id])
        if idle and (own or table.status is Status.LOBBY or not table.seated):
            going.append(table)
        else:
            staying.append(table)
    for table in staying:
        if any_lobby_will_do and table.has_room_for(opener):
            raise RoomTaken(table, opener, waits[table.id])
    too_many = staying[: max(0, len(staying) - most + 1)]
    if too_many and (wait := waits[too_many[-1].id]) > 0:
        best = max(
            staying, key=lambda t: (t.has_room_for(opener), any(s.computer for s in t.seats))
        )
        raise RoomTaken(best, opener, wait)
    return going + too_many


def free_number(tables: Sequence[Table], wanted: int) -> int:
    taken = {table.source.number for table in tables}
    return next(n for n in (wanted, *range(1, len(tables) + 2)) if n not in taken)


def _walked_out(table: Table, person: PersonId | None) -> bool:
    """To them it is never idle, or they could wipe out their loss."""
    gone = person in table.starters and person not in table.seated
    return gone and table.rated and bool(table.seated)
