"""What a hand's review costs, and how many of its mistakes a far longer search confirms.

The longer search has new deals and ten times the work of the review's look at the two cards. It
confirms a mistake if it too finds the other card better, by more than two standard errors.
"""

import argparse
from random import Random
from statistics import fmean
from time import thread_time

from bot.ai import levels
from bot.ai.review import EFFORT_A_PACK, moments, review
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view


def measure(level: str, rules: Rules, hands: int, seed: int) -> str:
    player, evaluate, rng = levels.player(level), levels.evaluator(), Random(f"{seed}:{level}")
    times, reported, again, confirmed = [], [], [], 0
    for _ in range(hands):
        match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
        while (seat := match.hand.turn) is not None:
            match = matches.apply(match, seat, player(view(match, seat), rng))
        began, mistakes = thread_time(), review(match, 0, evaluate, seed).mistakes
        times.append(thread_time() - began)
        views, effort = list(moments(match, 0)), 10 * EFFORT_A_PACK / len(rules.variant.pack)
        for found in mistakes:
            cards = [found.card, found.other]
            played, better = evaluate(
                views[found.play].view, cards, rng, effort, evenly=True
            ).values()
            reported.append(-found.gain)
            again.append(better.marks - played.marks)
            confirmed += again[-1] > 2 * played.gap_error
    return (
        f"{level}: {hands} hands, {len(reported)} mistakes, {confirmed} confirmed; their mean cost "
        f"{fmean(reported):.2f} marks, and {fmean(again):.2f} by the longer search; "
        f"CPU a hand {fmean(times):.2f} s, at most {max(times):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=60)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=2029)
    args = parser.parse_args()
    levels.player("expert")  # It is compiled before anything is timed.
    for level in ("easy", "normal"):
        print(measure(level, Rules(args.players), args.hands, args.seed), flush=True)


if __name__ == "__main__":
    main()
