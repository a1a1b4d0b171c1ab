"""A lane for each chat in use, and the limit over all of them."""

from collections.abc import Callable

from bot.chat.outbox.budget import MINUTE
from bot.chat.outbox.chat_queue import Lane, Limits
from bot.chat.outbox.global_limit import Gate
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.directory import TelegramId


class Lanes:
    def __init__(
        self, limits: Limits, clock: Clock, stall_changed: Callable[[TelegramId], None]
    ) -> None:
        self.gate = Gate(limits.per_second, clock)
        self.link_up = True
        self.stalled: set[TelegramId] = set()
        self._limits = limits
        self._clock = clock
        self._stall_changed = stall_changed
        self._lanes: dict[TelegramId, Lane] = {}
        self._tasks = Tasks()
        self._started_at = clock.now()

    def __len__(self) -> int:
        return len(self._lanes)

    def __getitem__(self, chat: TelegramId) -> Lane:
        if chat not in self._lanes:
            self._lanes[chat] = Lane(
                chat, self._limits, self.gate, self._clock, self._tasks, self._set_stalled
            )
        return self._lanes[chat]

    def take_over(self, group: TelegramId) -> None:
        """For a group that an earlier run was writing to, for all we know until this one began."""
        if self._clock.now() < self._started_at + MINUTE:
            self[group].take_over(self._started_at)

    def forgive(self) -> None:
        for lane in list(self._lanes.values()):
            lane.forgive()

    def tidy(self) -> None:
        self._lanes = {chat: lane for chat, lane in self._lanes.items() if not lane.forgettable}

    async def stop(self, grace: float) -> None:
        for lane in self._lanes.values():
            lane.close()
        await self._tasks.stop(grace)

    def _set_stalled(self, chat: TelegramId, stalled: bool) -> None:
        if stalled and not self.link_up:
            return  # While the link is down, failures say nothing of any one chat.
        if stalled != (chat in self.stalled):
            self.stalled ^= {chat}
            self._stall_changed(chat)
