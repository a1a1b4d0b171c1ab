"""Kill the bot at random moments while matches are played, then check that nothing was lost."""

import argparse
import asyncio
import contextlib
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import aiohttp

from benchmarks.crowd import Crowd
from bot.chat.screens import hand as hand_screens
from bot.chat.screens import results
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Screen
from bot.clock import Clock
from bot.locales import words_for
from bot.runtime import repository
from bot.sandbox.content import parse_text
from bot.sandbox.model import Chat, Message
from bot.sandbox.server import FAULTS, Exchange
from bot.storage import tables as rows
from bot.storage.database import Database
from bot.table.model import Table
from bot.table.viewing import table_view
from tests.support.databases import fresh_postgres
from tests.support.process import Premises, free_port

PACE = 0.25
GIVE_UP_SECONDS = 3600
# A send this shortly before a kill may not have been answered and recorded.
IN_FLIGHT_SECONDS = 1


@dataclass
class Outcome:
    acknowledged: int = 0
    in_play_at_last_kill: int = 0
    twins: int = 0
    takeovers: list[float] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


async def run(
    folder: Path, matches: int, kills: int, points: int, failing: float, postgres: str | None
) -> Outcome:
    rng, outcome = Random(7), Outcome()
    settings: dict[str, object] = {"turn_seconds": 0}
    if postgres:
        hook = {"webhook_url": "http://127.0.0.1/", "webhook_secret": "secret", "host": "127.0.0.1"}
        settings |= {"database_url": postgres, **hook}
    async with Premises(folder, **settings) as premises:
        crowd, ports = Crowd(premises, Clock(), PACE), [free_port(), free_port()]
        doubts = Doubts(premises)
        killer = (Workers if postgres else Alone)(premises, rng, outcome, ports, doubts)
        await killer.start()
        await crowd.seat(matches, f"/newgame to {points}")
        premises.stand_in.fault = lambda *_: rng.choice(FAULTS) if rng.random() < failing else None
        crowd.begin()
        for _ in range(kills):
            outcome.in_play_at_last_kill = sum(not ended(premises, g) for g in crowd.groups)
            await killer.kill()
        crowd.pace = 0
        for group in crowd.groups:
            await premises.until(lambda group=group: ended(premises, group), within=GIVE_UP_SECONDS)

        database = Database(premises.database_url)
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                while await rows.active_versions(database):  # Until delivery has nothing left.
                    await after_a_change(premises, 0.2)
            loaded = [await repository.load(database, n) for n in await rows.finished(database)]
        finally:
            await database.close()
        check(premises, crowd, [each.table for each in loaded if each], doubts, outcome)
        if "Traceback" in premises.log:
            outcome.problems.append(f"the log holds a traceback:\n{premises.log[-3000:]}")
    return outcome


def ended(premises: Premises, group: object) -> bool:
    return any("🏆" in post.text for post in premises.posts(group)[-3:])


async def after_a_change(premises: Premises, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(premises.world.next_change(), seconds)


class Doubts:
    """The messages whose ids may never have reached the bot. Only these may be left as twins."""

    def __init__(self, premises: Premises) -> None:
        self.kills: list[float] = []
        self.answered: set[tuple[int, int]] = set()
        self.after_exchange: Callable[[], None] = lambda: None
        premises.stand_in.on_exchange = self._note

    def __contains__(self, message: Message) -> bool:
        cut_off = any(abs(at - message.date) < IN_FLIGHT_SECONDS for at in self.kills)
        return cut_off or (message.chat.id, message.id) not in self.answered

    def _note(self, exchange: Exchange) -> None:
        if exchange.method.startswith("send") and (sent := exchange.reply.get("result")):
            self.answered.add((sent["chat"]["id"], sent["message_id"]))
        self.after_exchange()


@dataclass
class Alone:
    premises: Premises
    rng: Random
    outcome: Outcome
    ports: list[int]
    doubts: Doubts

    async def start(self) -> None:
        await self.premises.start()

    async def kill(self) -> None:
        """After a random number of calls, so that a kill lands anywhere in the work."""
        left, reached = (
            self.rng.randint(1, 12 * len(self.premises.world.chats) // 5),
            asyncio.Event(),
        )

        def count() -> None:
            nonlocal left
            left -= 1
            if left == 0:
                asyncio.get_running_loop().call_later(self.rng.uniform(0, 0.005), reached.set)

        self.doubts.after_exchange = count
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), 20)
        await self.premises.stop(how=signal.SIGKILL)
        self.doubts.kills.append(time.time())
        await self.start()


