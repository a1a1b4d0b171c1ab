"""One worker: takes updates, and while it leads, delivers messages and runs the clocks."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random, SystemRandom

from bot.ai.thinker import Thinker
from bot.chat.handlers import inline
from bot.chat.intake import Intake
from bot.chat.room_chats import RoomChats
from bot.chat.screens.app import App
from bot.chat.sync.delivery import Delivery
from bot.chat.telegram.api import Api
from bot.clock import Clock
from bot.coach import Coach
from bot.cups.origin import Organiser
from bot.cups.store import Cups
from bot.cups.tables import CUP
from bot.daily.computers import Computers
from bot.daily.days import Days
from bot.daily.origin import DAILY, Daily, DailyDeals
from bot.daily.standings import Standings
from bot.desk import Desk
from bot.directory import Directory
from bot.miniapp.home import Home
from bot.pool.origin import Pool
from bot.pool.players import Players
from bot.pool.seats import POOL
from bot.ratings.records import Records
from bot.ratings.zones import zone_named
from bot.rooms.league import GROUP, PRIVATE
from bot.rooms.lobbies import Lobbies
from bot.rooms.origins import GroupRoom, PrivateRoom
from bot.runtime.actions import Actions
from bot.runtime.origin import Origin
from bot.runtime.presence import Presence
from bot.runtime.pulse import Pulse
from bot.runtime.tables import Tables
from bot.runtime.throttle import Throttle
from bot.runtime.worker_bus import WorkerBus
from bot.server import proxy, web
from bot.server.app_wiring import mini_app, room_for_sockets
from bot.server.election import Election
from bot.server.leader import Leader
from bot.server.link import HEARTBEAT_SECONDS, Link
from bot.server.logs import secrets_of
from bot.settings import Settings
from bot.storage import migrate
from bot.storage.copying import sole_user
from bot.storage.database import Database, StorageError, until_it_works
from bot.storage.inbox import Inbox
from bot.table.options import Options

log = logging.getLogger(__name__)

TIDY_SECONDS = 60
# How often a worker looks for what the others have written.
PROMPT_LOOKS_SECONDS = 0.1  # For one that has tables to show.
LAZY_LOOKS_SECONDS = 1
DESK_LOOKS_SECONDS = 2  # The command line writes there too, so even a lone worker looks.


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
        self.database = Database(settings.database_url, self.clock)
        self.api = Api(
            settings.bot_token,
            settings.telegram_api_url,
            proxy.chosen(settings).url,
            self.clock,
            secrets_of(settings),
        )
        self.tables = Tables(self.database, self.clock)
        self.directory = Directory(self.tables)
        self._pulse = Pulse(self.database, self.clock)
        self.public_port = web.public_port()
        self.ready = asyncio.Event()
        self._workers_clock = workers_clock or Clock()
        self._rng = rng or SystemRandom()
        self._thinker = thinker or Thinker()
        self._coach = Coach(self.tables, self._thinker)
        self._throttle = Throttle(settings.private_messages_per_minute, self.clock)
        self._lobbies = Lobbies(self.tables)
        self.tables.door.overloaded = self._overloaded
        self.desk = Desk(self.tables, settings.owner_ids, zone_named(settings.daily_timezone))
        standard = Options(turn_seconds=settings.turn_seconds)
        self._chats = RoomChats(self.api, self.directory, self.tables, standard)
        self._daily = self._daily_deals()
        self.cups = Cups(self.tables)
        self._organiser = Organiser(self.cups, self._chats, self._rng, settings.pause_seconds)
        self.pool = Pool(
            self.tables,
            Players(self.tables, self.desk.letters),
            self._chats.showing_alone,
            standard,
            self._rng,
            settings.pause_seconds,
            settings.play_now,
        )
        self.actions = self._actions()
        self._intake = Intake(
            self.api,
            self.tables,
            self.directory,
            Inbox(self.database),
            self._throttle,
            self.actions,
        )
        self._link = Link(self.api, settings, self.clock)
        self._leader: Leader | None = None
        self._migrated = False
        self._bus = WorkerBus(self.database)
        self.presence = Presence(self._bus, self._workers_clock)
        self._app: App | None = None
        shared = self.database.shared
        self._election = Election(self.database, self._workers_clock) if shared else None

    def _daily_deals(self) -> Daily:
        tables, rng, settings = self.tables, self._rng, self.settings
        days = Days(self.database, self.clock, zone_named(settings.daily_timezone), rng)
        computers, showing = Computers(self.database, self._thinker), self._chats.showing_alone
        parts = days, computers, self._coach, showing
        return Daily(
            DailyDeals(tables, *parts, rng, settings.pause_seconds), Standings(tables, days)
        )

    def _actions(self) -> Actions:
        beat, per_minute = self.settings.pause_seconds, self.settings.private_messages_per_minute
        actions = Actions(Origin(self.tables, self._rng, beat), Throttle(per_minute, self.clock))
        for name, origin in ((GROUP, GroupRoom), (PRIVATE, PrivateRoom)):
            actions.origins[name] = origin(self._lobbies, self._chats, self._rng, beat)
        actions.origins |= {DAILY: self._daily.deals, CUP: self._organiser, POOL: self.pool}
        return actions

    @property
    def delivery(self) -> Delivery | None:
        """Set while this worker leads."""
        return self._leader.delivery if self._leader else None

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set, then finish the work in hand. Raises SetupError."""
        serving, stopped = asyncio.create_task(self._serve()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        finally:
            if self._leader:
                self._leader.grace = 1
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
            await stack.enter_async_context(self.api)
            outages = self._link.outage_ended
            stack.enter_context(outages.subscribe(lambda _: self.tables.back_in_touch()))
            stack.enter_context(self._lobbies.queues.following())
            stack.enter_context(self.cups.following())
            stack.enter_context(self.tables.subscribe(self.pool.vacancies.table_changed))
            stack.push_async_callback(self._intake.stop, 0.5)
            if port := settings.metrics_port:
                app = web.monitoring(self._health)
                await stack.enter_async_context(
                    web.listening(app, settings.metrics_host, port, "METRICS_PORT", "METRICS_HOST")
                )
            await migrate.migrate_when_up(self.database, self.clock)
            await self.database.stamp()
            await until_it_works(self._pulse.take_up, self.clock)
            await until_it_works(self.desk.switches.catch_up, self.clock)
            self._migrated = True
            me = await self._link.identify()
            self.api.username, self.api.user_id = me["username"], me["id"]
            if settings.web_app_url:
                self._app = App(
                    settings.web_app_url, me["username"], me.get("has_main_web_app", False)
                )
            await self._open_public_port(stack)
            if settings.webhook_url:
                await self._link.offer_webhook()
            log.info("Serving as @%s with the database %s", self.api.username, self.database)
            self.ready.set()

            duties = [
                self._link.insist_on_webhook(),
                self._link.register_menu(),
                self._link.watch(),
                self._every(HEARTBEAT_SECONDS, self._link.heartbeat),
                self._every(TIDY_SECONDS, self._tidy),
                self._watch_the_desk(),
            ]
            if self._election:
                duties += [
                    self._election.run(self._lead),
                    self.tables.listen_to_other_workers(self._workers_clock),
                    self._watch_other_workers(),
                ]
                if self._app:
                    duties += [
                        self._bus.listen(self._workers_clock),
                        self.presence.keep_in_step(),
                    ]
            else:
                duties.append(self._lead())
            await _together(*duties)

    async def _open_public_port(self, stack: contextlib.AsyncExitStack) -> None:
        settings, port, room = self.settings, self.public_port, web.MOST_CONNECTIONS
        if settings.webhook_url:
            web.add_webhook(port, self._intake, settings.webhook_secret or "")
        if settings.web_app_url:
            records = Records(self.tables)
            home = Home(
                self.directory,
                records,
                self._lobbies,
                self._chats,
                self.actions,
                self._coach,
                self._daily,
                self._organiser,
                self.pool,
                self.api.username,
            )
            parts = self.tables, home, self.presence, self._bus, self.desk.switches
            prepare = partial(inline.prepare, self.api)
            await stack.enter_async_context(mini_app(port, settings, *parts, prepare))
            room = room_for_sockets()
        if settings.webhook_url or settings.web_app_url:
            await stack.enter_async_context(
                web.listening(port, settings.host, settings.port, "PORT", most_connections=room)
            )

    def _overloaded(self) -> bool:
        return self.delivery is not None and self.delivery.queues.global_limit.overloaded

    async def _lead(self) -> None:
        tables, directory = self.tables, self.directory
        await until_it_works(self._pulse.take_up, self.clock)
        # A follower is not told of new names and settings, so what it remembered may be stale.
        tables.active.clear()
        self.cups.active.clear()
        directory.keep_only((), ())
        leader = Leader(
            self.settings,
            self.api,
            tables,
            directory,
            self._thinker,
            self._coach,
            self._rng,
            self.actions,
            self._lobbies,
            self._daily,
            self._organiser,
            self.pool,
            self.desk,
            self._chats,
            self.presence,
            self._app,
            self._pulse,
        )
        try:
            async with leader.in_office(self._link):
                self._leader, self._intake.router = leader, leader.router
                try:
                    await until_it_works(self._lobbies.queues.catch_up, self.clock)
                    await until_it_works(self.cups.catch_up, self.clock)
                    await until_it_works(leader.inline_sync.catch_up, self.clock)
                    await until_it_works(leader.router.catch_up, self.clock)
                    await until_it_works(leader.cleanup.take_up, self.clock)
                    polling = [] if self.settings.webhook_url else [self._link.poll(self._intake)]
                    await _together(until_it_works(tables.catch_up, self.clock), *polling)
                    await asyncio.Future()
                finally:
                    self._intake.router = None
        finally:
            self._leader = None

    async def _watch_other_workers(self) -> None:
        while True:
            await self._workers_clock.sleep(
                PROMPT_LOOKS_SECONDS if self._leader or self._app else LAZY_LOOKS_SECONDS
            )
            with contextlib.suppress(StorageError):
                await self._lobbies.queues.catch_up()
                await self.tables.catch_up()
                await self.cups.catch_up()
                if self._intake.router:
                    await self._intake.router.catch_up()

    async def _watch_the_desk(self) -> None:
        while True:
            await self._workers_clock.sleep(DESK_LOOKS_SECONDS)
            with contextlib.suppress(StorageError):
                await self.desk.switches.catch_up()

    async def _tidy(self) -> None:
        self._throttle.tidy()
        self.actions.throttle.tidy()
        self._coach.tidy()
        self.cups.tidy()
        seated = {person for table in self.tables.active.values() for person in table.seated}
        self.directory.keep_only(seated, self.delivery.places if self.delivery else ())
        if self._leader:
            await self._leader.tidy()

    async def _every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self.clock.sleep(seconds)
            try:
                await work()
            except StorageError as error:
                log.warning("Housekeeping waits for the database: %s", error)

    async def _health(self) -> dict[str, bool]:
        database = self._migrated and await self.database.answers()
        parts = {"database": database, "telegram": self._link.up}
        return parts | {"leader": self._election.led} if self._election else parts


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
