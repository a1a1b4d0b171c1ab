"""Weighs the candidate cards over deals that agree with everything public.

The deals come from a Metropolis chain: swap two hidden cards, and keep the swap as often as the
new deal explains the call and the play so far better than the old one. Each other
player is taken to play in one of the policy's styles, judged from their cards in this hand.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.expert import fast, policy
from bot.ai.expert.compiled import Floats, Ints, compiled, kernel, popcount
from bot.ai.expert.fast import HAKEM, HANDS, NO_SUIT, PLAYERS, SIDE, TRUMP, TURN, TWINS, VOIDS

# People and other programs do not play like the policy, so its opinions are softened,
# and any card keeps some chance.
TRUST_SHARP, TRUST_BOOK = 0.6, 0.8
BOOK_PLAYERS = 0.7  # Before any card is seen.
WHIM = 0.08
BURN_IN = 300
SWAPS_A_DEAL = 4
# How likely a suit is to have been named, by the hakem's final length in it, as a logarithm.
NAMED = np.log(
    np.array([1e-4, 0.004, 0.06, 0.17, 0.33, 0.5, 0.66, 0.79, 0.89, 0.95, 0.99, *[1.0] * 7])
)


@kernel
def _move(state: Ints, card: int, source: int, target: int) -> None:
    state[HANDS + source * 4 + (card >> 5)] &= ~(1 << (card & 31))
    state[HANDS + target * 4 + (card >> 5)] |= 1 << (card & 31)


@kernel
def _chances(state: Ints, card: int, weights: Floats, rows: Ints) -> tuple[float, float]:
    """How likely the player to move is to choose this card, if sharp and if by the book."""
    count = policy.describe(state, rows)
    chosen = policy.row_of(rows, count, card)
    sharp = book = all_sharp = all_book = 1.0
    if count > 1:
        all_sharp = all_book = 0.0
        for index in range(count):
            if_sharp = np.exp(TRUST_SHARP * policy.score(rows, index, weights, policy.SHARP))
            if_book = np.exp(TRUST_BOOK * policy.score(rows, index, weights, policy.BY_THE_BOOK))
            all_sharp += if_sharp
            all_book += if_book
            if index == chosen:
                sharp, book = if_sharp, if_book
    choices = 0
    for suit in range(4):
        choices += popcount(fast.legal(state, suit))
    # A card that only wastes a lower one is a whim. One of a run of equals is not.
    suit, nearest, share = card >> 5, rows[chosen * policy.ROW], 1 - WHIM
    if nearest != card:
        out = state[fast.LIVE + suit] & ~state[HANDS + state[TURN] * 4 + suit]
        share *= 0.03 if out & ((1 << (card & 31)) - (1 << (nearest & 31))) else 0.5
    return share * sharp / all_sharp + WHIM / choices, share * book / all_book + WHIM / choices


@kernel
def _evidence(
    start: Ints, plays: Ints, seat: int, weights: Floats, state: Ints, rows: Ints
) -> tuple[float, float]:
    """Had the seat been dealt this hand: the log likelihood of its call, draw and cards, and the
    chance that it plays by the book."""
    if seat == start[PLAYERS]:
        return 0.0, 0.0
    hand, trump = HANDS + seat * 4, start[TRUMP]
    total = 0.0
    honours = -1 << (10 << start[TWINS])
    if start[PLAYERS] == 2:
        # The draw leaves a player with more than their share of trumps and high cards.
        for suit in range(4):
            kept = start[hand + suit] if suit == trump else start[hand + suit] & honours
            total += 1.9 * popcount(kept)
    elif seat == start[HAKEM] and trump != NO_SUIT:
        total = NAMED[popcount(start[hand + trump])]
        total += 0.15 * popcount(start[hand + trump] & honours)
    elif seat == start[HAKEM]:
        for suit in range(4):
            total += 0.7 * popcount(start[hand + suit] & honours)
    fast.copy(start, state)
    sharp, book = 1 - BOOK_PLAYERS, BOOK_PLAYERS
    for card in plays:
        if state[TURN] == seat:
            if_sharp, if_book = _chances(state, card, weights, rows)
            sharp, book = sharp * if_sharp, book * if_book
        fast.play(state, card)
    return float(total + np.log(sharp + book)), book / (sharp + book)


@compiled
def weigh(
    start: Ints,
    plays: Ints,
    hidden: Ints,
    holders: Ints,
    candidates: Ints,
    weights: Floats,
    deals: int,
    seed: int,
) -> NDArray[np.float64]:
    """Each candidate's mean payoff.

    `start` is one possible deal at the first lead, in which `holders` have the `hidden` cards.
    """
    np.random.seed(seed)
    rows, now, trial = policy.scratch(), start.copy(), start.copy()
    for card in plays:
        fast.play(now, card)
    side = now[SIDE + now[TURN]]
    evidence, bookish = np.zeros(start[PLAYERS] + 1), np.zeros(start[PLAYERS] + 1)
    for seat in range(start[PLAYERS]):
        evidence[seat], bookish[seat] = _evidence(start, plays, seat, weights, trial, rows)

    totals, latest = np.zeros(len(candidates)), np.zeros(len(candidates))
    for deal in range(deals):
        changed = deal == 0
        for _ in range(SWAPS_A_DEAL if deal else BURN_IN):
            first = second = 0
            possible = False
            for _attempt in range(8):
                first, second = np.random.randint(len(hidden)), np.random.randint(len(hidden))
                possible = holders[first] != holders[second] and not (
                    now[VOIDS + holders[first]] >> (hidden[second] >> 5) & 1
                    or now[VOIDS + holders[second]] >> (hidden[first] >> 5) & 1
                )
                if possible:
                    break
            if not possible:
                continue
            one, other = holders[first], holders[second]
            _move(start, hidden[first], one, other)
            _move(start, hidden[second], other, one)
            of_one, one_bookish = _evidence(start, plays, one, weights, trial, rows)
            of_other, other_bookish = _evidence(start, plays, other, weights, trial, rows)
            if np.random.random() < np.exp(of_one + of_other - evidence[one] - evidence[other]):
                evidence[one], evidence[other] = of_one, of_other
                bookish[one], bookish[other] = one_bookish, other_bookish
                holders[first], holders[second] = other, one
                _move(now, hidden[first], one, other)
                _move(now, hidden[second], other, one)
                changed = True
            else:
                _move(start, hidden[first], other, one)
                _move(start, hidden[second], one, other)
        for seat in range(start[PLAYERS]):
            now[fast.STYLE + seat] = seat != now[TURN] and np.random.random() < bookish[seat]
        for index in range(len(candidates)):
            if changed:
                fast.copy(now, trial)
                fast.play(trial, candidates[index])
                policy.play_out(trial, weights, rows)
                latest[index] = fast.payoff(trial, side)
            totals[index] += latest[index]
    return totals / deals
