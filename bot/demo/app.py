"""Starts the stand-in, the bot on a throwaway database, and the page."""

import asyncio
import os
import socket
import tempfile
import threading
import webbrowser
from dataclasses import replace

from bot.demo.page import Page, phone_routes
from bot.errors import SetupError
from bot.sandbox.flood import Budgets
from bot.sandbox.server import StandIn
from bot.sandbox.world import World
from bot.server import logs
from bot.server.app import Server
from bot.server.web import listening
from bot.settings import Settings

# The only settings that the demo takes, so that it can never touch a real bot or database.
PACING = (
    "GROUP_MESSAGES_PER_MINUTE",
    "PRIVATE_MESSAGES_PER_MINUTE",
    "MESSAGES_PER_SECOND",
    "PAUSE_SECONDS",
    "TURN_SECONDS",
)


async def run_demo(port: int, open_browser: bool, stop: asyncio.Event) -> None:
    settings = Settings.parse({name: os.environ.get(name, "") for name in PACING})
    logs.configure(replace(settings, log_level="WARNING"))
    world = World(
        Budgets(
            settings.group_messages_per_minute,
            settings.private_messages_per_minute,
            settings.messages_per_second,
        )
    )
    try:
        temporary = tempfile.TemporaryDirectory(prefix="hokm-demo-")
    except OSError:
        raise SetupError(
            "The demo has nowhere to keep its database: point TMPDIR at a writable folder."
        ) from None
    page = Page(world)
    with temporary as folder:
        async with (
            StandIn(world) as stand_in,
            listening(page.app, "127.0.0.1", port, "--port") as bound,
        ):
            app_port = _free_port()
            world.main_web_app = f"http://127.0.0.1:{app_port}/"
            address = f"http://127.0.0.1:{bound}/"
            print(f"The demo is at {address} (it is not Telegram). Ctrl-C stops it.", flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            settings = replace(
                settings,
                bot_token=world.token,
                telegram_api_url=stand_in.url,
                database_url=f"sqlite:///{folder}/demo.db",
                web_app_url=world.main_web_app,
                host="127.0.0.1",
                port=app_port,
                owner_ids=(page.owner.id,),
            )
            server = Server(settings)
            server.public_port.add_routes(phone_routes())
            await server.run(stop)


def _free_port() -> int:
    """The bot must know the Mini App's address before it listens, so port 0 will not do."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
