"""Cards, written rank then suit (`AS`, `TH`, `2C`), and which of them wins a trick."""

from collections.abc import Iterable, Sequence
from functools import cache

Card = str
Trump = str

SUITS = ("S", "H", "C", "D")  # Colours alternate, as in a sorted hand.
RANKS = "23456789TJQKA"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

# Each no-trump call with its ranks, weakest first.
NO_TRUMP_ORDERS = {"sars": RANKS, "nars": RANKS[::-1], "tak-nars": "KQJT98765432A"}


def cards(text: str) -> tuple[Card, ...]:
    """Read a list such as `"AS KH"`."""
    found = tuple(text.split())
    for card in found:
        if card not in PACK:
            raise ValueError(f"{card!r} is not a card: write rank then suit, as in AS or TH")
    return found


def suit_of(card: Card) -> str:
    return card[1]


def of_suit(held: Iterable[Card], suit: str | None) -> list[Card]:
    return [card for card in held if card[1] == suit]


def strength(card: Card, trump: Trump | None) -> int:
    """The card's place in its suit under this call, from 0 (weakest) to 12."""
    return NO_TRUMP_ORDERS.get(trump or "", RANKS).index(card[0])


def beats(card: Card, best: Card, trump: Trump | None) -> bool:
    """Whether `card` takes the lead from `best`. An equal card does not."""
    if card[1] == best[1]:
        return strength(card, trump) > strength(best, trump)
    return card[1] == trump


def winning_index(trick: Sequence[Card], trump: Trump | None) -> int:
    best = 0
    for index, card in enumerate(trick):
        if beats(card, trick[best], trump):
            best = index
    return best


def following(held: Sequence[Card], trick: Sequence[Card]) -> list[Card]:
    """The cards that may go on this trick without a revoke."""
    return (of_suit(held, suit_of(trick[0])) if trick else []) or list(held)


def without(held: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    """Take each of `gone` out once, so that a twin from a second pack stays."""
    left = list(held)
    for card in gone:
        left.remove(card)
    return tuple(left)


def in_order(held: Iterable[Card], trump: Trump | None) -> list[Card]:
    """Sorted as a player holds them: trump first, each suit from its strongest card."""
    return sorted(held, key=places_in_a_hand(trump).__getitem__)


@cache
def places_in_a_hand(trump: Trump | None) -> dict[Card, tuple[bool, int, int]]:
    return {card: (card[1] != trump, SUITS.index(card[1]), -strength(card, trump)) for card in PACK}
