"""A lane for each chat in use, and the limit over all of them."""

from collections.abc import Callable, Collection

from bot.chat.delivery.gate import Gate
from bot.chat.delivery.lane import Lane, Limits
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.directory import TelegramId


class Lanes:
    def __init__(
        self, limits: Limits, clock: Clock, stall_changed: Callable[[TelegramId], None]
    ) -> None:
        self.gate = Gate(limits.per_second, clock)
        self.link_up = True
        self._stalled: set[TelegramId] = set()
        self._limits = limits
        self._clock = clock
        self._stall_changed = stall_changed
        self._lanes: dict[TelegramId, Lane] = {}
        self._tasks = Tasks()

    def __len__(self) -> int:
        return len(self._lanes)

    def __getitem__(self, chat: TelegramId) -> Lane:
        if chat not in self._lanes:
            self._lanes[chat] = Lane(
                chat, self._limits, self.gate, self._clock, self._tasks, self._set_stalled
            )
        return self._lanes[chat]

    @property
    def stalled(self) -> Collection[TelegramId]:
        """Chats in trouble of their own. While the link is down, failures say nothing of a chat."""
        return self._stalled if self.link_up else ()

    def link_changed(self, up: bool) -> None:
        for lane in list(self._lanes.values()) if up else ():
            lane.forgive()
        self.link_up = up

    def tidy(self) -> None:
        self._lanes = {chat: lane for chat, lane in self._lanes.items() if not lane.forgettable}

    async def stop(self, grace: float) -> None:
        for lane in self._lanes.values():
            lane.close()
        await self._tasks.stop(grace)

    def _set_stalled(self, chat: TelegramId, stalled: bool) -> None:
        if stalled != (chat in self._stalled):
            self._stalled ^= {chat}
            self._stall_changed(chat)
