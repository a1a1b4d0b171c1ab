"""The same people, with the bot as a real `hokm run` process on the real clock."""

import asyncio
import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing

from bot.sandbox.flood import LIFTED
from bot.sandbox.server import StandIn
from bot.sandbox.world import World
from bot.settings import Settings
from tests.support.audit import Audit
from tests.support.club import UNPACED, Room

HOKM = (sys.executable, "-m", "bot")
GIVE_UP_SECONDS = 90


def environment(**settings):
    """This process's environment, less any of the bot's settings, plus these."""
    ours = {name.upper() for name in Settings.__dataclass_fields__}
    kept = {name: value for name, value in os.environ.items() if name not in ours}
    return kept | {name.upper(): str(value) for name, value in settings.items()}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def hokm(*arguments, cwd, stdin="", **settings):
    """Run a command to its end: its exit code, its output and its errors."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        *HOKM, *arguments, cwd=cwd, env=environment(**settings), **pipes
    )
    try:
        out, errors = await asyncio.wait_for(process.communicate(stdin.encode()), 300)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, out.decode(), errors.decode()


class Premises(Room):
    def __init__(self, folder, seed=1, command=HOKM, **settings):
        self.folder = folder
        self.command = command
        self.settings = UNPACED | settings
        self.furnish(World(LIFTED), seed)
        self.stand_in = StandIn(self.world)
        self.processes = []

    async def __aenter__(self):
        await self.stand_in.__aenter__()
        self.settings |= {"bot_token": self.world.token, "telegram_api_url": self.stand_in.url}
        return self

    async def __aexit__(self, *_):
        for process in list(self.processes):
            await self.stop(process)
        await self.stand_in.__aexit__()

    @property
    def log(self):
        return (self.folder / "bot.log").read_text()

    @property
    def database_url(self):
        return self.settings.get("database_url", f"sqlite:///{self.folder}/hokm.db")

    async def start(self, **settings):
        with (self.folder / "bot.log").open("a") as log:
            env = environment(**self.settings | settings)
            process = await asyncio.create_subprocess_exec(
                *self.command, "run", cwd=self.folder, env=env, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    async def stop(self, process=None, how=signal.SIGTERM):
        process = process or self.processes[0]
        self.processes.remove(process)
        if process.returncode is None:
            process.send_signal(how)
        return await process.wait()

    def audit(self):
        def moments():
            with closing(sqlite3.connect(self.folder / "hokm.db")) as database:
                count = "SELECT count(*) FROM moves WHERE table_id = id"
                return dict(database.execute(f"SELECT id, ({count}) FROM tables"))

        return Audit(self.world, moments)

    async def settle(self):
        """A real process cannot be asked whether it is idle, so stories wait with `until`."""

    async def until(self, condition, within=GIVE_UP_SECONDS):
        try:
            async with asyncio.timeout(within):
                while not condition():
                    await self.world.next_change()
        except TimeoutError:
            raise AssertionError(f"gave up waiting; the log says:\n{self.log}") from None
