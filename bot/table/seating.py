"""Coming and going."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Self

from msgspec import Meta

from bot.table import conceding, lifecycle, lobby, majority, reservations
from bot.table.action import IN_A_MATCH, Action, Context, Number
from bot.table.events import Adjusted, CameBack, Departure, Left, Sat, SeatNews, TimedOut, WentAway
from bot.table.model import Outcome, Seat, Table, Tenure
from bot.table.people import Actor, Lineup, Person, PersonId, Role
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.table.view import TableView

MISSES_TO_GO_AWAY = 2
SILENT_SECONDS = 120  # With the clock off, a turn is then overdue.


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
        elif seat is None and table.match and _is_welcome(table, actor.id):
            seen, seats = table.match.seen, _seats_for(table, actor.id)
            may_see = any(_may_see(seen, actor.id, number) for number in seats)
            if may_see and not _is_kept_out(table.match.put_out, table.starters, actor.id):
                yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person = actor.named
        if not _is_welcome(table, person.id):
            raise Refused("only-watching")
        return sit(table, person, self.side, context)


class Leave(Action, frozen=True, tag="leave"):
    """Give up a seat, or decline one that is held."""

    cost = 2

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if not table.solitaire and (seat is not None or actor.id in table.expected):
            yield cls()

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        """It is all that can be done while waiting for strangers."""
        waiting = table.among_strangers and table.status is Status.LOBBY
        return cls.offers(table, actor, seat) if waiting else ()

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


class CallTime(Action, frozen=True, tag="call-time"):
    """With the clock off, one player's word that another has fallen silent."""

    prominent = True
    when = IN_A_MATCH
    wakes = True

    number: Number  # Of the move that is awaited.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.match and table.overdue and seat not in (None, table.turn):
            yield cls(table.match.move_number)

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        table.own_seat(actor.id)
        if self.number != table.move_number or not is_overdue(table, table.awaited, actor):
            raise Refused("moved-on")
        return _go_away(table, table.own_seat(table.awaited), context.now)


def is_overdue(table: Table, person: PersonId | None, says: Actor) -> bool:
    another = says.id in table.seated and says.id != person
    return another and table.this_turn.overdue and person is not None and person == table.awaited


def sit(table: Table, person: Person, side: int | None, context: Context) -> Outcome:
    if table.status is Status.LOBBY:
        return lobby.join(table, person, side, context)
    if (own := table.seat_of(person.id)) is not None:
        if table.seats[own].present:
            raise Refused("already-seated")
        return come_back(table, person.id, context.now)

    if _is_kept_out([table.people[p] for p in table.attendance.put_out], table.starters, person.id):
        raise Refused("put-out" if person.id in table.attendance.put_out else "only-watching")
    if not (seats := _seats_for(table, person.id)):
        raise Refused("no-seat-on-your-side" if person.id in table.starters else "no-free-seat")
    allowed = [number for number in seats if _may_see(table.seen, person.id, number)]
    if not allowed:
        raise Refused("saw-other-cards")
    number = max(
        allowed, key=lambda n: (table.starters[n] == person.id, table.rules.side_of(n) == side)
    )
    return take_over(table, person, number, context.now)


def take_over(table: Table, person: Person, number: int, now: float) -> Outcome:
    seen = {**table.attendance.seen, person.id: number}
    table = replace(table, attendance=replace(table.attendance, seen=seen))
    table = _handed_over(table, number, Seat(person.id)).with_people(person)
    return _arrived(table, Sat(now, number, person.id))


def promise(table: Table, person: Person, number: int) -> Outcome:
    """A computer's seat is theirs from the next deal, or from when they ask for it."""
    seat = Seat(person.id, away=True, joining=True)
    return Outcome(table.with_seat(number, seat).with_people(person), Adjusted())


def leave(table: Table, person: PersonId, why: Departure, now: float) -> Outcome:
    table.require_open()
    if person in table.expected:
        declined = reservations.released(table, lambda hold: hold.person == person)
        return Outcome(declined, Adjusted())
    number = table.own_seat(person)
    if table.policy.solitaire:  # A computer would play it for them.
        raise Refused("deal-waits")
    unattended = table.seated == [person] and (table.host or table.among_strangers)
    owes_a_result = table.among_strangers and table.rated
    if (unattended and not owes_a_result) or (person == table.host and not table.match):
        return lifecycle.close(table, Reason.ENDED, now)  # Nobody is left to see it.
    if table.status is Status.LOBBY:
        return lobby.stand_up(table, person, why, now)
    if why is Departure.REMOVED:
        put_out = {**table.attendance.put_out, person: table.seats[number].present}
        votes = tuple(vote for vote in table.votes if vote.against != person)
        table = replace(table, attendance=replace(table.attendance, put_out=put_out), votes=votes)
    table = replace(_handed_over(table, number, Seat(computer=True)), active_at=now)
    return _departed(table, Left(now, number, person, why))


