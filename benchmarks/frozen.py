"""Freeze one of two workers in mid-write, and time the takeover and the other groups' taps.

Needs TEST_POSTGRES_URL.
"""

import argparse
import asyncio
import contextlib
import signal
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

from benchmarks.crowd import Crowd
from bot.clock import Clock
from bot.sandbox.model import Chat, Message, Tap
from tests.support.databases import POSTGRES, fresh_postgres, session, value
from tests.support.people import Person
from tests.support.process import GIVE_UP_SECONDS, Premises, free_port

LEADER, FOLLOWER = 0, 1
HOLD_LEASE = "SELECT FROM leases FOR NO KEY UPDATE"
HOLD_FIRST_TABLE = "SELECT FROM tables WHERE id = (SELECT min(id) FROM tables) FOR NO KEY UPDATE"
PACE = 0.25
WATCH_SECONDS = 15

_WAITER = """
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND %s = ANY(pg_blocking_pids(pid))
"""
_STATE = "SELECT state FROM pg_stat_activity WHERE pid = %s AND wait_event = 'ClientRead'"


class Pair:
    """Two workers behind a balancer, and groups whose matches have begun.

    `rival` holds the row that a worker is about to write, which keeps that worker in its write
    for long enough to be frozen there. `watcher` only looks.
    """

    def __init__(self, premises: Premises, watcher: Any, rival: Any) -> None:
        self.premises, self.watcher, self.rival = premises, watcher, rival
        self.crowd = Crowd(premises, Clock(), PACE)
        self.ports = [free_port(), free_port()]
        self.processes: list[asyncio.subprocess.Process] = []

    async def start(self, groups: int) -> None:
        self.send_taps_to(LEADER)
        self.processes.append(await self.premises.start(port=self.ports[LEADER]))
        await self.crowd.seat(groups, at_once=1)
        self.processes.append(await self.premises.start(port=self.ports[FOLLOWER]))
        self.send_taps_to(FOLLOWER)
        for group in self.crowd.groups:
            await self.play(group)

    def send_taps_to(self, worker: int) -> None:
        self.premises.stand_in.route = lambda _: f"http://127.0.0.1:{self.ports[worker]}/"

    def offer(self, group: Chat) -> tuple[Message, list[dict[str, Any]]] | None:
        offers = (Person(self.premises, user).offered() for user in self.crowd.members(group))
        return next(filter(None, offers), None)

    async def tap(self, group: Chat) -> Tap:
        """Whoever is to move taps the first move on offer."""
        await self.premises.until(lambda: self.offer(group))
        hand, buttons = self.offer(group)
        world = self.premises.world
        return world.tap(world.users[hand.chat.id], hand, buttons[0]["callback_data"])

    async def toast(self, tap: Tap) -> str:
        await self.premises.until(lambda: tap.answer)
        return tap.answer.get("text", "")

    async def play(self, group: Chat) -> None:
        """Make a move, and see the next one offered."""
        tap = await self.tap(group)
        before = self.offer(group)
        assert await self.toast(tap) == ""
        await self.premises.until(lambda: self.offer(group) not in (None, before))

    async def holder(self) -> str | None:
        return await value(self.watcher, "SELECT holder FROM leases")

    async def takeover_from(self, holder: str | None) -> None:
        async def replaced() -> bool:
            return await self.holder() not in (None, holder)

        await self.poll(replaced)

    async def waiter(self) -> int:
        """The session that waits for the rival, once there is one."""
        return await self.poll(lambda: value(self.watcher, _WAITER, self.rival.info.backend_pid))

    async def freeze_renewing_the_lease(self, worker: int) -> None:
        await self.rival.execute(f"BEGIN; {HOLD_LEASE}")
        await self._freeze(worker)

    async def freeze_holding_the_first_table(self, worker: int) -> Tap:
        """Gives back the tap that the worker was storing."""
        self.send_taps_to(worker)
        await self.rival.execute(f"BEGIN; {HOLD_FIRST_TABLE}")
        tap = await self.tap(self.crowd.groups[0])
        while await self._freeze(worker) != "idle in transaction":
            # It was between two attempts at the row.
            await self.rival.execute(f"BEGIN; {HOLD_FIRST_TABLE}")
            self.thaw(worker)
        return tap

    def thaw(self, worker: int) -> None:
        self.processes[worker].send_signal(signal.SIGCONT)

    async def poll(self, look: Callable[[], Awaitable[Any]]) -> Any:
        """The database announces nothing, so it is asked again after each change or moment."""
        give_up_at = time.monotonic() + GIVE_UP_SECONDS
        while not (found := await look()):
            assert time.monotonic() < give_up_at, f"gave up; the log says:\n{self.premises.log}"
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.premises.world.next_change(), 0.01)
        return found

    async def _freeze(self, worker: int) -> str:
        """Gives back the state in which the worker's session is left."""
        waiter = await self.waiter()
        self.processes[worker].send_signal(signal.SIGSTOP)
        self.send_taps_to(1 - worker)
        await self.rival.execute("ROLLBACK")
        return await self.poll(lambda: value(self.watcher, _STATE, waiter))


@contextlib.asynccontextmanager
async def two_workers(folder: Path, url: str, groups: int, pooler: str = "") -> AsyncIterator[Pair]:
    hook = {"webhook_url": "http://127.0.0.1/", "webhook_secret": "secret", "host": "127.0.0.1"}
    async with (
        Premises(folder, database_url=pooler or url, turn_seconds=120, **hook) as premises,
        session(url) as watcher,
        session(url) as rival,
    ):
        pair = Pair(premises, watcher, rival)
        try:
            await pair.start(groups)
            yield pair
        finally:
            for process in premises.processes:
                if process.returncode is None:
                    process.send_signal(signal.SIGCONT)  # Or it would never see SIGTERM.


async def measure(pair: Pair, worker: int, at_lease: bool) -> str:
    crowd, world, holder = pair.crowd, pair.premises.world, await pair.holder()
    if at_lease:
        await pair.freeze_renewing_the_lease(worker)
    else:
        await pair.freeze_holding_the_first_table(worker)
    frozen_at, earlier = world.now(), set(world.taps)
    crowd.begin()
    takeover = "no takeover"
    while world.now() < frozen_at + WATCH_SECONDS:
        await asyncio.sleep(0.05)
        if takeover == "no takeover" and await pair.holder() != holder:
            takeover = f"takeover in {world.now() - frozen_at:.1f} s"
    crowd.playing = False

    held: list[float] = []
    others: list[float] = []
    for tap in (tap for key, tap in world.taps.items() if key not in earlier):
        waits = held if not at_lease and tap.user.id in crowd.groups[0].members else others
        waits.append((tap.answered_at or world.now()) - tap.at)
    report = f"{takeover}; other groups' worst wait {max(others):.2f} s in {len(others)} taps"
    return report + (f"; the held table's {max(held):.2f} s" if held else "")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=10)
    args = parser.parse_args()
    if not POSTGRES:
        raise SystemExit("Set TEST_POSTGRES_URL to a PostgreSQL server's maintenance database.")
    print("A wait is from a tap to its answer.")
    for name, worker, at_lease in (
        ("leader, renewing the lease", LEADER, True),
        ("leader, holding a table", LEADER, False),
        ("follower, holding a table", FOLLOWER, False),
    ):
        with tempfile.TemporaryDirectory() as folder:
            async with fresh_postgres() as url, two_workers(Path(folder), url, args.groups) as pair:
                print(f"{name}: {await measure(pair, worker, at_lease)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
