"""Play now through the whole bot, on the simulated clock: `python -m benchmarks.pool_load`.

First, what one tap costs beside few tables and many. Then, groups' tables at
Telegram's budgets, while more keyboard players ask for strangers than it could carry.
"""

import argparse
import asyncio
import math
import tempfile
import time
from dataclasses import dataclass
from statistics import median

from sqlalchemy import event

from benchmarks.crowd import Crowd, percentile
from benchmarks.cup import Keyboards
from bot.sandbox.model import Message
from tests.support.club import Club
from tests.support.people import Person, find_button
from tests.support.pool import plays_now

TAPS = 200


@dataclass
class Cost:
    """Of one tap, until all that it causes has been sent."""

    seconds: float  # Of CPU, the stand-in's included.
    queries: float
    rows: float  # That searches found. Rows fetched by their key are not counted.


@dataclass
class Beside:
    turn: float  # Until a turn showed at a group's table, at p95.
    seated: int
    told_to_wait: int
    told_at_a_table: int
    refusals: int


async def newcomers(club, count):
    """Each with their home on screen."""
    people = [Person(club, club.world.add_user("Stranger")) for _ in range(count)]
    for person in people:
        club.world.say(person.user, person.private, "/start")
    await club.until(lambda: all(each.sees(each.private) for each in people))
    return people


def tap_play_now(person):
    message, button = find_button(person.sees(person.private), "Play now")
    return person.club.world.tap(person.user, message, button["callback_data"])


async def cost_of_joining(club, tables, taps=TAPS) -> Cost:
    while (missing := tables - len(club.server.tables.active)) > 0:
        for person in await newcomers(club, 4 * min(missing, 25)):
            tap_play_now(person)
        await club.settle()
    people, queries, rows, seconds = await newcomers(club, taps), [], [], []
    database = club.server.database
    engine, read, note = database.engine.sync_engine, database.read, lambda *_: queries.append(1)

    async def counted(*query):
        found = await read(*query)
        rows.extend(found)
        return found

    database.read = counted
    event.listen(engine, "before_cursor_execute", note)
    for four in zip(*[iter(people)] * 4, strict=True):
        started = time.process_time()
        for person in four:
            await plays_now(person)
        seconds.append((time.process_time() - started) / 4)
    event.remove(engine, "before_cursor_execute", note)
    database.read = read
    return Cost(median(seconds), len(queries) / taps, len(rows) / taps)


async def beside_groups(club, groups, per_second, seconds) -> Beside:
    crowd, told = Crowd(club, club.clock, pace=5), set()
    crowd.patience = math.inf
    await crowd.seat(groups, at_once=5)
    people = await newcomers(club, int(per_second * seconds))
    await club.wait(30)
    Keyboards(club, club.clock, people, think=(1.5, 5))
    club.world.watchers.append(
        lambda shown: isinstance(shown, Message) and "🐢" in shown.text and told.add(shown.chat)
    )
    crowd.begin()
    await club.wait(10)
    crowd.forget_figures()
    taps = []
    for person in people:
        taps.append(tap_play_now(person))
        await club.wait(1 / per_second)
    await club.wait(0 if people else seconds)
    waiting = sum("come first" in tap.answer["text"] for tap in taps)
    turn, refusals = percentile(crowd.turn_waits, 0.95), club.world.flood.refusals
    return Beside(turn, len(taps) - waiting, waiting, len(told), refusals)


async def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lifted = {"private_messages_per_minute": 1e9, "messages_per_second": 1e9}
        async with Club(f"sqlite:///{folder}/hokm.db", **lifted) as club:
            await club.start()
            for tables in (20, 2000):
                print(f"{tables} tables:", await cost_of_joining(club, tables), flush=True)
    for per_second in (0, 4):
        with tempfile.TemporaryDirectory() as folder:
            async with Club(f"sqlite:///{folder}/hokm.db") as club:
                await club.start()
                print(
                    f"20 groups, {per_second} taps a second:",
                    await beside_groups(club, 20, per_second, 120),
                )


if __name__ == "__main__":
    asyncio.run(main())
