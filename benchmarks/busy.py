"""How much of a full search the expert makes while many people play against three of it.

Each table waits a second before a computer's card, and its person takes four. Only the searches
run: there is no Telegram and no database.
"""

import argparse
import asyncio
import itertools
import time
from random import Random
from statistics import fmean, quantiles

from bot.ai import levels, normal
from bot.ai.thinker import Search, Thinker
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view

BEAT, PERSON = 1, 4


async def play(thinker: Thinker, rng: Random, waits: list[float]) -> None:
    rules = Rules()
    await asyncio.sleep(rng.uniform(0, PERSON))
    # The tables begin at different points of their first hand.
    for ahead in itertools.chain([rng.randrange(40)], itertools.repeat(0)):
        match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
        while (seat := match.hand.turn) is not None:
            seen = view(match, seat)
            move = normal.choose(seen)
            if match.moves >= ahead:
                await asyncio.sleep(BEAT if seat else PERSON)
                if seat:
                    asked, move = time.monotonic(), await thinker.choose(seen, "expert")
                    waits.append(time.monotonic() - asked)
            match = matches.apply(match, seat, move)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="?", default=100)
    parser.add_argument("--seconds", type=int, default=40)
    args = parser.parse_args()
    expert, efforts, waits = levels.player("expert"), [], []

    async def load() -> Search:
        return lambda seen, rng, effort: efforts.append(effort) or expert(seen, rng, effort)

    thinker = Thinker(load)
    thinker.prepare()
    tables = [asyncio.create_task(play(thinker, Random(n), waits)) for n in range(args.tables)]
    await asyncio.sleep(args.seconds)
    for table in tables:
        table.cancel()
    await thinker.close()
    print(
        f"{args.tables} tables: {len(waits) / args.seconds:.0f} moves a second; effort "
        f"{fmean(efforts):.2f} on average and {min(efforts):.2f} at least; a move took "
        f"{quantiles(waits, n=20)[-1]:.2f} s at p95"
    )


if __name__ == "__main__":
    asyncio.run(main())
