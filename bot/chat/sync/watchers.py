"""Those who watch a table from their private chat, one table each. A restart forgets them."""

from dataclasses import dataclass
from functools import partial

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.sender import Posted
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Keyboard
from bot.chat.sync.delivery import Delivery
from bot.chat.telegram.api import ApiError
from bot.clock import Clock
from bot.directory import TelegramId
from bot.locales import Words
from bot.runtime.tables import Change
from bot.table.model import Table
from bot.table.viewing import table_view

STRIDES_BETWEEN_EDITS = 2
STRIDES_FOR_EACH = 0.2  # More for each watcher, so that together they never cost the players.


@dataclass(slots=True)
class _Watch:
    table: Table
    message: Posted
    words: Words
    keyboard: Keyboard
    due: float = 0


class Watchers:
    def __init__(self, delivery: Delivery, clock: Clock) -> None:
        self._delivery = delivery
        self._now = clock.now
        self._watching: dict[TelegramId, _Watch] = {}

    def watch(self, table: Table, message: Posted, words: Words, keyboard: Keyboard) -> None:
        """That message becomes the table."""
        self._watching[message.chat] = watch = _Watch(table, message, words, keyboard)
        self._queue(watch)

    def look_away(self, user: TelegramId) -> None:
        if self._watching.pop(user, None):
            self._delivery.queues[user].jobs.pop(self, None)

    def table_changed(self, change: Change) -> None:
        for watch in (
            self._watching.values() if change.events and change.table.policy.part_of else ()
        ):
            if watch.table.id == change.table.id:
                watch.table = change.table
                self._queue(watch)

    def _queue(self, watch: _Watch) -> None:
        urgency = Urgency.WAITING if watch.due else Urgency.REPLY
        job = Job(urgency, partial(self._show, watch), not_before=watch.due)
        self._delivery.queues[watch.message.chat].put(self, job)

    async def _show(self, watch: _Watch) -> None:
        table, user = watch.table, watch.message.chat
        screen = public.watched(Scene(table_view(table, None), watch.words), watch.keyboard)
        strides = max(STRIDES_BETWEEN_EDITS, STRIDES_FOR_EACH * len(self._watching))
        watch.due, goes_on = (
            self._now() + strides * self._delivery.queues[user].stride,
            table.is_open,
        )
        try:
            await self._delivery.sender.edit(watch.message, screen)
        except ApiError as error:
            if error.passing:
                raise
            goes_on = False
        if not goes_on and self._watching.get(user) is watch:
            self.look_away(user)
