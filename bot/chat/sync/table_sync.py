"""Keeps one table's messages in step with it: plans, queues the chores, and saves the display."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.chat_queues import Lanes
from bot.chat.outbox.groups import Group
from bot.chat.outbox.replies import Replies
from bot.chat.outbox.sender import Courier
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.app import App
from bot.chat.sync import reach
from bot.chat.sync.apply import Errands
from bot.chat.sync.diff import Attempts, Chore, Deed
from bot.chat.sync.display import Display, load
from bot.chat.sync.keys import Key
from bot.chat.sync.message_state import Board
from bot.chat.sync.plan import Surroundings
from bot.chat.telegram.api import ApiError
from bot.concurrency import Channel, Tasks
from bot.directory import Directory
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.storage import displays
from bot.storage.database import StorageError, until_it_works
from bot.table.events import Moved
from bot.table.model import Table
from bot.table.people import PersonId


@dataclass(frozen=True, slots=True)
class Backstage:
    """What all the presenters share."""

    bot: str
    tables: Tables
    directory: Directory
    lanes: Lanes
    courier: Courier
    replies: Replies
    errands: Errands
    tasks: Tasks
    app: App | None
    presence: Presence
    delay: Callable[[Urgency], float]
    moved: Callable[["Presenter"], None]  # Told whenever a presenter has looked again.


class Presenter:
    """It holds its table in memory from the first word of it until `close`."""

    def __init__(self, backstage: Backstage, table: Table) -> None:
        self.board = Board(table, Display(()), 0)
        self.looked: Channel[None] = Channel()
        self._loaded = asyncio.Event()
        self._closed = False
        self._backstage = backstage
        self._queued: dict[Key, Chore] = {}
        self._under_way = 0  # Calls and queries that have begun.
        self._planned = False  # False while the board is behind its table.
        self._behind = False  # Cards have been played since the plan.
        self._group: Group | None = None
        self._hold = ExitStack()
        self._hold.enter_context(backstage.tables.hold(table.id))
        self._begin(self._load)

    @property
    def shows_turn(self) -> bool:
        return self._planned and self.board.turn_is_shown

    @property
    def loaded(self) -> bool:
        return self._loaded.is_set()

    @property
    def done(self) -> bool:
        return self.board.table.at_rest and not (self._queued or self._under_way)

    def show(self, change: Change) -> None:
        """While an unwatched table's edit waits its turn, more cards need no new plan."""
        was_nudged, self.board.table = self.board.table.nudged, change.table
        only_moves = change.events and all(isinstance(each, Moved) for each in change.events)
        unwatched = {chore.urgency for chore in self._queued.values()} == {Urgency.UNWATCHED}
        if only_moves and unwatched and not was_nudged:
            self._behind = True
        else:
            self.refresh()

    def has_hand(self, person: PersonId) -> bool:
        return self._planned and self.board.has_hand(person)

    async def arrange(self, change: Callable[[Display], Display]) -> None:
        self._under_way += 1
        await self._loaded.wait()
        self._under_way -= 1
        self.board.arrange(change)
        self.refresh()

    def refresh(self) -> None:
        """Plan again, after a change to the table, its display or its surroundings."""
        if self._closed or not self._loaded.is_set():
            return
        self._behind = False
        board, backstage, directory = self.board, self._backstage, self._backstage.directory
        self._planned = all(
            person in directory.accounts for person in _addressees(board.table)
        ) and all(place.chat in directory.chats for place in board.display.places)
        if not self._planned:
            self._queue({})  # A stale plan could show cards to someone who has lost their seat.
            self._begin(self._meet_everyone)
            backstage.moved(self)
            return
        group = self._join_group()
        if group:
            thrifty = backstage.lanes[group.chat].counting
            reach.keep_within_reach(board, group, backstage.courier, backstage.replies, thrifty)
        around = Surroundings(
            backstage.bot,
            directory.accounts,
            directory.chats,
            backstage.lanes.stalled,
            board.pictures,
            backstage.courier.ephemeral,
            bool(group and group.bot_is_admin),
            board.renewing,
            backstage.app if board.app_button else None,
            [p for p in backstage.presence.at(board.table.id) if p not in board.in_chat],
            board.left_app,
        )
        board.replan(around)
        if board.unsaved:
            step = board.save()
            self._begin(lambda: backstage.tables.database.write(step), then_plan=False)
        self._look()

    def close(self) -> None:
        self._closed = True
        self._queue({})
        self._hold.close()

    def _join_group(self) -> Group | None:
        """Follow the talk in the group where the table is shown, if there is one."""
        courier, chats = self._backstage.courier, self._backstage.directory.chats
        shown_in = (chats[place.chat] for place in self.board.display.places)
        chat = next((each.telegram_id for each in shown_in if not each.private), None)
        if chat and (self._group is None or self._group.chat != chat):
            self._group = courier.groups.follow(chat)
            self._hold.enter_context(self._group.stirred.subscribe(lambda _: self.refresh()))
        group = self._group
        if (
            group
            and group.bot_is_admin is None
            and any(w.receiver for w in self.board.wanted.values())
        ):
            group.bot_is_admin = False

            async def ask() -> None:
                group.set_admin(await courier.is_admin(group.chat))

            self._backstage.tasks.spawn(ask())
        return group

    def _look(self) -> None:
        if self._closed:
            return
        if self._behind:
            self.refresh()
            return
        self._queue(self.board.chores(self._backstage.tables.clock.now()) if self._planned else {})
        board = self.board
        if self.done and not board.table.is_open and board.display.places:
            board.finish()
            step = displays.remove(board.table.id)
            self._begin(lambda: self._backstage.tables.database.write(step), then_plan=False)
        self._backstage.moved(self)
        self.looked.publish(None)

    def _queue(self, chores: dict[Key, Chore]) -> None:
        lanes, table_id = self._backstage.lanes, self.board.table.id
        for key in self._queued.keys() - chores.keys():
            self._unqueue(key)
        for key, chore in chores.items():
            if self._queued.get(key) != chore:
                lanes[key.chat].put((table_id, key), self._job(key, chore))
        self._queued = chores

    def _unqueue(self, key: Key) -> None:
        if self._queued.pop(key, None):
            self._backstage.lanes[key.chat].jobs.pop((self.board.table.id, key), None)

    def _job(self, key: Key, chore: Chore) -> Job:
        want, not_before = self.board.wanted.get(key), chore.not_before
        if delay := self._backstage.delay(chore.urgency):
            not_before = max(not_before, self._backstage.tables.clock.now() + delay)
        receiver = want.receiver if want else None
        return Job(chore.urgency, partial(self._work, key), receiver, not_before)

    async def _work(self, key: Key) -> None:
        if self._behind:
            self.refresh()
        board, chore = self.board, self._queued.get(key)
        if chore is None:
            return
        want, before = board.wanted.get(key), (board.display, board.pictures, board.app_button)
        self._under_way += 1
        try:
            await self._backstage.errands.run(board, key, chore.deed)
        except (ApiError, StorageError):
            raise
        except Exception:
            # A fault of ours would otherwise be met again at once, and for ever.
            if want:
                board.attempts[key] = Attempts.refusing(want)
            else:
                board.record(key, None)
            raise
        finally:
            self._under_way -= 1
            self._unqueue(key)
            after = board.display, board.pictures, board.app_button
            if after != before or chore.deed is not Deed.EDIT:
                self.refresh()
            elif not (self._queued and board.quietly_done(key, want)):
                self._look()

    def _begin(self, work: Callable[[], Awaitable[None]], then_plan: bool = True) -> None:
        """Run database work in the background. It cannot be refused, so it waits its chance."""

        async def run() -> None:
            await until_it_works(work, self._backstage.tables.clock)
            self._under_way -= 1
            if then_plan:
                self.refresh()
            else:
                self._look()

        self._under_way += 1
        self._backstage.tasks.spawn(run())

    async def _load(self) -> None:
        display, version = await load(self._backstage.tables.database, self.board.table)
        await self._meet_everyone(display)
        self.board = Board(self.board.table, display, version)
        for group in {key.chat for key, _ in display.messages if key.chat < 0}:
            self._backstage.lanes.take_over(group)
        self._loaded.set()

    async def _meet_everyone(self, display: Display | None = None) -> None:
        chats = [place.chat for place in (display or self.board.display).places]
        await self._backstage.directory.remember(_addressees(self.board.table), chats)


def _addressees(table: Table) -> list[PersonId]:
    return [*table.seated, *table.expected, *table.queueing]
