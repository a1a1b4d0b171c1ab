"""More and more tables under Telegram's 30 messages a second, on a simulated clock."""

import argparse
import asyncio
import math
import tempfile
from dataclasses import dataclass, replace

from sqlalchemy import select

from benchmarks.crowd import Crowd, percentile
from bot.sandbox.flood import Budgets
from bot.storage.schema import moves
from tests.support.club import Club

PACE = 5


@dataclass
class Figures:
    turn_wait: float
    fewest: int
    most: int
    timed_out: int
    turned_away: bool
    refusals: int


async def measure(club: Club, tables: int, per_second: float, seconds: float) -> Figures:
    """The club starts with the limit lifted, so that more tables sit down than it would admit."""
    crowd = Crowd(club, club.clock, PACE)
    crowd.patience = math.inf  # A lucky tap on a stale hand would hide how long delivery took.
    await crowd.seat(tables)
    await club.wait(2)  # A restart keeps the time that was left of each turn.
    await club.stop()
    await club.wait(60)
    club.settings = replace(club.settings, messages_per_second=per_second)
    club.world.flood.budgets = Budgets(per_second=per_second)
    await club.start()
    crowd.begin()
    await club.wait(60)
    crowd.forget_figures()
    await club.wait(seconds)
    cards = [crowd.cards[group] for group in crowd.groups]
    await club.people[0].says("/newgame")
    await club.until(club.posts)
    timed_out = await club.server.database.read(select(moves).where(moves.c.by_computer))
    return Figures(
        percentile(crowd.turn_waits, 0.95),
        min(cards),
        max(cards),
        len(timed_out),
        "try again" in club.posts()[0].text,
        club.world.flood.refusals,
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[25, 50, 60, 75, 150])
    for tables in parser.parse_args().tables:
        with tempfile.TemporaryDirectory() as folder:
            async with Club(f"sqlite:///{folder}/hokm.db", messages_per_second=1e9) as club:
                await club.start()
                found = await measure(club, tables, 30, 120)
        print(
            f"{tables} tables: turn shown at p95 in {found.turn_wait:.1f} s; "
            f"{found.fewest} to {found.most} cards a table in 2 minutes; "
            f"{found.timed_out} timed out; {found.refusals} 429s; "
            f"a new table is {'turned away' if found.turned_away else 'let in'}",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
