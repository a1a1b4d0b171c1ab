"""Whole hands from before the first lead, to weigh a call, a redeal, a discard or a draw."""

from dataclasses import dataclass

import numpy as np

from bot.ai import opening
from bot.ai.expert import fast
from bot.ai.expert.compiled import Doubles, Ints, compiled, kernel
from bot.ai.expert.encoding import Encoder
from bot.ai.expert.fast import HAKEM, NO_SUIT, PLAYERS, SIZE, TOTAL, TRUMP
from bot.game.cards import SUITS, Card, without
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import KEEP, REDEAL, Move, Phase
from bot.game.view import View

UNKNOWN = -1
DRAWS = 21
SURE = 1000.0  # Added to a card's appeal if it is known to be kept, and taken if thrown.
TRIES_FOR_A_FIVE = 30


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a seat knows of the pack, once it has made a move."""

    start: Ints
    pack: Ints  # As `deal_out` reads it, with `UNKNOWN` where the cards of `unseen` go.
    unseen: Ints
    appeal: Doubles  # By card. With two players, one above 0 is kept when it is offered.

    def deals(self, count: int, seed: int) -> Ints:
        """States at the first lead. One seed gives the same deals after every move."""
        return _deals(self.start, self.pack, self.unseen, self.appeal, count, seed)


def prospect(view: View, move: Move) -> Prospect:
    rules, trump, hand, thrown = view.rules, view.trump, view.hand, view.discarded
    places: dict[int, Card] = dict(enumerate(hand))
    if move == REDEAL:
        # The suits are alike, so any may stand for the longest of the next five.
        trump, places = SUITS[0], {}
    elif view.phase is Phase.CALL:
        trump = move
    else:
        places = _places_of_own_cards(view)

    encoder = Encoder(rules, trump)
    pack = np.full(len(rules.variant.pack), UNKNOWN, np.int64)
    pack[list(places)] = encoder.codes(places.values())
    unseen = encoder.codes(without(rules.variant.pack, places.values()))
    appeal = np.zeros(4 * 32)
    if rules.variant.discards:
        codes = Encoder(rules, trump).codes(rules.variant.pack)
        worth = np.array([opening.worth(card, trump) for card in rules.variant.pack])
        fates = dict.fromkeys(thrown, -SURE)
        if view.phase is Phase.DISCARD:
            fates[move] = -SURE
        elif view.offered:
            fates |= dict.fromkeys(hand, SURE) | {view.offered: SURE if move == KEEP else -SURE}
        appeal[codes] = worth - worth.mean() + [fates.get(card, 0) for card in rules.variant.pack]
    return Prospect(encoder.first_lead(view.hakem, view.score), pack, unseen, appeal)


def _places_of_own_cards(view: View) -> dict[int, Card]:
    """Where in a two-player pack they could have lain. Their real order makes no difference."""
    step = int(view.seat != view.hakem)
    five = list(range(step * FIRST_PACKET, (step + 1) * FIRST_PACKET))
    if view.offered is None:
        return dict(zip(five, view.hand + view.discarded, strict=True))
    kept = FIRST_PACKET - view.rules.variant.discards[step]
    tops = [2 * (FIRST_PACKET + turn) for turn in range(step, DRAWS, 2)]
    places = dict(zip(five[:kept] + tops, (*view.hand, view.offered), strict=False))
    return places | dict(zip(five[kept:] + [top + 1 for top in tops], view.discarded, strict=False))


@kernel
def deal_out(state: Ints, pack: Ints, appeal: Doubles) -> None:
    """Fill the hands from a pack whose first five cards are the hakem's."""
    players, hakem = state[PLAYERS], state[HAKEM]
    if players > 2:
        for index in range(len(pack)):
            fast.flip(state, (hakem + index // state[TOTAL]) % players, pack[index])
        return
    for step in range(2):
        five = pack[step * FIRST_PACKET : (step + 1) * FIRST_PACKET]
        for card in five:
            better = 0
            for other in five:
                better += (appeal[other], other) > (appeal[card], card)
            fast.flip(state, (hakem + step) % 2 + (0 if better < 2 + step else 2), card)
    for turn in range(DRAWS):
        top, seat = 2 * (FIRST_PACKET + turn), (hakem + turn) % 2
        passed = appeal[pack[top]] <= 0
        fast.flip(state, seat, pack[top + passed])
        fast.flip(state, seat + 2, pack[top + 1 - passed])


@kernel
def _shuffle_in(known: Ints, unseen: Ints, pack: Ints) -> None:
    left = len(unseen)
    for index in range(len(pack)):
        pack[index] = known[index]
        if known[index] == UNKNOWN:
            drawn, left = np.random.randint(left), left - 1
            unseen[drawn], unseen[left] = unseen[left], unseen[drawn]
            pack[index] = unseen[left]


@kernel
def _explains_the_call(pack: Ints, trump: int) -> bool:
    """No suit of the hakem's five is longer than trump."""
    for suit in range(4):
        lead = 0
        for card in pack[:FIRST_PACKET]:
            lead += int(card >> 5 == suit) - int(card >> 5 == trump)
        if lead > 0:
            return False
    return True


@compiled
def _deals(start: Ints, known: Ints, unseen: Ints, appeal: Doubles, count: int, seed: int) -> Ints:
    np.random.seed(seed)
    deals, pack, unseen = np.empty((count, SIZE), np.int64), known.copy(), unseen.copy()
    any_five = known[0] != UNKNOWN or start[TRUMP] == NO_SUIT
    for deal in range(count):
        for _ in range(TRIES_FOR_A_FIVE):
            _shuffle_in(known, unseen, pack)
            if any_five or _explains_the_call(pack, start[TRUMP]):
                break
        fast.copy(start, deals[deal])
        deal_out(deals[deal], pack, appeal)
    return deals
