"""Turns a view into the compiled search's arrays. Only the view goes in, so nothing hidden can."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from bot.ai.expert import fast
from bot.ai.expert.compiled import Ints
from bot.game.cards import SUITS, Card, Trump, strength, suit_of
from bot.game.rules import Rules


class Encoder:
    """Numbers the cards of one pack. Each call takes the next unused twin."""

    def __init__(self, rules: Rules, trump: Trump | None) -> None:
        self.rules = rules
        self.trump = trump
        self.twins = int(len(set(rules.variant.pack)) < len(rules.variant.pack))
        self._used: Counter[Card] = Counter()

    def code(self, card: Card) -> int:
        twin = self._used[card]
        self._used[card] += 1
        return SUITS.index(suit_of(card)) * 32 + (strength(card, self.trump) << self.twins) + twin

    def codes(self, cards: Iterable[Card]) -> Ints:
        return np.array([self.code(card) for card in cards], np.int64)

    def first_lead(self, hakem: int, score: tuple[int, ...]) -> Ints:
        """The state before any card is played, with every hand still empty."""
        rules = self.rules
        state = np.zeros(fast.SIZE, np.int64)
        state[fast.PLAYERS], state[fast.SIDES] = rules.players, rules.sides
        state[fast.TOTAL], state[fast.TWINS] = rules.variant.tricks, self.twins
        state[fast.TRUMP] = SUITS.index(self.trump) if self.trump in SUITS else fast.NO_SUIT
        state[fast.HAKEM] = state[fast.TURN] = hakem
        state[fast.ALL_TRICKS], state[fast.BAM] = rules.all_tricks, rules.bam
        state[fast.UNBEATABLE] = rules.plays_until_unbeatable
        state[fast.WINNER] = -1
        state[fast.OPENER : fast.OPENER + 4] = state[fast.TAKER : fast.TAKER + 4] = -1
        for side, points in enumerate(score):
            state[fast.NEEDS + side] = max(1, rules.points - points)
        for seat in range(rules.players):
            state[fast.SIDE + seat] = rules.side_of(seat)
        for code in Encoder(rules, self.trump).codes(rules.variant.pack):
            state[fast.LIVE + (code >> 5)] |= 1 << (code & 31)
        return state


def give(state: Ints, seat: int, codes: Iterable[int]) -> None:
    for code in codes:
        state[fast.HANDS + seat * 4 + (code >> 5)] |= 1 << (code & 31)
