"""What one worker does for all: commands, delivery, computer players and the clocks."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from random import Random

from bot import metrics
from bot.ai.thinker import Thinker
from bot.chat.admins import Admins
from bot.chat.announcements import Announcements
from bot.chat.handlers.prompts import Prompts
from bot.chat.handlers.request import CommandHandler, Services
from bot.chat.handlers.router import Router
from bot.chat.outbox.chat_queue import Limits
from bot.chat.room_chats import RoomChats
from bot.chat.screens.app import App
from bot.chat.sync.cup_sync import CupSync
from bot.chat.sync.delivery import Delivery
from bot.chat.sync.inline_sync import InlineSync
from bot.chat.sync.watchers import Watchers
from bot.chat.telegram.api import Api
from bot.coach import Coach
from bot.concurrency import Tasks
from bot.cups.director import Director
from bot.cups.origin import Organiser
from bot.daily.origin import Daily
from bot.desk import Desk
from bot.directory import Directory
from bot.pool.matchmaker import Matchmaker
from bot.pool.origin import Pool
from bot.ratings.records import Records
from bot.rooms.lobbies import Lobbies
from bot.rooms.queue_worker import QueueWorker
from bot.runtime.actions import Actions
from bot.runtime.autoplay import Autoplay
from bot.runtime.cleanup import Cleanup
from bot.runtime.presence import Presence
from bot.runtime.pulse import Pulse
from bot.runtime.tables import Tables
from bot.runtime.turn_timer import TurnTimer
from bot.runtime.turn_visibility import TurnVisibility
from bot.server.eviction import Eviction
from bot.server.link import Link
from bot.settings import Settings
from bot.storage.inbox import Inbox
from bot.table.model import Table
from bot.table.options import Options


class Leader:
    """One term of office. Nothing in it outlives the term."""

    def __init__(
        self,
        settings: Settings,
        api: Api,
        tables: Tables,
        directory: Directory,
        thinker: Thinker,
        coach: Coach,
        rng: Random,
        actions: Actions,
        lobbies: Lobbies,
        daily: Daily,
        organiser: Organiser,
        pool: Pool,
        desk: Desk,
        chats: RoomChats,
        presence: Presence,
        app: App | None,
        pulse: Pulse,
    ) -> None:
        limits = Limits(
            settings.group_messages_per_minute,
            settings.private_messages_per_minute,
            settings.messages_per_second,
        )
        records, self._visibility = Records(tables), TurnVisibility()
        self._tables, self._pulse = tables, pulse
        self._inbox = Inbox(tables.database)

        async def book(table: Table) -> None:
            await records.book(table, await actions.origin_of(table).on_finished(table))

        self._autoplay = Autoplay(
            tables, actions.origin_of, book, thinker, rng, settings.pause_seconds
        )
        self._turn_timer = TurnTimer(tables, self._visibility, thinker, pulse)
        self.cleanup = Cleanup(tables)
        self.delivery = Delivery(
            api,
            tables,
            actions,
            directory,
            self._visibility,
            limits,
            settings.hands_in_group,
            presence,
            app,
        )
        self._lobbies, self._daily, self._presence = lobbies, daily, presence
        standard = Options(turn_seconds=settings.turn_seconds)
        admins = Admins(api, tables.clock)
        self._cups, self._directory = organiser.cups, directory
        self._director = Director(organiser, records, rng, lambda: self.delivery.queues.link_up)
        self._cup_sync = CupSync(organiser.cups, directory, self.delivery)
        self._watchers = Watchers(self.delivery, tables.clock)
        self._pool, self._desk, self._matchmaker = pool, desk, Matchmaker(pool)
        self._eviction = Eviction(lobbies, organiser.cups)
        self.inline_sync = InlineSync(tables, self.delivery, api.username)
        self._prompts: Prompts[CommandHandler] = Prompts(tables.clock)
        services = Services(
            api,
            tables,
            actions,
            lobbies,
            directory,
            records,
            self.delivery,
            admins,
            coach,
            daily,
            organiser,
            pool,
            desk,
            self._cup_sync,
            self.inline_sync,
            self._prompts,
            self._watchers,
            Tasks(),
            standard,
        )
        self.router = Router(services, self._inbox)
        self._announcements = Announcements(services)
        self._queue_worker = QueueWorker(lobbies, chats, lambda: self.delivery.queues.link_up)
        self.grace = 0.0  # Seconds for each part to finish in. A deposed leader gets none.

    @asynccontextmanager
    async def in_office(self, link: Link) -> AsyncIterator[None]:
        tables = self._tables
        duties = (
            self._autoplay,
            self._turn_timer,
            self._queue_worker,
            self._announcements,
            self._director,
            self._matchmaker,
            self._desk.usage,
            self.cleanup,
        )
        with ExitStack() as showing, ExitStack() as acting:
            self.delivery.link_changed(link.reachable)
            showing.enter_context(link.changed.subscribe(self.delivery.link_changed))
            showing.enter_context(self.delivery.following())
            acting.enter_context(
                link.outage_ended.subscribe(lambda _: self.delivery.forget_failures())
            )
            tables.back_in_touch()
            if self.delivery.app:
                acting.enter_context(self._presence.reporting(tables, self._visibility))
            for duty in duties:
                acting.enter_context(tables.subscribe(duty.table_changed))
            acting.enter_context(self._visibility.changed.subscribe(self._turn_timer.review))
            acting.enter_context(
                self._lobbies.queues.changed.subscribe(self._queue_worker.queue_changed)
            )
            dropped = self._lobbies.queues.dropped
            acting.enter_context(dropped.subscribe(self._announcements.dropped))
            acting.enter_context(tables.released.subscribe(self.cleanup.review))
            for follower in (self._director, self._cup_sync):
                acting.enter_context(self._cups.changed.subscribe(follower.cup_changed))
            acting.enter_context(self._directory.changed.subscribe(self._cup_sync.someone_changed))
            acting.enter_context(tables.subscribe(self._watchers.table_changed))
            acting.enter_context(tables.subscribe(self.inline_sync.table_changed))
            acting.enter_context(self._desk.switches.changed.subscribe(self._eviction.look))
            self._eviction.look()
            metrics.LEADER.set(1)
            try:
                yield
            finally:
                await self.router.stop(0.7 * self.grace)
                # Delivery goes last, to show what the others have just committed. By then the
                # cleanup must be gone, or it would retire tables that are still to be shown.
                acting.close()
                for part in (*duties, self._cup_sync, self._eviction):
                    await part.stop(0.1 * self.grace)
                showing.close()
                await self.delivery.stop(1.2 * self.grace)
                metrics.LEADER.set(0)

    async def tidy(self) -> None:
        self.delivery.tidy()
        self._cup_sync.tidy()
        self._prompts.tidy()
        await self._pulse.beat()
        await self.cleanup.take_up()
        await self.cleanup.close_expired()
        await self._lobbies.queues.prune()
        await self._announcements.announce_champions()
        await self._daily.deals.close_past_days()
        await self._announcements.remind_of_the_daily()
        await self._pool.players.prune()
        await self._desk.usage.prune()
        await self.inline_sync.prune()
        await self._inbox.prune(self._tables.clock.now())
