"""Before the first card: sitting down, adding computers, choosing the rules."""

from dataclasses import replace
from random import Random

from bot.tables import lifecycle
from bot.tables.model import Chat, Person, Place, Refused, Seat, Showing, Status, Table
from bot.tables.options import Options, Value


def new_table(chat: Chat, topic: int, options: Options, opener: int | None, now: float) -> Table:
    return Table(0, chat, topic, options, (Seat(),) * options.rules.players, now, opener=opener)


def first_showing(table: Table, ticket: str | None, now: float) -> Showing:
    """A newcomer's hand starts in the private chat if it can, and otherwise in the group."""
    return Showing((Place.PRIVATE, Place.GROUP), ticket, now, edition=table.version)


def join(
    table: Table, person: Person, side: int | None, ticket: str | None, now: float, rng: Random
) -> Table:
    """Sit down, or change sides. The match begins when a person takes the last seat."""
    rules = table.rules
    own = table.seat_of(person.id)
    if own is not None and side in (None, rules.side_of(own)):
        raise Refused("already-seated")
    wanted = [n for n in range(rules.players) if side in (None, rules.side_of(n))]
    open_seats = [n for n in wanted if table.seats[n].person is None]
    if not open_seats:
        raise Refused("side-full")
    number = min(open_seats, key=lambda n: table.seats[n].computer)
    if own is None:
        seat = Seat(person.id, showing=first_showing(table, ticket, now))
    else:
        seat, table = table.seats[own], table.with_seat(own, table.seats[number])
    table = replace(
        table.with_seat(number, seat), people={**table.people, person.id: person}, since=now
    )
    return table if any(seat.free for seat in table.seats) else lifecycle.begin(table, rng)


def start(table: Table, person: Person, ticket: str | None, now: float, rng: Random) -> Table:
    """Begin with computers in the free seats. At an empty table this seats the tapper too."""
    _require_say(table, person.id)
    has_room = any(seat.free for seat in table.seats) or not table.seated
    if person.id not in table.seated and has_room:
        table = join(table, person, None, ticket, now, rng)
    return lifecycle.begin(table, rng) if table.status is Status.LOBBY else table


def add_computer(table: Table, person: int, now: float) -> Table:
    _require_say(table, person)
    free = [number for number, seat in enumerate(table.seats) if seat.free]
    if not free:
        raise Refused("no-free-seat")
    return replace(table.with_seat(free[-1], Seat(computer=True)), since=now)


def stand_up(table: Table, person: int, now: float) -> Table:
    table = table.with_seat(table.own_seat(person), Seat())
    return replace(table, since=now, opener=None if table.opener == person else table.opener)


def turn_page(table: Table, person: int, choosing: bool, now: float) -> Table:
    _require_say(table, person)
    return replace(table, choosing=choosing, since=now)


def choose(table: Table, person: int, key: str, value: Value, now: float) -> Table:
    _require_say(table, person)
    options = table.options.with_values({key: value})
    players = options.rules.players
    if len(table.seated) > players:
        raise Refused("too-many-seated", seated=len(table.seated), players=players)
    seats = [*table.seats, *[Seat()] * players][:players]
    for displaced in table.seats[players:]:
        if displaced.person is not None:
            room = [number for number, seat in enumerate(seats) if seat.person is None]
            seats[min(room, key=lambda number: seats[number].computer)] = displaced
    return replace(table, options=options, seats=tuple(seats), since=now)


def _require_say(table: Table, person: int) -> None:
    table.require_open()
    if table.status is not Status.LOBBY:
        raise Refused("already-started")
    if table.seated and person not in table.seated and person != table.opener:
        raise Refused("join-first")
