"""Keeps one table's messages in step with it: plans, queues what differs, and saves the display."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.chat_queues import ChatQueues
from bot.chat.outbox.groups import Group
from bot.chat.outbox.replies import Replies
from bot.chat.outbox.sender import Sender
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.app import App
from bot.chat.sync import reach
from bot.chat.sync.apply import Applier
from bot.chat.sync.diff import Attempts, Operation, Verb
from bot.chat.sync.display import Display, load
from bot.chat.sync.keys import Key
from bot.chat.sync.layout import Surroundings
from bot.chat.sync.message_state import MessageState
from bot.chat.telegram.api import ApiError
from bot.concurrency import Channel, Tasks
from bot.directory import Directory
from bot.runtime.actions import Actions
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.storage.database import StorageError, until_it_works
from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.waiting import people_in

STRANGERS_GIVE_WAY_SECONDS = 20  # To other tables' messages, when the overall limit binds.


@dataclass(frozen=True, slots=True)
class Shared:
    """What all the syncs share."""

    bot: str
    tables: Tables
    actions: Actions
    directory: Directory
    queues: ChatQueues
    sender: Sender
    replies: Replies
    applier: Applier
    tasks: Tasks
    app: App | None
    presence: Presence
    delay: Callable[[Urgency], float]
    moved: Callable[["TableSync"], None]  # Told whenever a sync has looked again.


class TableSync:
    """It holds its table in memory from the first word of it until `close`."""

    def __init__(self, shared: Shared, table: Table) -> None:
        self.state = MessageState(table, Display(()), 0)
        self.looked: Channel[None] = Channel()
        self._loaded = asyncio.Event()
        self._closed = False
        self._shared = shared
        self._queued: dict[Key, Operation] = {}
        self._under_way = 0  # Calls and queries that have begun.
        self._planned = False  # False while the state is behind its table.
        self._behind = False  # The plan is old, and is made again before anything is sent.
        self._group: Group | None = None
        self._hold = ExitStack()
        self._hold.enter_context(shared.tables.hold(table.id))
        self._begin(self._load)

    @property
    def shows_turn(self) -> bool:
        return self._planned and self.state.turn_is_shown

    @property
    def loaded(self) -> bool:
        return self._loaded.is_set()

    @property
    def done(self) -> bool:
        return self.state.table.at_rest and not (self._queued or self._under_way)

    def show(self, change: Change) -> None:
        """While an unwatched table's edit waits its turn, more cards need no new plan."""
        was_nudged, self.state.table = self.state.table.this_turn.nudged, change.table
        unwatched = {operation.urgency for operation in self._queued.values()} == {
            Urgency.UNWATCHED
        }
        if change.only_moves and unwatched and not was_nudged:
            self._behind = True
        else:
            self.refresh()

    def has_hand(self, person: PersonId) -> bool:
        return self._planned and self.state.has_hand(person)

    async def arrange(self, change: Callable[[Display], Display]) -> None:
        self._under_way += 1
        await self._loaded.wait()
        self._under_way -= 1
        self.state.arrange(change)
        self.refresh()

    def refresh(self) -> None:
        """Plan again, after a change to the table, its display or its surroundings."""
        if self._closed or not self._loaded.is_set():
            return
        self._behind = False
        state, shared, directory = self.state, self._shared, self._shared.directory
        self._planned = all(person in directory.accounts for person in self._addressees()) and all(
            place.chat in directory.chats for place in state.display.places
        )
        if not self._planned:
            self._queue({})  # A stale plan could show cards to someone who has lost their seat.
            self._begin(self._meet_everyone)
            shared.moved(self)
            return
        group = self._join_group()
        if group:
            thrifty = shared.queues[group.chat].counting
            reach.keep_within_reach(state, group, shared.sender, shared.replies, thrifty)
        around = Surroundings(
            shared.bot,
            directory.accounts,
            directory.chats,
            shared.queues.stalled,
            state.pictures,
            shared.sender.ephemeral,
            bool(group and group.bot_is_admin),
            state.renewing,
            shared.app if state.app_button else None,
            [p for p in shared.presence.at(state.table.id) if p not in state.in_chat],
            state.left_app,
            shared.queues.global_limit.nearly_spent,
            bool(group)
            and reach.hand_is_buried(
                state, state.table.awaited, shared.sender, reach.HAND_OUT_OF_SIGHT
            ),
        )
        state.replan(shared.actions.views_of(state.table), around)
        if state.unsaved:
            step = state.save()
            self._begin(lambda: shared.tables.database.write(step), then_plan=False)
        self._look()

    def refresh_before_sending(self) -> None:
        """After a change that can only leave less to send."""
        if self._queued:
            self._behind = True
        else:
            self.refresh()

    def close(self) -> None:
        self._closed = True
        self._queue({})
        self._hold.close()

    def _join_group(self) -> Group | None:
        """Follow the talk in the group where the table is shown, if there is one."""
        sender, chats = self._shared.sender, self._shared.directory.chats
        shown_in = (chats[place.chat] for place in self.state.display.places if not place.silent)
        chat = next((each.telegram_id for each in shown_in if not each.private), None)
        if chat and (self._group is None or self._group.chat != chat):
            self._group = sender.groups.follow(chat)
            self._hold.enter_context(self._group.stirred.subscribe(lambda _: self.refresh()))
        group = self._group
        if (
            group
            and group.bot_is_admin is None
            and any(w.receiver for w in self.state.wanted.values())
        ):
            group.bot_is_admin = False

            async def ask() -> None:
                group.set_admin(await sender.is_admin(group.chat))

            self._shared.tasks.spawn(ask())
        return group

    def _look(self) -> None:
        if self._closed:
            return
        if self._behind:
            self.refresh()
            return
        self._queue(self.state.operations(self._shared.tables.clock.now()) if self._planned else {})
        state = self.state
        if self.done and not state.table.is_open and state.display.places:
            step = state.finish()
            self._begin(lambda: self._shared.tables.database.write(step), then_plan=False)
        self._shared.moved(self)
        self.looked.publish(None)

    def _queue(self, operations: dict[Key, Operation]) -> None:
        queues, table_id = self._shared.queues, self.state.table.id
        for key in self._queued.keys() - operations.keys():
            self._unqueue(key)
        for key, operation in operations.items():
            if self._queued.get(key) != operation:
                queues[key.chat].put((table_id, key), self._job(key, operation))
        self._queued = operations

    def _unqueue(self, key: Key) -> None:
        if self._queued.pop(key, None):
            self._shared.queues[key.chat].jobs.pop((self.state.table.id, key), None)

    def _job(self, key: Key, operation: Operation) -> Job:
        want, not_before = self.state.wanted.get(key), operation.not_before
        if delay := self._shared.delay(operation.urgency):
            not_before = max(not_before, self._shared.tables.clock.now() + delay)
        receiver = want.receiver if want else None
        job = Job(operation.urgency, partial(self._work, key), receiver, not_before)
        if (table := self.state.table).among_strangers:
            job.gives_way = STRANGERS_GIVE_WAY_SECONDS
            if self._shared.app and not any(key.chat == each.chat for each in self.state.posted):
                # They may have come by the app, which opens the table in a moment.
                beat = self._shared.actions.origin_of(table).beat
                job.not_before = max(not_before, self._shared.tables.clock.now() + beat)
        return job

    async def _work(self, key: Key) -> None:
        if self._behind:
            self.refresh()
        state, operation = self.state, self._queued.get(key)
        if operation is None:
            return
        want, before = state.wanted.get(key), (state.display, state.pictures, state.app_button)
        turn = state.turn
        self._under_way += 1
        try:
            await self._shared.applier.run(state, key, operation.verb)
            if want and want.tells_turn and state.has_shown(want.becomes or key, want):
                state.told = turn
        except (ApiError, StorageError):
            raise
        except Exception:
            # A fault of ours would otherwise be met again at once, and for ever.
            if want:
                state.attempts[key] = Attempts.refusing(want)
            else:
                state.record(key, None)
            raise
        finally:
            self._under_way -= 1
            self._unqueue(key)
            after = state.display, state.pictures, state.app_button
            if after != before or operation.verb is not Verb.EDIT:
                self.refresh()
            elif not (self._queued and state.quietly_done(key, want)):
                self._look()

    def _begin(self, work: Callable[[], Awaitable[None]], then_plan: bool = True) -> None:
        """Run database work in the background. It cannot be refused, so it waits its chance."""

        async def run() -> None:
            await until_it_works(work, self._shared.tables.clock)
            self._under_way -= 1
            if then_plan:
                self.refresh()
            else:
                self._look()

        self._under_way += 1
        self._shared.tasks.spawn(run())

    async def _load(self) -> None:
        display, version = await load(self._shared.tables.database, self.state.table)
        await self._meet_everyone(display)
        self.state = MessageState(self.state.table, display, version)
        for group in {key.chat for key, _ in display.messages if key.chat < 0}:
            self._shared.queues.take_over(group)
        self._loaded.set()

    async def _meet_everyone(self, display: Display | None = None) -> None:
        chats = [place.chat for place in (display or self.state.display).places]
        await self._shared.directory.remember(self._addressees(), chats)

    def _addressees(self) -> list[PersonId]:
        table = self.state.table
        queueing = (person.id for person in people_in(self._shared.actions.queue_at(table)))
        return [*table.seated, *table.expected, *queueing]
