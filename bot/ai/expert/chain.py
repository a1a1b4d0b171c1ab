"""Deals of the hidden cards, drawn as often as they explain what everyone has done.

They come from a Markov chain over the cards and each player's style. Each step swaps two hidden
cards or gives a player another style, and is kept as often as it explains the play better.
"""

from random import Random

import numpy as np

from bot.ai.expert import fast, features, policy, reading
from bot.ai.expert.compiled import Doubles, Floats, Ints, compiled
from bot.ai.expert.encoding import Encoder, give
from bot.ai.expert.fast import PLAYERS, SIZE, STYLE, VOIDS
from bot.ai.position import shown_out
from bot.game.cards import Card, suit_of, without
from bot.game.dealing import FIRST_PACKET
from bot.game.view import View

SETTLING_DEALS = 40  # The first are thrown away, while the chain forgets where it began.
SWAPS_A_DEAL = 5
TRIES_FOR_A_SWAP = 8


class NoDealFits(ValueError):
    pass


class Chain:
    def __init__(self, view: View, leanings: Doubles, rng: Random) -> None:
        """`leanings` has each seat's chance of each style, before this hand's cards are seen."""
        rules, encoder = view.rules, Encoder(view.rules, view.trump)
        self._rng, self._leanings = rng, leanings
        self._weights = policy.weights_for(rules.players)
        self._plays = encoder.codes(view.plays)
        self._now = encoder.first_lead(view.hakem, view.score)
        room = _room_at_the_first_lead(view)
        for seat, code in zip(view.seats_of_plays, self._plays, strict=True):
            give(self._now, seat, [code])
            room[seat] -= 1
        self._moments = np.zeros((len(self._plays) + 1, SIZE), np.int64)
        for index, code in enumerate(self._plays):
            self._moments[index] = self._now
            fast.play(self._now, code)
        self._moments[-1] = self._now

        own = encoder.codes(view.hand)
        self._code_of = dict(zip(view.hand, own, strict=True))
        if view.seat is not None:
            give(self._now, view.seat, own)
            room[view.seat] = 0
            if view.discarded:
                give(self._now, view.seat + 2, encoder.codes(view.discarded))
                room[view.seat + 2] -= len(view.discarded)
        unseen = without(rules.variant.pack, [*view.hand, *view.discarded, *view.plays])
        self._hidden = encoder.codes(unseen)
        self._holders = np.array(possible_holders(unseen, shown_out(view), room, rng), np.int64)
        for code, seat in zip(self._hidden, self._holders, strict=True):
            give(self._now, seat, [code])
        self._others = np.array([seat for seat in range(rules.players) if seat != view.seat])
        self.draw(SETTLING_DEALS)

    def code_of(self, own: Card) -> int:
        return int(self._code_of[own])

    def draw(self, count: int) -> Ints:
        """The next deals, a state each."""
        return _draw(
            self._now,
            self._moments,
            self._plays,
            self._hidden,
            self._holders,
            self._others,
            self._leanings,
            self._weights,
            count,
            self._rng.getrandbits(31),
        )


def _room_at_the_first_lead(view: View) -> list[int]:
    """How many cards each seat holds, and then each pile of discards."""
    rules, variant = view.rules, view.rules.variant
    room = [variant.tricks] * rules.players
    for seat in range(len(variant.discards)):
        first = variant.discards[(seat - view.hakem) % rules.players]
        # Each draw adds a card to the hand and one to the pile.
        room.append(first + variant.tricks - (FIRST_PACKET - first))
    return room


def possible_holders(
    unseen: tuple[Card, ...], voids: list[set[str]], room: list[int], rng: Random
) -> list[int]:
    """A seat for each card that respects the known voids, found by augmenting paths."""
    places = [seat for seat, count in enumerate(room) for _ in range(count)]
    assert len(places) == len(unseen)
    rng.shuffle(places)
    barred = [voids[seat] if seat < len(voids) else set() for seat in places]
    filled: dict[int, int] = {}

    def place(card: int, tried: set[int]) -> bool:
        allowed = [spot for spot, suits in enumerate(barred) if suit_of(unseen[card]) not in suits]
        for spot in sorted(allowed, key=filled.__contains__):
            if spot not in tried:
                tried.add(spot)
                if spot not in filled or place(filled[spot], tried):
                    filled[spot] = card
                    return True
        return False

    if not all(place(card, set()) for card in range(len(unseen))):
        raise NoDealFits("nobody can hold the unseen cards")
    return [places[spot] for spot in sorted(filled, key=filled.__getitem__)]


@compiled
def _draw(
    now: Ints,
    moments: Ints,
    plays: Ints,
    hidden: Ints,
    holders: Ints,
    others: Ints,
    leanings: Doubles,
    weights: Floats,
    count: int,
    seed: int,
) -> Ints:
    """It leaves `now` and `holders` as the last deal, for the next call to go on from."""
    np.random.seed(seed)
    players, deals = now[PLAYERS], np.empty((count, SIZE), np.int64)
    work = np.zeros(SIZE + features.MOST_CARDS * features.ROW, np.int64)
    likely = np.ones(players)

    def likelihood(seat: int, style: int) -> float:
        return reading.likelihood(now, moments, plays, seat, style, weights, work)

    def swap(first: int, second: int) -> None:
        for index in (first, second):
            fast.flip(now, holders[first], hidden[index])
            fast.flip(now, holders[second], hidden[index])
        holders[first], holders[second] = holders[second], holders[first]

    def may_swap(first: int, second: int) -> bool:
        barred = now[VOIDS + holders[first]] >> (hidden[second] >> 5)
        barred |= now[VOIDS + holders[second]] >> (hidden[first] >> 5)
        return bool(holders[first] != holders[second] and not barred & 1)

    for seat in range(players):
        likely[seat] = likelihood(seat, now[STYLE + seat])
    for deal in range(count):
        for _ in range(SWAPS_A_DEAL if len(hidden) else 0):
            for _ in range(TRIES_FOR_A_SWAP):
                first, second = np.random.randint(len(hidden)), np.random.randint(len(hidden))
                if may_swap(first, second):
                    break
            else:
                continue
            swap(first, second)
            # A pile of discards counts as its player's.
            one, other = holders[first] % players, holders[second] % players
            of_one = of_other = likelihood(one, now[STYLE + one])
            odds = of_one / likely[one]
            if other != one:
                of_other = likelihood(other, now[STYLE + other])
                odds *= of_other / likely[other]
            if np.random.random() < odds:
                likely[one], likely[other] = of_one, of_other
            else:
                swap(first, second)

        seat, style = others[deal % len(others)], 0
        left = np.random.random() - leanings[seat, 0]
        while left > 0 and style < leanings.shape[1] - 1:
            style += 1
            left -= leanings[seat, style]
        if style != now[STYLE + seat]:
            in_that_style = likelihood(seat, style)
            if np.random.random() * likely[seat] < in_that_style:
                now[STYLE + seat], likely[seat] = style, in_that_style
        fast.copy(now, deals[deal])
    return deals