def settle_votes(table: Table, now: float) -> Outcome:
    """A motion may also carry or fail because someone has gone."""
    standing = tuple(vote for vote in table.votes if not majority.has_failed(table, vote.against))
    table = replace(table, votes=standing)
    for against in (vote.against for vote in table.votes):
        if against is None and majority.has_carried(table, against):
            return lifecycle.close(table, Reason.ENDED, now)
        if against and against in table.seated and majority.has_carried(table, against):
            return leave(table, against, Departure.REMOVED, now)
    return Outcome(table)


def come_back(table: Table, person: PersonId, now: float) -> Outcome:
    """Any sign of life wipes out a person's misses, and takes their seat back from the computer."""
    table.require_open()
    number = table.own_seat(person)
    seat = table.seats[number]
    if seat.joining:
        if not _may_see(table.seen, person, number):
            raise Refused("saw-other-cards")
        return take_over(table, table.people[person], number, now)
    if seat.away:
        return _arrived(table.with_seat(number, Seat(person)), CameBack(now, number, person))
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
    return _go_away(table, number, now)


def _go_away(table: Table, number: int, now: float) -> Outcome:
    person = table.seats[number].person
    assert person is not None
    away = table.with_seat(number, Seat(person, away=True))
    return _departed(away, WentAway(now, number, person))


def _is_welcome(table: Table | TableView, person: PersonId | None) -> bool:
    known = person is not None and person in (*table.seated, *table.expected, *table.starters)
    return table.seating is Seating.OPEN or (known and table.seating is not Seating.DRAWN)


def _seats_for(table: Table | TableView, person: PersonId | None) -> list[int]:
    """Those that they may take in a match. A starter never plays against their own side."""
    seats = [number for number in range(len(table.seats)) if table.seats[number].computer]
    if table.seating is Seating.FIXED:
        return [number for number in seats if table.starters[number] == person]
    if person is None or person not in table.starters:
        return seats
    if table.rated:  # It counts for them, so a latecomer only keeps the seat warm.
        seats = [n for n, sitter in enumerate(table.lineup) if sitter not in table.starters]
    side = table.rules.side_of(table.starters.index(person))
    return [number for number in seats if table.rules.side_of(number) == side]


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


def _is_kept_out(put_out: Sequence[Person], starters: Lineup, person: PersonId | None) -> bool:
    """A newcomer might be one of them who has since been forgotten."""
    return any(p.id == person or (p.forgotten and person not in starters) for p in put_out)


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


def _arrived(table: Table, news: SeatNews) -> Outcome:
    past = table.attendance
    if news.person in table.starters:  # Any claim is worked out afresh.
        gone = {person: at for person, at in past.gone_since.items() if person != news.person}
        table = replace(table, attendance=replace(past, gone_since=gone, claimable=False))
    return _attendance_changed(replace(table, active_at=news.at), news)


def _departed(table: Table, news: SeatNews) -> Outcome:
    person, past, turn = news.person, table.attendance, table.this_turn
    if person in table.starters:
        past = replace(past, gone_since={person: news.at, **past.gone_since})
    assert table.match
    if table.match.hand.turn == news.seat:
        # Or by coming and going, one could keep the move from both the clock and the computer.
        keeps_others_waiting = table.status is Status.PLAYING and bool(table.playing)
        turn = replace(turn, picked=None, forfeited=turn.forfeited or keeps_others_waiting)
    table = replace(
        table,
        attendance=past,
        this_turn=turn,
        votes=tuple(vote for vote in table.votes if vote.voter != person),
        consents=tuple(each for each in table.consents if each.person != person),
    )
    gone = _attendance_changed(table, news).then(lambda table: conceding.settle(table, news.at))
    return gone.then(lambda table: settle_votes(table, news.at))


def _attendance_changed(table: Table, news: SeatNews) -> Outcome:
    if table.turn == news.seat:
        table = table.with_clock(table.this_turn.clock.started(news.at))
    return Outcome(table.with_news(news), news).then(
        lambda table: lifecycle.follow_attendance(table, news.at)
    )
