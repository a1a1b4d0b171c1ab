"""How often the strongest of 8 pairs wins each format, in about the same number of hands.

Every pair plays as `normal` does, but for a share of its cards that it picks at random: none for
the strongest, and a step more for each of the others. Nobody has a rating, so the draw is blind.
"""

import argparse
from random import Random
from statistics import fmean

from bot.ai import normal
from bot.cups import running, same_cards, terms
from bot.cups.model import Format
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.hand import Phase, takers
from bot.game.scoring import count_tricks
from bot.game.view import view
from tests.support.cups import Sheet

PAIRS = 8


def played(rules, hakem, first, slips, rng):
    """`slips` is each side's share of random cards."""
    match = matches.begin(rules, hakem, first)
    while match.winner is None:
        if match.needs_deal:
            match = matches.deal_again(match, deal(rules, shuffled(rules, rng), match.next_hakem))
        seen = view(match, match.hand.turn)
        slip = seen.phase is Phase.PLAY and rng.random() < slips[seen.seat % 2]
        move = rng.choice(seen.moves) if slip else normal.choose(seen)
        match = matches.apply(match, seen.seat, move)
    return match


def one_cup(kind: Format, step: float, seed: int) -> tuple[bool, int]:
    """Whether the strongest won, and how many hands the champions played."""
    sheet, rng = Sheet(2 * PAIRS, seed, format=kind, long_final=False).draw(), Random(seed)
    slips, hands, deals = [step * n for n in rng.sample(range(PAIRS), PAIRS)], [0] * PAIRS, {}
    rules = terms.options_for(sheet.cup.terms, final=False).rules
    while sheet.cup.is_open:
        [spot, *_] = sheet.spots("is_called")
        sheet.ready(spot)
        while (fixture := sheet.cup[spot]).game:
            hakem, key = rng.randrange(4), fixture.game.code
            if kind is Format.SAME:
                key = spot.round, len(fixture.games) - 1
                hakem = same_cards.hakem(sheet.cup, *key)
            cards = deals.setdefault(key, deal(rules, shuffled(rules, rng), hakem))
            match = played(rules, hakem, cards, [slips[e] for e in fixture.entries], rng)
            tricks = count_tricks(rules, takers(rules, match.hand.tricks))
            sheet.ends(spot, tricks if kind is Format.SAME else match.score)
            for entry in fixture.entries:
                hands[entry] += len(match.hands)
    places = running.system(sheet.cup).places(sheet.cup)
    champion = min(places, key=places.get)
    return slips[champion] == 0, hands[champion]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cups", type=int, default=1000)
    parser.add_argument("--steps", type=float, nargs="+", default=[0.05, 0.14])
    args = parser.parse_args()
    for step in args.steps:
        for kind in Format:
            wins, hands = zip(
                *(one_cup(kind, step, seed) for seed in range(args.cups)), strict=True
            )
            share = fmean(wins)
            error = 1.96 * (share * (1 - share) / args.cups) ** 0.5
            print(
                f"step {step}, {kind}: {share:.1%} ± {error:.1%}, {fmean(hands):.1f} hands",
                flush=True,
            )


if __name__ == "__main__":
    main()
