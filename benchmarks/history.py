"""What a card, start-up, /score and /top cost with 100 finished matches stored, and with 100,000.

One real match to 7 is copied, every deal and move of it, into the group that is then measured.
The newest 100 ended just now, and the others one each quarter of an hour, up to a week ago.
The two bots take turns, so that a noisy machine affects both alike.
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path

from tests.support.process import Premises

SIZES = (100, 100_000)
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
CREATE TEMP TABLE tally AS SELECT * FROM tallies WHERE quarter > 0;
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


async def main() -> None:
    seconds: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        bots = {}
        for size in SIZES:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            bots[size] = await stack.enter_async_context(Premises(folder))
        await play_one(bots[SIZES[0]])
        # The same match in both, since /score replays the last one.
        small, large = (bots[size].folder / "hokm.db" for size in SIZES)
        large.write_bytes(small.read_bytes())
        bots[SIZES[1]].world._update_ids = iter(range(900_000_000, 910_000_000))
        for size, premises in bots.items():
            with closing(sqlite3.connect(premises.folder / "hokm.db")) as database:
                database.executescript("PRAGMA journal_mode = OFF;" + COPY.format(size=size))
            await restart(premises)

        for name, times in ROUNDS.items():
            for round_number in range(times):
                for size, premises in bots.items():
                    if name == "start-up":
                        await premises.stop()
                    elif name == "card" and round_number == 0:
                        await premises.seat(premises.people[:4])
                    started = time.perf_counter()
                    if name == "card":
                        await premises.move()
                    else:
                        await (restart(premises) if name == "start-up" else ask(premises, name))
                    seconds[name, size].append(time.perf_counter() - started)
            few, many = (1000 * statistics.median(seconds[name, size]) for size in SIZES)
            print(f"{name}: {few:.1f} ms, then {many:.1f} ms ({many / few - 1:+.0%})", flush=True)
        print(f"the large database is {large.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
