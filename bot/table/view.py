"""The one door for secrets: all that a viewer may know of a table, ready for JSON.

Each field is copied by name, so what is added to `Table` reaches nobody until it is added here.
"""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.game import scoring
from bot.game import view as game
from bot.game.cards import Card, Trump, suit_of, winning_index
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import Move, Phase, takers
from bot.game.luck import Luck, luck
from bot.game.match import Match
from bot.game.record import starting_cards
from bot.table import conceding, votes
from bot.table.events import CameBack, Departure, Left, Sat, SeatNews, Stake, TimedOut, WentAway
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import Person, PersonId
from bot.table.result import Ending, Result
from bot.table.status import Reason, Status
from bot.table.turn_clock import TurnClock
from bot.table.waiting import HeldFor


class HoldView(Struct, frozen=True):
    claim: HeldFor
    person: Person  # Whom the seat is held for, or with `PARTNER` by.
    at: float


class PartyView(Struct, frozen=True):
    people: tuple[Person, ...]
    wants_partner: bool
    passed_over: bool  # This lobby will hold no seat for them, so they must take one.


class SeatView(Struct, frozen=True):
    person: Person | None
    computer: bool
    away: bool
    missed_a_turn: bool  # One more, and the computer keeps the seat.
    starter: Person | None  # Who began the match here.
    hold: HoldView | None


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


class FirstAce(Struct, frozen=True):
    seat: int
    person: Person | None
    turned: int  # Cards turned to find it.


class Concession(Struct, frozen=True):
    """A side's wish to concede, which some of its people have yet to share."""

    side: int
    stake: Stake
    agreed: tuple[PersonId, ...]
    need: int


class MatchView(Struct, frozen=True):
    first_ace: FirstAce
    score: tuple[int, ...]  # By side.
    finished: tuple[HandSummary, ...]
    hand_number: int
    deal_number: int  # A redeal makes it run ahead of the hand's.
    move_number: int
    phase: Phase
    hakem: int
    caller: Person | None
    leader: int
    trump: Trump | None
    draws_left: int
    cards_held: tuple[int, ...]  # How many, by seat.
    takers: tuple[int, ...]  # The side that took each trick.
    tricks_won: tuple[int, ...]  # By side.
    trick: TrickView
    last_trick: TrickView | None  # Older tricks lie frontend down.
    last_mover: int | None
    concessions: tuple[Concession, ...]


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


class Motion(Struct, frozen=True):
    against: Person | None  # None is the motion to end the match.
    have: int
    need: int


class Happening(StrEnum):
    SAT = "sat"
    LEFT = "left"
    REMOVED = "removed"
    TIMED_OUT = "timed-out"
    WENT_AWAY = "went-away"
    CAME_BACK = "came-back"


class NewsItem(Struct, frozen=True):
    what: Happening
    person: Person


class ResultView(Struct, frozen=True):
    ending: Ending
    winners: tuple[int, ...]  # Sides.
    rated: bool
    booked: bool  # It has its place among its league's results, or needs none.
    match_number: int | None  # At a person's own table, only they may know how many they have had.
    ended_at: float
    luck: tuple[Luck, ...]  # By side.


class TableView(Struct, frozen=True):
    id: int
    code: str
    status: Status
    reason: Reason | None
    options: Options
    hints: bool  # Whether chosen, or on by themselves.
    unrated_by_hints: bool  # The lobby's match would be rated but for them.
    number: int | None  # Set once it has had company in its room.
    host: Person | None  # Set if it is one person's own.
    invited: bool
    invitation: str | None  # For the host alone.
    queue: tuple[PartyView, ...]
    seats: tuple[SeatView, ...]
    roster: tuple[Person | None, ...]  # Everyone named here: the starters by seat, then others.
    news: tuple[NewsItem, ...]  # Of the last two tricks or so.
    motions: tuple[Motion, ...]  # Those with a vote.
    turn: int | None
    awaited: PersonId | None
    clock: TurnClock | None  # Set while a person is awaited and the table has a clock.
    nudged: bool
    match: MatchView | None
    own: OwnCards | None  # Set for a viewer who has a seat in the match.
    result: ResultView | None

    @property
    def hosted(self) -> bool:
        return self.host is not None

    @property
    def holds(self) -> list[HoldView]:
        return [seat.hold for seat in self.seats if seat.hold]


class PastHand(Struct, frozen=True):
    """A finished hand, whose cards no longer matter."""

    number: int
    hakem: int
    trump: Trump | None
    players: tuple[Person | None, ...]  # Who held each seat at the call.
    deal: tuple[tuple[Card, ...], ...]  # What each seat held at the first lead.
    tricks: tuple[TrickView, ...]


