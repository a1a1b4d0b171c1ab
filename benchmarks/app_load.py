"""Tables in the Mini App beside tables on keyboards, on one process and SQLite.

The stand-in and the players run here, and the bot in its own process. Telegram's budgets are all in
force, and every call takes 50 ms. The tables are seated before that, and the bot started again.
"""

import argparse
import asyncio
import gc
import math
import resource
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import aiohttp
import psutil
import uvloop
from msgspec import Struct, json

from benchmarks.crowd import Crowd, percentile
from benchmarks.load import LATENCY, PACE, PACED, cpu_seconds
from bot.clock import Clock
from bot.sandbox.flood import Budgets
from bot.sandbox.launching import launch_data
from bot.sandbox.model import User
from tests.support.app import with_the_app
from tests.support.people import find_button
from tests.support.process import Premises

QUIET_SECONDS = 8  # Then the page pings.
TABLES_CONNECTING = 50  # At once.
SETTLING_SECONDS = 15


class _Held(Struct):
    card: str
    playable: bool


class _Choice(Struct):
    move: str


class _Frame(Struct):
    type: str
    at: str = ""
    hand: list[_Held] = []
    choices: list[_Choice] = []


_FRAME = json.Decoder(_Frame)


@dataclass
class Figures:
    delays: list[float] = field(default_factory=list)
    moves: int = 0
    refused: int = 0
    dropped: int = 0


@dataclass
class Game:
    offset: float  # Its moves come this long into each `PACE`, so that the tables stay spread out.
    mover: User | None = None
    moved_from: str = ""
    moved_at: float = 0


class Players:
    """Each table's next move comes `PACE` seconds after its last."""

    def __init__(self, premises: Premises, session: aiohttp.ClientSession) -> None:
        self.figures = Figures()
        self.seated = 0
        self._premises, self._session = premises, session
        self._rng = Random(1)
        self.tasks: set[asyncio.Task[None]] = set()

    async def sit(self, users: list[User], code: str) -> None:
        game = Game(self._rng.uniform(0, PACE))
        for user in users:
            socket = await self._session.ws_connect(f"{self._premises.settings['web_app_url']}ws")
            launch = launch_data(self._premises.world.token, user, time.time())
            await socket.send_json({"type": "hello", "launch": launch, "table": code})
            self._spawn(self._play(user, socket, game))

    def _spawn(self, work) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _play(self, user: User, socket: aiohttp.ClientWebSocketResponse, game: Game) -> None:
        at = ""
        while True:
            try:
                message = await socket.receive(QUIET_SECONDS)
            except TimeoutError:
                await socket.send_str('{"type":"ping"}')
                continue
            if message.type is not aiohttp.WSMsgType.TEXT:
                break
            frame = _FRAME.decode(message.data)
            self.figures.refused += frame.type == "refused"
            if frame.type != "table" or frame.at == at:
                if not (frame.choices and game.moved_from != at):  # A new deal keeps its position.
                    continue
            elif at and at == game.moved_from and user is not game.mover:
                self.figures.delays.append(time.monotonic() - game.moved_at)
            self.seated += not at
            at = frame.at
            cards = [held.card for held in frame.hand if held.playable]
            if moves := [choice.move for choice in frame.choices] or cards:
                self._spawn(self._move(user, socket, game, at, self._rng.choice(moves)))
        self.figures.dropped += 1

    async def _move(
        self, user: User, socket: aiohttp.ClientWebSocketResponse, game: Game, at: str, move: str
    ) -> None:
        await asyncio.sleep(1 + (game.offset - time.monotonic() - 1) % PACE)
        if game.moved_from != at:
            game.mover, game.moved_from, game.moved_at = user, at, time.monotonic()
            self.figures.moves += 1
            await socket.send_json({"type": "move", "id": 1, "move": move, "at": at})


async def load(folder: Path, tables: int, keyboards: int, seconds: int, python: str) -> None:
    connector = aiohttp.TCPConnector(limit=0)
    async with (
        Premises(folder, command=(python, "-m", "bot"), **with_the_app()) as premises,
        aiohttp.ClientSession(connector=connector) as session,
    ):
        in_app, on_keyboards = Crowd(premises, Clock(), PACE), Crowd(premises, Clock(), PACE)
        seating = await premises.start(turn_seconds=PACED["turn_seconds"])
        await in_app.seat(tables)
        await on_keyboards.seat(keyboards)
        await premises.stop(seating)

        premises.world.flood.budgets, premises.stand_in.latency = Budgets(), LATENCY
        premises.world.menus.clear()
        started = time.monotonic()
        process = psutil.Process((await premises.start(messages_per_second=30, **PACED)).pid)
        while not premises.world.menus:  # It is registered once the port is open.
            await asyncio.sleep(0.2)
        gc.disable()  # A pause here would be charged to the bot.
        players = Players(premises, session)
        groups = iter(in_app.groups)

        async def come_back() -> None:
            for group in groups:
                _, link = find_button(premises.posts(group), "In private")
                await players.sit(in_app.members(group), link["url"].partition("=")[2])

        await asyncio.gather(*(come_back() for _ in range(TABLES_CONNECTING)))
        while players.seated < 4 * tables:
            await asyncio.sleep(0.2)
        print(
            f"All had their tables {time.monotonic() - started:.1f} s after the start.", flush=True
        )
        on_keyboards.begin()
        await asyncio.sleep(SETTLING_SECONDS)

        figures = players.figures = Figures()
        on_keyboards.forget_figures()
        calls: Counter[str] = Counter()
        premises.stand_in.on_exchange = lambda exchange: calls.update([exchange.method])
        refusals, memory = premises.world.flood.refusals, 0
        before, own_before = cpu_seconds(process), time.process_time()
        for _ in range(seconds):
            await asyncio.sleep(1)
            memory = max(memory, process.memory_info().rss)
        used, own = cpu_seconds(process) - before, time.process_time() - own_before
        turn_wait = percentile(on_keyboards.turn_waits or [math.inf], 0.95)
        messages = sum(n for method, n in calls.items() if method.startswith(("send", "edit")))
        print(
            f"{tables} tables in the app: {figures.moves / seconds:.0f} cards/s; "
            f"reached the others in {percentile(figures.delays, 0.5) * 1000:.0f} ms at p50, "
            f"{percentile(figures.delays, 0.99) * 1000:.0f} ms at p99 of {len(figures.delays)}; "
            f"{figures.refused} refused, {figures.dropped} sockets dropped; "
            f"{memory / 1e6:.0f} MB; {used / seconds:.0%} of a core, "
            f"{1000 * used / figures.moves:.2f} ms a card. "
            f"{keyboards} on keyboards: {on_keyboards.cards.total() / seconds:.1f} cards/s; "
            f"turn shown at p95 in {turn_wait:.2f} s. "
            f"{messages / seconds:.1f} messages/s; "
            f"{premises.world.flood.refusals - refusals} 429s; "
            f"the load used {own / seconds:.0%} of a core",
            flush=True,
        )
        for task in list(players.tasks):
            task.cancel()
        gc.enable()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[1000])
    parser.add_argument("--keyboards", type=int, default=25, help="tables that do not use the app")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--python", default=sys.executable, help="that has the version to measure")
    args = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    for tables in args.tables:
        with tempfile.TemporaryDirectory() as folder:
            await load(Path(folder), tables, args.keyboards, args.seconds, args.python)


if __name__ == "__main__":
    uvloop.run(main())
