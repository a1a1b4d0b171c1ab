"""DeepHokm's published test: a team against two greedy players, first to 7 hands, with no kots.

Each deal is played both ways, as a hand by itself, so nothing is learned from earlier hands. The
chance of a match follows from the shares of hands won with and without the hakem, who stays
while their side wins. Its interval comes from resampling the deals.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import fmean, quantiles
from time import thread_time

from bot.ai import greedy, levels
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view

RULES = Rules(points=1)  # So that a kot is worth no more than a hand.
HANDS_TO_WIN = 7

player_of = cache(levels.player)


def both_ways(level: str, seed: int, number: int) -> tuple[list[bool], list[float]]:
    """Whether the team won with the hakem and against them, and each of its moves' CPU time."""
    player, won, times = player_of(level), [], []
    for side in (0, 1):
        rng = Random(f"{seed}:{number}")
        match = matches.begin(RULES, 0, deal(RULES, shuffled(RULES, rng), 0))
        while (seat := match.hand.turn) is not None:
            ours, seen, began = RULES.side_of(seat) == side, view(match, seat), thread_time()
            move = (player if ours else greedy.choose)(seen, rng)
            if ours:
                times.append(thread_time() - began)
            match = matches.apply(match, seat, move)
        won.append(match.winner == side)
    return won, times


def chance_of_a_match(deals: list[list[bool]]) -> float:
    with_hakem, against = map(fmean, zip(*deals, strict=True))

    @cache
    def chance(ours: int, theirs: int, hakem: bool) -> float:
        if HANDS_TO_WIN in (ours, theirs):
            return float(ours > theirs)
        hand = with_hakem if hakem else against
        return hand * chance(ours + 1, theirs, True) + (1 - hand) * chance(ours, theirs + 1, False)

    return (chance(0, 0, True) + chance(0, 0, False)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?", choices=levels.PLAYERS, default="expert")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2029)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        played = list(pool.map(partial(both_ways, args.level, args.seed), range(args.deals)))
    deals, times = [won for won, _ in played], [t for _, each in played for t in each]
    rng = Random(0)
    resampled = [chance_of_a_match(rng.choices(deals, k=len(deals))) for _ in range(1000)]
    low, *_, high = quantiles(resampled, n=40)
    with_hakem, against = map(fmean, zip(*deals, strict=True))
    print(f"hands won: {with_hakem:.1%} with the hakem, {against:.1%} against")
    print(f"matches won: {chance_of_a_match(deals):.1%} (95% interval: {low:.1%} to {high:.1%})")
    print(
        f"CPU a move: {1000 * fmean(times):.0f} ms; p99 {1000 * quantiles(times, n=100)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    main()
