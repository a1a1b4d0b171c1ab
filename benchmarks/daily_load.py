"""A crowd plays the day's deals beside ordinary tables, on one process and SQLite.

The stand-in and the players run here, and the bot in its own process. Telegram's budgets and the
usual pauses are in force, and every call takes 50 ms. People arrive evenly, take two to four
seconds over a card, and play in one of nine ways. The ordinary tables are first measured alone.
"""

import argparse
import asyncio
import gc
import re
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import aiohttp
import psutil
import uvloop

from benchmarks.crowd import Crowd, percentile
from benchmarks.load import LATENCY, PACE, PACED, cpu_seconds
from bot.clock import Clock
from bot.daily.days import DEALS
from bot.sandbox.flood import Budgets
from bot.sandbox.launching import launch_data
from bot.sandbox.model import Message, User
from tests.support.app import with_the_app
from tests.support.people import find_button, moves_on
from tests.support.process import Premises, free_port

ALONE_SECONDS = 120
LAST_ARRIVAL_SECONDS = 480  # Before the end, so that they too can finish.
PATIENCE_SECONDS = 8
SCORED = "This deal scores"


class Players:
    def __init__(self, premises: Premises, session: aiohttp.ClientSession) -> None:
        self.scored_at: dict[tuple[int, int], float] = {}  # By Telegram id and deal.
        self.turned_away = 0
        self._premises, self._world, self._session = premises, premises.world, session
        self._changed: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._world.watchers.append(self._saw)

    async def play(self, number: int, after: float, in_the_app: bool) -> None:
        await asyncio.sleep(after)
        user, rng = self._world.add_user(f"Player {number}"), Random(number)
        habit, whim = rng.choice([0, -1, 1]), rng.choice([0.1, 0.3, 1])

        async def choose(moves: list):
            await asyncio.sleep(rng.uniform(2, 4))
            return rng.choice(moves) if rng.random() < whim else moves[habit % len(moves)]

        await (self._in_the_app if in_the_app else self._on_a_keyboard)(user, choose)

    def _saw(self, event: object) -> None:
        if isinstance(event, Message) and event.chat.id in self._changed:
            self._changed[event.chat.id].set()

    async def _on_a_keyboard(self, user: User, choose) -> None:
        world, changed = self._world, self._changed[user.id]
        chat, deal, seen, scored = world.chats[user.id], 1, None, None
        world.say(user, chat, "/daily")
        while deal <= DEALS:
            try:
                await asyncio.wait_for(changed.wait(), PATIENCE_SECONDS)
            except TimeoutError:
                seen = None  # Like a person, they tap again.
            changed.clear()
            last = max(chat.messages.values(), key=lambda message: message.order)
            if seen == (seen := (last, last.text)):
                continue
            if SCORED in last.text and last is not scored:
                self.scored_at[user.id, deal], deal, scored = time.time(), deal + 1, last
            going_on = find_button([last], "Play deal") or find_button([last], "Next")
            if buttons := moves_on(last) or (going_on and [going_on[1]]):
                tap = world.tap(user, last, (await choose(buttons))["callback_data"])
                asyncio.get_running_loop().call_later(3, self._count_a_refusal, tap)

    def _count_a_refusal(self, tap) -> None:
        self.turned_away += "carrying all" in str(tap.answer)

    async def _in_the_app(self, user: User, choose) -> None:
        socket = await self._session.ws_connect(f"{self._premises.settings['web_app_url']}ws")
        launch, deal, done = launch_data(self._world.token, user, time.time()), 1, None
        await socket.send_json({"type": "hello", "launch": launch, "route": "daily"})
        again = {"type": "act", "id": 1, "do": "daily"}
        while deal <= DEALS:
            try:
                frame = await socket.receive_json(timeout=PATIENCE_SECONDS)
            except TimeoutError:
                await socket.send_json({"type": "ping"})
                continue
            if frame["type"] == "page":
                await socket.send_json(again)
            elif frame["type"] == "refused" and "carrying all" in frame["text"]:
                self.turned_away += 1
                await asyncio.sleep(PATIENCE_SECONDS)
                await socket.send_json(again)
            elif frame["type"] == "done" and frame["go"]:
                await socket.send_json({"type": "go", "route": frame["go"]})
            elif frame["type"] == "table" and frame["at"] != done:
                cards = [held["card"] for held in frame["hand"] if held["playable"]]
                if moves := [choice["move"] for choice in frame["choices"]] or cards:
                    move, done = await choose(moves), frame["at"]
                    await socket.send_json({"type": "move", "id": 1, "move": move, "at": done})
                elif SCORED in "".join(frame["result"]):
                    self.scored_at[user.id, deal], deal, done = time.time(), deal + 1, frame["at"]
                    again = {"type": "act", "id": 1, "do": await choose(["next-deal"])}
                    await socket.send_json(again)
        await socket.close()


