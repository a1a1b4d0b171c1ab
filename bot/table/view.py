"""What a viewer may know of a table. `viewing.py` makes it, and frontends see nothing else."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.game import scoring
from bot.game.cards import Card, Trump
from bot.game.hand import Move, Phase
from bot.game.luck import Luck
from bot.game.rules import Rules
from bot.table.events import Deed, Stake
from bot.table.options import Options
from bot.table.people import Lineup, Person, PersonId
from bot.table.policy import Seating, Series
from bot.table.result import Comparison, Ending
from bot.table.status import Reason, Status
from bot.table.turn_clock import TurnClock
from bot.table.waiting import HeldFor, Queue


class HoldView(Struct, frozen=True):
    why: HeldFor
    person: Person  # Whom the seat is held for, or with `PARTNER` by.
    until: float


class SeatView(Struct, frozen=True):
    person: Person | None
    computer: bool
    away: bool
    joining: bool  # They are away only until the next deal.
    missed_a_turn: bool  # One more, and the computer keeps the seat.
    say: bool  # In votes and concessions.
    may_pause: bool
    starter: Person | None  # Who began the match here.
    hold: HoldView | None

    @property
    def player(self) -> Person | None:
        """Who is playing this hand here. None is a computer."""
        return None if self.joining else self.person

    @property
    def available(self) -> bool:
        return self.person is None and self.hold is None


class Play(Struct, frozen=True):
    seat: int
    card: Card
    person: Person | None  # Who held the seat then. None is a computer.
    cut: bool  # A trump on a trick of another suit.


class TrickView(Struct, frozen=True):
    plays: tuple[Play, ...]
    best: int | None  # The seat that took it, or is winning it so far.


class HandSummary(Struct, frozen=True):
    hakem: int
    caller: Person | None  # Who held the hakem's seat at the call.
    players: tuple[Person | None, ...]  # Who held each seat at the end.
    trump: Trump | None
    tricks: tuple[int, ...]  # By side.
    last_trick: TrickView  # Unfinished or empty after a revoke or a concession.
    result: scoring.Result
    taken_back: bool


class FirstAce(Struct, frozen=True):
    seat: int
    person: Person | None
    turned: int  # Cards turned to find it.
    cards: tuple[Card, ...]  # They are no part of any deal. Schema 0004 did not keep them.


class Concession(Struct, frozen=True):
    """A side's wish to concede, which some of its people have yet to share."""

    side: int
    stake: Stake
    agreed: tuple[PersonId, ...]
    need: int


class MatchView(Struct, frozen=True):
    first_ace: FirstAce | None  # None if the hakem was given.
    score: tuple[int, ...]  # By side.
    finished: tuple[HandSummary, ...]
    hand_number: int
    deal_number: int  # A redeal makes it run ahead of the hand's.
    move_number: int
    phase: Phase
    hakem: int
    leader: int
    trump: Trump | None
    draws_left: int
    cards_held: tuple[int, ...]  # How many, by seat.
    takers: tuple[int, ...]  # The side that took each trick.
    tricks_won: tuple[int, ...]  # By side.
    trick: TrickView
    last_trick: TrickView | None  # Older tricks lie face down.
    last_mover: int | None
    laid_down: int | None  # The seat whose sure tricks are being played out.
    seen: tuple[tuple[Person, int], ...]  # Which seat each person has had in this deal.
    concessions: tuple[Concession, ...]
    deserted: bool  # The other side has gone, but not yet for long enough.
    too_short: bool  # For a win in the rankings, were it to end now.
    claimants: tuple[PersonId, ...]  # Who may take the match as given up.
    put_out: tuple[Person, ...]


class OwnCards(Struct, frozen=True):
    seat: int
    held: tuple[Card, ...]
    received: tuple[Card, ...]  # Dealt or drawn, in that order.
    discarded: tuple[Card, ...]
    offered: Card | None  # The top of the stock, on a turn to draw.
    discards_owed: int
    moves: tuple[Move, ...]  # What may be done now, revokes apart.
    picked: Card | None  # It waits for a yes.
    forfeit: scoring.Result | None  # What the picked card would cost, if it is a revoke.
    sure_tricks: int  # That could be laid down now.
    may_take_back: bool


class Motion(Struct, frozen=True):
    against: Person | None  # None is the motion to end the match.
    ayes: tuple[PersonId, ...]
    need: int
    nays: tuple[PersonId, ...]

    @property
    def target(self) -> PersonId | None:
        return self.against.id if self.against else None

    def awaits(self, person: PersonId | None) -> bool:
        return person not in (*self.ayes, *self.nays, self.target)


class Happening(StrEnum):
    SAT = "sat"
    LEFT = "left"
    REMOVED = "removed"
    TIMED_OUT = "timed-out"
    WENT_AWAY = "went-away"
    CAME_BACK = "came-back"
    SAID_NO = "said-no"


