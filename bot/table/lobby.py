"""Before the first card: sitting down, adding computers, choosing the rules."""

from dataclasses import replace
from random import Random

from bot.table import lifecycle, reservations
from bot.table.events import Adjusted, Departure, Left, Sat
from bot.table.model import Outcome, Seat, Table
from bot.table.options import CHOICES, Value
from bot.table.people import Person, PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.waiting import HeldFor

# What the players may choose. The turn clock is the admins' to set.
OPTIONS = tuple(key for key in CHOICES if key != "turn_seconds")


def join(table: Table, person: Person, side: int | None, now: float, rng: Random) -> Outcome:
    """The match begins when a person takes the last seat."""
    seated = take_seat(table, person, side, now)
    if any(seat.free for seat in seated.table.seats):
        return seated
    return seated.then(lambda full: lifecycle.begin(full, now, rng))


def join_as_partner(
    table: Table, person: Person, partner: PersonId, now: float, rng: Random
) -> Outcome:
    """Take the seat that this partner is holding."""
    table.require_open()
    if person.id == partner:
        raise Refused("own-partner")
    for number, seat in enumerate(table.seats):
        if seat.hold and (seat.hold.claim, seat.hold.person) == (HeldFor.PARTNER, partner):
            side = table.rules.side_of(number)
            return join(table.with_seat(number, Seat()), person, side, now, rng)
    raise Refused("hold-gone")


def take_seat(table: Table, person: Person, side: int | None, now: float) -> Outcome:
    """Sit down, or change sides."""
    own = table.seat_of(person.id)
    if own is not None and side in (None, table.rules.side_of(own)):
        raise Refused("already-seated")
    number = _seat_for(table, person.id, side)
    table = reservations.released(table, lambda hold: hold.person == person.id)
    if own is not None:
        table = table.with_seat(own, table.seats[number])
    table = replace(table.with_seat(number, Seat(person.id)).with_people(person), since=now)
    return Outcome(table, Sat(now, number, person.id))


def start(table: Table, person: Person, now: float, rng: Random) -> Outcome:
    """Begin with computers in the free seats, seating the person first if there is room."""
    _require_say(table, person.id)
    ready = Outcome(table)
    has_room = any(seat.free for seat in table.seats) or not table.seated
    if has_room and person.id not in table.seated:
        ready = join(table, person, None, now, rng)
    if ready.table.status is not Status.LOBBY:
        return ready
    # Seats that the last players have not taken go to the queue before they go to computers.
    unheld = reservations.released(ready.table, lambda hold: hold.claim is not HeldFor.NEXT)
    _refuse_to_pass_the_queue(reservations.offered(unheld, unheld.queue, now))
    return ready.then(lambda table: lifecycle.begin(table, now, rng))


def add_computer(table: Table, person: PersonId, now: float) -> Outcome:
    _require_say(table, person)
    free = [number for number, seat in enumerate(table.seats) if seat.free and not seat.hold]
    if not free and person in table.seated:  # As with Start, they need not wait for the others.
        holds = enumerate(seat.hold for seat in table.seats)
        free = [number for number, hold in holds if hold and hold.claim is HeldFor.REMATCH]
    if not free:
        raise Refused("seats-held" if table.holds else "lobby-full")
    table = table.with_seat(free[-1], Seat(computer=True)).with_people()
    return Outcome(replace(table, since=now), Adjusted())


def remove_computer(table: Table, person: PersonId, now: float) -> Outcome:
    _require_say(table, person)
    computers = [number for number, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refused("no-computer")
    return Outcome(replace(table.with_seat(computers[0], Seat()), since=now), Adjusted())


def stand_up(table: Table, person: PersonId, why: Departure, now: float) -> Outcome:
    number = table.own_seat(person)
    table = reservations.released(table, lambda hold: hold.person == person)
    opener = None if table.opener == person else table.opener
    table = replace(table.with_seat(number, Seat()), since=now, opener=opener, votes=())
    return Outcome(table.with_people(), Left(now, number, person, why))


def attend(table: Table, person: PersonId, now: float) -> Outcome:
    """Someone with a say is busy with the lobby, so it is not idle."""
    _require_say(table, person)
    return Outcome(replace(table, since=now), Adjusted())


def choose(table: Table, person: PersonId, key: str, value: Value, now: float) -> Outcome:
    _require_say(table, person)
    options = table.options.with_values({key: value})
    players = options.rules.players
    if len(table.seated) > players:
        raise Refused("too-many-seated", seated=len(table.seated), players=players)
    if players != table.rules.players:
        _refuse_to_pass_the_queue(table)
        table = reservations.released(table, lambda _: True).with_people()
    seats = [*table.seats, *[Seat()] * players][:players]
    for displaced in table.seats[players:]:
        if displaced.person is not None:
            room = [number for number, seat in enumerate(seats) if seat.person is None]
            seats[min(room, key=lambda number: seats[number].computer)] = displaced
    return Outcome(replace(table, options=options, seats=tuple(seats), since=now), Adjusted())


def _seat_for(table: Table, person: PersonId, side: int | None) -> int:
    seats = table.seats
    wanted = [n for n in range(len(seats)) if side in (None, table.rules.side_of(n))]
    kept = [n for n, seat in enumerate(seats) if seat.held_for == person]
    open_seats = sorted((n for n in wanted if seats[n].available), key=lambda n: seats[n].computer)
    if choices := [n for n in kept if n in wanted] or open_seats or kept:
        return choices[0]
    if any(seat.available for seat in seats):
        raise Refused("side-held" if any(seats[n].hold for n in wanted) else "side-full")
    raise Refused("seats-held" if table.holds else "lobby-full")


def _refuse_to_pass_the_queue(table: Table) -> None:
    if any(hold.claim is HeldFor.NEXT for hold in table.holds):
        raise Refused("queue-first")


def _require_say(table: Table, person: PersonId) -> None:
    table.require_open()
    if table.status is not Status.LOBBY:
        raise Refused("already-started")
    if table.host not in (None, person):
        raise Refused("host-only")
    if person not in (*table.seated, *table.expected, table.opener):
        if table.expected and not table.has_room_for(person):
            raise Refused("seats-held")
        if table.seated or table.expected:
            raise Refused("join-first")
