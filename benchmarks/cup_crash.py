"""Kill the bot at random moments through a cup, then check its rounds, results and deals."""

import argparse
import asyncio
import contextlib
import tempfile
from pathlib import Path
from random import Random

from sqlalchemy import select

from benchmarks import crash
from benchmarks.cup import Keyboards
from bot.clock import Clock
from bot.cups import running
from bot.cups.model import Stage, Verdict
from bot.cups.store import Cups
from bot.game.hand import takers
from bot.game.scoring import count_tricks
from bot.runtime.tables import Tables
from bot.storage import schema
from bot.storage.database import Database
from tests.support.cups import board, open_a_cup
from tests.support.databases import fresh_postgres
from tests.support.process import Premises, free_port

FORMATS = {"knockout": ("/cup", ("to 1",)), "same": ("/cup same", ("2 deals",))}


async def run(folder: Path, kind: str, people: int, kills: int, postgres: str | None):
    """Returns how many kills came while the cup was on, and any problems."""
    settings: dict[str, object] = {}
    if postgres:
        hook = {"webhook_url": "http://127.0.0.1/", "webhook_secret": "secret", "host": "127.0.0.1"}
        settings = {"database_url": postgres, **hook}
    async with Premises(folder, **settings) as premises, contextlib.AsyncExitStack() as stack:
        parts = Random(7), crash.Outcome(), [free_port(), free_port()], crash.Doubts(premises)
        killer = (crash.Workers if postgres else crash.Alone)(premises, *parts)
        await killer.start()
        players = premises.grow_to(people)[:people]
        await open_a_cup(premises, players, *FORMATS[kind])
        Keyboards(premises, Clock(), players, think=(0, 0.01)).patience = 1
        await players[0].taps("Begin", board(premises))
        database = Database(premises.database_url)
        stack.push_async_callback(database.close)
        tables, seen = Tables(database, Clock()), []

        async def as_stored():
            return await Cups(tables).get(1)

        def over():
            return any("🥇" in post.text for post in premises.posts())

        while len(seen) < kills and not over():
            killing = asyncio.create_task(killer.kill())
            ending = asyncio.create_task(premises.until(over, within=crash.GIVE_UP_SECONDS))
            await asyncio.wait([killing, ending], return_when=asyncio.FIRST_COMPLETED)
            ending.cancel()
            if not killing.done():  # It waits for calls that will never come.
                killing.cancel()
                break
            killing.result()
            seen.append(await as_stored())
        if not premises.processes:
            await killer.start()
        await premises.until(over, within=crash.GIVE_UP_SECONDS)
        problems = await check(await as_stored(), seen, tables)
        if "Traceback" in premises.log:
            problems.append(f"the log holds a traceback:\n{premises.log[-3000:]}")
    return sum(cup.is_open for cup in seen), problems


async def check(cup, earlier, tables) -> list[str]:
    problems, deals, codes = [], {}, set()
    if cup.stage is not Stage.FINISHED:
        problems.append("the cup did not finish")
    if len(cup.rounds) != running.system(cup).rounds_for(len(cup.entries)):
        problems.append(f"it had {len(cup.rounds)} rounds")
    for spot, then in (each for old in earlier for each in old.fixtures()):
        now = cup[spot]
        if then.sides not in ((), now.sides) or (then.verdict and then != now):
            problems.append(f"{spot} was paired or decided twice")
    for spot, fixture in cup.fixtures():
        if fixture.verdict not in (Verdict.PLAYED, Verdict.BYE):
            problems.append(f"{spot} was not played")
        for hand, game in enumerate(fixture.games):
            table = await tables.by_code(game.code)
            codes.add(game.code)
            score = table.result.score
            if cup.terms.same_cards:
                played = table.match.hand
                score = count_tricks(table.rules, takers(table.rules, played.tricks))
                dealt = played.deal, played.hakem
                if deals.setdefault((spot.round, hand), dealt) != dealt:
                    problems.append(f"{spot} was dealt other cards")
            if game.score != score:
                problems.append(f"{spot} has not its table's result")
    opened = {row["code"] for row in await tables.database.read(select(schema.tables.c.code))}
    return problems + [f"table {code} is no part of the cup" for code in opened - codes]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=26)
    parser.add_argument("--kills", type=int, default=200, help="at the most")
    parser.add_argument("--workers", action="store_true", help="two, on TEST_POSTGRES_URL")
    args = parser.parse_args()
    for kind in FORMATS:
        async with fresh_postgres() if args.workers else contextlib.nullcontext() as url:
            with tempfile.TemporaryDirectory() as folder:
                kills, problems = await run(Path(folder), kind, args.people, args.kills, url)
        print(f"{kind}: {kills} kills, {len(problems)} problems", *problems[:10], flush=True)
        if problems:
            raise SystemExit(1)


if __name__ == "__main__":
    asyncio.run(main())
