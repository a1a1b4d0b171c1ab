"""A table as an immutable value, and what a command makes of it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.game.cards import Card
from bot.game.dealing import AceDraw
from bot.game.match import Match
from bot.game.rules import Rules
from bot.table.events import Agent, Event, Moved, Ruled, SaidNo, Stake, TableNews, outdates
from bot.table.options import Options
from bot.table.people import LeagueId, Lineup, Person, PersonId
from bot.table.policy import Policy, Seating, Source
from bot.table.refusal import Refused
from bot.table.result import Result
from bot.table.status import Reason, Status
from bot.table.turn_clock import TurnClock
from bot.table.waiting import HeldFor, Hold

LOBBY_SECONDS = 10 * 60
INVITED_LOBBY_SECONDS = 3600  # A friend may not see the link at once.
PAUSED_SECONDS = 24 * 3600

NEWS_KEPT = 3


@dataclass(frozen=True, slots=True)
class Tenure:
    person: PersonId | None  # None is a computer.
    since: int = 0  # How far the hand had come: 0 before the call, then 1 more than its cards.


# For each seat, everyone who held it during one hand, in order.
Holders = tuple[tuple[Tenure, ...], ...]


@dataclass(frozen=True, slots=True)
class Seat:
    person: PersonId | None = None
    computer: bool = False
    away: bool = False  # The computer plays for the person until they come back.
    misses: int = 0  # Turns in a row that the clock ran out on.
    hold: Hold | None = None  # Only on a free seat in a lobby.
    joining: bool = False  # They are away until the next deal, and have not seen these cards.

    @property
    def free(self) -> bool:
        return self.person is None and not self.computer

    @property
    def available(self) -> bool:
        """To any person, in a lobby."""
        return self.person is None and self.hold is None

    @property
    def held_for(self) -> PersonId | None:
        return self.hold.person if self.hold and self.hold.why is not HeldFor.PARTNER else None

    @property
    def present(self) -> bool:
        return self.person is not None and not self.away


@dataclass(frozen=True, slots=True)
class Vote:
    voter: PersonId
    against: PersonId | None = None  # None is a vote to end the match.
    aye: bool = True


@dataclass(frozen=True, slots=True)
class Consent:
    """One person's wish to concede. It lapses with the deal."""

    person: PersonId
    stake: Stake


@dataclass(frozen=True, slots=True)
class LaidDown:
    """Leads that cannot lose and that end the hand. They play themselves, as do the replies."""

    seat: int
    first_trick: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Attendance:
    """Who has played in the match, and who has come and gone."""

    starters: Lineup = ()  # Who began it.
    holders: tuple[Holders, ...] = ()  # By hand.
    gone_since: Mapping[PersonId, float] = field(default_factory=dict)  # Starters not playing.
    claimable: bool = False  # All but one side's starters have been gone for long enough.
    put_out: Mapping[PersonId, bool] = field(default_factory=dict)  # And whether they were playing.
    held_a_seat: tuple[PersonId, ...] = ()  # In the lobby, where each may do so once.
    pauses: Mapping[PersonId, int] = field(default_factory=dict)
    seen: Mapping[PersonId, int] = field(default_factory=dict)  # Whose cards each saw this deal.
    news: tuple[tuple[int, TableNews], ...] = ()  # The latest, each with the move it preceded.


@dataclass(frozen=True, slots=True)
class Turn:
    """What the next move wipes out."""

    clock: TurnClock = field(default_factory=TurnClock)
    nudged: bool = False  # The player has been told that half their time is gone.
    overdue: bool = False  # With the clock off, another player may now call time on them.
    forfeited: bool = False  # The computer makes this move, even if the player comes back.
    picked: Card | None = None  # A card that waits for its player's yes.

    @classmethod
    def beginning(cls, now: float) -> "Turn":
        return cls(TurnClock(running_since=now))