def table_view(table: Table, viewer: PersonId | None) -> TableView:
    """What this person may know. With None, or with no seat, what anyone may."""
    seat, awaited = table.seat_of(viewer), table.awaited
    seen = game.view(table.match, seat) if table.match else None
    return TableView(
        id=table.id,
        code=table.code,
        status=table.status,
        reason=table.reason,
        options=table.options,
        hints=table.hints,
        unrated_by_hints=_unrated_by_hints(table),
        number=table.number if table.has_company else None,
        host=_named(table, table.host),
        invited=table.invitation is not None,
        invitation=table.invitation if viewer == table.host else None,
        queue=tuple(
            PartyView(
                tuple(table.people[person] for person in party.people),
                party.wants_partner,
                party.people[0] in table.passed_over,
            )
            for party in table.queue
        ),
        seats=_seats(table),
        roster=_roster(table),
        news=tuple(
            NewsItem(_happening(event), table.people[event.person])
            for move_number, event in table.news
            if table.move_number - move_number <= 2 * len(table.seats)
        ),
        motions=tuple(
            Motion(_named(table, against), *votes.tally(table, against))
            for against in dict.fromkeys(vote.against for vote in table.votes)
        ),
        turn=table.turn,
        awaited=awaited,
        clock=table.clock if awaited is not None and table.options.turn_seconds else None,
        nudged=awaited is not None and table.nudged,
        match=_match(table, table.match, seen) if table.match and seen else None,
        own=_own(table, seat, seen) if seen and seat is not None else None,
        result=_result(table, table.result, viewer) if table.result else None,
    )


def views_of(table: Table) -> Callable[[PersonId | None], TableView]:
    """`table_view` for several viewers, with what they all see worked out once."""
    public = table_view(table, None)

    def view(viewer: PersonId | None) -> TableView:
        if viewer is None:
            return public
        if viewer == table.host:
            return table_view(table, viewer)
        return replace(public, own=own_cards(table, viewer))

    return view


def without_cards(table: TableView) -> TableView:
    return replace(table, own=None)


def own_cards(table: Table, viewer: PersonId) -> OwnCards | None:
    """`table_view(table, viewer).own`, without the cost of the rest."""
    seat = table.seat_of(viewer)
    return (
        _own(table, seat, game.view(table.match, seat))
        if table.match and seat is not None
        else None
    )


def cost_of_conceding(table: TableView, side: int) -> scoring.Result | None:
    """How the hand would score if this side gave it up. None between hands, and among three."""
    rules, match = table.options.rules, table.match
    if match is None or match.phase in (Phase.OVER, Phase.THROWN_IN) or rules.sides != 2:
        return None
    return scoring.concession(rules, match.hakem, match.takers, side)


def past_hand(table: Table, number: int) -> PastHand | None:
    """None unless that hand, counted from 1, is over."""
    finished = game.finished_hands(table.match) if table.match else []
    if not 1 <= number <= len(finished):
        return None
    hand = finished[number - 1]
    rounds = len(hand.tricks) + bool(hand.trick)  # A hand cut short can end in mid-trick.
    return PastHand(
        number,
        hand.hakem,
        hand.trump,
        tuple(_holder(table, number, seat, 0) for seat in range(len(table.seats))),
        tuple(starting_cards(hand)),
        tuple(_trick(table, number, index) for index in range(rounds)),
    )


def _named(table: Table, person: PersonId | None) -> Person | None:
    return None if person is None else table.people[person]


def _unrated_by_hints(table: Table) -> bool:
    if table.match or not table.options.hints:
        return False
    return table.invitation is not None or not table.with_computers


def _result(table: Table, result: Result, viewer: PersonId | None) -> ResultView:
    number = table.match_number if table.host in (None, viewer) else None
    return ResultView(
        result.ending,
        result.winners,
        result.rated,
        not table.awaits_booking,
        number,
        table.since,
        luck(table.match) if table.match else (),
    )


def _holder(table: Table, hand: int, seat: int, progress: int) -> Person | None:
    """Who had the seat when the hand had come this far, counted as a `Tenure` counts."""
    tenures = reversed(table.holders[hand - 1][seat])
    return _named(table, next(each.person for each in tenures if each.since <= progress))


def _roster(table: Table) -> tuple[Person | None, ...]:
    by_seat = table.starters or table.lineup
    others = sorted(table.people.keys() - set(by_seat))
    return tuple(_named(table, person) for person in (*by_seat, *others))


