"""Replies to commands, and menus. They use only the budget that the game leaves over."""

import math
from collections.abc import Hashable
from typing import Any

from bot.chat.delivery.courier import Courier
from bot.chat.delivery.keys import Posted
from bot.chat.delivery.lane import Job
from bot.chat.delivery.lanes import Lanes
from bot.chat.delivery.urgency import Urgency
from bot.chat.screens.screen import Screen
from bot.clock import Clock
from bot.directory import TelegramId

MOST_WAITING = 6
MOST_TRIES = 3  # Of calls that may have worked. The sender can always ask again.
# In a group, one command is answered once in this many strides: 15 s at Telegram's limits.
REPEAT_STRIDES = 4


class Replies:
    def __init__(self, lanes: Lanes, courier: Courier, clock: Clock) -> None:
        self._lanes = lanes
        self._courier = courier
        self._clock = clock
        self._said: dict[
            Hashable, tuple[float, Screen | None]
        ] = {}  # Each with the end of its quiet.

    def reply(
        self,
        chat: TelegramId,
        topic: int,
        subject: Hashable,
        screen: Screen,
        reply_to: int | None = None,
    ) -> None:
        """A repeat that would say the same is dropped; one with news waits its turn."""
        lane, key = self._lanes[chat], ("reply", chat, topic, subject)
        quiet_until, said = self._said.get(key, (-math.inf, None))
        repeat = said == screen and self._clock.now() < quiet_until
        waiting = sum(job.urgency is Urgency.REPLY for job in lane.jobs.values())
        if repeat or (waiting >= MOST_WAITING and key not in lane.jobs):
            return

        async def send() -> None:
            quote: dict[str, Any] | None = None
            if reply_to:
                quote = {"message_id": reply_to, "allow_sending_without_reply": True}
            await self._courier.send(
                chat, topic, screen, reply_parameters=quote, disable_notification=True
            )
            if chat < 0:
                self._said[key] = self._quiet_until(chat), screen
                if (later := lane.jobs.get(key)) is not None:
                    later.not_before = self._said[key][0]

        lane.put(key, Job(Urgency.REPLY, send, not_before=quiet_until, tries=MOST_TRIES))

    def change_menu(self, menu: Posted, screen: Screen) -> None:
        job = Job(Urgency.REPLY, lambda: self._courier.edit(menu, screen), tries=MOST_TRIES)
        self._lanes[menu.chat].put(menu, job)

    def may_repeat(self, chat: TelegramId, subject: Hashable) -> bool:
        """For a command that is answered by other means, such as moving the table."""
        if chat < 0 and self._clock.now() < self._said.get((chat, subject), (0, None))[0]:
            return False
        self._said[chat, subject] = self._quiet_until(chat), None
        return True

    def _quiet_until(self, chat: TelegramId) -> float:
        """When a command that is answered now may be answered again."""
        return self._clock.now() + REPEAT_STRIDES * self._lanes[chat].stride

    def tidy(self) -> None:
        now = self._clock.now()
        self._said = {key: entry for key, entry in self._said.items() if entry[0] > now}
