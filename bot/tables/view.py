"""The one door for secrets: all that a viewer may know of a table, ready for JSON.

Each field is copied by name, so what is added to `Table` reaches nobody until it is added here.
"""

from collections.abc import Sequence

from msgspec import Struct

from bot.game import view as game
from bot.game.cards import Card, Trump, winning_index
from bot.game.hand import Move, Phase
from bot.game.match import Match
from bot.game.record import starting_cards
from bot.game.rules import Rules
from bot.game.scoring import Result as HandScore
from bot.tables import authority
from bot.tables.model import Table
from bot.tables.options import Options
from bot.tables.people import Person, PersonId
from bot.tables.result import Ending
from bot.tables.status import Reason, Status
from bot.tables.turn_clock import TurnClock


class SeatView(Struct, frozen=True):
    person: Person | None
    computer: bool
    away: bool
    starter: Person | None  # Who began the match here.


class Play(Struct, frozen=True):
    seat: int
    card: Card


class TrickView(Struct, frozen=True):
    plays: tuple[Play, ...]
    best: int | None  # The seat that took it, or is winning it so far.


class HandSummary(Struct, frozen=True):
    hakem: int
    trump: Trump | None
    tricks: tuple[int, ...]  # By side.
    last_trick: TrickView  # Unfinished after a revoke.
    result: HandScore


class FirstAce(Struct, frozen=True):
    seat: int
    turned: int  # Cards turned to find it.


class MatchView(Struct, frozen=True):
    first_ace: FirstAce
    score: tuple[int, ...]  # By side.
    finished: tuple[HandSummary, ...]
    hand_number: int
    deal_number: int  # A redeal makes it run ahead of the hand's.
    move_number: int
    phase: Phase
    hakem: int
    trump: Trump | None
    draws_left: int
    tricks_won: tuple[int, ...]  # By side.
    trick: TrickView
    last_trick: TrickView | None  # Older tricks lie face down.
    last_mover: int | None


class OwnCards(Struct, frozen=True):
    seat: int
    held: tuple[Card, ...]
    received: tuple[Card, ...]  # Dealt or drawn, in that order.
    discarded: tuple[Card, ...]
    offered: Card | None  # The top of the stock, on a turn to draw.
    discards_owed: int
    moves: tuple[Move, ...]  # What may be done now, revokes apart.
    revoking: Card | None


class Motion(Struct, frozen=True):
    against: PersonId | None  # None is the motion to end the match.
    have: int
    need: int


class ResultView(Struct, frozen=True):
    ending: Ending
    winners: tuple[int, ...]  # Sides.
    rated: bool
    match_number: int | None


class TableView(Struct, frozen=True):
    id: int
    code: str
    status: Status
    reason: Reason | None
    options: Options
    seats: tuple[SeatView, ...]
    motions: tuple[Motion, ...]  # Those with a vote.
    turn: int | None
    awaited: PersonId | None
    clock: TurnClock | None  # Set while a person is awaited and the table has a clock.
    nudged: bool
    match: MatchView | None
    own: OwnCards | None  # Set for a viewer who has a seat in the match.
    result: ResultView | None


class PastHand(Struct, frozen=True):
    """A finished hand, whose cards no longer matter."""

    number: int
    hakem: int
    trump: Trump | None
    deal: tuple[tuple[Card, ...], ...]  # What each seat held at the first lead.
    tricks: tuple[TrickView, ...]


def table_view(table: Table, viewer: PersonId | None) -> TableView:
    """What this person may know. With None, or with no seat, what anyone may."""
    seat, awaited, result = table.seat_of(viewer), table.awaited, table.result
    seen = game.view(table.match, seat) if table.match else None
    return TableView(
        id=table.id,
        code=table.code,
        status=table.status,
        reason=table.reason,
        options=table.options,
        seats=_seats(table),
        motions=tuple(
            Motion(against, *authority.tally(table, against))
            for against in dict.fromkeys(vote.against for vote in table.votes)
        ),
        turn=table.turn,
        awaited=awaited,
        clock=table.clock if awaited is not None and table.options.turn_seconds else None,
        nudged=awaited is not None and table.nudged,
        match=_match(table, table.match, seen) if table.match and seen else None,
        own=_own(table, seat, seen) if seen and seat is not None else None,
        result=(
            ResultView(result.ending, result.winners, result.rated, table.match_number)
            if result
            else None
        ),
    )


