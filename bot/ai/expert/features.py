"""What the play-out policy is told of each card: only what its holder may know.

A feature is a small whole number, declared with how many values it takes. A larger one counts as
the last. Seats are counted from the player to move. Changing a feature means training again.
"""

import numpy as np

from bot.ai.expert import fast
from bot.ai.expert.compiled import Ints, compiled, inlined, kernel
from bot.ai.expert.fast import (
    BEST,
    BEST_SEAT,
    HAKEM,
    HANDS,
    IN_TRICK,
    LED,
    NO_SUIT,
    OPENER,
    PLAYERS,
    SHED,
    SIDE,
    TAKER,
    TRICKS,
    TRUMP,
    TURN,
    TWINS,
    VOIDS,
)
from bot.ai.expert.machine import bit_length, popcount, unchecked

Feature = tuple[int, int, int]  # Its column in a row, its first input, and its size.
SIZES: dict[str, int] = {}


def _declare(name: str, size: int) -> Feature:
    feature = len(SIZES), sum(SIZES.values()), size
    SIZES[name] = size
    return feature


# Of the table.
PLACE = _declare("cards in the trick", 6)
HAKEMS_SEAT = _declare("the hakem's seat", 6)
OUR_TRICKS = _declare("our tricks", 9)
THEIR_TRICKS = _declare("the best opponent's tricks", 9)
OWN_TRUMPS = _declare("trumps held", 8)
OTHER_TRUMPS = _declare("1 + trumps unseen, or 0 with no trump suit", 12)
TOP_TRUMPS = _declare("which of the three best trumps left are held", 8)
ARMED = _declare("who may hold a trump", 8)
MASTERS = _declare("side suits whose best card is held", 4)
WINNING = _declare("whether our side is winning the trick, by a cut, and cards above it", 20)
CUTTERS = _declare("whether a later opponent, and a later partner, can cut the suit led", 4)
LED_UNSEEN = _declare("unseen cards of the suit led", 11)
OF_THE_TABLE = len(SIZES)

# Of the card's suit.
LENGTH = _declare("cards held", 8)
UNSEEN = _declare("cards unseen", 13)
TOP_CARDS = _declare("which of the five best cards left are held", 32)
SHOWN_OUT = _declare("who has shown out", 8)
SHED_BY = _declare("who has thrown it away", 8)
OPENED_BY = _declare("1 + the seat that first led it", 7)
TAKEN_BY = _declare("1 + the seat that took its last trick", 7)
STANDING = _declare("suits longer than it, and other suits as long", 9)

# Of the card.
ABOVE = _declare("unseen cards above it", 10)
RANK = _declare("its rank", 13)
RUN = _declare("its equals, and whether lower and higher cards are held", 12)
EXTREME = _declare("whether it is the lowest and the highest side card held", 4)

COLUMNS = len(SIZES)
INPUTS = sum(SIZES.values())

# Each kind of play has weights of its own. For the first three, a trump's kind is one more.
LEAD, FOLLOW, WIN, THROW, CUT = 0, 2, 4, 6, 7
KINDS = 8

# A row is a card worth trying: its inputs, then the card, the best of its equals, and its kind.
CARD, EQUALS_UP_TO, KIND = COLUMNS, COLUMNS + 1, COLUMNS + 2
ROW = COLUMNS + 3
MOST_CARDS = 17

# The bits of "who": the next seat, any partner, and any other opponent.
NEXT, PARTNER, OTHER = 1, 2, 4


@compiled
def empty_rows() -> Ints:
    return np.zeros(MOST_CARDS * ROW, np.int64)


@kernel
def describe(state: Ints, rows: Ints) -> int:
    """Fill a row for each card worth trying, and count them. A lone card gets no features."""
    state, rows = unchecked(state, 0), unchecked(rows, 0)
    count = _list_cards(state, rows)
    if count > 1:
        _describe_table(state, rows)
        _describe_cards(state, rows, count)
    return count