def _happening(event: SeatNews) -> Happening:
    match event:
        case Sat():
            return Happening.SAT
        case Left():
            return Happening.REMOVED if event.why is Departure.REMOVED else Happening.LEFT
        case TimedOut():
            return Happening.TIMED_OUT
        case WentAway():
            return Happening.WENT_AWAY
        case CameBack():
            return Happening.CAME_BACK


def _seats(table: Table) -> tuple[SeatView, ...]:
    starters = table.starters or (None,) * len(table.seats)
    return tuple(
        SeatView(
            _named(table, seat.person),
            seat.computer,
            seat.away,
            seat.misses > 0,
            _named(table, starter),
            HoldView(hold.claim, table.people[hold.person], hold.at)
            if (hold := seat.hold)
            else None,
        )
        for seat, starter in zip(table.seats, starters, strict=True)
    )


def _match(table: Table, match: Match, seen: game.View) -> MatchView:
    assert table.draw
    ace, done = table.draw.hakem, len(seen.tricks)
    sides = tuple(takers(table.rules, seen.tricks))
    return MatchView(
        first_ace=FirstAce(ace, _named(table, table.starters[ace]), table.draw.turned),
        score=seen.score,
        finished=tuple(
            _summary(table, number, hand) for number, hand in enumerate(game.summaries(match), 1)
        ),
        hand_number=seen.number,
        deal_number=match.deals,
        move_number=match.moves,
        phase=seen.phase,
        hakem=seen.hakem,
        caller=_holder(table, seen.number, seen.hakem, 0),
        leader=seen.leader,
        trump=seen.trump,
        draws_left=seen.draws_left,
        cards_held=_cards_held(match),
        takers=sides,
        tricks_won=scoring.count_tricks(table.rules, sides),
        trick=_trick(table, seen.number, done),
        last_trick=_trick(table, seen.number, done - 1) if done else None,
        last_mover=table.last_move.seat if table.last_move else None,
        concessions=_concessions(table, match) if table.consents and table.is_open else (),
    )


def _concessions(table: Table, match: Match) -> tuple[Concession, ...]:
    stakes = [Stake.MATCH] if match.needs_deal else list(Stake)
    wishes = (
        Concession(
            side,
            stake,
            conceding.agreed(table, side, stake),
            len(conceding.people_of(table, side)),
        )
        for side in range(table.rules.sides)
        for stake in stakes
    )
    return tuple(wish for wish in wishes if wish.agreed)


def _cards_held(match: Match) -> tuple[int, ...]:
    hand = match.hand
    if hand.trump is None:  # The rest are not dealt until the call.
        return tuple(FIRST_PACKET if seat == hand.hakem else 0 for seat in range(len(hand.held)))
    return tuple(map(len, hand.held))


def _own(table: Table, seat: int, seen: game.View) -> OwnCards:
    to_move = table.turn == seat
    picked, forfeit = table.picked if to_move else None, None
    if picked and picked not in seen.moves:
        forfeit = scoring.forfeit(table.rules, seen.hakem, takers(table.rules, seen.tricks), seat)
    return OwnCards(
        seat=seat,
        held=seen.hand,
        received=seen.received,
        discarded=seen.discarded,
        offered=seen.offered,
        discards_owed=seen.discards_owed,
        moves=tuple(seen.moves) if to_move else (),
        picked=picked,
        forfeit=forfeit,
    )


def _summary(table: Table, number: int, hand: game.Summary) -> HandSummary:
    done, whole = sum(hand.tricks), len(hand.last_cards) == len(table.seats)
    whole &= hand.result.revoker is None
    return HandSummary(
        hand.hakem,
        _holder(table, number, hand.hakem, 0),
        tuple(_named(table, tenures[-1].person) for tenures in table.holders[number - 1]),
        hand.trump,
        hand.tricks,
        _trick(table, number, done - 1 if whole else done),
        hand.result,
    )


def _trick(table: Table, number: int, index: int) -> TrickView:
    """A trick of this hand, counted from 0. The one after the last that was taken is in play."""
    assert table.match
    rules, hand = table.rules, table.match.hands[number - 1]
    taken = hand.tricks[index] if index < len(hand.tricks) else None
    leader, cards = (taken.leader, taken.cards) if taken else (hand.leader, hand.trick)
    plays = []
    for step, card in enumerate(cards):
        seat = rules.seat_after(leader, step)
        person = _holder(table, number, seat, index * rules.players + step + 1)
        plays.append(Play(seat, card, person, suit_of(card) == hand.trump != suit_of(cards[0])))
    if taken:
        return TrickView(tuple(plays), taken.winner)
    # Nobody takes a trick that has been cut short.
    best = plays[winning_index(cards, hand.trump)].seat if cards and not hand.result else None
    return TrickView(tuple(plays), best)
