"""Coming and going, and where each person's hand is shown."""

from dataclasses import replace
from random import Random

from bot.tables import lifecycle, lobby
from bot.tables.model import Person, Place, Refused, Seat, Showing, Status, Table


def sit(
    table: Table, person: Person, side: int | None, ticket: str | None, now: float, rng: Random
) -> Table:
    """Join a lobby, or take a computer's seat in a match."""
    table.require_open()
    if table.status is Status.LOBBY:
        return lobby.join(table, person, side, ticket, now, rng)
    if (own := table.seat_of(person.id)) is not None:
        if table.seats[own].present:
            raise Refused("already-seated")
        return come_back(table, own, now)

    computers = [number for number, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refused("no-free-seat")
    allowed = [number for number in computers if table.seen.get(person.id, number) == number]
    if not allowed:
        raise Refused("saw-other-cards")
    number = max(
        allowed, key=lambda n: (table.starters[n] == person.id, table.rules.side_of(n) == side)
    )
    table = replace(
        table.with_seat(number, Seat(person.id, showing=lobby.first_showing(table, ticket, now))),
        people={**table.people, person.id: person},
        seen={**table.seen, person.id: number},
    )
    return lifecycle.count_heads(table, now)


def leave(table: Table, person: int, now: float) -> Table:
    table.require_open()
    number = table.own_seat(person)
    if table.chat.private:
        return lifecycle.close(table, lifecycle.ENDED, now)
    if table.status is Status.LOBBY:
        return lobby.stand_up(table, person, now)
    table = replace(table.with_seat(number, Seat(computer=True)), votes={}, revoking=None)
    return lifecycle.count_heads(table, now)


def come_back(table: Table, number: int, now: float) -> Table:
    seat = table.seats[number]
    if not (seat.away or seat.misses) or not table.is_open:
        return table
    return lifecycle.count_heads(table.with_seat(number, replace(seat, away=False, misses=0)), now)


def show_hand(table: Table, person: int, place: Place, ticket: str | None, now: float) -> Table:
    """Bring a fresh hand to this place. Asking for it is also coming back."""
    table.require_open()
    number = table.own_seat(person)
    places = (place, *(other for other in Place if other is not place))
    showing = Showing(places, ticket, now, edition=table.version + 1)
    table = table.with_seat(number, replace(table.seats[number], showing=showing))
    return come_back(table, number, now)


def showing_failed(table: Table, person: int, failed: Showing) -> Table:
    """Move on to the next place, unless the person has asked again meanwhile."""
    number = table.seat_of(person)
    if number is None or table.seats[number].showing != failed:
        return table
    showing = replace(failed, places=failed.places[1:])
    return table.with_seat(number, replace(table.seats[number], showing=showing))


def bring_down(table: Table) -> Table:
    """Ask for the table's message afresh, at the bottom of the chat."""
    return replace(table, edition=table.edition + 1)
