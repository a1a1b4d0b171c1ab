"""How well a hand that a seat may hold explains what the seat has done."""

import numpy as np

from bot.ai.expert import fast, features, policy
from bot.ai.expert.compiled import Floats, Ints, inlined, kernel
from bot.ai.expert.fast import HAKEM, HANDS, IN_TRICK, NO_SUIT, PLAYERS, SIZE, TRUMP, TURN, TWINS
from bot.ai.expert.features import CARD, EQUALS_UP_TO, ROW
from bot.ai.expert.machine import popcount, unchecked

# By style. People and other programs do not play quite like the policy, so its opinions are
# softened, and any card keeps some chance.
TRUST = np.array([0.38, 0.7, 0.8, 0.9])
WHIM = np.array([0.03, 0.05, 0.02, 0.06])
# How often the best of a run of equal cards is led, and how often it is played to a lead.
LEADS_THE_TOP = np.array([0.15, 0.15, 0.98, 0.85])
FOLLOWS_WITH_THE_TOP = np.array([0.04, 0.06, 0.02, 0.4])
FROM_THE_MIDDLE = 0.03
WASTES = 0.01  # A card that does what a lower one would.
# How likely a suit is to have been named, by the hakem's final length in it.
NAMED = np.array([1e-4, 0.004, 0.06, 0.17, 0.33, 0.5, 0.66, 0.79, 0.89, 0.95, 0.99, *[1.0] * 7])
# How much likelier a hand is for each of these cards in it, as a logarithm.
DRAWN, TRUMP_HONOUR, NO_TRUMP_HONOUR = 1.9, 0.15, 0.7


@kernel
def likelihood(
    now: Ints, moments: Ints, plays: Ints, seat: int, style: int, weights: Floats, work: Ints
) -> float:
    """The chance of the seat's call and cards, if it has this style and holds what `now` gives it.

    `moments` has the state before each of the `plays`, its hands holding only the cards that have
    been played since. `work` has room for a state, and then for the features' rows.
    """
    then, rows = unchecked(work, 0), unchecked(work, SIZE)
    _recall(unchecked(moments, 0), now, seat, then)
    chance = _chance_of_the_opening(then, seat)
    for index in range(len(plays)):
        moment = unchecked(moments, index * SIZE)
        if moment[TURN] == seat:
            _recall(moment, now, seat, then)
            chance *= _chance_of_the_card(then, plays[index], style, weights, rows)
    return chance


@inlined
def _recall(moment: Ints, now: Ints, seat: int, then: Ints) -> None:
    for index in range(HANDS):
        then[index] = moment[index]
    for index in range(HANDS + seat * 4, HANDS + seat * 4 + 4):
        then[index] = moment[index] | now[index]
        if moment[PLAYERS] == 2:
            then[index + 2 * 4] = now[index + 2 * 4]


@inlined
def _chance_of_the_opening(start: Ints, seat: int) -> float:
    hand, trump = HANDS + seat * 4, start[TRUMP]
    honours, total = -1 << (10 << start[TWINS]), 0.0
    if start[PLAYERS] == 2:
        # The draw leaves a player with more than their share of trumps and high cards.
        for suit in range(4):
            total += DRAWN * popcount(start[hand + suit] & (-1 if suit == trump else honours))
    elif seat == start[HAKEM] and trump == NO_SUIT:
        for suit in range(4):
            total += NO_TRUMP_HONOUR * popcount(start[hand + suit] & honours)
    elif seat == start[HAKEM]:
        trumps = start[hand + trump]
        return float(NAMED[popcount(trumps)] * np.exp(TRUMP_HONOUR * popcount(trumps & honours)))
    return float(np.exp(total))


@inlined
def _chance_of_the_card(state: Ints, card: int, style: int, weights: Floats, rows: Ints) -> float:
    count = features.describe(state, rows)
    chosen, chance = features.row_of(rows, count, card), 1.0
    if count > 1:
        own, odds = policy.score(rows, chosen, weights, style), 1.0
        for index in range(count):
            if index != chosen:
                gap = TRUST[style] * (policy.score(rows, index, weights, style) - own)
                odds += np.exp(np.float32(min(gap, 30.0)))
        chance = 1 / odds
    lowest, highest = rows[chosen * ROW + CARD], rows[chosen * ROW + EQUALS_UP_TO]
    if card > highest:
        chance *= WASTES
    elif lowest != highest:
        top = FOLLOWS_WITH_THE_TOP[style] if state[IN_TRICK] else LEADS_THE_TOP[style]
        chance *= top if card == highest else 1 - top if card == lowest else FROM_THE_MIDDLE
    choices = 0
    for suit in range(4):
        choices += popcount(fast.legal(state, suit))
    return float((1 - WHIM[style]) * chance + WHIM[style] / choices)
