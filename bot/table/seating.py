"""Coming and going."""

from dataclasses import replace
from random import Random

from bot.table import lifecycle, lobby, reservations
from bot.table.events import Adjusted, CameBack, Departure, Left, Sat, SeatNews, TimedOut, WentAway
from bot.table.model import Absence, Outcome, Seat, Table, Tenure
from bot.table.people import Person, PersonId
from bot.table.refusal import Refused
from bot.table.status import Reason, Status

MISSES_TO_GO_AWAY = 2


def sit(table: Table, person: Person, side: int | None, now: float, rng: Random) -> Outcome:
    """Join a lobby, or take a computer's seat in a match."""
    table.require_open()
    if table.status is Status.LOBBY:
        return lobby.join(table, person, side, now, rng)
    if (own := table.seat_of(person.id)) is not None:
        if table.seats[own].present:
            raise Refused("already-seated")
        return come_back(table, person.id, now)

    computers = [number for number, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refused("no-free-seat")
    allowed = [number for number in computers if _may_see(table, person.id, number)]
    if not allowed:
        raise Refused("saw-other-cards")
    number = max(
        allowed, key=lambda n: (table.starters[n] == person.id, table.rules.side_of(n) == side)
    )
    table = replace(table, seen={**table.seen, person.id: number})
    table = _handed_over(table, number, Seat(person.id)).with_people(person)
    return _arrived(table, number, Sat(now, number, person.id))


def leave(table: Table, person: PersonId, why: Departure, now: float) -> Outcome:
    table.require_open()
    if person in table.expected:
        declined = reservations.released(table, lambda hold: hold.person == person)
        return Outcome(declined.with_people(), Adjusted())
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


def _may_see(table: Table, person: PersonId, number: int) -> bool:
    """Nobody sees two seats' cards in one deal. A newcomer might be someone since forgotten."""
    if person in table.seen:
        return table.seen[person] == number
    return all(seat == number for who, seat in table.seen.items() if table.people[who].forgotten)


def _handed_over(table: Table, number: int, seat: Seat) -> Table:
    """Give a seat a new holder, who joins the hand's record if it is still being played."""
    assert table.match
    hand = table.match.hand
    table = table.with_seat(number, seat)
    if hand.result:
        return table
    tenure = Tenure(seat.person, since=0 if hand.trump is None else len(hand.plays) + 1)
    *earlier, current = table.holders
    current = tuple((*held, tenure) if n == number else held for n, held in enumerate(current))
    return replace(table, holders=(*earlier, current))


def _arrived(table: Table, number: int, news: SeatNews) -> Outcome:
    if table.seats[number].person == table.starters[number]:
        table = replace(table, absences=tuple(a for a in table.absences if a.seat != number))
    return _attendance_changed(replace(table, active_at=news.at), number, news)


def _attendance_changed(table: Table, number: int, news: SeatNews) -> Outcome:
    assert table.match
    if table.match.hand.turn == number:
        table = table.with_fresh_turn(news.at)
    return Outcome(table.with_news(news), news).then(
        lambda table: lifecycle.follow_attendance(table, news.at)
    )
