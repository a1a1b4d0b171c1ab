"""A queue for each chat in use, and the limit over all of them."""

from collections.abc import Callable

from bot.chat.outbox.budget import MINUTE
from bot.chat.outbox.chat_queue import ChatQueue, Limits
from bot.chat.outbox.global_limit import GlobalLimit
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.directory import TelegramId


class ChatQueues:
    def __init__(
        self, limits: Limits, clock: Clock, stall_changed: Callable[[TelegramId], None]
    ) -> None:
        self.global_limit = GlobalLimit(limits.per_second, clock)
        self.link_up = True
        self.stalled: set[TelegramId] = set()
        self._limits = limits
        self._clock = clock
        self._stall_changed = stall_changed
        self._queues: dict[TelegramId, ChatQueue] = {}
        self._tasks = Tasks()
        self._started_at = clock.now()

    def __len__(self) -> int:
        return len(self._queues)

    def __getitem__(self, chat: TelegramId) -> ChatQueue:
        if chat not in self._queues:
            self._queues[chat] = ChatQueue(
                chat, self._limits, self.global_limit, self._clock, self._tasks, self._set_stalled
            )
        return self._queues[chat]

    def take_over(self, group: TelegramId) -> None:
        """For a group that an earlier run was writing to, for all we know until this one began."""
        if self._clock.now() < self._started_at + MINUTE:
            self[group].take_over(self._started_at)

    def forgive(self) -> None:
        for queue in list(self._queues.values()):
            queue.forgive()

    def tidy(self) -> None:
        self._queues = {
            chat: queue for chat, queue in self._queues.items() if not queue.forgettable
        }

    async def stop(self, grace: float) -> None:
        for queue in self._queues.values():
            queue.close()
        await self._tasks.stop(grace)

    def _set_stalled(self, chat: TelegramId, stalled: bool) -> None:
        if stalled and not self.link_up:
            return  # While the link is down, failures say nothing of any one chat.
        if stalled != (chat in self.stalled):
            self.stalled ^= {chat}
            self._stall_changed(chat)
