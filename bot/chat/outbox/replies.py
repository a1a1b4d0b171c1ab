"""Replies to commands, and menus. A group's are shared out by person, players and admins first."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.chat_queues import ChatQueues
from bot.chat.outbox.sender import Posted, Sender
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.screen import Screen
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.threads import MAIN, Thread
from bot.chat.telegram.updates import Message
from bot.clock import Clock
from bot.directory import TelegramId

log = logging.getLogger(__name__)

WHISPER_SECONDS = 15  # An ephemeral command can be answered for this long.
REACHING_SECONDS = 10  # A tap that waits on it can still be answered.
MOST_TRIES = 3  # Of calls that may have worked. The sender can always ask again.
# A person's share is one reply in this many strides, 15 s at Telegram's limits, after a burst.
SHARE_STRIDES = 4
BURST = 5
MOST_OWED = 12  # Shares. Whoever stops asking has their burst back within three minutes.
MOST_WAITING = 6  # For one person, beyond their share.


class Asker(NamedTuple):
    user: TelegramId
    goes_first: bool = False  # A player or an admin.


class _Said(NamedTuple):
    until: float = -math.inf  # It would then be news again.
    screen: Screen | None = None
    message: Posted | None = None


class Replies:
    def __init__(self, queues: ChatQueues, sender: Sender, clock: Clock) -> None:
        self._queues = queues
        self._sender = sender
        self._clock = clock
        self._said: dict[Hashable, _Said] = {}  # To each person last, on each subject.
        self._paid_until: dict[tuple[TelegramId, TelegramId], float] = {}

    def reply(
        self,
        asked: Message,
        asker: Asker,
        subject: Hashable,
        screen: Screen,
        reply_to: int | None = None,
    ) -> None:
        """Answer in the thread of the asking, and unseen by others if that was."""
        chat, thread = asked.chat.id, asked.thread
        if asked.ephemeral_message_id is None or asked.sender is None:
            self.aloud(asked, asker, subject, screen, reply_to)
            return
        command = Posted(chat, asked.ephemeral_message_id, asked.sender.id)

        async def whisper() -> None:
            try:
                await self._sender.whisper(command, thread.topic, screen)
            except ApiError as error:
                if error.passing:
                    raise
                if self._clock.calendar_now() - asked.date >= WHISPER_SECONDS:
                    return  # Merely too late. The group never saw the question.
                log.warning("Telegram refused an ephemeral answer in chat %d: %s", chat, error)
                self.aloud(asked, asker, subject, screen, reply_to)

        job = Job(Urgency.REPLY, whisper, command.receiver, tries=MOST_TRIES)
        self._queues[chat].put(("whisper", command.receiver, subject), job)

    def aloud(
        self,
        asked: Message,
        asker: Asker,
        subject: Hashable,
        screen: Screen,
        reply_to: int | None = None,
    ) -> None:
        """A group is not told again what the same person has just been told."""
        chat, thread = asked.chat.id, asked.thread
        key = ("reply", chat, thread, subject)
        said = self._said.get((key, asker.user), _Said())
        if said.screen == screen and self._clock.now() < said.until:
            return

        async def send() -> None:
            sent = await self._sender.send(chat, thread, screen, quiet=True, reply_to=reply_to)
            if chat < 0:
                until = self._clock.now() + self._share(chat)
                self._said[key, asker.user] = _Said(until, screen, Posted(chat, sent))

        job = Job(Urgency.REPLY, send, tries=MOST_TRIES)
        self._share_out(chat, (key, screen.text), job, asker)

    def open_menu(
        self, asked: Message, asker: Asker, screen: Screen, opened: Callable[[Posted], None]
    ) -> None:
        """For the asker's eyes alone, if they have just tapped in a group that allows it."""
        chat, thread, sender = asked.chat.id, asked.thread, self._sender
        key = ("menu", asker.user)

        async def aloud() -> None:
            opened(Posted(chat, await sender.send(chat, thread, screen, quiet=True)))

        async def whisper() -> None:
            try:
                opened(await sender.open_ephemeral(chat, thread, asker.user, screen))
            except ApiError as error:
                if error.passing:
                    raise
                self._share_out(chat, key, Job(Urgency.REPLY, aloud, tries=MOST_TRIES), asker)

        if sender.ephemeral and sender.recent_taps.of(chat, asker.user):
            self._queues[chat].put(key, Job(Urgency.TICKET, whisper, asker.user, tries=MOST_TRIES))
        else:
            self._share_out(chat, key, Job(Urgency.REPLY, aloud, tries=MOST_TRIES), asker)

    def change_menu(self, menu: Posted, asker: Asker, screen: Screen) -> None:
        self._said = {key: said for key, said in self._said.items() if said.message != menu}
        job = Job(
            Urgency.REPLY, lambda: self._sender.edit(menu, screen), menu.receiver, tries=MOST_TRIES
        )
        self._share_out(menu.chat, menu, job, asker)

    def proclaim(self, chat: TelegramId, thread: Thread, screen: Screen) -> None:
        """Tell the group what has been done to someone. Each act gets its own message."""

        async def send() -> None:
            await self._sender.send(chat, thread, screen, quiet=True)

        self._queues[chat].put(send, Job(Urgency.MEMBERS_REPLY, send, tries=MOST_TRIES))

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

    async def try_to_reach(self, user: TelegramId, screen: Screen) -> int | None:
        """The id of a new message in their private chat, or None if it does not soon get there."""
        sent, tried, queue = None, asyncio.Event(), self._queues[user]

        async def send() -> None:
            nonlocal sent
            try:
                sent = await self._sender.send(user, MAIN, screen)
            except ApiError as error:
                if error.passing:
                    raise
            tried.set()

        queue.put(send, Job(Urgency.TICKET, send, tries=1))
        await self._clock.wait(tried, REACHING_SECONDS)
        queue.jobs.pop(send, None)
        return sent

    def may_repeat(self, chat: TelegramId, subject: Hashable) -> bool:
        """For a command that is answered by other means, such as moving the table."""
        if chat < 0 and self._clock.now() < self._said.get((chat, subject), _Said()).until:
            return False
        self._said[chat, subject] = _Said(self._clock.now() + self._share(chat))
        return True

    def tidy(self) -> None:
        now = self._clock.now()
        self._said = {key: said for key, said in self._said.items() if said.until > now}
        self._paid_until = {key: end for key, end in self._paid_until.items() if end > now}

    def _share_out(self, chat: TelegramId, key: Hashable, job: Job, asker: Asker) -> None:
        queue, job.asker = self._queues[chat], asker.user
        if chat < 0 and job.receiver is None:
            owed = self._charge(chat, asker.user)
            within = Urgency.PLAYERS_REPLY if asker.goes_first else Urgency.MEMBERS_REPLY
            job.urgency = within if owed < BURST else Urgency.SURPLUS
            job.later = owed * queue.stride  # So whoever has asked least goes first.
        old = queue.jobs.get(key)
        if old and old.urgency.patience + old.later <= job.urgency.patience + job.later:
            old.run = job.run  # One answer serves both, at the earlier turn.
            return
        queue.put(key, job)
        alike = (job.asker, job.urgency)
        own = [other for other, each in queue.jobs.items() if (each.asker, each.urgency) == alike]
        if len(own) > MOST_WAITING and job.urgency in (Urgency.SURPLUS, Urgency.REPLY):
            del queue.jobs[own[0]]

    def _charge(self, chat: TelegramId, user: TelegramId) -> float:
        """Asking is what costs, so that a stream of it earns nothing. Returns the shares owed."""
        now, share = self._clock.now(), self._share(chat)
        owed = max(0, self._paid_until.get((chat, user), now) - now) / share
        self._paid_until[chat, user] = now + share * min(owed + 1, MOST_OWED)
        return owed

    def _share(self, chat: TelegramId) -> float:
        return SHARE_STRIDES * self._queues[chat].stride