@inlined
def row_of(rows: Ints, count: int, card: int) -> int:
    """The row that stands for a legal card: the nearest of its suit that is no higher."""
    found = 0
    for index in range(count):
        listed = rows[index * ROW + CARD]
        if listed >> 5 == card >> 5 and listed <= card:
            found = index
    return found


@inlined
def _list_cards(state: Ints, rows: Ints) -> int:
    """The lowest of each run of equals. Of a suit's losing cards only the lowest is worth trying,
    and so too of its winning cards in last place."""
    leading, last = state[IN_TRICK] == 0, state[IN_TRICK] == state[PLAYERS] - 1
    count = 0
    for suit in range(4):
        left = fast.legal(state, suit)
        if not left:
            continue
        unseen, is_trump = fast.unseen(state, suit), int(suit == state[TRUMP])
        listed_kind = listed_above = -1
        while left:
            card = suit * 32 + bit_length(left & -left) - 1
            left &= left - 1
            above, wins = _above(state, unseen, card), leading or fast.takes_lead(state, card)
            if leading:
                kind = LEAD + is_trump
            elif suit == state[LED]:
                kind = (WIN if wins else FOLLOW) + is_trump
            else:
                kind = CUT if wins else THROW
            if kind != listed_kind or (above != listed_above and wins and not last):
                row = count * ROW
                rows[row + CARD], rows[row + EQUALS_UP_TO], rows[row + KIND] = card, card, kind
                listed_kind, listed_above, count = kind, above, count + 1
            elif above == listed_above:
                rows[(count - 1) * ROW + EQUALS_UP_TO] = card
    return count


@inlined
def _describe_table(state: Ints, rows: Ints) -> None:
    seat, players, trump, led = state[TURN], state[PLAYERS], state[TRUMP], state[LED]
    hand, side = HANDS + seat * 4, state[SIDE + seat]
    own_trumps = 0 if trump == NO_SUIT else state[hand + trump]
    other_trumps = 0 if trump == NO_SUIT else fast.unseen(state, trump)
    armed = cutters = their_tricks = masters = 0
    for step in range(1, players):
        other = _after(state, seat, step)
        who = _who(state, step)
        if who != PARTNER:
            their_tricks = max(their_tricks, state[TRICKS + state[SIDE + other]])
        if other_trumps and not state[VOIDS + other] >> trump & 1:
            armed |= who
            if step < players - state[IN_TRICK] and state[VOIDS + other] >> led & 1:
                cutters |= 1 if who == PARTNER else 2
    for suit in range(4):
        masters += suit != trump and state[hand + suit] > fast.unseen(state, suit)
    winning = led_unseen = 0
    if state[IN_TRICK]:
        best = state[BEST]
        ours, cut = state[SIDE + state[BEST_SEAT]] == side, best >> 5 != led
        winning = (ours * 2 + cut) * 5 + min(_above(state, fast.unseen(state, best >> 5), best), 4)
        led_unseen = popcount(fast.unseen(state, led))

    _note(rows, 0, PLACE, state[IN_TRICK])
    _note(rows, 0, HAKEMS_SEAT, _steps_to(state, state[HAKEM]))
    _note(rows, 0, OUR_TRICKS, state[TRICKS + side])
    _note(rows, 0, THEIR_TRICKS, their_tricks)
    _note(rows, 0, OWN_TRUMPS, popcount(own_trumps))
    _note(rows, 0, OTHER_TRUMPS, 0 if trump == NO_SUIT else 1 + popcount(other_trumps))
    _note(rows, 0, TOP_TRUMPS, _top_cards(own_trumps, other_trumps, 3))
    _note(rows, 0, ARMED, armed)
    _note(rows, 0, MASTERS, masters)
    _note(rows, 0, WINNING, winning)
    _note(rows, 0, CUTTERS, cutters if state[IN_TRICK] else 0)
    _note(rows, 0, LED_UNSEEN, led_unseen)