@dataclass(frozen=True, slots=True)
class Table:
    """Its fields' names are a stored format, and so are its parts'. See `runtime/stored.py`."""

    id: int
    code: str  # Random, so that a link can name the table without being guessed.
    source: Source
    policy: Policy
    options: Options
    seats: tuple[Seat, ...]
    since: float  # The lobby's last use, or when the table paused or ended.
    status: Status = Status.LOBBY
    reason: Reason | None = None
    opened_at: float | None = None  # Schema 0004 did not say.
    version: int = 0
    people: Mapping[PersonId, Person] = field(default_factory=dict)  # Everyone in `cast`.
    opener: PersonId | None = None
    invitation: str | None = None  # The secret in the link that seats a host's guests.
    votes: tuple[Vote, ...] = ()
    hurried: bool = False  # Its origin has shortened its clock.
    pairs: tuple[tuple[PersonId, ...], ...] = ()  # Friends whom a draw must keep on one side.

    # From the first deal on.
    match: Match | None = None
    draw: AceDraw | None = None
    attendance: Attendance = field(default_factory=Attendance)
    consents: tuple[Consent, ...] = ()
    laid_down: LaidDown | None = None
    this_turn: Turn = field(default_factory=Turn)
    last_move: Moved | None = None
    # When a person last moved or sat down, or play began or was resumed. Schema 0001 did not say.
    active_at: float | None = None
    result: Result | None = None
    # Among the league's results, once its standings count it. Below 0 for a deal of a series.
    match_number: int | None = None
    dated: float | None = None  # `since` by the calendar, from then on.

    @classmethod
    def new(cls, source: Source, policy: Policy, options: Options, now: float) -> "Table":
        """An empty lobby. It gets its id when it is stored."""
        seats = (Seat(),) * options.rules.players
        return cls(0, secrets.token_urlsafe(9), source, policy, options, seats, now, opened_at=now)

    @property
    def league(self) -> LeagueId:
        return self.source.league

    @property
    def room(self) -> int:
        return self.source.room

    @property
    def rules(self) -> Rules:
        return self.options.rules

    @property
    def seating(self) -> Seating:
        return self.policy.seating

    @property
    def among_strangers(self) -> bool:
        return self.seating is Seating.DRAWN

    @property
    def host(self) -> PersonId | None:
        return self.opener if self.seating is Seating.INVITED else None

    @property
    def starters(self) -> Lineup:
        return self.attendance.starters

    @property
    def rated(self) -> bool:
        between_people = bool(self.starters) and None not in self.starters
        return self.policy.rated and between_people and not any(self.attendance.put_out.values())

    @property
    def playing(self) -> list[PersonId]:
        return [seat.person for seat in self.seats if seat.person is not None and not seat.away]

    @property
    def voices(self) -> list[PersonId]:
        """Those whose agreement a vote or a concession counts."""
        by_right = (hold.person for hold in self.holds if hold.why.gives_a_voice)
        return [*filter(self.gives_a_say_to, self.playing), *by_right]

    @property
    def with_computers(self) -> bool:
        """The match began with a computer, or the lobby looks as if it will."""
        if self.starters:
            return None in self.starters
        alone = self.seating is Seating.INVITED and len(self.seated) < 2
        return alone or any(seat.computer for seat in self.seats)

    @property
    def hints(self) -> bool:
        return self.with_computers if self.options.hints is None else self.options.hints

    @property
    def is_open(self) -> bool:
        return self.status.is_open

    @property
    def seated(self) -> list[PersonId]:
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def players(self) -> set[PersonId]:
        """Those who began the match, and those who sit here now."""
        return {person for person in (*self.starters, *self.seated) if person is not None}

    @property
    def lineup(self) -> Lineup:
        return tuple(seat.person for seat in self.seats)

    @property
    def holds(self) -> list[Hold]:
        return [seat.hold for seat in self.seats if seat.hold]

    @property
    def expected(self) -> list[PersonId]:
        """Those for whom a seat is held."""
        return [seat.held_for for seat in self.seats if seat.held_for is not None]

    @property
    def seen(self) -> tuple[tuple[Person, int], ...]:
        return tuple((self.people[person], seat) for person, seat in self.attendance.seen.items())

    @property
    def cast(self) -> set[PersonId]:
        """Everyone whom the table may have to name."""
        past = self.attendance
        held = (tenure.person for hand in past.holders for seat in hand for tenure in seat)
        in_the_news = (event.person for _, event in past.news)
        referees = (event.referee for _, event in past.news if isinstance(event, Ruled))
        here = (*self.lineup, *self.expected, self.host)
        everyone = (
            *here,
            *past.starters,
            *held,
            *past.seen,
            *past.put_out,
            *in_the_news,
            *referees,
        )
        return {person for person in everyone if person is not None}

    @property
    def turn(self) -> int | None:
        return self.match.hand.turn if self.match and self.status is Status.PLAYING else None

    @property
    def awaited(self) -> PersonId | None:
        """The person whose move the table is waiting for."""
        turn = None if self.this_turn.forfeited or self.laid_down else self.turn
        return self.seats[turn].person if turn is not None and self.seats[turn].present else None

    @property
    def move_number(self) -> int:
        """The number of the next move, counted from 0 over the whole match."""
        return self.match.moves if self.match else 0

    @property
    def awaits_booking(self) -> bool:
        return self.result is not None and bool(self.result.winners) and self.match_number is None

    @property
    def ended_at(self) -> float:
        return self.dated or self.since

    @property
    def at_rest(self) -> bool:
        """Nothing will happen here until someone asks, or a long pause runs out."""
        return self.status is Status.PAUSED if self.is_open else not self.awaits_booking

    @property
    def expires_at(self) -> float | None:
        lobby = INVITED_LOBBY_SECONDS if self.invitation else LOBBY_SECONDS
        lasts = {Status.LOBBY: lobby, Status.PAUSED: PAUSED_SECONDS}.get(self.status)
        return None if lasts is None else self.since + lasts

    def seat_of(self, person: PersonId | None) -> int | None:
        if person is not None:
            for number, seat in enumerate(self.seats):
                if seat.person == person:
                    return number
        return None

    def may_be_seen_by(self, person: PersonId | None) -> bool:
        return not self.among_strangers or person in (self.seated if self.is_open else self.players)

    def gives_a_say_to(self, person: PersonId | None) -> bool:
        return person in self.starters or not (self.rated or self.among_strangers)

    def has_room_for(self, person: PersonId | None) -> bool:
        some_seat = person in self.expected or any(seat.available for seat in self.seats)
        return self.status is Status.LOBBY and some_seat

    def own_seat(self, person: PersonId | None) -> int:
        seat = self.seat_of(person)
        if seat is None:
            raise Refused("not-seated")
        return seat

    def after(self, moved: Moved, match: Match | None) -> "Table":
        """All that a move changes. Storage relies on it, and writes only the move."""
        active_at = moved.at if moved.agent is Agent.PERSON else self.active_at
        turn = Turn.beginning(moved.at)
        return replace(self, match=match, last_move=moved, active_at=active_at, this_turn=turn)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_clock(self, clock: TurnClock) -> "Table":
        return replace(self, this_turn=replace(self.this_turn, clock=clock))

    def with_news(self, event: TableNews, *named: Person) -> "Table":
        others = [entry for entry in self.attendance.news if not outdates(event, entry[1])]
        news = (*others, (self.move_number, event))[-NEWS_KEPT:]
        return replace(self, attendance=replace(self.attendance, news=news)).with_people(*named)

    def asked_anew(self) -> "Table":
        """A no to an earlier question would now read as the answer to this one."""
        news = tuple(entry for entry in self.attendance.news if not isinstance(entry[1], SaidNo))
        return replace(self, attendance=replace(self.attendance, news=news))

    def with_people(self, *newcomers: Person) -> "Table":
        """Know these people's names, and no longer those of anyone outside the cast."""
        named = {p.id: p.to_strangers if self.among_strangers else p for p in newcomers}
        known = {**self.people, **named}
        return replace(self, people={person: known[person] for person in self.cast})

    def require_open(self) -> None:
        if not self.is_open:
            raise Refused("table-closed")


class Outcome:
    """A table after a command, and what happened. With no events, nothing has changed."""

    __slots__ = ("events", "table")

    def __init__(self, table: Table, *events: Event) -> None:
        self.table = table
        self.events = events

    def then(self, command: "Command") -> "Outcome":
        later = command(self.table)
        return Outcome(later.table, *self.events, *later.events)


Command = Callable[[Table], Outcome]
