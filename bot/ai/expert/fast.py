"""The rules of card play on bit masks. A property test holds them equal to `bot.game`.

A state is one integer array. A card is `suit * 32 + bit`, and a higher bit is a stronger card
whatever the call. With two packs each rank has two bits, and `TWINS` is 1.
"""

from bot.ai.expert.compiled import Ints, inlined, kernel

# Fixed for the hand.
PLAYERS, SIDES, TOTAL, TWINS, TRUMP, HAKEM, ALL_TRICKS, BAM, UNBEATABLE = range(9)
# Changed by play.
TURN, IN_TRICK, LED, BEST, BEST_SEAT, DONE, WINNER, KOT, OVER = range(9, 18)
TRICKS = 18  # By side.
NEEDS = 21  # By side: the points that would win the match.
SIDE = 24  # By seat.
VOIDS = 30  # By seat: a bit for each suit that it has shown out of.
OPENER = 36  # By suit: the seat that first led it, or -1.
LIVE = 40  # By suit: the cards not yet played.
STYLE = 44  # By seat: which of the policy's styles plays its cards out.
SHED = 50  # By seat: a bit for each suit that it has thrown on a trick of another.
TAKER = 56  # By suit: the seat that took its last trick, or -1.
HANDS = 60  # By seat, then suit. With two players, seats 2 and 3 hold their discards.
SIZE = HANDS + 6 * 4

NO_SUIT = 4


@inlined
def flip(state: Ints, seat: int, card: int) -> None:
    """Give the seat this card, or take it away."""
    state[HANDS + seat * 4 + (card >> 5)] ^= 1 << (card & 31)


@inlined
def unseen(state: Ints, suit: int) -> int:
    """The cards of one suit that the player to move cannot place."""
    own = HANDS + state[TURN] * 4 + suit
    thrown = state[own + 2 * 4] if state[PLAYERS] == 2 else 0
    return int(state[LIVE + suit] & ~state[own] & ~thrown)


@inlined
def legal(state: Ints, suit: int) -> int:
    """The cards of one suit that the player to move may play."""
    hand = HANDS + state[TURN] * 4
    if state[IN_TRICK] and suit != state[LED] and state[hand + state[LED]]:
        return 0
    return int(state[hand + suit])


@inlined
def takes_lead(state: Ints, card: int) -> bool:
    best = state[BEST]
    if card >> 5 == best >> 5:
        return bool(card >> state[TWINS] > best >> state[TWINS])
    return bool(card >> 5 == state[TRUMP])


@inlined
def play(state: Ints, card: int) -> None:
    seat, suit, mask = state[TURN], card >> 5, 1 << (card & 31)
    state[HANDS + seat * 4 + suit] &= ~mask
    state[LIVE + suit] &= ~mask
    if state[IN_TRICK] == 0:
        state[LED], state[BEST], state[BEST_SEAT] = suit, card, seat
        if state[OPENER + suit] < 0:
            state[OPENER + suit] = seat
    else:
        if suit != state[LED]:
            state[VOIDS + seat] |= 1 << state[LED]
            state[SHED + seat] |= 1 << suit
        if takes_lead(state, card):
            state[BEST], state[BEST_SEAT] = card, seat
    state[IN_TRICK] += 1
    if state[IN_TRICK] < state[PLAYERS]:
        state[TURN] = seat + 1 if seat + 1 < state[PLAYERS] else 0
        return

    side = state[SIDE + state[BEST_SEAT]]
    state[TURN], state[IN_TRICK] = state[BEST_SEAT], 0
    state[TAKER + state[LED]] = state[BEST_SEAT]
    state[DONE] += 1
    state[TRICKS + side] += 1
    if state[WINNER] < 0:
        if state[UNBEATABLE] and state[DONE] > 7:
            state[WINNER] = _unbeatable_side(state)
        elif state[TRICKS + side] == 7:
            state[WINNER], state[KOT] = side, state[DONE] == 7
    if state[DONE] == state[TOTAL]:
        state[OVER] = 1
        if state[WINNER] < 0:
            # Two of three players tie for most, and cancel out.
            state[WINNER] = 0
            for other in (1, 2):
                if state[TRICKS + other] < state[TRICKS + state[WINNER]]:
                    state[WINNER] = other
    elif state[WINNER] >= 0:
        state[OVER] = not (state[ALL_TRICKS] or sweeping(state))


@kernel
def _unbeatable_side(state: Ints) -> int:
    """The one of three sides that neither other can catch, or -1."""
    left = state[TOTAL] - state[DONE]
    for side in range(3):
        rival = max(state[TRICKS + (side + 1) % 3], state[TRICKS + (side + 2) % 3])
        if state[TRICKS + side] > rival + left:
            return side
    return -1


@kernel
def sweeping(state: Ints) -> bool:
    return bool(state[BAM] and state[TRICKS + state[WINNER]] == state[DONE])


@kernel
def points(state: Ints) -> int:
    """What the winner of a finished hand scores."""
    value = 1
    if state[KOT]:
        value = 2 if state[WINNER] == state[SIDE + state[HAKEM]] else 3
    if state[ALL_TRICKS]:
        value += max(0, state[TRICKS + state[WINNER]] - 7)
    return value


@kernel
def payoff(state: Ints, side: int) -> float:
    """A finished hand's worth to one side. Points past the end of the match are worth nothing."""
    needed = state[NEEDS + state[WINNER]]
    value = float(needed if sweeping(state) else min(points(state), needed))
    return value if state[WINNER] == side else -value / float(state[SIDES] - 1)


@kernel
def copy(source: Ints, target: Ints) -> None:
    for index in range(SIZE):
        target[index] = source[index]
