"""Seats in a lobby that are kept for someone: a partner, a last player, the next in line."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from bot.game.rules import Rules
from bot.table.events import Adjusted
from bot.table.model import Outcome, Seat, Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.waiting import HeldFor, Hold, Party

# Counted while the lobby can be seen and answered.
HOLD_SECONDS = {HeldFor.NEXT: 60, HeldFor.REMATCH: 60, HeldFor.PARTNER: 120}


def hold_for_partner(table: Table, person: PersonId, now: float) -> Outcome:
    table.require_open()
    rules, own = table.rules, table.own_seat(person)
    if table.status is not Status.LOBBY:
        raise Refused("already-started")
    if not rules.picks_sides:
        raise Refused("no-partners")
    if any(hold.person == person for hold in table.holds):
        return Outcome(table)
    seats = _available(table, rules.side_of(own))
    if not seats:
        raise Refused("partner-seat-taken")
    held = table.with_seat(seats[0], Seat(hold=Hold(HeldFor.PARTNER, person, now)))
    return Outcome(replace(held, since=now), Adjusted())


def released(table: Table, goes: Callable[[Hold], bool]) -> Table:
    seats = tuple(Seat() if seat.hold and goes(seat.hold) else seat for seat in table.seats)
    return replace(table, seats=seats)


def offered(table: Table, parties: Iterable[Party], now: float) -> Table:
    """Hold seats for those in line. A pair that cannot sit together waits, and keeps its place."""
    if table.status is not Status.LOBBY:
        return table
    for party in fitting(table.rules, without(parties, table.passed_over)):
        for number, person in zip(_seats_for(table, party), party.people, strict=False):
            table = table.with_seat(number, Seat(hold=Hold(HeldFor.NEXT, person, now)))
            # Or one person could keep a match from starting, by queueing again each minute.
            table = replace(table, passed_over=(*table.passed_over, person))
    return table


def fitting(rules: Rules, parties: Iterable[Party]) -> list[Party]:
    """A pair is waiting for a game with partners."""
    return [party for party in parties if rules.has_partners or len(party.people) == 1]


def without(parties: Iterable[Party], people: Collection[PersonId]) -> tuple[Party, ...]:
    left = (
        replace(each, people=tuple(p for p in each.people if p not in people)) for each in parties
    )
    return tuple(party for party in left if party.people)


def _seats_for(table: Table, party: Party) -> list[int]:
    if not table.rules.has_partners:
        return _available(table, None)
    sides = [_available(table, side) for side in range(table.rules.sides)]
    # A free seat before a computer's, and the fuller side first, which leaves room for a pair.
    return min(
        (seats for seats in sides if len(seats) >= len(party.people)),
        key=lambda seats: (table.seats[seats[0]].computer, len(seats)),
        default=[],
    )


def _available(table: Table, side: int | None) -> list[int]:
    """The free ones first."""
    seats = [n for n, seat in enumerate(table.seats) if seat.available]
    seats = [n for n in seats if side in (None, table.rules.side_of(n))]
    return sorted(seats, key=lambda n: table.seats[n].computer)