@inlined
def _describe_cards(state: Ints, rows: Ints, count: int) -> None:
    seat, twins = state[TURN], state[TWINS]
    hand, side_cards = HANDS + seat * 4, 0
    for suit in range(4):
        side_cards |= 0 if suit == state[TRUMP] else state[hand + suit]
    lowest, highest = bit_length(side_cards & -side_cards) - 1, bit_length(side_cards) - 1
    voids = sheds = 0  # The suits' bits, for each bit of "who".
    for step in range(1, state[PLAYERS]):
        other, shift = _after(state, seat, step), 4 * (_who(state, step) >> 1)
        voids |= state[VOIDS + other] << shift
        sheds |= state[SHED + other] << shift
    suit = -1
    held = unseen = top_cards = shown_out = shed = standing = 0
    for index in range(count):
        row = index * ROW
        card = rows[row + CARD]
        if card >> 5 != suit:
            suit = card >> 5
            held, unseen = state[hand + suit], fast.unseen(state, suit)
            top_cards = _top_cards(held, unseen, 5)
            shown_out, shed = _who_in(voids, suit), _who_in(sheds, suit)
            longer = as_long = 0
            for each in range(4):
                longer += popcount(state[hand + each]) > popcount(held)
                as_long += popcount(state[hand + each]) == popcount(held)
            standing = min(longer, 2) * 3 + min(as_long - 1, 2)
        for column in range(OF_THE_TABLE):
            rows[row + column] = rows[column]
        _note(rows, row, LENGTH, popcount(held) - 1)
        _note(rows, row, UNSEEN, popcount(unseen))
        _note(rows, row, TOP_CARDS, top_cards)
        _note(rows, row, SHOWN_OUT, shown_out)
        _note(rows, row, SHED_BY, shed)
        _note(rows, row, OPENED_BY, 1 + _steps_to(state, state[OPENER + suit]))
        _note(rows, row, TAKEN_BY, 1 + _steps_to(state, state[TAKER + suit]))
        _note(rows, row, STANDING, standing)

        low, high = card & 31, rows[row + EQUALS_UP_TO] & 31
        lower, higher = held & ((1 << low) - 1), held >> (high + 1)
        equals = min(popcount(held >> low) - popcount(higher) - 1, 2)
        extreme = (low >> twins == lowest >> twins) * 2 + (high >> twins == highest >> twins)
        _note(rows, row, ABOVE, _above(state, unseen, card))
        _note(rows, row, RANK, low >> twins)
        _note(rows, row, RUN, equals * 4 + (lower != 0) * 2 + (higher != 0))
        _note(rows, row, EXTREME, extreme)


@inlined
def _note(rows: Ints, row: int, feature: Feature, value: int) -> None:
    column, first, size = feature
    rows[row + column] = first + min(value, size - 1)


@inlined
def _above(state: Ints, cards: int, card: int) -> int:
    return popcount(cards >> (((card & 31) | state[TWINS]) + 1))


@inlined
def _top_cards(held: int, unseen: int, most: int) -> int:
    """A bit for each of a suit's best cards, set if it is held."""
    left, pattern = held | unseen, 0
    for _ in range(most):
        top = 1 << bit_length(left) >> 1
        pattern = pattern * 2 + (held & top != 0)
        left ^= top
    return pattern


@inlined
def _after(state: Ints, seat: int, step: int) -> int:
    return int(seat + step if seat + step < state[PLAYERS] else seat + step - state[PLAYERS])


@inlined
def _steps_to(state: Ints, seat: int) -> int:
    """From the player to move. No seat, which is -1, stays so."""
    if seat < 0:
        return -1
    return int(seat - state[TURN] if seat >= state[TURN] else seat - state[TURN] + state[PLAYERS])


@inlined
def _who(state: Ints, step: int) -> int:
    if step == 1:
        return NEXT
    return PARTNER if step & 1 == 0 and state[PLAYERS] > 3 else OTHER


@inlined
def _who_in(suits: int, suit: int) -> int:
    return (suits >> suit & NEXT) | (suits >> suit + 3 & PARTNER) | (suits >> suit + 6 & OTHER)
