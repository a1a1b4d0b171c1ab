"""Delivery as a whole: a presenter for each table that has something to show."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.chat.outbox.chat_queue import Limits
from bot.chat.outbox.chat_queues import Lanes
from bot.chat.outbox.replies import Replies
from bot.chat.outbox.sender import Courier, Posted
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.app import App
from bot.chat.sync import reach
from bot.chat.sync.apply import Errands
from bot.chat.sync.display import Display, load
from bot.chat.sync.table_sync import Backstage, Presenter
from bot.chat.telegram.api import Api
from bot.chat.telegram.threads import Thread
from bot.concurrency import Tasks
from bot.directory import Account, Chat, Directory, TelegramId
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.runtime.turn_visibility import Sightings
from bot.runtime.worker_bus import Sitting
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId

# About as many tables as Telegram's overall limit can keep every hand up to date for.
TABLES_FOLLOWED_LIVE = 25
LONGEST_WAITING_DELAY = 20
UNWATCHED_SHARE = 0.2  # Of the overall limit, for tables whose players are all in the Mini App.
FACE = "chat"


class Delivery:
    def __init__(
        self,
        api: Api,
        tables: Tables,
        directory: Directory,
        sightings: Sightings,
        limits: Limits,
        ephemeral: bool,
        presence: Presence,
        app: App | None,
    ) -> None:
        self._tables = tables
        self._directory = directory
        self._sightings = sightings
        self._presence = presence
        self._per_second = limits.per_second
        self.app = app
        self._clock = tables.clock
        self._tasks = Tasks()
        self.presenters: dict[int, Presenter] = {}
        self.courier = Courier(api, self._clock, ephemeral)
        self.lanes = Lanes(limits, self._clock, self._stall_changed)
        self.replies = Replies(self.lanes, self.courier, self._clock)
        self._backstage = Backstage(
            api.username,
            tables,
            directory,
            self.lanes,
            self.courier,
            self.replies,
            Errands(self.courier, tables, directory, self._id_reused),
            self._tasks,
            app,
            presence,
            self._delay,
            self._presenter_moved,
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
        self.lanes.link_up = up
        for presenter in list(self.presenters.values()):
            presenter.refresh()

    def forget_failures(self) -> None:
        """For the end of a real outage, whose failures say nothing of any one chat."""
        self.lanes.forgive()
        for presenter in self.presenters.values():
            presenter.board.forget_unanswered_sends()

    async def arrange(self, table_id: int, change: Callable[[Display], Display]) -> None:
        """Change how a table is shown."""
        with self._tables.hold(table_id):
            table = await self._tables.wake(table_id)
            if table_id not in self.presenters:
                self._table_changed(Change(table))
            await self.presenters[table_id].arrange(change)

    async def thread_of(self, table: Table) -> Thread:
        """Where the table is shown in its own league's chat."""
        presenter = self.presenters.get(table.id)
        if presenter and presenter.loaded:
            return presenter.board.display.thread_in(table.league)
        display, _ = await load(self._tables.database, table)
        return display.thread_in(table.league)

    def note_tap(self, table_id: int, person: PersonId) -> None:
        """Whoever plays from the chat is looking at it, whatever else they have open."""
        presenter = self.presenters.get(table_id)
        if presenter and person in self._presence.at(table_id):
            presenter.board.in_chat.add(person)
            presenter.refresh()

    def table_message(self, table_id: int, chat: TelegramId) -> int | None:
        presenter = self.presenters.get(table_id)
        return presenter.board.table_message(chat) if presenter else None

    def is_game_message(self, message: Posted) -> bool:
        return any(message in each.board.posted.values() for each in self.presenters.values())

    async def hand_placed(
        self, table_id: int, person: PersonId, within: float
    ) -> TelegramId | None:
        """The chat that the person's hand went to, or None for nowhere. It does not wait long."""
        presenter = self.presenters.get(table_id)
        if presenter is None:
            return None
        await self._until(presenter, lambda: presenter.has_hand(person), within)
        return presenter.board.hand_chat(person)

    async def renew_hand(
        self, table_id: int, person: PersonId, chat: TelegramId, within: float
    ) -> None:
        """Use the ticket of a tap on a hand in this group. Returns once it is used or too late."""
        presenter = self.presenters.get(table_id)
        if presenter is None:
            return
        board = presenter.board
        # Where hands share the group's budget, it cannot pay for a fresh one at every card.
        if not self.lanes[chat].counting or reach.hand_is_buried(board, person, self.courier):
            board.renewing.add(person)
            presenter.refresh()
            await self._until(presenter, lambda: person not in board.renewing, within)
            if person in board.renewing:  # The tap is about to be answered.
                board.renewing.discard(person)
                presenter.refresh()

    async def _until(self, presenter: Presenter, done: Callable[[], bool], within: float) -> None:
        reached = asyncio.Event()

        def look(_: None) -> None:
            if done():
                reached.set()

        with presenter.looked.subscribe(look):
            look(None)
            await self._clock.wait(reached, within)

    @property
    def places(self) -> set[LeagueId]:
        boards = [presenter.board for presenter in self.presenters.values()]
        return {place.chat for board in boards for place in board.display.places}

    def tidy(self) -> None:
        self.lanes.tidy()
        self.replies.tidy()
        self.courier.tickets.tidy()
        for table_id, presenter in list(self.presenters.items()):
            if table_id not in self._tables.active and not presenter.board.table.at_rest:
                self._close(table_id)  # It has been set aside.

    async def stop(self, grace: float) -> None:
        await self.lanes.stop(grace)
        await self._tasks.stop(grace / 3)
        for table_id in list(self.presenters):
            self._close(table_id)
        await self.lanes.stop(0)  # A save that ended late may have queued more.
        self.courier.close()

    def _table_changed(self, change: Change) -> None:
        if presenter := self.presenters.get(change.table.id):
            presenter.show(change)
        else:
            self.presenters[change.table.id] = Presenter(self._backstage, change.table)

    def _someone_changed(self, changed: Account | Chat) -> None:
        for presenter in list(self.presenters.values()):
            board = presenter.board
            if isinstance(changed, Account):
                concerned = changed.id in board.table.seated
            else:
                concerned = any(place.chat == changed.id for place in board.display.places)
            if concerned:
                presenter.refresh()

    def _stall_changed(self, chat: TelegramId) -> None:
        for presenter in list(self.presenters.values()):
            if chat in presenter.board.chats:
                presenter.refresh()

    def _id_reused(self, posted: Posted) -> None:
        """Telegram reuses ephemeral ids: an older message with this one's id has vanished."""
        for presenter in list(self.presenters.values()):
            for key, known in presenter.board.display.messages:
                if known == posted:
                    presenter.board.record(key, None)
                    presenter.refresh()

    def _presenter_moved(self, presenter: Presenter) -> None:
        table = presenter.board.table
        shown = self.lanes.link_up and presenter.shows_turn
        self._sightings.report(FACE, table.id, table.move_number if shown else None)
        if presenter.done:
            self._close(table.id)

    def _close(self, table_id: int) -> None:
        self._sightings.report(FACE, table_id, None)
        self.presenters.pop(table_id).close()

    def _presence_changed(self, sitting: Sitting) -> None:
        table_id, person = sitting
        if presenter := self.presenters.get(table_id):
            board = presenter.board
            board.in_chat.discard(person)
            if person in self._presence.at(table_id):
                board.left_app.pop(person, None)
            else:
                board.left_app[person] = self._clock.now()
            presenter.refresh()

    def _delay(self, urgency: Urgency) -> float:
        """The more tables, the more cards an unwatched table or a waiting player's hand skips."""
        if urgency is Urgency.UNWATCHED:
            return self._presence.tables / (UNWATCHED_SHARE * self._per_second)
        if urgency is Urgency.WAITING:
            tables = len(self.presenters) - self._presence.tables
            return min(max(0, tables / TABLES_FOLLOWED_LIVE - 1), LONGEST_WAITING_DELAY)
        return 0
