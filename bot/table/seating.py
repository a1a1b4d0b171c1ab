"""Coming and going."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Self

from msgspec import Meta

from bot.table import lifecycle, lobby, reservations
from bot.table.action import Action, Context
from bot.table.events import Adjusted, CameBack, Departure, Left, Sat, SeatNews, TimedOut, WentAway
from bot.table.model import Absence, Outcome, Seat, Table, Tenure
from bot.table.people import Actor, Person, PersonId, Role
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.table.view import TableView

MISSES_TO_GO_AWAY = 2


class Sit(Action, frozen=True, tag="sit"):
    """Join a lobby, change sides in it, or take a computer's seat in a match."""

    prominent = True
    role = Role.MEMBER
    joins = True
    cost = 2

    side: Annotated[int, Meta(ge=0, le=2)] | None = None

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.status is Status.LOBBY:
            if _is_welcome(table, actor.id):
                yield from map(cls, _sides_to_take(table, actor.id, seat))
        elif seat is None and table.match:
            for number, each in enumerate(table.seats):
                starter = each.starter.id if each.starter else None
                may_take = each.computer and _is_welcome(table, actor.id, starter)
                if may_take and _may_see(table.match.seen, actor.id, number):
                    yield cls()
                    return

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person = actor.named
        starter = person.id if person.id in table.starters else None
        if not _is_welcome(table, person.id, starter):
            raise Refused("only-watching")
        return sit(table, person, self.side, context)


class Leave(Action, frozen=True, tag="leave"):
    """Give up a seat, or decline one that is held."""

    cost = 2

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is not None or actor.id in table.expected:
            yield cls()

    def grave(self, table: TableView) -> bool:
        return table.status is not Status.LOBBY

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        return leave(table, actor.named.id, Departure.LEFT, context.now)


class ComeBack(Action, frozen=True, tag="come-back"):
    prominent = True

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is not None and table.seats[seat].away:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        return come_back(table, actor.named.id, context.now)


def sit(table: Table, person: Person, side: int | None, context: Context) -> Outcome:
    if table.status is Status.LOBBY:
        return lobby.join(table, person, side, context)
    if (own := table.seat_of(person.id)) is not None:
        if table.seats[own].present:
            raise Refused("already-seated")
        return come_back(table, person.id, context.now)

    computers = [number for number, seat in enumerate(table.seats) if seat.computer]
    if table.seating is Seating.FIXED:
        computers = [number for number in computers if table.starters[number] == person.id]
    if not computers:
        raise Refused("no-free-seat")
    allowed = [number for number in computers if _may_see(table.seen, person.id, number)]
    if not allowed:
        raise Refused("saw-other-cards")
    number = max(
        allowed, key=lambda n: (table.starters[n] == person.id, table.rules.side_of(n) == side)
    )
    seen = {**table.attendance.seen, person.id: number}
    table = replace(table, attendance=replace(table.attendance, seen=seen))
    table = _handed_over(table, number, Seat(person.id)).with_people(person)
    return _arrived(table, number, Sat(context.now, number, person.id))


def leave(table: Table, person: PersonId, why: Departure, now: float) -> Outcome:
    table.require_open()
    if person in table.expected:
        declined = reservations.released(table, lambda hold: hold.person == person)
        return Outcome(declined, Adjusted())
    number = table.own_seat(person)
    if person == table.host:
        table = table.with_absence(Absence(number)) if table.match else table
        return lifecycle.close(table, Reason.ENDED, now)
    if table.status is Status.LOBBY:
        return lobby.stand_up(table, person, why, now)
    table = table.with_absence(Absence(number, removed=why is Departure.REMOVED))
    table = replace(_handed_over(table, number, Seat(computer=True)), votes=(), consents=())
    return _attendance_changed(table, number, Left(now, number, person, why))


def come_back(table: Table, person: PersonId, now: float) -> Outcome:
    """Any sign of life wipes out a person's misses, and takes their seat back from the computer."""
    table.require_open()
    number = table.own_seat(person)
    seat = table.seats[number]
    if seat.away:
        return _arrived(
            table.with_seat(number, Seat(person)), number, CameBack(now, number, person)
        )
    if seat.misses:
        return Outcome(table.with_seat(number, Seat(person)), Adjusted())
    return Outcome(table)


def count_miss(table: Table, number: int, now: float) -> Outcome:
    """The clock ran out on this seat's person."""
    seat = table.seats[number]
    assert seat.person is not None
    if not table.is_open:
        return Outcome(table)
    misses = seat.misses + 1
    if misses < MISSES_TO_GO_AWAY:
        warning = TimedOut(now, number, seat.person)
        table = table.with_seat(number, replace(seat, misses=misses))
        return Outcome(table.with_news(warning), warning)
    table = table.with_absence(Absence(number))
    table = table.with_seat(number, replace(seat, misses=misses, away=True))
    return _attendance_changed(table, number, WentAway(now, number, seat.person))


def _is_welcome(
    table: Table | TableView, person: PersonId | None, starter: PersonId | None = None
) -> bool:
    """`starter` began the match in the seat that they want."""
    if table.seating is Seating.OPEN or person in (*table.seated, *table.expected):
        return True
    return table.seating is Seating.FIXED and starter is not None and person == starter


def _sides_to_take(table: TableView, person: PersonId | None, seat: int | None) -> list[int | None]:
    """None is any seat, where there is nothing to choose between them."""
    sides = lobby.sides_with_room(table)
    if seat is not None:
        alone = table.seating is not Seating.OPEN and len(table.seated) == 1
        may_move = table.rules.picks_sides and not alone
        return [side for side in sides if may_move and side != table.rules.side_of(seat)]
    if person in table.expected:
        return [None]
    if table.rules.picks_sides and not all(each.available for each in table.seats):
        return [*sides]
    return [None] if sides else []


def _may_see(seen: Sequence[tuple[Person, int]], person: PersonId | None, number: int) -> bool:
    """Nobody sees two seats' cards in one deal. A newcomer might be someone since forgotten."""
    own = [seat for who, seat in seen if who.id == person]
    return all(seat == number for seat in own or [seat for who, seat in seen if who.forgotten])


def _handed_over(table: Table, number: int, seat: Seat) -> Table:
    """Give a seat a new holder, who joins the hand's record if it is still being played."""
    assert table.match
    hand = table.match.hand
    table = table.with_seat(number, seat)
    if hand.result:
        return table
    tenure = Tenure(seat.person, since=0 if hand.trump is None else len(hand.plays) + 1)
    *earlier, current = table.attendance.holders
    current = tuple((*held, tenure) if n == number else held for n, held in enumerate(current))
    return replace(table, attendance=replace(table.attendance, holders=(*earlier, current)))


def _arrived(table: Table, number: int, news: SeatNews) -> Outcome:
    if table.seats[number].person == table.starters[number]:
        absences = tuple(each for each in table.attendance.absences if each.seat != number)
        table = replace(table, attendance=replace(table.attendance, absences=absences))
    return _attendance_changed(replace(table, active_at=news.at), number, news)


def _attendance_changed(table: Table, number: int, news: SeatNews) -> Outcome:
    assert table.match
    if table.match.hand.turn == number:
        table = table.with_fresh_turn(news.at)
    return Outcome(table.with_news(news), news).then(
        lambda table: lifecycle.follow_attendance(table, news.at)
    )
