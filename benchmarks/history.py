"""What grows with a group's past. Two bots take turns, so that a noisy machine affects both alike.

Without flags: a card, start-up, /score and /top with 100 finished matches, and with 100,000. One
real match to 7 is copied, every deal and move of it. The newest 100 ended just now, and the others
one each quarter of an hour, up to a week ago.

With --people: each list after 20,000 results among 20 people, and among 2,000, with random
partners. The newest 2,000 are tonight's. Then the first is voided while a table plays.
"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random

from msgspec import to_builtins

from benchmarks.crowd import percentile
from bot.ratings import ledger
from bot.ratings.standings import Standing, after_match
from bot.runtime import repository
from bot.storage import schema
from bot.storage.database import Database, Step
from bot.table.people import Person, PersonId
from tests.support.process import Premises

MATCHES, PEOPLE = (100, 100_000), (20, 2000)
RESULTS, TONIGHTS = 20_000, 2000
LISTS = [f"/top {period}{kind}" for period in ("", "week ", "tonight ") for kind in ("1", "pairs")]
ROUNDS = {
    "start-up": 7,
    "/score": 40,
    "/top": 100,
    "/top week": 100,
    "/top week pairs": 100,
    "card": 200,
}

COPY = """
CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY);
WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {size})
INSERT INTO copies SELECT i FROM n;
INSERT INTO tables (id, league_id, room, status, version, active, booked, state, result)
SELECT c.id, league_id, room, status, version, 0, c.id, state, result
FROM copies c CROSS JOIN tables t WHERE t.id = 1;
INSERT INTO deals SELECT c.id, number, cards FROM copies c CROSS JOIN deals WHERE table_id = 1;
CREATE TEMP TABLE one AS SELECT * FROM moves;
INSERT INTO moves SELECT c.id, number, seat, move, by_computer, agent, person_id, at
FROM copies c CROSS JOIN one;
CREATE TEMP TABLE tally AS SELECT * FROM tallies;
UPDATE tallies SET matches = 100, wins = 100 * wins;
INSERT INTO tallies
SELECT league_id, pair, quarter - 700 - c.id, person_id, partner_id, matches, wins
FROM copies c CROSS JOIN tally WHERE c.id > 100;
"""


async def play_one(premises: Premises) -> None:
    await premises.start()
    await premises.seat(premises.people[:4])
    await premises.play_to_the_end()
    await ask(premises, "/top")
    await premises.stop()


async def ask(premises: Premises, command: str) -> None:
    group = premises.group
    asked = premises.world.say(premises.people[0].user, group, command)
    await premises.until(lambda: group.last_id > asked.id)


async def restart(premises: Premises) -> None:
    await premises.start()
    await ask(premises, "/help")


async def copy_the_match(premises: Premises, size: int) -> None:
    with closing(sqlite3.connect(premises.folder / "hokm.db")) as database:
        database.executescript("PRAGMA journal_mode = OFF;" + COPY.format(size=size))


async def add_people(premises: Premises, size: int) -> None:
    """The four who really played are among them, so the asker has a place in every list."""
    database, rng = Database(premises.database_url), Random(0)
    loaded = await repository.load(database, 1)
    assert loaded and loaded.table.result
    real, entries, rows = loaded.table, ledger.Entries(), []
    people = {PersonId(n): Person(PersonId(n), f"Member {n}") for n in range(1, size + 1)}
    standings: dict[PersonId, Standing] = after_match(loaded.table.result, {})
    [row] = await database.read(schema.tables.select())
    for number in range(2, RESULTS + 1):
        result = replace(loaded.table.result, counts_for=tuple(rng.sample([*people], 4)))
        age = ledger.QUARTER_SECONDS * max(RESULTS - TONIGHTS - number, 0)
        table = replace(real, result=result, people=people, dated=real.ended_at - age)
        entries.add(table, real.league, {})
        standings |= after_match(result, standings)
        own = {"id": number, "booked": number, "code": None, "result": to_builtins(result)}
        rows.append({**row, **own, "active": False})
    members = [{"id": p.id, "telegram_id": p.id, "name": p.name} for p in [*people.values()][4:]]
    await database.write(
        Step(schema.people.insert(), members),
        Step(schema.tables.insert(), rows),
        *entries.steps(database),
        *ledger.save(database, real.league, standings),
    )
    await database.close()


async def timed(premises: Premises, name: str) -> float:
    """In milliseconds."""
    if name == "start-up":
        await premises.stop()
    started = time.perf_counter()
    if name == "card":
        await premises.move()
    else:
        await (restart(premises) if name == "start-up" else ask(premises, name))
    return 1000 * (time.perf_counter() - started)


async def play_through_a_void(premises: Premises) -> None:
    def voided() -> bool:
        return any("voided match" in post.text for post in premises.posts()[-5:])

    menu = premises.posts()[-1]
    await premises.seat(premises.people[:4])
    before, during = [await timed(premises, "card") for _ in range(100)], []
    started = time.perf_counter()
    premises.world.tap(premises.people[0].user, menu, "vd:1:1")
    while not voided():
        during.append(await timed(premises, "card"))
        await asyncio.sleep(0.02)  # Or the match would be over first.
    print(f"a void took {time.perf_counter() - started:.1f} s")
    for name, cards in (("before", before), ("meanwhile", during)):
        middle, late = (percentile(cards, share) for share in (0.5, 0.95))
        print(f"a card {name}: {middle:.0f} ms, p95 {late:.0f} ms, worst {max(cards):.0f} ms")


async def main(by_people: bool) -> None:
    rounds = dict.fromkeys([*LISTS, "/top pairs 9999", "/stats"], 100) if by_people else ROUNDS
    async with AsyncExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        small, large = bots = [await stack.enter_async_context(Premises(f)) for f in folders]
        await play_one(small)
        # The same match in both, since /score replays the last one.
        file = large.folder / "hokm.db"
        file.write_bytes((small.folder / "hokm.db").read_bytes())
        large.world._update_ids = iter(range(900_000_000, 910_000_000))
        for premises, size in zip(bots, PEOPLE if by_people else MATCHES, strict=True):
            await (add_people if by_people else copy_the_match)(premises, size)
            await restart(premises)

        for name, times in rounds.items():
            for premises in bots if name == "card" else ():
                await premises.seat(premises.people[:4])
            taken = [[await timed(premises, name) for premises in bots] for _ in range(times)]
            few, many = map(statistics.median, zip(*taken, strict=True))
            first = f"the first took {taken[0][0]:.0f} and {taken[0][1]:.0f}"
            print(f"{name}: {few:.1f} ms, then {many:.1f} ms ({many / few - 1:+.0%}); {first}")
        if by_people:
            await play_through_a_void(large)
        print(f"the large database is {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", action="store_true")
    asyncio.run(main(parser.parse_args().people))
