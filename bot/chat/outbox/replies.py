"""Replies to commands, and menus. They use only the budget that the game leaves over."""

import logging
import math
from collections.abc import Awaitable, Callable, Hashable

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.chat_queues import ChatQueues
from bot.chat.outbox.sender import Posted, Sender
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.screen import Screen
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.threads import Thread
from bot.chat.telegram.updates import Message
from bot.clock import Clock
from bot.directory import TelegramId

log = logging.getLogger(__name__)

WHISPER_SECONDS = 15  # An ephemeral command can be answered for this long.
MOST_WAITING = 6
MOST_TRIES = 3  # Of calls that may have worked. The sender can always ask again.
# In a group, one command is answered once in this many strides: 15 s at Telegram's limits.
REPEAT_STRIDES = 4


class Replies:
    def __init__(self, queues: ChatQueues, sender: Sender, clock: Clock) -> None:
        self._queues = queues
        self._sender = sender
        self._clock = clock
        # What each subject was last answered with, after the end of its quiet.
        self._said: dict[Hashable, tuple[float, Screen | None]] = {}

    def reply(
        self, asked: Message, subject: Hashable, screen: Screen, reply_to: int | None = None
    ) -> None:
        """Answer in the thread of the asking, and unseen by others if that was."""
        chat, thread = asked.chat.id, asked.thread
        if asked.ephemeral_message_id is None or asked.sender is None:
            self._aloud(chat, thread, subject, screen, reply_to)
            return
        command = Posted(chat, asked.ephemeral_message_id, asked.sender.id)

        async def whisper() -> None:
            try:
                await self._sender.whisper(command, thread.topic, screen)
            except ApiError as error:
                if error.passing:
                    raise
                if self._clock.now() - asked.date >= WHISPER_SECONDS:
                    return  # Merely too late. The group never saw the question.
                log.warning("Telegram refused an ephemeral answer in chat %d: %s", chat, error)
                self._aloud(chat, thread, subject, screen, reply_to)

        job = Job(Urgency.REPLY, whisper, command.receiver, tries=MOST_TRIES)
        self._queues[chat].put(("whisper", command.receiver, subject), job)

    def _aloud(
        self,
        chat: TelegramId,
        thread: Thread,
        subject: Hashable,
        screen: Screen,
        reply_to: int | None,
    ) -> None:
        """A repeat that would say the same is dropped; one with news waits its turn."""
        queue, key = self._queues[chat], ("reply", chat, thread, subject)
        quiet_until, said = self._said.get(key, (-math.inf, None))
        repeat = said == screen and self._clock.now() < quiet_until
        waiting = sum(job.urgency is Urgency.REPLY for job in queue.jobs.values())
        if repeat or (waiting >= MOST_WAITING and key not in queue.jobs):
            return

        async def send() -> None:
            await self._sender.send(chat, thread, screen, quiet=True, reply_to=reply_to)
            if chat < 0:
                self._said[key] = self._quiet_until(chat), screen
                if (later := queue.jobs.get(key)) is not None:
                    later.not_before = self._said[key][0]

        queue.put(key, Job(Urgency.REPLY, send, not_before=quiet_until, tries=MOST_TRIES))

    def change_menu(self, menu: Posted, screen: Screen) -> None:
        job = Job(
            Urgency.REPLY, lambda: self._sender.edit(menu, screen), menu.receiver, tries=MOST_TRIES
        )
        self._queues[menu.chat].put(menu, job)

    def announce(
        self,
        chat: TelegramId,
        thread: Thread,
        subject: Hashable,
        claim: Callable[[], Awaitable[Screen | None]],
    ) -> None:
        """Send what nobody is waiting for, at most once. `claim` is asked at the last moment."""
        screen = None

        async def send() -> None:
            nonlocal screen
            if screen := screen or await claim():
                await self._sender.send(chat, thread, screen, quiet=chat < 0)

        if subject not in self._queues[chat].jobs:
            self._queues[chat].put(subject, Job(Urgency.REPLY, send, tries=1))

    def may_repeat(self, chat: TelegramId, subject: Hashable) -> bool:
        """For a command that is answered by other means, such as moving the table."""
        if chat < 0 and self._clock.now() < self._said.get((chat, subject), (0, None))[0]:
            return False
        self._said[chat, subject] = self._quiet_until(chat), None
        return True

    def _quiet_until(self, chat: TelegramId) -> float:
        """When a command that is answered now may be answered again."""
        return self._clock.now() + REPEAT_STRIDES * self._queues[chat].stride

    def tidy(self) -> None:
        now = self._clock.now()
        self._said = {key: entry for key, entry in self._said.items() if entry[0] > now}
