"""Whether the daily deals put better players higher: `easy`, `normal` and `expert` play them.

The three are ranked among themselves and par, as in a group of three on a quiet day. The expert is
the ordinary one, with a full search and chances of its own, so it does not simply repeat par.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean
from zoneinfo import ZoneInfo

from bot.ai import levels
from bot.ai.levels import LEVELS
from bot.ai.thinker import Thinker
from bot.clock import Clock
from bot.daily.computers import Computers
from bot.daily.days import DEALS, RULES, SEAT, Days
from bot.daily.scores import Field
from bot.game import match as matches
from bot.game.view import view
from bot.storage import migrate
from bot.storage.database import Database


async def scores_of(day: int, days: Days, computers: Computers, rng: Random) -> list[float]:
    """By level."""
    scores = []
    for number in range(1, DEALS + 1):
        preset = await days.preset(day, number)
        field, merits = Field(await computers.par(day, number, preset)), []
        for player in map(levels.player, LEVELS):
            match = matches.begin(RULES, preset.hakem, preset.deals[0])
            while (seat := match.hand.turn) is not None:
                own = seat == SEAT and player(view(match, seat), rng)
                match = matches.apply(match, seat, own or await computers.move(day, number, match))
            merits.append(await computers.merit_of(match))
            field.add(merits[-1])
        scores.append([*map(field.score, merits)])
    return mean_of(scores)


def mean_of(rows: list[list[float]]) -> list[float]:
    return [*map(fmean, zip(*rows, strict=True))]


def in_order(scores: list[float]) -> bool:
    return scores[0] < scores[1] < scores[2]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=10)
    parser.add_argument("--seed", type=int, default=2029)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database, thinker, rng = Database(Path(folder, "hokm.db")), Thinker(), Random(args.seed)
        await migrate.migrate(database)
        parts = Days(database, Clock(), ZoneInfo("UTC"), rng), Computers(database, thinker), rng
        days = [await scores_of(day, *parts) for day in range(1, 7 * args.weeks + 1)]
        await thinker.close()
        await database.close()
    weeks = [mean_of(days[first : first + 7]) for first in range(0, len(days), 7)]
    for name, periods in (("weeks", weeks), ("days", days)):
        print(
            f"In order in {sum(map(in_order, periods))} of {len(periods)} {name}; expert first in "
            f"{sum(each[2] > max(each[:2]) for each in periods)}, "
            f"normal above easy in {sum(each[1] > each[0] for each in periods)}."
        )
    means = zip(LEVELS, mean_of(days), strict=True)
    print("Mean scores:", ", ".join(f"{level} {score:.0f}%" for level, score in means))


if __name__ == "__main__":
    asyncio.run(main())
