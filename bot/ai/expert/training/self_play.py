"""The sharp style teaches itself, by a policy gradient over all actions.

At each choice of a self-played hand, every card worth trying is played out in the true deal, and
the weights move towards those that paid. An entropy bonus keeps near-equal cards near-equally
likely, so that the same weights can say how likely another player's card was.
"""

from random import Random

import numpy as np
from tqdm import trange

from bot.ai import opening
from bot.ai.expert import dealing, fast, features, policy
from bot.ai.expert.compiled import Doubles, Floats, Ints, compiled
from bot.ai.expert.features import CARD, ROW
from bot.ai.expert.training.climbing import Climber, favour, fill_chances
from bot.game.dealing import FIRST_PACKET, shuffled
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import View

ENTROPY = 0.025
# A trick seldom turns a hand, so counting tricks too tells good cards from bad much sooner.
MARKS_A_TRICK = 0.1
RATE = 0.006
NO_TRUMP_SHARE = 0.06
FIVES_A_STEP, HANDS_A_FIVE = 16, 16


def learn(players: int, hands: int, weights: Floats, seed: int) -> Floats:
    rules, rng, climber = Rules(players), Random(f"self-play {seed}"), Climber(weights)
    steps = max(1, hands // (FIVES_A_STEP * HANDS_A_FIVE))
    for step in trange(steps, mininterval=30):
        for _ in range(FIVES_A_STEP):
            five = tuple(shuffled(rules, rng)[:FIRST_PACKET])
            call = "sars" if rng.random() < NO_TRUMP_SHARE else opening.longest_suit(five)
            seen = View(rules, 0, Phase.CALL, 0, 0, None, (0,) * rules.sides, five)
            known = dealing.prospect(seen, call)
            pack = np.concatenate([known.pack[:FIRST_PACKET], known.unseen])
            _play(
                known.start, pack, known.appeal, climber.weights, climber.slope, rng.getrandbits(31)
            )
        climber.step(RATE * (1 - step / steps))
    return climber.weights


@compiled
def _play(
    start: Ints, pack: Ints, appeal: Doubles, weights: Floats, slope: Floats, seed: int
) -> None:
    np.random.seed(seed)
    state, trial = start.copy(), start.copy()
    rows, other_rows = features.empty_rows(), features.empty_rows()
    chances, values = np.zeros(features.MOST_CARDS), np.zeros(features.MOST_CARDS)
    for _ in range(HANDS_A_FIVE):
        np.random.shuffle(pack[FIRST_PACKET:])
        fast.copy(start, state)
        dealing.deal_out(state, pack, appeal)
        while not state[fast.OVER]:
            count, pick = features.describe(state, rows), 0
            if count > 1:
                fill_chances(rows, count, weights, policy.SHARP, chances)
                side, mean = state[fast.SIDE + state[fast.TURN]], 0.0
                for index in range(count):
                    fast.copy(state, trial)
                    fast.play(trial, rows[index * ROW + CARD])
                    policy.play_out(trial, weights, other_rows)
                    lead = trial[fast.TRICKS + side] * trial[fast.SIDES] - trial[fast.DONE]
                    values[index] = fast.payoff(trial, side) + MARKS_A_TRICK * lead
                    values[index] -= ENTROPY * np.log(chances[index] + 1e-9)
                    mean += chances[index] * values[index]
                for index in range(count):
                    gain = chances[index] * (values[index] - mean)
                    if abs(gain) > 1e-3:
                        favour(rows, index, gain, weights, policy.SHARP, slope)
                left = np.random.random() - chances[0]
                while left > 0 and pick < count - 1:
                    pick += 1
                    left -= chances[pick]
            fast.play(state, rows[pick * ROW + CARD])
