"""Delivery as a whole: a sync for each table that has something to show."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.chat.outbox.chat_queue import Limits
from bot.chat.outbox.chat_queues import ChatQueues
from bot.chat.outbox.replies import Asker, Replies
from bot.chat.outbox.sender import Posted, Sender
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.app import App
from bot.chat.screens.screen import Screen
from bot.chat.sync import reach
from bot.chat.sync.apply import Applier
from bot.chat.sync.display import Display, Place, load
from bot.chat.sync.keys import MenuKey
from bot.chat.sync.table_sync import Shared, TableSync
from bot.chat.telegram.api import Api
from bot.chat.telegram.threads import Thread
from bot.chat.telegram.updates import Message
from bot.concurrency import Tasks
from bot.directory import Account, Chat, Directory, TelegramId
from bot.runtime.actions import Actions
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.runtime.turn_visibility import TurnVisibility
from bot.runtime.worker_bus import Sitting
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId

# About as many tables as Telegram's overall limit can keep every hand up to date for.
TABLES_FOLLOWED_LIVE = 25
LONGEST_WAITING_DELAY = 20
UNWATCHED_SHARE = 0.2  # Of the overall limit, for tables whose players are all in the Mini App.
RENEWING_SECONDS = 1.5  # The longest that a tap's answer waits for its fresh hand.
FRONTEND = "chat"


class Delivery:
    def __init__(
        self,
        api: Api,
        tables: Tables,
        actions: Actions,
        directory: Directory,
        visibility: TurnVisibility,
        limits: Limits,
        ephemeral: bool,
        presence: Presence,
        app: App | None,
    ) -> None:
        self._tables = tables
        self._directory = directory
        self._visibility = visibility
        self._presence = presence
        self._per_second = limits.per_second
        self.app = app
        self._clock = tables.clock
        self._tasks = Tasks()
        self.syncs: dict[int, TableSync] = {}
        self.sender = Sender(api, self._clock, ephemeral)
        self.queues = ChatQueues(limits, self._clock, self._stall_changed)
        self.replies = Replies(self.queues, self.sender, self._clock)
        self._shared = Shared(
            api.username,
            tables,
            actions,
            directory,
            self.queues,
            self.sender,
            self.replies,
            Applier(self.sender, tables, directory, self._id_reused),
            self._tasks,
            app,
            presence,
            self._delay,
            self._sync_moved,
        )

    @contextmanager
    def following(self) -> Iterator[None]:
        with (
            self._tables.subscribe(self._table_changed),
            self._directory.changed.subscribe(self._someone_changed),
            self._presence.changed.subscribe(self._presence_changed),
        ):
            yield

    def link_changed(self, up: bool) -> None:
        """While taps cannot reach us, no turn counts as shown."""
        self.queues.link_up = up
        for sync in list(self.syncs.values()):
            sync.refresh()

    def forget_failures(self) -> None:
        """For the end of a real outage, whose failures say nothing of any one chat."""
        self.queues.forgive()
        for sync in self.syncs.values():
            sync.state.forget_unanswered_sends()

    async def arrange(self, table_id: int, change: Callable[[Display], Display]) -> None:
        """Change how a table is shown."""
        with self._tables.hold(table_id):
            table = await self._tables.wake(table_id)
            if table_id not in self.syncs:
                self._table_changed(Change(table))
            await self.syncs[table_id].arrange(change)

    async def thread_of(self, table: Table) -> Thread:
        """Where the table is shown in its own league's chat."""
        sync = self.syncs.get(table.id)
        if sync and sync.loaded:
            return sync.state.display.thread_in(table.league)
        display, _ = await load(self._tables.database, table)
        return display.thread_in(table.league)

    def note_tap(self, table_id: int, person: PersonId) -> None:
        """Whoever plays from the chat is looking at it, whatever else they have open."""
        sync = self.syncs.get(table_id)
        if sync and person in self._presence.at(table_id):
            sync.state.in_chat.add(person)
            sync.refresh()

    def table_message(self, table_id: int, chat: TelegramId) -> int | None:
        sync = self.syncs.get(table_id)
        return sync.state.table_message(chat) if sync else None

    def is_game_message(self, message: Posted) -> bool:
        posted = (entry for each in self.syncs.values() for entry in each.state.display.messages)
        return any(each == message and not isinstance(key, MenuKey) for key, each in posted)

    def open_menu(
        self, table_id: int | None, asked: Message, asker: Asker, screen: Screen
    ) -> asyncio.Event:
        """It goes with this table's lobby. The event is set once it is there."""
        is_open = asyncio.Event()

        def opened(posted: Posted) -> None:
            is_open.set()
            self._id_reused(posted)
            if table_id:
                change = partial(Display.with_menu, user=asker.user, posted=posted)
                self._tasks.spawn(self.arrange(table_id, change))

        self.replies.open_menu(asked, asker, screen, opened)
        return is_open

    async def hand_placed(
        self, table_id: int, person: PersonId, within: float
    ) -> TelegramId | None:
        """The chat that the person's hand went to, or None for nowhere. It does not wait long."""
        sync = self.syncs.get(table_id)
        if sync is None:
            return None
        await self._until(sync, lambda: sync.has_hand(person), within)
        return sync.state.hand_chat(person)

    async def renew_hands(
        self, person: PersonId, place: Place, chat: TelegramId, *, if_buried: bool
    ) -> None:
        """At whichever match they have in this chat and topic."""
        for sync in list(self.syncs.values()):
            table = sync.state.table
            if table.league == place.chat and table.match and person in table.seated:
                # The tap may be the one that has woken the table.
                await self._until(sync, partial(sync.has_hand, person), RENEWING_SECONDS)
                if sync.state.display.thread_in(place.chat).topic == place.topic:
                    await self.renew_hand(table.id, person, chat, if_buried=if_buried)

    async def renew_hand(
        self, table_id: int, person: PersonId, chat: TelegramId, *, if_buried: bool = False
    ) -> None:
        """Spend a tap in this group on a fresh hand. Returns once it is spent or too late."""
        sync = self.syncs.get(table_id)
        if sync is None or sync.state.hand_chat(person) != chat:
            return
        state = sync.state
        # Where hands share the group's budget, it cannot pay for a fresh one at every tap.
        if_buried |= self.queues[chat].counting
        if not if_buried or reach.hand_is_buried(state, person, self.sender):
            state.renewing.add(person)
            sync.refresh()
            await self._until(sync, lambda: person not in state.renewing, RENEWING_SECONDS)
            if person in state.renewing:  # The tap is about to be answered.
                state.renewing.discard(person)
                sync.refresh()

    async def _until(self, sync: TableSync, done: Callable[[], bool], within: float) -> None:
        reached = asyncio.Event()

        def look(_: None) -> None:
            if done():
                reached.set()

        with sync.looked.subscribe(look):
            look(None)
            await self._clock.wait(reached, within)

    @property
    def places(self) -> set[LeagueId]:
        states = [sync.state for sync in self.syncs.values()]
        return {place.chat for state in states for place in state.display.places}

    def tidy(self) -> None:
        self.queues.tidy()
        self.replies.tidy()
        self.sender.recent_taps.tidy()
        self.sender.recent_posts.tidy()
        for table_id, sync in list(self.syncs.items()):
            if table_id not in self._tables.active and not sync.state.table.at_rest:
                self._close(table_id)  # It has been set aside.

    async def stop(self, grace: float) -> None:
        await self.queues.stop(grace)
        await self._tasks.stop(grace / 3)
        for table_id in list(self.syncs):
            self._close(table_id)
        await self.queues.stop(0)  # A save that ended late may have queued more.
        self.sender.close()

    def _table_changed(self, change: Change) -> None:
        if sync := self.syncs.get(change.table.id):
            sync.show(change)
        else:
            self.syncs[change.table.id] = TableSync(self._shared, change.table)

    def _someone_changed(self, changed: Account | Chat) -> None:
        for sync in list(self.syncs.values()):
            state = sync.state
            if isinstance(changed, Account):
                concerned = changed.id in state.table.seated
            else:
                concerned = any(place.chat == changed.id for place in state.display.places)
            if concerned:
                sync.refresh()

    def _stall_changed(self, chat: TelegramId) -> None:
        for sync in list(self.syncs.values()):
            if chat in sync.state.chats:
                sync.refresh()

    def _id_reused(self, posted: Posted) -> None:
        """Telegram reuses ephemeral ids: an older message with this one's id has vanished."""
        for sync in list(self.syncs.values()):
            for key, known in sync.state.display.messages:
                if known == posted:
                    sync.state.record(key, None)
                    sync.refresh()

    def _sync_moved(self, sync: TableSync) -> None:
        table = sync.state.table
        shown = self.queues.link_up and sync.shows_turn
        self._visibility.report(FRONTEND, table.id, table.move_number if shown else None)
        if sync.done:
            self._close(table.id)

    def _close(self, table_id: int) -> None:
        self._visibility.report(FRONTEND, table_id, None)
        self.syncs.pop(table_id).close()

    def _presence_changed(self, sitting: Sitting) -> None:
        table_id, person = sitting
        if sync := self.syncs.get(table_id):
            state = sync.state
            state.in_chat.discard(person)
            if person in self._presence.at(table_id):
                state.left_app.pop(person, None)
                sync.refresh_before_sending()
            else:
                state.left_app[person] = self._clock.now()
                sync.refresh()

    def _delay(self, urgency: Urgency) -> float:
        """The more tables, the more cards an unwatched table or a waiting player's hand skips."""
        if urgency is Urgency.UNWATCHED:
            return self._presence.tables / (UNWATCHED_SHARE * self._per_second)
        if urgency in (Urgency.WAITING, Urgency.ONLOOKING):
            tables = len(self.syncs) - self._presence.tables
            return min(max(0, tables / TABLES_FOLLOWED_LIVE - 1), LONGEST_WAITING_DELAY)
        return 0
