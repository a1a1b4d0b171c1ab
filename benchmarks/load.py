"""One process under load, beside a bare python-telegram-bot application.

The stand-in and the players run here, and the bot in its own process. Every call takes 50 ms.
Each chat's budget is in force; the limit over all chats is lifted.
"""

import argparse
import asyncio
import contextlib
import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from benchmarks.crowd import Crowd, percentile
from bot.clock import Clock
from bot.sandbox.flood import Budgets
from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.process import Premises

LATENCY = 0.05
PACE = 5
BASELINE_CARDS = 100
PACED = {"group_messages_per_minute": 20, "private_messages_per_minute": 60, "pause_seconds": 1}
PACED["turn_seconds"] = 300  # The first tables wait while the last are seated.


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def baseline(folder: Path) -> float:
    """Its CPU seconds a card. It handles one tap at a time, so taps come as fast as it answers."""
    script = Path(__file__).with_name("baseline.py")
    async with Premises(folder, command=[sys.executable, script]) as premises:
        premises.stand_in.latency = LATENCY
        process = psutil.Process((await premises.start()).pid)
        message, *_ = [premises.world.post(premises.group, premises.world.bot) for _ in range(3)]
        message.text, used = "Table", []
        for _ in range(BASELINE_CARDS // 5 + 2):
            taps = [premises.world.tap(premises.people[0].user, message, "tap") for _ in range(5)]
            await premises.until(lambda taps=taps: taps[-1].answer)
            used.append(cpu_seconds(process))
        return (used[-1] - used[1]) / BASELINE_CARDS


async def load(folder: Path, tables: int, seconds: float, yardstick: float, url: str) -> None:
    async with Premises(folder, database_url=url, **PACED) as premises:
        premises.world.flood.budgets = Budgets(per_second=1e9)
        running = await premises.start()
        process, crowd = psutil.Process(running.pid), Crowd(premises, Clock(), PACE)
        gc.disable()  # A pause here would be charged to the bot.
        # Sitting down costs more on PostgreSQL, and a tap that waits too long expires.
        await crowd.seat(tables, at_once=50 if url.startswith("sqlite") else 4)
        premises.stand_in.latency = LATENCY
        crowd.begin()
        await asyncio.sleep(2 * PACE)
        crowd.forget_figures()
        calls: Counter[str] = Counter()
        premises.stand_in.on_exchange = lambda exchange: calls.update([exchange.method])
        before, own_before, memory = cpu_seconds(process), time.process_time(), 0
        for _ in range(int(seconds)):
            await asyncio.sleep(1)
            memory = max(memory, process.memory_info().rss)
        used, own = cpu_seconds(process) - before, time.process_time() - own_before
        taps, cards = [attempt.tap for attempt in crowd.attempts], crowd.cards.total()
        calls_a_card = (calls.total() - calls["getUpdates"]) / cards
        for tap in taps:
            await premises.until(lambda tap=tap: tap.answer)
        # An answer is stamped when it takes effect, half a call after it was sent.
        sent = [tap.answered_at - LATENCY / 2 for tap in taps]
        from_arrival = [at - tap.fetched_at for at, tap in zip(sent, taps, strict=True)]
        from_tap = [at - tap.at for at, tap in zip(sent, taps, strict=True)]
        asked = time.monotonic()
        await premises.stop(running)
        print(
            f"{tables} tables: {cards / seconds:.0f} cards/s; answer sent at p99 "
            f"{percentile(from_arrival, 0.99) * 1000:.0f} ms after arrival, "
            f"{percentile(from_tap, 0.99) * 1000:.0f} ms after the tap; "
            f"turn shown at p95 in {percentile(crowd.turn_waits, 0.95):.2f} s; "
            f"{calls_a_card:.2f} calls a card; "
            f"{memory / 1e6:.0f} MB; {used / cards * 1000:.2f} ms CPU a card, "
            f"{used / cards / yardstick:.2f} of the baseline; "
            f"{premises.world.flood.refusals} 429s; SIGTERM took {time.monotonic() - asked:.1f} s; "
            f"the stand-in used {own / seconds:.0%} of a core",
            flush=True,
        )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[500])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    args = parser.parse_args()
    if args.postgres and not POSTGRES:
        raise SystemExit("Set TEST_POSTGRES_URL to a PostgreSQL server's maintenance database.")
    with tempfile.TemporaryDirectory() as folder:
        yardstick = await baseline(Path(folder))
    print(f"baseline: {yardstick * 1000:.2f} ms CPU a card", flush=True)
    for tables in args.tables:
        with tempfile.TemporaryDirectory() as folder:
            sqlite = contextlib.nullcontext(f"sqlite:///{folder}/hokm.db")
            async with fresh_postgres() if args.postgres else sqlite as url:
                await load(Path(folder), tables, args.seconds, yardstick, url)


if __name__ == "__main__":
    asyncio.run(main())
