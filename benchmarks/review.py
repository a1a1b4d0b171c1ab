"""How often a review names a blunder, how often it blames the expert, and whether it is right.

A blunder is the ace of trumps on a partner's trick, where `normal` throws a card of another suit,
in a hand that `normal` plays otherwise. Each mistake that is named, in any hand, is put to a search
with new deals and ten times the work. It stands if that too finds the other card better by two
standard errors, in marks or, where it was named for them, in tricks.
"""

import argparse
from collections.abc import Iterator
from random import Random
from statistics import fmean
from time import thread_time

from bot.ai import levels, normal
from bot.ai.review import CALL, EFFORT_A_PACK, WORTH_BLAME, Finding, Moment, choices, review
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.match import Match
from bot.game.rules import Rules
from bot.game.view import View, view

Hands = Iterator[tuple[Match, int | None]]  # Each with its blunder's place among the plays.


def played_by(level: str, rules: Rules, rng: Random) -> Hands:
    player = levels.player(level)
    while True:
        match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
        while (seat := match.hand.turn) is not None:
            match = matches.apply(match, seat, player(view(match, seat), rng))
        yield match, None


def blunder_in(seen: View) -> str | None:
    ace, side_of = f"A{seen.trump}", seen.rules.side_of
    partners = seen.trick and side_of(seen.winning_seat) == side_of(seen.seat)
    return ace if partners and ace in seen.moves and normal.choose(seen)[1] != seen.trump else None


def with_a_blunder(rules: Rules, rng: Random) -> Hands:
    while True:
        match, at = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0)), None
        while (seat := match.hand.turn) is not None:
            seen = view(match, seat)
            if blunder := at is None and blunder_in(seen):
                at = len(seen.plays)
            match = matches.apply(match, seat, blunder or normal.choose(seen))
        if at is not None:
            yield match, at


def stands(found: Finding, moment: Moment, rng: Random) -> bool:
    effort = 10 * EFFORT_A_PACK / len(moment.view.rules.variant.pack)
    both = levels.evaluator()(moment.view, [found.card, found.other], rng, effort, evenly=True)
    played, better = both.values()
    if -found.gain >= WORTH_BLAME:
        return better.marks - played.marks > 2 * played.gap_error
    error = max(played.tricks_gap_error, better.tricks_gap_error)
    return better.tricks - played.tricks > 2 * error


def measure(hands: Hands, count: int, seed: int) -> str:
    rng, times, accuracies = Random(seed), [], []
    moves = named = stood = unexplained = caught = on_the_last_trick = blunders = 0
    for (match, blunder), _ in zip(hands, range(count), strict=False):
        began, made = thread_time(), review(match, 0, levels.evaluator(), seed)
        times.append(thread_time() - began)
        moments = {moment.play: moment for moment in choices(match, 0)}
        mistakes = [found for found in made.findings if found.is_mistake]
        accuracies.append(made.accuracy(moments))
        moves, named = moves + len(moments), named + len(mistakes)
        stood += sum(stands(found, moments[found.play], rng) for found in mistakes)
        unexplained += sum(not (found.fault or found.taker) for found in mistakes)
        if blunder is not None:
            was_named = blunder in (found.play for found in mistakes if found.play != CALL)
            last = blunder >= len(match.hand.plays) - match.rules.players
            blunders, caught = blunders + 1, caught + was_named
            on_the_last_trick += last and not was_named
    said = (
        f"{count} hands, {named} of {moves} moves named ({named / moves:.2%}), {stood} stand, "
        f"{unexplained} with no reason; accuracy {fmean(accuracies):.0f}%; "
        f"CPU a hand {fmean(times):.2f} s, at most {max(times):.2f} s"
    )
    if blunders:
        said += f"; {caught} blunders named, and {on_the_last_trick} more were on the last trick"
    return said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["blunder", *levels.LEVELS])
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=2029)
    args = parser.parse_args()
    levels.player("expert")  # It is compiled before anything is timed.
    for kind in args.kinds:
        rules, rng = Rules(args.players), Random(f"{args.seed}:{kind}")
        hands = with_a_blunder(rules, rng) if kind == "blunder" else played_by(kind, rules, rng)
        print(f"{kind}: {measure(hands, args.hands, args.seed)}", flush=True)


if __name__ == "__main__":
    main()
