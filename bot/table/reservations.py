"""Seats in a lobby that are held for someone: a partner, a last player, the next in line."""

from collections.abc import Callable
from dataclasses import replace

from bot.table.model import Seat, Table
from bot.table.status import Status
from bot.table.waiting import HeldFor, Hold, Party, Queue, fitting


def released(table: Table, goes: Callable[[Hold], bool]) -> Table:
    seats = tuple(Seat() if seat.hold and goes(seat.hold) else seat for seat in table.seats)
    return replace(table, seats=seats).with_people()


def held_for(table: Table, queue: Queue, now: float) -> Table:
    """Hold seats for those in line. A pair that cannot sit together waits, and keeps its place."""
    for party in fitting(table.rules, queue) if table.status is Status.LOBBY else ():
        for number, person in zip(_seats_for(table, party), party.people, strict=False):
            hold = Hold.from_now(HeldFor.NEXT, person.id, now)
            table = table.with_seat(number, Seat(hold=hold)).with_people(person)
    return table


def available(table: Table, side: int | None) -> list[int]:
    """The seats that anyone may take, the free ones first."""
    seats = [n for n, seat in enumerate(table.seats) if seat.available]
    seats = [n for n in seats if side in (None, table.rules.side_of(n))]
    return sorted(seats, key=lambda n: table.seats[n].computer)


def _seats_for(table: Table, party: Party) -> list[int]:
    if not table.rules.has_partners:
        return available(table, None)
    sides = [available(table, side) for side in range(table.rules.sides)]
    # A free seat before a computer's, and the fuller side first, which leaves room for a pair.
    return min(
        (seats for seats in sides if len(seats) >= len(party.people)),
        key=lambda seats: (table.seats[seats[0]].computer, len(seats)),
        default=[],
    )
