"""The other styles copy their players' cards, by maximum likelihood, at tables that mix them."""

from collections.abc import Callable
from random import Random

import numpy as np
from tqdm import trange

from bot.ai import easy, greedy, normal
from bot.ai.expert import fast, features, policy
from bot.ai.expert.compiled import Floats, Ints, compiled
from bot.ai.expert.encoding import Encoder, give
from bot.ai.expert.training.climbing import Climber, favour, fill_chances, untrained
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.view import View, view

COPIED = [name for style, name in enumerate(policy.STYLES) if style != policy.SHARP]
TEACHERS: dict[str, Callable[[View, Random], Move]] = {
    "normal": normal.choose,
    "greedy": greedy.choose,
    "easy": easy.choose,
}
PASSES = 8
HANDS_A_STEP = 32
RATE = 0.02


def learn(players: int, hands: int) -> dict[str, Floats]:
    rules, rng = Rules(players, no_trump=True), Random(f"imitation {players}")
    examples = [_example(rules, rng) for _ in trange(hands, mininterval=30)] * PASSES
    climber = Climber(untrained(len(COPIED)))
    for first in range(0, len(examples), HANDS_A_STEP):
        for start, plays in examples[first : first + HANDS_A_STEP]:
            _copy(start, plays, climber.weights, climber.slope)
        climber.step(RATE * (1 - first / len(examples)))
    return dict(zip(COPIED, np.split(climber.weights, len(COPIED)), strict=True))


def _example(rules: Rules, rng: Random) -> tuple[Ints, Ints]:
    """A hand's state at the first lead, and its cards in order."""
    styles = rng.choices(range(len(COPIED)), k=rules.players)
    match, seats = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0)), []
    while (seat := match.hand.turn) is not None:
        move = TEACHERS[COPIED[styles[seat]]](view(match, seat), rng)
        match = matches.apply(match, seat, move)
        seats.append(seat)
    hand, encoder = match.hand, Encoder(rules, match.hand.trump)
    start, plays = encoder.first_lead(0, (0,) * rules.sides), encoder.codes(hand.plays)
    start[fast.STYLE : fast.STYLE + rules.players] = styles
    for seat, code in zip(seats[-len(plays) :], plays, strict=True):
        give(start, seat, [code])
    for seat, cards in enumerate(hand.held + hand.discarded):
        give(start, seat, encoder.codes(cards))
    return start, plays


@compiled
def _copy(start: Ints, plays: Ints, weights: Floats, slope: Floats) -> None:
    state, rows, chances = start.copy(), features.empty_rows(), np.zeros(features.MOST_CARDS)
    for card in plays:
        count, style = features.describe(state, rows), state[fast.STYLE + state[fast.TURN]]
        if count > 1:
            fill_chances(rows, count, weights, style, chances)
            chosen = features.row_of(rows, count, card)
            for index in range(count):
                favour(rows, index, (index == chosen) - chances[index], weights, style, slope)
        fast.play(state, card)