def own_cards(table: Table, viewer: PersonId) -> OwnCards | None:
    """`table_view(table, viewer).own`, without the cost of the rest."""
    seat = table.seat_of(viewer)
    return (
        _own(table, seat, game.view(table.match, seat))
        if table.match and seat is not None
        else None
    )


def past_hand(table: Table, number: int) -> PastHand | None:
    """None unless that hand, counted from 1, is over."""
    finished = game.finished_hands(table.match) if table.match else []
    if not 1 <= number <= len(finished):
        return None
    hand = finished[number - 1]
    tricks = [_trick(table.rules, each.leader, each.cards, hand.trump) for each in hand.tricks]
    if hand.trick:  # Nobody took the trick that a revoke cut short.
        tricks.append(TrickView(_plays(table.rules, hand.leader, hand.trick), None))
    return PastHand(number, hand.hakem, hand.trump, tuple(starting_cards(hand)), tuple(tricks))


def _seats(table: Table) -> tuple[SeatView, ...]:
    def named(person: PersonId | None) -> Person | None:
        return None if person is None else table.people[person]

    starters = table.starters or (None,) * len(table.seats)
    return tuple(
        SeatView(named(seat.person), seat.computer, seat.away, named(starter))
        for seat, starter in zip(table.seats, starters, strict=True)
    )


def _match(table: Table, match: Match, seen: game.View) -> MatchView:
    assert table.draw
    rules, last = table.rules, seen.tricks[-1] if seen.tricks else None
    return MatchView(
        first_ace=FirstAce(table.draw.hakem, table.draw.turned),
        score=seen.score,
        finished=tuple(_summary(rules, hand) for hand in game.summaries(match)),
        hand_number=seen.number,
        deal_number=match.deals,
        move_number=match.moves,
        phase=seen.phase,
        hakem=seen.hakem,
        trump=seen.trump,
        draws_left=seen.draws_left,
        tricks_won=seen.tricks_won,
        trick=_trick(rules, seen.leader, seen.trick, seen.trump),
        last_trick=_trick(rules, last.leader, last.cards, seen.trump) if last else None,
        last_mover=table.last_move.seat if table.last_move else None,
    )


def _own(table: Table, seat: int, seen: game.View) -> OwnCards:
    to_move = table.turn == seat
    return OwnCards(
        seat=seat,
        held=seen.hand,
        received=seen.received,
        discarded=seen.discarded,
        offered=seen.offered,
        discards_owed=seen.discards_owed,
        moves=tuple(seen.moves) if to_move else (),
        revoking=table.revoking if to_move else None,
    )


def _summary(rules: Rules, hand: game.Summary) -> HandSummary:
    if hand.result.revoker is None:
        last = _trick(rules, hand.last_leader, hand.last_cards, hand.trump)
    else:
        last = TrickView(_plays(rules, hand.last_leader, hand.last_cards), None)
    return HandSummary(hand.hakem, hand.trump, hand.tricks, last, hand.result)


def _trick(rules: Rules, leader: int, cards: Sequence[Card], trump: Trump | None) -> TrickView:
    best = rules.seat_after(leader, winning_index(cards, trump)) if cards else None
    return TrickView(_plays(rules, leader, cards), best)


def _plays(rules: Rules, leader: int, cards: Sequence[Card]) -> tuple[Play, ...]:
    return tuple(Play(rules.seat_after(leader, step), card) for step, card in enumerate(cards))
