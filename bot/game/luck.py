"""Each side's aces and trumps over a match, beside what a fair shuffle gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.cards import SUITS, Card, of_suit
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import Hand
from bot.game.match import Match

USUAL_SWING = 2  # Standard deviations.


@dataclass(frozen=True, slots=True)
class Share:
    got: int = 0
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(
            self.got + other.got, self.expected + other.expected, self.variance + other.variance
        )

    @property
    def usual(self) -> bool:
        return (self.got - self.expected) ** 2 <= USUAL_SWING**2 * self.variance


@dataclass(frozen=True, slots=True)
class Luck:
    aces: Share
    trumps: Share


def luck(match: Match) -> tuple[Luck, ...]:
    """By side, over the finished hands that were dealt in full. Empty if there are none."""
    hands = [hand for hand in match.hands if hand.result and hand.trump]
    return tuple(
        Luck(
            sum((_aces(hand, side) for hand in hands), Share()),
            sum((_trumps(hand, side) for hand in hands if hand.trump in SUITS), Share()),
        )
        for side in range(match.rules.sides if hands else 0)
    )


def _aces(hand: Hand, side: int) -> Share:
    pack, cards = hand.rules.variant.pack, _cards_of(hand, side)
    got, in_all = (sum(card[0] == "A" for card in some) for some in (cards, pack))
    return _drawn(got, len(cards), in_all, len(pack))


def _trumps(hand: Hand, side: int) -> Share:
    """Trump is chosen to fit the hakem's first five cards, so chance begins after them."""
    pack, cards = hand.rules.variant.pack, _cards_of(hand, side)
    five = hand.received[hand.hakem][:FIRST_PACKET]
    got, in_all, in_five = (len(of_suit(some, hand.trump)) for some in (cards, pack, five))
    rest = in_all - in_five, len(pack) - FIRST_PACKET
    if side != hand.rules.side_of(hand.hakem):
        return _drawn(got, len(cards), *rest)
    return Share(in_five, in_five) + _drawn(got - in_five, len(cards) - FIRST_PACKET, *rest)


def _cards_of(hand: Hand, side: int) -> Sequence[Card]:
    """With two players, all that came their way, since what they kept of it was not luck."""
    if hand.rules.variant.discards:
        return list({*hand.received[side], *hand.discarded[side]})
    return [card for cards in hand.received[side :: hand.rules.sides] for card in cards]


def _drawn(got: int, draws: int, wanted: int, pack: int) -> Share:
    """The hypergeometric distribution's mean and variance."""
    mean = draws * wanted / pack
    return Share(got, mean, mean * (1 - wanted / pack) * (pack - draws) / (pack - 1))
