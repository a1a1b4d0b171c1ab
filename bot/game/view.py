"""The one door for secrets: what a seat, or the whole group, may know of a match."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game import scoring
from bot.game.cards import Card, Trump, following, winning_index
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import KEEP, PASS, REDEAL, Hand, Move, Phase, Trick, may_redeal, takers
from bot.game.match import Match
from bot.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Summary:
    """A finished hand, as the group saw it end."""

    hakem: int
    trump: Trump | None
    tricks: tuple[int, ...]
    last_leader: int
    last_cards: tuple[Card, ...]
    result: scoring.Result
    taken_back: bool = False


class EarlierHand(NamedTuple):
    """The cards that everyone saw played in a finished hand."""

    hakem: int
    trump: Trump | None
    tricks: tuple[Trick, ...]


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int | None
    phase: Phase
    hakem: int
    turn: int | None
    trump: Trump | None
    score: tuple[int, ...]
    hand: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()  # The seat's own cards in the order they came.
    discarded: tuple[Card, ...] = ()  # The seat's own discards.
    offered: Card | None = None  # The top of the stock, on the seat's turn to draw.
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Card, ...] = ()
    redealt: bool = False
    draws_left: int = 0
    number: int = 1
    winner: int | None = None
    earlier: tuple[EarlierHand, ...] = ()  # Of this match. Only `remembering` fills it.

    @property
    def leader(self) -> int:
        return self.tricks[-1].winner if self.tricks else self.hakem

    @property
    def winning_seat(self) -> int | None:
        if not self.trick:
            return None
        return self.rules.seat_after(self.leader, winning_index(self.trick, self.trump))

    @property
    def tricks_won(self) -> tuple[int, ...]:
        return scoring.count_tricks(self.rules, takers(self.rules, self.tricks))

    @property
    def plays(self) -> tuple[Card, ...]:
        return tuple(card for trick in self.tricks for card in trick.cards) + self.trick

    @property
    def seats_of_plays(self) -> list[int]:
        leaders, players = (
            [*(trick.leader for trick in self.tricks), self.leader],
            self.rules.players,
        )
        count = len(self.tricks) * players + len(self.trick)
        return [self.rules.seat_after(leaders[n // players], n % players) for n in range(count)]

    @property
    def played(self) -> list[Card]:
        """The seat's own cards in the finished tricks."""
        seat = self.seat or 0
        return [trick.cards[(seat - trick.leader) % self.rules.players] for trick in self.tricks]

    @property
    def discards_owed(self) -> int:
        if self.phase is not Phase.DISCARD or self.seat is None:
            return 0
        place = (self.seat - self.hakem) % self.rules.players
        return self.rules.variant.discards[place] - len(self.discarded)

    @property
    def moves(self) -> list[Move]:
        """What the seat may do now, revokes apart."""
        if self.seat is None or self.turn != self.seat:
            return []
        if self.phase is Phase.CALL:
            redeal = may_redeal(self.rules, self.hand, redealt=self.redealt)
            return [*self.rules.calls, *[REDEAL] * redeal]
        if self.phase is Phase.DRAW:
            return [KEEP, PASS]
        return list(dict.fromkeys(following(self.hand, self.trick)))


def view(match: Match, seat: int | None) -> View:
    """What `seat` may know. With None, what the group may."""
    hand = match.hand
    held: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()
    if seat is not None and hand.trump is not None:
        held, received = hand.held[seat], hand.received[seat]
    elif seat == hand.hakem:
        held = received = hand.held[hand.hakem][:FIRST_PACKET]
    return View(
        rules=match.rules,
        seat=seat,
        phase=hand.phase,
        hakem=hand.hakem,
        turn=hand.turn,
        trump=hand.trump,
        score=match.score,
        hand=held,
        received=received,
        discarded=() if seat is None else hand.discarded[seat],
        offered=hand.stock[0] if hand.phase is Phase.DRAW and seat == hand.turn else None,
        tricks=hand.tricks,
        trick=hand.trick,
        redealt=hand.thrown_in is not None,
        draws_left=len(hand.stock) // 2,
        number=len(match.hands),
        winner=match.winner,
    )


def remembering(match: Match, seat: int | None) -> View:
    """The view, and the tricks of the match's earlier hands, for a player who learns from them."""
    earlier = (EarlierHand(old.hakem, old.trump, old.tricks) for old in match.hands[:-1])
    return replace(view(match, seat), earlier=tuple(earlier))


def summaries(match: Match) -> list[Summary]:
    return [_summary(hand, hand.result) for hand in match.hands if hand.result]


def finished_hands(match: Match) -> list[Hand]:
    """Hands whose cards no longer matter, and so may be shown whole."""
    return [hand for hand in match.hands if hand.result]


def _summary(hand: Hand, result: scoring.Result) -> Summary:
    tricks = scoring.count_tricks(hand.rules, takers(hand.rules, hand.tricks))
    leader, cards = hand.leader, hand.trick
    if hand.tricks and not hand.trick:  # Otherwise a revoke or a concession cut it short.
        leader, cards = hand.tricks[-1].leader, hand.tricks[-1].cards
    return Summary(hand.hakem, hand.trump, tricks, leader, cards, result, bool(hand.undone))
