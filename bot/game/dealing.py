"""The draw for the first hakem, and the deal. Shuffled packs come in as arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.game.cards import Card
from bot.game.rules import Rules

FIRST_PACKET = 5


@dataclass(frozen=True, slots=True)
class Deal:
    hands: tuple[tuple[Card, ...], ...]  # By seat, in the order dealt.
    stock: tuple[Card, ...] = ()  # Top card first.


@dataclass(frozen=True, slots=True)
class AceDraw:
    turned: int  # Cards turned up to and including the first ace.
    hakem: int
    seating: tuple[int, ...]  # For each seat, the seat that its player had before the draw.
    cards: tuple[Card, ...] = ()  # Those turned. The pack is shuffled again for the deal.


def shuffled(rules: Rules, rng: Random) -> list[Card]:
    pack = list(rules.variant.pack)
    rng.shuffle(pack)
    return pack


def draw_aces(rules: Rules, pack: Sequence[Card], first_seat: int) -> AceDraw:
    """Turn cards round the table until the aces have shown the hakem, and perhaps partners."""
    wanted = rules.players // rules.sides if rules.partners == "aces" else 1
    aces: list[int] = []
    seat, turned = first_seat, 0
    for card in pack:
        turned += not aces
        if card[0] == "A":
            aces.append(seat)
            if len(aces) == wanted:
                break
        seat = rules.seat_after(seat)
        while seat in aces:
            seat = rules.seat_after(seat)

    hakem = aces[0]
    seating = list(range(rules.players))
    if wanted > 1:
        from_hakem = [rules.seat_after(hakem, step) for step in range(rules.players)]
        others = [seat for seat in from_hakem if seat not in aces]
        alternating = [seat for pair in zip(aces, others, strict=True) for seat in pair]
        for new, old in zip(from_hakem, alternating, strict=True):
            seating[new] = old
    return AceDraw(turned, hakem, tuple(seating), tuple(pack[:turned]))


def deal(rules: Rules, pack: Sequence[Card], hakem: int) -> Deal:
    """Deal in packets, the hakem first. What is left is the stock."""
    hands: list[list[Card]] = [[] for _ in range(rules.players)]
    top = 0
    for size in rules.variant.packets:
        for step in range(rules.players):
            hands[rules.seat_after(hakem, step)] += pack[top : top + size]
            top += size
    return Deal(tuple(map(tuple, hands)), tuple(pack[top:]))
