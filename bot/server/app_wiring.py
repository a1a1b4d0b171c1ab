"""Puts the Mini App together, for any worker."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.desk.switches import Switches
from bot.miniapp import site
from bot.miniapp.coaching import Coaching
from bot.miniapp.connection import Screen
from bot.miniapp.cup_screen import CupScreen
from bot.miniapp.home import Home
from bot.miniapp.lesson_screen import LessonScreen
from bot.miniapp.pool_screen import PoolScreen
from bot.miniapp.requests import Prepare, Requests
from bot.miniapp.router import Router
from bot.miniapp.subscribers import Subscribers
from bot.miniapp.table_screen import TableScreen
from bot.runtime.presence import Presence
from bot.runtime.tables import Tables
from bot.runtime.worker_bus import WorkerBus
from bot.settings import Settings

MOST_SOCKETS = 12_000
FILES_FOR_THE_REST = 900  # Calls to Telegram, the database, and the monitoring port.


@asynccontextmanager
async def mini_app(
    port: web.Application,
    settings: Settings,
    tables: Tables,
    home: Home,
    presence: Presence,
    bus: WorkerBus,
    switches: Switches,
    prepare: Prepare,
) -> AsyncIterator[None]:
    assert settings.web_app_url
    directory, actions = home.directory, home.actions
    subscribers = Subscribers(tables, actions, directory, presence, bus)
    coaching, beat = Coaching(home.coach), settings.pause_seconds
    requests = Requests(home.bot, tables, directory, actions, subscribers, coaching, prepare, beat)
    screens: dict[str, Screen] = {**home.screens(), "lesson": LessonScreen(directory)}
    screens["cup"] = CupScreen(home.organiser, directory, actions.throttle, home.bot)
    screens["pool"] = pool = PoolScreen(home)
    for name, follows in (("table", True), ("match", False)):
        screens[name] = TableScreen(tables, directory, subscribers, requests, follows=follows)
    router = Router(
        settings.bot_token,
        tables.clock,
        directory,
        actions.throttle,
        beat,
        screens,
        switches.blocks,
    )
    port.add_routes(site.routes(settings.web_app_url, router.serve))
    port.on_shutdown.append(router.shut)
    try:
        with subscribers.following(), tables.subscribe(pool.table_changed):
            yield
    finally:
        await coaching.stop()
        await subscribers.stop()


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
