"""The play-out policy: scores each card from its holder's knowledge alone.

A card's score is the sum of `TABLES` weights, each looked up by a few facts about the card and
the position. There is a set of weights for each style of play. `benchmarks/train.py` learns them;
changing a fact here means training again.
"""

import numpy as np

from bot.ai.expert import fast
from bot.ai.expert.compiled import Floats, Ints, compiled, kernel, popcount
from bot.ai.expert.fast import (
    BEST,
    BEST_SEAT,
    HAKEM,
    HANDS,
    IN_TRICK,
    LED,
    LIVE,
    NO_SUIT,
    OPENER,
    OVER,
    PLAYERS,
    SIDE,
    TRICKS,
    TRUMP,
    TURN,
    TWINS,
    VOIDS,
)

TABLES = 8
TABLE_SIZE = 8192
WEIGHTS = TABLES * TABLE_SIZE
# The styles: the best that self-play found, and the usual advice, copied from `normal`.
SHARP, BY_THE_BOOK = 0, 1
MOST_CARDS = 17
# A scratch array has a row for each card: the card, then the places of its weights.
ROW = TABLES + 1


@compiled
def scratch() -> Ints:
    return np.zeros(MOST_CARDS * ROW, np.int64)


@kernel
def _above(state: Ints, out: int, bit: int) -> int:
    return popcount(out >> ((bit | state[TWINS]) + 1))


@kernel
def _top_bit(mask: int) -> int:
    for shift in (1, 2, 4, 8, 16):
        mask |= mask >> shift
    return popcount(mask) - 1


