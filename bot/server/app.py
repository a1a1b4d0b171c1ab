"""One worker: takes updates, and while it leads, delivers messages and runs the clocks."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from random import Random, SystemRandom

from bot import metrics
from bot.ai.thinker import Thinker
from bot.chat.api import Api
from bot.chat.delivery.lane import Limits
from bot.chat.delivery.service import Delivery
from bot.chat.handlers.request import Services
from bot.chat.handlers.router import Router
from bot.chat.intake import Intake
from bot.chat.throttle import Throttle
from bot.clock import Clock
from bot.server import web
from bot.server.election import Election
from bot.server.link import Link
from bot.settings import Settings
from bot.storage import migrate
from bot.storage.copying import sole_user
from bot.storage.database import Database, StorageError
from bot.storage.inbox import Inbox
from bot.tables.conductor import Conductor
from bot.tables.directory import Directory
from bot.tables.records import Records
from bot.tables.service import Tables

log = logging.getLogger(__name__)

TIDY_SECONDS = 60
# How often a worker looks for what the others have written.
LEADER_LOOKS_SECONDS = 0.1
FOLLOWER_LOOKS_SECONDS = 1


class Server:
    def __init__(
        self,
        settings: Settings,
        clock: Clock | None = None,
        rng: Random | None = None,
        thinker: Thinker | None = None,
        workers_clock: Clock | None = None,
    ) -> None:
        """`clock` times the game and the budgets; `workers_clock` the talk between workers."""
        self.settings = settings
        self.clock = clock or Clock()
        self.database = Database(settings.database_url)
        self.api = Api(
            settings.bot_token, settings.telegram_api_url, settings.proxy_url, self.clock
        )
        self.tables = Tables(self.database, self.clock)
        self.delivery: Delivery | None = None
        self.ready = asyncio.Event()
        self._workers_clock = workers_clock or Clock()
        self._rng = rng or SystemRandom()
        self._thinker = thinker or Thinker()
        self._inbox = Inbox(self.database)
        self._throttle = Throttle(settings.private_messages_per_minute, self.clock)
        self._intake = Intake(self.api, self.tables, self._inbox, self._throttle)
        self._link = Link(self.api, settings, self.clock)
        self._stopping = False

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set, then finish the work in hand. Raises SetupError."""
        serving, stopped = asyncio.create_task(self._serve()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._stopping = True
            serving.cancel()
            stopped.cancel()
            await asyncio.wait([serving, stopped])
        if not serving.cancelled():
            serving.result()

    async def _serve(self) -> None:
        settings = self.settings
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(sole_user(self.database))
            stack.push_async_callback(self.database.close)
            stack.push_async_callback(self._thinker.close)
            await migrate.migrate(self.database)
            await stack.enter_async_context(self.api)
            stack.push_async_callback(self._intake.stop, 0.5)
            if port := settings.metrics_port:
                app = web.monitoring(self._health)
                await stack.enter_async_context(
                    web.listening(app, settings.metrics_host, port, "METRICS_PORT")
                )
            me = await self._link.insist("getMe")
            self.api.username, self.api.user_id = me["username"], me["id"]
            if settings.webhook_url:
                app = web.webhook(self._intake, settings.webhook_secret or "")
                await stack.enter_async_context(
                    web.listening(app, settings.host, settings.port, "PORT")
                )
                await self._link.set_webhook()
            log.info("Serving as @%s with the database %s", self.api.username, self.database)
            self.ready.set()

            duties = [self._link.register_menu(), self._every(TIDY_SECONDS, self._tidy)]
            if self.database.shared:
                election = Election(self.database, self._workers_clock)
                duties += [election.run(self._lead), self._watch_other_workers()]
            else:
                duties.append(self._lead())
            await _together(*duties)

    async def _lead(self) -> None:
        settings, tables = self.settings, self.tables
        directory, records = Directory(tables), Records(tables)
        conductor = Conductor(
            tables,
            records,
            self._thinker,
            self._rng,
            settings.pause_seconds,
            lambda: self.api.downtime,
        )
        limits = Limits(
            settings.group_messages_per_minute,
            settings.private_messages_per_minute,
            settings.messages_per_second,
        )
        delivery = self.delivery = Delivery(
            self.api, tables, directory, limits, settings.hands_in_group, conductor.turn_visible
        )
        services = Services(
            self.api, tables, directory, records, delivery, self._thinker, self._rng,
            settings.turn_seconds,
        )  # fmt: skip
        router = Router(services, self._inbox)
        tables.active.clear()  # What a follower remembered is announced afresh below.
        # The conductor hears first, so that its clock is set when delivery reports the turn.
        tables.listeners = [conductor.table_changed, delivery.table_changed]
        self._intake.router = router
        metrics.LEADER.set(1)
        try:
            await self._until_it_works(router.catch_up)
            polling = [] if settings.webhook_url else [self._link.poll(self._intake)]
            await _together(self._until_it_works(tables.catch_up), *polling)
            await asyncio.Future()
        finally:
            # A deposed leader must fall silent at once.
            grace = 1 if self._stopping else 0
            self._intake.router = None
            await router.stop(0.7 * grace)
            tables.listeners = [delivery.table_changed]
            await conductor.stop(0.3 * grace)
            tables.listeners = []
            await delivery.stop(1.5 * grace)
            self.delivery = None
            metrics.LEADER.set(0)

    async def _watch_other_workers(self) -> None:
        while True:
            leading = self._intake.router
            await self._workers_clock.sleep(
                LEADER_LOOKS_SECONDS if leading else FOLLOWER_LOOKS_SECONDS
            )
            with contextlib.suppress(StorageError):
                await self.tables.catch_up()
                if self._intake.router:
                    await self._intake.router.catch_up()

    async def _tidy(self) -> None:
        self._throttle.tidy()
        if self.delivery:
            self.delivery.tidy()
            await self.tables.close_expired()
            await self._inbox.prune(self.clock.now())

    async def _every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self.clock.sleep(seconds)
            try:
                await work()
            except StorageError as error:
                log.warning("Housekeeping waits for the database: %s", error)

    async def _until_it_works(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                return await work()
            except StorageError as error:
                log.warning("Waiting for the database: %s", error)
                await self.clock.sleep(2)

    async def _health(self) -> dict[str, bool]:
        return {"database": await self.database.answers(), "telegram": self._link.up}


async def _together(*duties: Awaitable[None]) -> None:
    """Run side by side. The first failure stops the rest, and is raised as it is."""
    tasks = [asyncio.ensure_future(duty) for duty in duties]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in done:
        task.result()
