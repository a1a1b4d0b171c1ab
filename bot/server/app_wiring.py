"""Puts the Mini App together, for any worker."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.chat.room_chats import Home
from bot.coach import Coach
from bot.directory import Directory
from bot.miniapp import site
from bot.miniapp.coaching import Coaching
from bot.miniapp.connection import Door
from bot.miniapp.requests import Requests
from bot.miniapp.subscribers import Audience
from bot.rooms.lobbies import Reception
from bot.runtime.presence import Presence
from bot.runtime.tables import Tables
from bot.runtime.worker_bus import Rumours
from bot.settings import Settings

MOST_SOCKETS = 10_000
FILES_FOR_THE_REST = 900  # Calls to Telegram, the database, and the monitoring port.


@asynccontextmanager
async def mini_app(
    port: web.Application,
    settings: Settings,
    tables: Tables,
    directory: Directory,
    reception: Reception,
    presence: Presence,
    rumours: Rumours,
    home: Home,
    coach: Coach,
) -> AsyncIterator[None]:
    assert settings.web_app_url
    audience = Audience(tables, directory, presence, rumours)
    coaching = Coaching(coach)
    requests = Requests(
        tables, directory, reception, audience, home, coaching, settings.pause_seconds
    )
    door = Door(settings.bot_token, tables, directory, audience, requests)
    port.add_routes(site.routes(settings.web_app_url, door.serve))
    port.on_shutdown.append(door.shut)
    try:
        with audience.following():
            yield
    finally:
        await coaching.stop()
        await audience.stop()


def room_for_sockets() -> int:
    """How many this process may hold. A service often starts with a limit of 1,024 files."""
    if sys.platform == "win32":
        return MOST_SOCKETS
    import resource

    wanted = MOST_SOCKETS + FILES_FOR_THE_REST
    allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            allowed = raised
        return max(allowed - FILES_FOR_THE_REST, allowed // 2)
    return MOST_SOCKETS