@kernel
def describe(state: Ints, rows: Ints) -> int:
    """Fill a row for each card worth trying, the lowest of each run. Returns their number."""
    seat, players, trump, in_trick = state[TURN], state[PLAYERS], state[TRUMP], state[IN_TRICK]
    hand, side = HANDS + seat * 4, state[SIDE + seat]

    my_trumps = out_trumps = top_trump = 0
    if trump != NO_SUIT:
        mine = state[hand + trump]
        my_trumps = min(popcount(mine), 5)
        out_trumps = min(popcount(state[LIVE + trump] & ~mine), 9)
        top_trump = int(mine > state[LIVE + trump] & ~mine)
    # Suits that a later opponent, or a later partner, can be expected to trump.
    foes_trump = friends_trump = foes_have_trumps = foes_left = friends_left = their_tricks = 0
    other = seat
    for step in range(1, players):
        other = other + 1 if other + 1 < players else 0
        armed = out_trumps > 0 and not state[VOIDS + other] >> trump & 1
        later = step < players - in_trick
        if state[SIDE + other] != side:
            their_tricks = max(their_tricks, state[TRICKS + state[SIDE + other]])
            foes_have_trumps |= int(armed)
            foes_left += later
            if armed and later:
                foes_trump |= state[VOIDS + other]
        else:
            friends_left += later
            if armed and later:
                friends_trump |= state[VOIDS + other]

    hakem = state[HAKEM]
    role = 0 if hakem == seat else 1 if state[SIDE + hakem] == side else 3
    if role == 3 and (hakem == seat + 1 or hakem + players == seat + 1):
        role = 2
    ours, theirs = min(state[TRICKS + side], 6), min(their_tricks, 6)
    place = 0 if in_trick == 0 else 3 if foes_left == 0 else 1 if friends_left else 2
    ahead = best_above = best_trumped = led_out = led_danger = 0
    if in_trick:
        best, led = state[BEST], state[LED]
        ahead = int(state[SIDE + state[BEST_SEAT]] == side)
        out = state[LIVE + (best >> 5)] & ~state[hand + (best >> 5)]
        best_above = min(_above(state, out, best & 31), 3)
        best_trumped = int(best >> 5 != led)
        led_out = min(popcount(state[LIVE + led] & ~state[hand + led]) >> 1, 4)
        led_danger = (foes_trump >> led & 1) * 2 + (friends_trump >> led & 1)
    trumps_out = (out_trumps + 1 >> 1) if foes_have_trumps else 0
    masters = 0
    for suit in range(4):
        masters += suit != trump and state[hand + suit] > state[LIVE + suit] & ~state[hand + suit]
    masters = min(masters, 2)

    count = 0
    for suit in range(4):
        left = fast.legal(state, suit)
        if not left:
            continue
        mine, out = left, state[LIVE + suit] & ~left
        length, out_length = min(popcount(mine), 6) - 1, min(popcount(out), 11)
        top = _top_bit(mine)
        first = min(_above(state, out, top), 3)
        rest = mine & ~(1 << top)
        second = min(_above(state, out, _top_bit(rest)), 3) if rest else 3
        is_trump = int(suit == trump)
        danger = (foes_trump >> suit & 1) * 2 + (friends_trump >> suit & 1)
        opener = state[OPENER + suit]
        opened = 0 if opener < 0 else 1 if opener == seat else 2
        if opened == 2 and state[SIDE + opener] != side:
            opened = 3
        previous, losing = -1, False
        while left:
            bit = popcount((left & -left) - 1)
            left &= left - 1
            card = suit * 32 + bit
            wins = int(in_trick == 0 or fast.takes_lead(state, card))
            higher = _above(state, out, bit)
            # Of a suit's losing cards only the lowest matters, and in last place of its winners.
            if wins == 0:
                if losing:
                    continue
                losing = True
            elif higher == previous or (place == 3 and previous >= 0):
                continue
            cheapest = int(wins == 0 or previous < 0)
            if wins:
                previous = higher
            run = int(left != 0 and _above(state, out, popcount((left & -left) - 1)) == higher)
            above = min(higher, 4)
            # 0-1 lead, 2-5 follow suit, 6 discard, 7 trump the trick; then by place at the table.
            if in_trick == 0:
                kind = is_trump
            elif suit == state[LED]:
                kind = 2 + is_trump * 2 + wins
            else:
                kind = 6 + wins
            where = kind if kind < 2 else 2 + (kind - 2) * 3 + place - 1
            shape = cheapest * 5 + above

            row = count * ROW
            rows[row] = card
            rows[row + 1] = (((where * 10 + shape) * 2 + ahead) * 4 + best_above) * 4 + (
                led_danger if in_trick else danger
            )
            rows[row + 2] = (((kind * 10 + shape) * 6 + length) * 4 + first) * 4 + second
            rows[row + 3] = (((kind * 6 + my_trumps) * 6 + trumps_out) * 4 + role) * 6 + (
                min(above, 2) * 2 + top_trump
            )
            rows[row + 4] = (((kind * 7 + ours) * 7 + theirs) * 5 + above) * 3 + masters
            rows[row + 5] = (((kind * 12 + out_length) * 6 + length) * 3 + min(above, 2)) * 4 + (
                min(my_trumps, 1) * 2 + foes_have_trumps
            )
            rows[row + 6] = (((where * 4 + opened) * 4 + role) * 10 + shape) * 2 + run
            if in_trick:
                detail = ((ahead * 2 + best_trumped) * 5 + led_out) * 3 + min(best_above, 2)
                rows[row + 7] = (where * 60 + detail) * 6 + min(above, 2) * 2 + foes_have_trumps
            else:
                detail = ((danger * 6 + trumps_out) * 3 + min(my_trumps, 2)) * 3 + min(above, 2)
                rows[row + 7] = (kind * 216 + detail) + 7600
            rows[row + 8] = ((where * 10 + min(higher, 9)) * 6 + length) * 6 + my_trumps
            count += 1
    return count


@kernel
def score(rows: Ints, index: int, weights: Floats, style: int) -> float:
    total = np.float32(0.0)
    for table in range(TABLES):
        total += weights[style * WEIGHTS + table * TABLE_SIZE + rows[index * ROW + 1 + table]]
    return float(total)


@kernel
def row_of(rows: Ints, count: int, card: int) -> int:
    """The row that stands for a legal card: the nearest of its suit that is no higher."""
    found = 0
    for index in range(count):
        if rows[index * ROW] >> 5 == card >> 5 and rows[index * ROW] <= card:
            found = index
    return found


@kernel
def best_card(state: Ints, weights: Floats, rows: Ints) -> int:
    count = describe(state, rows)
    best, top = 0, -1e9
    if count > 1:
        for index in range(count):
            value = score(rows, index, weights, state[fast.STYLE + state[TURN]])
            if value > top:
                best, top = index, value
    return int(rows[best * ROW])


@kernel
def play_out(state: Ints, weights: Floats, rows: Ints) -> None:
    while not state[OVER]:
        fast.play(state, best_card(state, weights, rows))
