"""Learn the expert's play-out policy, and write it into the package.

The `book` style copies `normal`'s cards by maximum likelihood. The `sharp` style is self-taught:
at each choice of a self-played hand, every candidate card is played out in the true deal. The
weights move towards the cards that paid, with an entropy bonus that keeps near-equal cards
near-equally likely, so that the same weights can say how likely another player's card was.
"""

import argparse
from random import Random

import numpy as np
from numba import njit
from tqdm import trange

from bot.ai import normal
from bot.ai.expert import calling, encoding, fast, policy
from bot.ai.expert.compiled import Floats, Ints
from bot.ai.opening import longest_suit
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view

ENTROPY = 0.02
HANDS_A_ROUND = 400
SHUFFLES_A_HAND = 50


@njit(fastmath=True)
def nudge(
    rows: Ints, index: int, slope: float, weights: Floats, squares: Floats, rate: float
) -> None:
    """One AdaGrad step on a card's weights."""
    for table in range(policy.TABLES):
        at = table * policy.TABLE_SIZE + rows[index * policy.ROW + 1 + table]
        squares[at] += slope * slope
        weights[at] += rate * slope / np.sqrt(squares[at])


@njit(fastmath=True)
def imitate(start: Ints, plays: Ints, weights: Floats, squares: Floats) -> None:
    state, rows = start.copy(), policy.scratch()
    for card in plays:
        count = policy.describe(state, rows)
        odds = np.exp(np.array([policy.score(rows, index, weights, 0) for index in range(count)]))
        for index in range(count):
            slope = (index == policy.row_of(rows, count, card)) - odds[index] / odds.sum()
            nudge(rows, index, slope, weights, squares, 0.2)
        fast.play(state, card)


@njit(fastmath=True)
def learn(
    start: Ints, pack: Ints, weights: Floats, squares: Floats, rate: float, seed: int
) -> None:
    np.random.seed(seed)
    state, trial = start.copy(), start.copy()
    rows, other_rows = policy.scratch(), policy.scratch()
    chance, value = np.zeros(policy.MOST_CARDS), np.zeros(policy.MOST_CARDS)
    for _ in range(SHUFFLES_A_HAND):
        np.random.shuffle(pack[5:])
        fast.copy(start, state)
        calling.deal_out(state, pack)
        while not state[fast.OVER]:
            count = policy.describe(state, rows)
            pick = 0
            if count > 1:
                total = mean = 0.0
                for index in range(count):
                    chance[index] = np.exp(policy.score(rows, index, weights, 0))
                    total += chance[index]
                side = state[fast.SIDE + state[fast.TURN]]
                for index in range(count):
                    chance[index] /= total
                    fast.copy(state, trial)
                    fast.play(trial, rows[index * policy.ROW])
                    policy.play_out(trial, weights, other_rows)
                    value[index] = fast.payoff(trial, side) - ENTROPY * np.log(chance[index] + 1e-9)
                    mean += chance[index] * value[index]
                for index in range(count):
                    nudge(
                        rows, index, chance[index] * (value[index] - mean), weights, squares, rate
                    )
                left = np.random.random() - chance[0]
                while left > 0 and pick < count - 1:
                    pick += 1
                    left -= chance[pick]
            fast.play(state, rows[pick * policy.ROW])


def copy_normal(players: int, rounds: int) -> Floats:
    rules, rng, hands = Rules(players, no_trump=True), Random(f"book {players}"), []
    for _ in trange(rounds * HANDS_A_ROUND, desc=f"{players} players", mininterval=10):
        match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
        while (seat := match.hand.turn) is not None:
            match = matches.apply(match, seat, normal.choose(view(match, seat)))
        encoder = encoding.Encoder(rules, match.hand.trump)
        start, plays = encoder.first_lead(0, match.score), encoder.codes(match.hand.plays)
        for index, code in enumerate(plays):
            leader = match.hand.tricks[index // players].leader
            encoding.give(start, rules.seat_after(leader, index), [code])
        for seat, held in enumerate(match.hand.held):
            encoding.give(start, seat, encoder.codes(held))
        hands.append((start, plays))
    weights = np.zeros(policy.WEIGHTS, np.float32)
    squares = np.ones(policy.WEIGHTS, np.float32)
    for start, plays in hands * 3:
        imitate(start, plays, weights, squares)
    return weights


def self_play(players: int, rounds: int) -> Floats:
    rules, rng = Rules(players=players), Random(f"train {players}")
    weights = np.zeros(policy.WEIGHTS, np.float32)
    squares = np.ones(policy.WEIGHTS, np.float32)
    for done in trange(rounds, desc=f"{players} players", mininterval=10):
        for _ in range(HANDS_A_ROUND):
            pack = shuffled(rules, rng)
            trump = "sars" if rng.random() < 0.08 else longest_suit(tuple(pack[:5]))
            encoder = encoding.Encoder(rules, trump)
            start = encoder.first_lead(0, (0,) * rules.sides)
            rate = 0.25 * (1.1 - done / rounds)
            learn(start, encoder.codes(pack), weights, squares, rate, rng.getrandbits(31))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, required=True)
    parser.add_argument("--rounds", type=int, required=True, help="of 20,000 hands; 400 for book")
    parser.add_argument("--style", choices=encoding.STYLES, required=True)
    args = parser.parse_args()
    train = self_play if args.style == "sharp" else copy_normal
    learned = train(args.players, args.rounds).astype(np.float16)
    stored = dict(np.load(encoding.WEIGHTS_FILE)) if encoding.WEIGHTS_FILE.exists() else {}
    np.savez_compressed(encoding.WEIGHTS_FILE, **stored | {f"{args.style}{args.players}": learned})


if __name__ == "__main__":
    main()
