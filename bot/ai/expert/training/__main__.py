"""Learn the expert's play-out policy, and write it into the package."""

import argparse

import numpy as np

from bot.ai.expert import policy
from bot.ai.expert.training import imitation, self_play
from bot.ai.expert.training.climbing import untrained
from bot.game.rules import CHOICES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "method",
        choices=("self-play", "imitation"),
        help="self-play learns the sharp style, and imitation the others",
    )
    parser.add_argument("--players", type=int, choices=CHOICES["players"], required=True)
    parser.add_argument("--hands", type=int, required=True, help="how many to learn from")
    parser.add_argument("--seed", type=int, default=0, help="of self-play: use a new one each time")
    parser.add_argument("--afresh", action="store_true", help="self-play from random weights")
    args = parser.parse_args()
    stored = dict(np.load(policy.WEIGHTS_FILE))
    if args.method == "self-play":
        sharp = policy.STYLES[policy.SHARP]
        so_far = untrained(styles=1) if args.afresh else stored[f"{sharp}{args.players}"]
        learned = {sharp: self_play.learn(args.players, args.hands, so_far, args.seed)}
    else:
        learned = imitation.learn(args.players, args.hands)
    for style, weights in learned.items():
        stored[f"{style}{args.players}"] = weights.astype(np.float16)
    np.savez_compressed(policy.WEIGHTS_FILE, **stored)


if __name__ == "__main__":
    main()
