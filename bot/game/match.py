"""A match: hand after hand until a side has the points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game import hand as hands
from bot.game.dealing import Deal
from bot.game.hand import Hand, Move, Phase
from bot.game.refusals import NotNow
from bot.game.rules import Rules

# The two moves that any seat may make for its side, out of turn.
CONCEDE_HAND, CONCEDE_MATCH = "concede-hand", "concede-match"
TAKE_BACK = "take-back"  # It is a move like any other, so that no stored one is ever removed.


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    hands: tuple[Hand, ...]
    score: tuple[int, ...]
    deals: int = 1
    moves: int = 0
    winner: int | None = None
    conceded_by: int | None = None  # A side. The hand that was in play stays unfinished.

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    @property
    def needs_deal(self) -> bool:
        return self.winner is None and self.hand.turn is None

    @property
    def next_hakem(self) -> int:
        hand = self.hand
        if hand.result is None or hand.result.hakem_stays:
            return hand.hakem
        return self.rules.seat_after(hand.hakem)


def begin(rules: Rules, hakem: int, deal: Deal) -> Match:
    return Match(rules, (hands.begin(rules, hakem, deal),), (0,) * rules.sides)


def deal_again(match: Match, deal: Deal) -> Match:
    """Begin the next hand, or replace one that was thrown in."""
    if not match.needs_deal:
        raise NotNow
    redeal = match.hand.phase is Phase.THROWN_IN
    hand = hands.begin(match.rules, match.next_hakem, deal, match.hand.deal if redeal else None)
    earlier = match.hands[:-1] if redeal else match.hands
    return replace(match, hands=(*earlier, hand), deals=match.deals + 1)


def apply(match: Match, seat: int, move: Move) -> Match:
    if match.winner is not None:
        raise NotNow
    if move == CONCEDE_MATCH:
        return _concede(match, match.rules.side_of(seat))
    if move == CONCEDE_HAND:
        hand = hands.concede(match.hand, match.rules.side_of(seat))
    elif move == TAKE_BACK:
        hand = hands.take_back(match.hand, seat)
    else:
        hand = hands.apply(match.hand, seat, move)
    score, winner = match.score, None
    if result := hand.result:
        score = tuple(old + new for old, new in zip(score, result.points, strict=True))
        top = max(score)
        if result.bam:
            winner = result.winner
        elif top >= match.rules.points and score.count(top) == 1:
            winner = score.index(top)
    return Match(
        match.rules, (*match.hands[:-1], hand), score, match.deals, match.moves + 1, winner
    )


def replay(match: Match, deals: Iterable[Deal], moves: Iterable[tuple[int, Move]]) -> Match:
    """Carry a match forward through the deals and the (seat, move) pairs that followed."""
    pending = list(deals)
    for seat, move in moves:
        if match.needs_deal and (pending or move != CONCEDE_MATCH):
            match = deal_again(match, pending.pop(0))
        match = apply(match, seat, move)
    return deal_again(match, pending[0]) if pending else match


def _concede(match: Match, side: int) -> Match:
    if match.rules.sides != 2:
        raise NotNow
    return replace(match, moves=match.moves + 1, winner=1 - side, conceded_by=side)
