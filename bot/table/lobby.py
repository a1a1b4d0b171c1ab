"""Before the first card: sitting down, adding computers, choosing the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.table import lifecycle, reservations
from bot.table.action import IN_THE_LOBBY, Action, Context, Whom
from bot.table.events import Adjusted, Departure, Left, Sat
from bot.table.model import Outcome, Seat, Table
from bot.table.options import CHOICES, applies, chosen_value
from bot.table.people import Actor, Person, PersonId, Role
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView
from bot.table.waiting import HeldFor, Hold, Queue, fitting


class _Arrangement(Action, frozen=True):
    """It is for those who have a say in the lobby."""

    when = IN_THE_LOBBY
    role = Role.MEMBER

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        return () if _no_say(table, actor.id) else cls.choices(table, actor)

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterable[Self]:
        return ()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if refusal := _no_say(table, actor.named.id):
            raise refusal
        return self.arrange(replace(table, since=context.now), actor.named, context)

    def arrange(self, table: Table, person: Person, context: Context) -> Outcome:
        return Outcome(table, Adjusted())


class Browse(_Arrangement, frozen=True, tag="browse"):
    """Looking through the options, which shows that the lobby is not idle."""

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterator[Self]:
        yield cls()


class Start(_Arrangement, frozen=True, tag="start"):
    """Begin with computers in the free seats, seating the person first if there is room."""

    prominent = True
    joins = True

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterator[Self]:
        shut_out = _sits_to_start(table, actor.id) and not table.has_room_for(actor.id)
        if not (shut_out or _queue_goes_first(table, table.queue)):
            yield cls()

    def arrange(self, table: Table, person: Person, context: Context) -> Outcome:
        ready = Outcome(table)
        if _sits_to_start(table, person.id):
            ready = join(table, person, None, context)
        if ready.table.status is not Status.LOBBY:
            return ready
        if _queue_goes_first(ready.table, context.queue):
            raise Refused("queue-first")
        return ready.then(lambda table: lifecycle.begin(table, context.now, context.rng))


class AddComputer(_Arrangement, frozen=True, tag="add-computer"):
    prominent = True

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterator[Self]:
        free = any(seat.available and not seat.computer for seat in table.seats)
        if free and table.seating is Seating.OPEN:
            yield cls()

    def arrange(self, table: Table, person: Person, context: Context) -> Outcome:
        free = [number for number, seat in enumerate(table.seats) if seat.free and not seat.hold]
        if not free and person.id in table.seated:  # As with Start, they need not wait for others.
            holds = enumerate(seat.hold for seat in table.seats)
            free = [number for number, hold in holds if hold and hold.why is HeldFor.REMATCH]
        if not free:
            raise Refused("seats-held" if table.holds else "lobby-full")
        return Outcome(table.with_seat(free[-1], Seat(computer=True)).with_people(), Adjusted())


class RemoveComputer(_Arrangement, frozen=True, tag="remove-computer"):
    prominent = True

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterator[Self]:
        if table.seating is Seating.OPEN and any(seat.computer for seat in table.seats):
            yield cls()

    def arrange(self, table: Table, person: Person, context: Context) -> Outcome:
        computers = [number for number, seat in enumerate(table.seats) if seat.computer]
        if not computers:
            raise Refused("no-computer")
        return Outcome(table.with_seat(computers[0], Seat()), Adjusted())


class SetOption(_Arrangement, frozen=True, tag="option"):
    key: str
    word: str  # The value, as `str` gives it.

    @classmethod
    def choices(cls, table: TableView, actor: Actor) -> Iterator[Self]:
        for key in option_keys(table):
            for value in CHOICES[key]:
                if key != "players" or not _cannot_seat(table, int(value)):
                    yield cls(key, str(value))

    def arrange(self, table: Table, person: Person, context: Context) -> Outcome:
        value = chosen_value(self.key, self.word)
        if self.key == "turn_seconds" and table.seating is Seating.OPEN:
            raise Refused("admins")
        options = table.options.with_values({self.key: value})
        players = options.rules.players
        if refusal := _cannot_seat(table, players):
            raise refusal
        if players != table.rules.players:
            table = reservations.released(table, lambda _: True)
        seats = [*table.seats, *[Seat()] * players][:players]
        for displaced in table.seats[players:]:
            if displaced.person is not None:
                room = [number for number, seat in enumerate(seats) if seat.person is None]
                seats[min(room, key=lambda number: seats[number].computer)] = displaced
        return Outcome(replace(table, options=options, seats=tuple(seats)), Adjusted())


class HoldSeat(Action, frozen=True, tag="hold-seat"):
    when = IN_THE_LOBBY

    # No button can carry this. With None, the seat is for whoever says that they are the partner.
    partner: Person | None = None

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        rules, holding = table.rules, actor.id in table.held_a_seat
        may_hold = table.seating is Seating.OPEN and rules.picks_sides and not holding
        if may_hold and seat is not None and rules.side_of(seat) in sides_with_room(table):
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person = actor.named.id
        rules, own = table.rules, table.own_seat(person)
        if table.seating is not Seating.OPEN:
            raise Refused("groups-only")
        if not rules.picks_sides:
            raise Refused("no-partners")
        if self.partner and self.partner.id in (*table.seated, *table.expected):
            raise Refused("partner-has-a-seat")
        asked = any((hold.why, hold.person) == (HeldFor.PARTNER, person) for hold in table.holds)
        if asked and not self.partner:
            return Outcome(table)
        if person in table.attendance.held_a_seat and not asked:
            raise Refused("held-already")
        table = reservations.released(table, lambda hold: hold.concerns(person))
        past = replace(table.attendance, held_a_seat=(*table.attendance.held_a_seat, person))
        seats = reservations.available(table, rules.side_of(own))
        if not seats:
            raise Refused("partner-seat-taken")
        why, named = (
            (HeldFor.NAMED, self.partner) if self.partner else (HeldFor.PARTNER, actor.named)
        )
        hold = Hold.from_now(why, named.id, context.now, by=person)
        table = replace(table.with_seat(seats[0], Seat(hold=hold)), attendance=past)
        return Outcome(replace(table.with_people(named), since=context.now), Adjusted())


class SitAsPartner(Action, frozen=True, tag="sit-with"):
    when = IN_THE_LOBBY
    role = Role.MEMBER
    joins = True

    partner: Whom

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        side_of = table.rules.side_of
        for number, other in enumerate(table.seats):
            there_already = seat is not None and side_of(seat) == side_of(number)
            if other.hold and other.hold.why is HeldFor.PARTNER and not there_already:
                yield cls(other.hold.person.id)

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        return cls.offers(table, actor, seat) if seat is None else ()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if actor.id == self.partner:
            raise Refused("own-partner")
        for number, seat in enumerate(table.seats):
            if seat.hold and (seat.hold.why, seat.hold.person) == (HeldFor.PARTNER, self.partner):
                side = table.rules.side_of(number)
                return join(table.with_seat(number, Seat()), actor.named, side, context)
        raise Refused("hold-gone")


def join(table: Table, person: Person, side: int | None, context: Context) -> Outcome:
    """The match begins when a person takes the last seat."""
    seated = take_seat(table, person, side, context.now)
    if any(seat.free for seat in seated.table.seats):
        return seated
    return seated.then(lambda full: lifecycle.begin(full, context.now, context.rng))


def take_seat(table: Table, person: Person, side: int | None, now: float) -> Outcome:
    """Sit down, or change sides."""
    own = table.seat_of(person.id)
    if own is not None and side in (None, table.rules.side_of(own)):
        raise Refused("already-seated")
    number = _seat_for(table, person.id, side)
    table = reservations.released(table, lambda hold: hold.concerns(person.id))
    if own is not None:
        table = table.with_seat(own, table.seats[number])
    table = replace(table.with_seat(number, Seat(person.id)).with_people(person), since=now)
    return Outcome(table, Sat(now, number, person.id))


def stand_up(table: Table, person: PersonId, why: Departure, now: float) -> Outcome:
    number = table.own_seat(person)
    table = reservations.released(table, lambda hold: hold.concerns(person))
    opener = None if table.opener == person else table.opener
    table = replace(table.with_seat(number, Seat()), since=now, opener=opener, votes=())
    return Outcome(table.with_people(), Left(now, number, person, why))


def sides_with_room(table: TableView) -> list[int]:
    return sorted({table.rules.side_of(n) for n, seat in enumerate(table.seats) if seat.available})


def option_keys(table: TableView) -> list[str]:
    """Those that make a difference here. A group has a queue, and its admins set the clock."""
    not_here = "turn_seconds" if table.seating is Seating.OPEN else "winners_stay"
    return [key for key in CHOICES if applies(key, table.options) and key != not_here]


def _seat_for(table: Table, person: PersonId, side: int | None) -> int:
    seats = table.seats
    wanted = [n for n in range(len(seats)) if side in (None, table.rules.side_of(n))]
    kept = [n for n, seat in enumerate(seats) if seat.held_for == person]
    if choices := [n for n in kept if n in wanted] or reservations.available(table, side) or kept:
        return choices[0]
    if any(seat.available for seat in seats):
        raise Refused("side-held" if any(seats[n].hold for n in wanted) else "side-full")
    raise Refused("seats-held" if table.holds else "lobby-full")


# Each of these takes a table or its view, so that what is offered and what is accepted agree.


def _no_say(table: Table | TableView, person: PersonId | None) -> Refused | None:
    if table.seating is not Seating.OPEN and person != table.opener:
        return Refused("host-only")
    if person not in (*table.seated, *table.expected, table.opener):
        if table.expected and not table.has_room_for(person):
            return Refused("seats-held")
        if table.seated or table.expected:
            return Refused("join-first")
    return None


def _sits_to_start(table: Table | TableView, person: PersonId | None) -> bool:
    free = any(not (seat.person or seat.computer) for seat in table.seats)
    return person not in table.seated and (free or not table.seated)


def _queue_goes_first(table: Table | TableView, queue: Queue) -> bool:
    """A last player's seat goes to those in line before it goes to a computer."""
    return _has_called(table) or bool(table.expected and fitting(table.rules, queue))


def _has_called(table: Table | TableView) -> bool:
    return any(hold.why is HeldFor.NEXT for hold in table.holds)


def _cannot_seat(table: Table | TableView, players: int) -> Refused | None:
    if len(table.seated) > players:
        return Refused("too-many-seated", seated=len(table.seated), players=players)
    if players != table.rules.players and _has_called(table):
        return Refused("queue-first")
    return None