class Workers(Alone):
    """Two workers behind a balancer that picks one at random. The leader is the one killed."""

    async def start(self) -> None:
        self.watch = [free_port(), free_port()]
        self.processes = [await self._start(index) for index in range(2)]
        self.premises.stand_in.route = lambda _: f"http://127.0.0.1:{self.rng.choice(self.ports)}/"

    async def _start(self, index: int) -> asyncio.subprocess.Process:
        return await self.premises.start(port=self.ports[index], metrics_port=self.watch[index])

    async def _leader(self) -> int:
        async with aiohttp.ClientSession() as session, asyncio.timeout(60):
            while True:
                for index, port in enumerate(self.watch):
                    with contextlib.suppress(aiohttp.ClientError):
                        reply = await session.get(f"http://127.0.0.1:{port}/metrics")
                        if "hokm_leader 1" in await reply.text():
                            return index
                await after_a_change(self.premises, 0.2)

    async def kill(self) -> None:
        index, shown = await self._leader(), []
        self.premises.world.watchers.append(lambda e: isinstance(e, Message) and shown.append(e))
        wanted = self.rng.randint(20, 8 * len(self.premises.world.chats) // 5)
        await self.premises.until(lambda: len(shown) >= wanted)
        await self.premises.stop(self.processes[index], signal.SIGKILL)
        self.doubts.kills.append(time.time())
        killed_at = time.monotonic()
        await self._leader()
        shown.clear()
        await self.premises.until(lambda: shown)
        self.outcome.takeovers.append(time.monotonic() - killed_at)
        self.premises.world.watchers.pop()
        self.processes[index] = await self._start(index)


def check(
    premises: Premises, crowd: Crowd, tables: list[Table], doubts: Doubts, outcome: Outcome
) -> None:
    if len(tables) != len(crowd.groups):
        outcome.problems.append(f"{len(tables)} of {len(crowd.groups)} matches finished")
    stored: Counter[tuple[int, int, str]] = Counter()
    # Each group opened one table, and its league's id is not Telegram's, so go by the buttons.
    groups = {
        int(attempt.data.split(":")[1]): crowd.group_of[attempt.tap.user.id]
        for attempt in crowd.attempts
    }
    for table in tables:
        assert table.match
        for number, hand in enumerate(table.match.hands, 1):
            stored.update((table.id, number, card) for card in hand.plays)
        group, words = groups[table.id], words_for("en")
        scene = Scene(table_view(table, None), words)
        true = [results.result(scene, n + 1, False) for n in range(len(table.match.hands))]
        screens = {group: [*true, results.ending(scene, False)]}
        named = {person.name: person.id for person in table.people.values()}
        for user in crowd.members(group):  # They joined at once, so in any order.
            seen = table_view(table, named[user.name])
            top = [hand_screens.heading(group.title, words)]
            own = hand_screens.hand(Scene(seen, words), top, None)
            screens[premises.world.chats[user.id]] = [own]
        for chat, wanted in screens.items():
            check_chat(premises, chat, list(map(as_shown, wanted)), doubts, outcome)

    def key(data: str, card: str) -> tuple[int, int, str]:
        _, table, deal, *_ = data.split(":")
        return int(table), int(deal), card

    tried = {key(each.data, each.card) for each in crowd.attempts if each.card}
    acknowledged = Counter(key(e.data, e.card) for e in crowd.attempts if e.card and e.acknowledged)
    outcome.acknowledged = acknowledged.total()
    outcome.problems += [f"{m} is not stored once" for m in acknowledged if stored[m] != 1]
    outcome.problems += [f"{m} was acknowledged twice" for m, n in acknowledged.items() if n > 1]
    outcome.problems += [f"{m} is stored, but nobody played it" for m in stored.keys() - tried]


def check_chat(
    premises: Premises, chat: Chat, wanted: list[str], doubts: Doubts, outcome: Outcome
) -> None:
    """The right messages in the right order, and no other that the bot could have known of."""
    missing = list(wanted)
    for post in reversed(premises.posts(chat)):
        if missing and post.text == missing[-1]:
            missing.pop()
        elif post in doubts:
            outcome.twins += 1
        else:
            outcome.problems.append(f"chat {chat.id} should not show {post.text!r}")
    outcome.problems += [f"chat {chat.id} lacks {text!r}" for text in missing]


def as_shown(screen: Screen) -> str:
    return parse_text(screen.text, "HTML", 4096)[0]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--points", type=int, default=7)
    parser.add_argument(
        "--faults", type=float, nargs="?", const=0.1, default=0, help="the share of calls that fail"
    )
    parser.add_argument("--workers", action="store_true", help="two, on TEST_POSTGRES_URL")
    args = parser.parse_args()
    async with fresh_postgres() if args.workers else contextlib.nullcontext() as url:
        with tempfile.TemporaryDirectory() as folder:
            outcome = await run(
                Path(folder), args.matches, args.kills, args.points, args.faults, url
            )
    print(
        f"{args.kills} kills, {outcome.in_play_at_last_kill} of {args.matches} matches in play at "
        f"the last, {outcome.acknowledged} cards acknowledged, {outcome.twins} twins, "
        f"{len(outcome.problems)} problems"
    )
    if outcome.takeovers:
        print(f"slowest takeover: {max(outcome.takeovers):.1f} s")
    if outcome.problems:
        raise SystemExit("\n".join(outcome.problems[:10]))


if __name__ == "__main__":
    asyncio.run(main())