class NewsItem(Struct, frozen=True):
    what: Happening
    person: Person


class Ruling(Struct, frozen=True):
    deed: Deed
    referee: Person | None  # None for an anonymous admin.
    person: Person | None


class ResultView(Struct, frozen=True):
    ending: Ending
    winners: tuple[int, ...]  # Sides.
    rated: bool
    walked_out: tuple[Person, ...]
    too_short: bool
    booked: bool  # It has its place among its league's results, or needs none.
    match_number: int | None  # At a person's own table, only they may know how many they have had.
    ended_at: float
    luck: tuple[Luck, ...]  # By side.
    comparison: Comparison | None


class TableView(Struct, frozen=True):
    id: int
    code: str
    status: Status
    reason: Reason | None
    options: Options
    seating: Seating
    allows_pauses: bool
    allows_votes: bool
    allows_rematch: bool
    series: Series | None
    solitaire: bool
    part_of: str | None
    hurried: bool
    rated: bool  # As the match stands.
    hints: bool  # Whether chosen, or on by themselves.
    unrated_by_hints: bool  # The lobby's match would be rated but for them.
    number: int | None  # Set once it has had company in its room.
    is_rematch: bool
    held_a_seat: tuple[PersonId, ...]
    opener: PersonId | None
    host: Person | None  # The opener, where seats go by invitation.
    invited: bool
    invitation: str | None  # For the host alone.
    queue: Queue
    notice: str  # The operator's, in a lobby.
    seats: tuple[SeatView, ...]
    roster: tuple[Person | None, ...]  # Everyone named here: the starters by seat, then others.
    news: tuple[NewsItem, ...]  # Of the last two tricks or so.
    rulings: tuple[Ruling, ...]  # Likewise.
    motions: tuple[Motion, ...]  # Those with a vote.
    turn: int | None
    awaited: PersonId | None
    clock: TurnClock | None  # Set while a person is awaited and the table has a clock.
    nudged: bool
    overdue: bool
    match: MatchView | None
    own: OwnCards | None  # Set for a viewer who has a seat in the match.
    result: ResultView | None

    @property
    def rules(self) -> Rules:
        return self.options.rules

    @property
    def among_strangers(self) -> bool:
        return self.seating is Seating.DRAWN

    @property
    def seated(self) -> list[PersonId]:
        return [seat.person.id for seat in self.seats if seat.person]

    @property
    def lineup(self) -> Lineup:
        return tuple(seat.person.id if seat.person else None for seat in self.seats)

    @property
    def starters(self) -> Lineup:
        return tuple(seat.starter.id if seat.starter else None for seat in self.seats)

    @property
    def voices(self) -> list[PersonId]:
        playing = [s.person.id for s in self.seats if s.person and s.say and not s.away]
        return [*playing, *(hold.person.id for hold in self.holds if hold.why.gives_a_voice)]

    @property
    def holds(self) -> list[HoldView]:
        return [seat.hold for seat in self.seats if seat.hold]

    @property
    def expected(self) -> list[PersonId]:
        """Those for whom a seat is held."""
        return [hold.person.id for hold in self.holds if hold.why is not HeldFor.PARTNER]

    @property
    def concessions(self) -> tuple[Concession, ...]:
        return self.match.concessions if self.match else ()

    @property
    def runs_smoothly(self) -> bool:
        """Play goes on, nobody is missed, and nothing has been proposed."""
        if self.status is not Status.PLAYING or self.motions or self.overdue or not self.match:
            return False
        return not (self.concessions or self.match.claimants or any(s.away for s in self.seats))

    def seat_of(self, person: PersonId | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == person:
                return number
        return None

    def has_room_for(self, person: PersonId | None) -> bool:
        if self.status is not Status.LOBBY:
            return False
        return person in self.expected or any(seat.available for seat in self.seats)


class PastHand(Struct, frozen=True):
    """A finished hand, whose cards no longer matter."""

    number: int
    hakem: int
    trump: Trump | None
    players: tuple[Person | None, ...]  # Who held each seat at the call.
    deal: tuple[tuple[Card, ...], ...]  # What each seat held at the first lead.
    tricks: tuple[TrickView, ...]


def without_cards(table: TableView) -> TableView:
    return replace(table, own=None)


def cost_of_conceding(table: TableView, side: int) -> scoring.Result | None:
    """How the hand would score if this side gave it up. None between hands, and among three."""
    rules, match = table.options.rules, table.match
    if match is None or match.phase in (Phase.OVER, Phase.THROWN_IN) or rules.sides != 2:
        return None
    return scoring.concession(rules, match.hakem, match.takers, side)