def keep_playing(crowd: Crowd) -> None:
    """Everyone taps Rematch."""
    asked = set()

    def saw(event: object) -> None:
        if isinstance(event, Message) and event.chat in crowd.groups and event not in asked:
            for _, button in filter(None, [find_button([event], "Rematch")]):
                asked.add(event)
                for user in crowd.members(event.chat):
                    crowd.world.tap(user, event, button["callback_data"])

    crowd.world.watchers.append(saw)


def of_the_tables(crowd: Crowd) -> str:
    taps = [each.tap.answered_at - each.tap.at for each in crowd.attempts if each.tap.answer]
    said = [
        f"{name} {percentile(times, 0.5) * 1000:.0f} ms at p50, "
        f"{percentile(times, 0.95) * 1000:.0f} at p95"
        for name, times in (("tap answered in", taps), ("turn shown in", crowd.turn_waits))
    ]
    cards = crowd.cards.total()
    crowd.forget_figures()
    return f"{cards} cards in {len(taps)} taps, {'; '.join(said)}"


def delays(file: Path, scored_at: dict) -> tuple[list[float], list[float]]:
    """Of each computer's move past its pause, and of each result past the deal's last card."""
    query = (
        "SELECT telegram_id, deal, number, seat, at FROM daily_tries JOIN moves USING (table_id) "
        "JOIN people ON people.id = daily_tries.person_id ORDER BY table_id, number"
    )
    thinking, ended_at, before = [], {}, 0.0
    with closing(sqlite3.connect(file)) as database:
        for user, deal, number, seat, at in database.execute(query):
            if number and seat:
                thinking.append(at - before - (2 if number % 4 == 1 < number else 1))
            before = ended_at[user, deal] = at
    return thinking, [scored_at[key] - at for key, at in ended_at.items() if key in scored_at]


async def load(folder: Path, people: int, minutes: float, in_the_app: float, tables: int) -> None:
    async with (
        Premises(folder, metrics_port=free_port(), **with_the_app()) as premises,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        crowd = Crowd(premises, Clock(), PACE)
        seating = await premises.start(turn_seconds=PACED["turn_seconds"])
        await crowd.seat(tables)
        await premises.stop(seating)
        premises.world.flood.budgets, premises.stand_in.latency = Budgets(), LATENCY
        process = psutil.Process((await premises.start(messages_per_second=30, **PACED)).pid)
        gc.disable()  # A pause here would be charged to the bot.
        keep_playing(crowd)
        crowd.begin()
        await asyncio.sleep(70)  # A group gets only the steady pace for a minute after a restart.
        crowd.forget_figures()
        await asyncio.sleep(ALONE_SECONDS)
        print(f"{tables} tables alone: {of_the_tables(crowd)}", flush=True)

        players, rng = Players(premises, session), Random(0)
        gap = (60 * minutes - LAST_ARRIVAL_SECONDS) / people
        began, used, own = time.monotonic(), cpu_seconds(process), time.process_time()
        playing = (players.play(n, n * gap, rng.random() < in_the_app) for n in range(people))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*playing), 60 * minutes)
        took = time.monotonic() - began
        print(f"Beside the crowd: {of_the_tables(crowd)}")
        port = premises.settings["metrics_port"]
        metrics = await (await session.get(f"http://127.0.0.1:{port}/metrics")).text()
        made, shared = map(float, re.findall(r"^hokm_daily_searches_total\S+ (.+)", metrics, re.M))
        thinking, results = delays(folder / "hokm.db", players.scored_at)
        print(
            f"{len(results)} of {people * DEALS} deals in {took / 60:.1f} min; "
            f"a computer moved {percentile(thinking, 0.95):.2f} s after its pause at p95, "
            f"{max(thinking):.2f} s at worst; a result came in {percentile(results, 0.95):.2f} s "
            f"at p95, {max(results):.2f} s at worst; {shared:.0f} of {made + shared:.0f} searches "
            f"shared; {players.turned_away} taps turned away; "
            f"{premises.world.flood.refusals} 429s; "
            f"{process.memory_info().rss / 1e6:.0f} MB; the bot used "
            f"{(cpu_seconds(process) - used) / took:.0%} of a core, "
            f"and the load {(time.process_time() - own) / took:.0%}"
        )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=int, nargs="?", default=1000)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--in-the-app", type=float, default=0.5, help="the share of the people")
    parser.add_argument("--tables", type=int, default=25)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        await load(Path(folder), args.people, args.minutes, args.in_the_app, args.tables)


if __name__ == "__main__":
    uvloop.run(main())
