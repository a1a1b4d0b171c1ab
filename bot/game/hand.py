"""One hand, from the hakem's five cards to its result.

A move is a word: a card, a call (`S`, `nars`), `redeal`, or `keep` or `pass` at the stock.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from bot.game import scoring
from bot.game.cards import Card, Trump, following, suit_of, winning_index, without
from bot.game.dealing import FIRST_PACKET, Deal
from bot.game.refusals import MustFollowSuit, NotHeld, NotNow, NotYourTurn
from bot.game.rules import Rules

Move = str
REDEAL, KEEP, PASS = "redeal", "keep", "pass"

T = TypeVar("T")
BySeat = tuple[tuple[Card, ...], ...]


class Phase(StrEnum):
    CALL = "call"
    THROWN_IN = "thrown-in"  # The hakem asked for a redeal.
    DISCARD = "discard"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]
    winner: int


@dataclass(frozen=True, slots=True)
class Hand:
    rules: Rules
    hakem: int
    deal: Deal
    phase: Phase
    turn: int | None
    received: BySeat  # Every card a seat was dealt or drew, in that order.
    held: BySeat
    discarded: BySeat
    thrown_in: Deal | None = None  # The deal that this one replaced.
    trump: Trump | None = None
    draws: tuple[Move, ...] = ()
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Card, ...] = ()
    result: scoring.Result | None = None
    # For each card that was taken back: how many plays stayed, and how many moves were in vain.
    undone: tuple[tuple[int, int], ...] = ()

    @property
    def leader(self) -> int:
        return self.tricks[-1].winner if self.tricks else self.hakem

    @property
    def stock(self) -> tuple[Card, ...]:
        return self.deal.stock[2 * len(self.draws) :]

    @property
    def plays(self) -> tuple[Card, ...]:
        return tuple(card for trick in self.tricks for card in trick.cards) + self.trick


def begin(rules: Rules, hakem: int, deal: Deal, thrown_in: Deal | None = None) -> Hand:
    nothing = ((),) * rules.players
    return Hand(rules, hakem, deal, Phase.CALL, hakem, deal.hands, deal.hands, nothing, thrown_in)


def takers(rules: Rules, tricks: tuple[Trick, ...]) -> list[int]:
    """The side that took each trick."""
    return [rules.side_of(trick.winner) for trick in tricks]


def may_redeal(rules: Rules, five: tuple[Card, ...], *, redealt: bool) -> bool:
    return rules.redeal and not redealt and not any(card[0] in "JQKA" for card in five)


def apply(hand: Hand, seat: int, move: Move) -> Hand:
    """The hand after this move. Raises an `IllegalMove` that says why not."""
    if hand.turn is None:
        raise NotNow
    if seat != hand.turn:
        raise NotYourTurn
    step = {Phase.CALL: _call, Phase.DISCARD: _discard, Phase.DRAW: _draw, Phase.PLAY: _play}
    return step[hand.phase](hand, seat, move)


def concede(hand: Hand, side: int) -> Hand:
    if hand.turn is None or hand.rules.sides != 2:
        raise NotNow
    result = scoring.concession(hand.rules, hand.hakem, takers(hand.rules, hand.tricks), side)
    return replace(hand, phase=Phase.OVER, turn=None, result=result)


def may_take_back(hand: Hand, seat: int) -> bool:
    in_this_trick = (seat - hand.leader) % hand.rules.players < len(hand.trick)
    return hand.phase is Phase.PLAY and (in_this_trick or bool(hand.tricks))


def take_back(hand: Hand, seat: int) -> Hand:
    """The hand as it was before this seat's last card."""
    if not may_take_back(hand, seat):
        raise NotNow
    players, tricks, held = hand.rules.players, list(hand.tricks), hand.held
    leader, cards = hand.leader, hand.trick
    while True:
        if not cards:
            leader, cards = tricks[-1].leader, tricks.pop().cards
        last = hand.rules.seat_after(leader, len(cards) - 1)
        held, cards = _add(held, last, cards[-1]), cards[:-1]
        if last == seat:
            break
    kept = len(tricks) * players + len(cards)
    earlier = ((min(plays, kept), moves) for plays, moves in hand.undone)
    undone = (*earlier, (kept, len(hand.plays) - kept + 1))
    return replace(hand, held=held, tricks=tuple(tricks), trick=cards, turn=seat, undone=undone)


def _call(hand: Hand, seat: int, move: Move) -> Hand:
    five = hand.held[seat][:FIRST_PACKET]
    if move == REDEAL and may_redeal(hand.rules, five, redealt=hand.thrown_in is not None):
        return replace(hand, phase=Phase.THROWN_IN, turn=None)
    if move not in hand.rules.calls:
        raise NotNow
    phase = Phase.DISCARD if hand.rules.variant.discards else Phase.PLAY
    return replace(hand, trump=move, phase=phase)


def _discard(hand: Hand, seat: int, card: Move) -> Hand:
    hand = replace(hand, held=_take(hand, seat, card), discarded=_add(hand.discarded, seat, card))
    for step, owed in enumerate(hand.rules.variant.discards):
        turn = hand.rules.seat_after(hand.hakem, step)
        if len(hand.discarded[turn]) < owed:
            return replace(hand, turn=turn)
    return replace(hand, phase=Phase.DRAW, turn=hand.hakem)


def _draw(hand: Hand, seat: int, move: Move) -> Hand:
    if move not in (KEEP, PASS):
        raise NotNow
    top, second, *rest = hand.stock
    kept, thrown = (top, second) if move == KEEP else (second, top)
    return replace(
        hand,
        received=_add(hand.received, seat, kept),
        held=_add(hand.held, seat, kept),
        discarded=_add(hand.discarded, seat, thrown),
        draws=(*hand.draws, move),
        phase=Phase.DRAW if rest else Phase.PLAY,
        turn=hand.rules.seat_after(seat) if rest else hand.hakem,
    )


def _play(hand: Hand, seat: int, card: Move) -> Hand:
    rules = hand.rules
    held = _take(hand, seat, card)
    trick = (*hand.trick, card)
    if card not in following(hand.held[seat], hand.trick):
        if rules.revoke == "refuse":
            raise MustFollowSuit(suit_of(hand.trick[0]))
        forfeit = scoring.forfeit(rules, hand.hakem, takers(rules, hand.tricks), seat)
        return replace(hand, held=held, trick=trick, phase=Phase.OVER, turn=None, result=forfeit)
    if len(trick) < rules.players:
        return replace(hand, held=held, trick=trick, turn=rules.seat_after(seat))

    winner = rules.seat_after(hand.leader, winning_index(trick, hand.trump))
    tricks = (*hand.tricks, Trick(hand.leader, trick, winner))
    result = scoring.settle(rules, hand.hakem, takers(rules, tricks))
    return replace(
        hand,
        held=held,
        trick=(),
        tricks=tricks,
        result=result,
        phase=Phase.OVER if result else Phase.PLAY,
        turn=None if result else winner,
    )


def _take(hand: Hand, seat: int, card: Card) -> BySeat:
    if card not in hand.held[seat]:
        raise NotHeld
    return _put(hand.held, seat, without(hand.held[seat], [card]))


def _add(by_seat: BySeat, seat: int, card: Card) -> BySeat:
    return _put(by_seat, seat, (*by_seat[seat], card))


def _put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
