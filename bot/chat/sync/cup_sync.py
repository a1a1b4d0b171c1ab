"""Keeps each cup's messages as its plan has them, within each chat's budget."""

import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from msgspec import convert, to_builtins

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.replies import MOST_TRIES
from bot.chat.outbox.sender import PictureFailed, Posted
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import cups as screens
from bot.chat.screens.scene import hand_words
from bot.chat.screens.screen import Screen
from bot.chat.sync.cup_plan import (
    CupDisplay,
    Notice,
    addressee,
    first_word_to,
    is_in_this_chat,
    is_the_board,
    litter,
    plan,
)
from bot.chat.sync.delivery import Delivery
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure
from bot.chat.telegram.threads import MAIN, Thread
from bot.concurrency import Locks
from bot.cups.model import Cup, Stage
from bot.cups.store import Cups, CupView
from bot.directory import Account, Chat, Directory, TelegramId
from bot.locales import words_for
from bot.runtime.scheduler import Scheduler
from bot.storage import cups as rows
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording.cups.text import CupText

log = logging.getLogger(__name__)

# Between edits of a board, so that the group's tables have the rest.
STRIDES_WHILE_ENTERING, STRIDES_IN_PLAY = 1.5, 4


@dataclass(slots=True)
class _Shown:
    """Only `display` is stored. After a restart each message is edited once, which is harmless."""

    display: CupDisplay
    view: CupView
    group: Chat
    accounts: dict[PersonId, Account] = field(default_factory=dict)
    wanted: dict[str, Notice] = field(default_factory=dict)
    states: dict[str, object] = field(default_factory=dict)  # As last shown, or refused.
    pictures: bool = True  # False once one has failed.
    board_due: float = -math.inf
    vouched: set[TelegramId] = field(default_factory=set)  # They have tapped in the group.

    def chat_of(self, key: str) -> TelegramId | None:
        person = addressee(key)
        return self.accounts[person].telegram_id if person else self.group.telegram_id

    def text_for(self, account: Account | None) -> CupText:
        chosen = self.group.preferences
        words = hand_words(account, chosen.language) if account else words_for(chosen.language)
        return CupText(self.view, words, chosen.calendar.zone)


class CupSync:
    def __init__(self, cups: Cups, directory: Directory, delivery: Delivery) -> None:
        self._cups = cups
        self._directory = directory
        self._delivery = delivery
        self._sender = delivery.sender
        self._database = cups.tables.database
        self._now = cups.tables.clock.now
        self._shown: dict[int, _Shown] = {}
        self._reaching: set[tuple[int, str]] = set()
        self._plans = Scheduler(cups.tables.clock)
        self._one_at_a_time = Locks()

    def cup_changed(self, cup: Cup) -> None:
        self._plans.plan(cup.id, 0, partial(self._look, cup.id))

    def someone_changed(self, changed: Account | Chat) -> None:
        for shown in self._shown.values():
            if isinstance(changed, Account) and changed.id in shown.accounts:
                shown.accounts[changed.id] = changed
            elif isinstance(changed, Chat) and changed.id == shown.group.id:
                shown.group = changed
                self.cup_changed(shown.view.cup)

    def is_a_board(self, message: Posted) -> bool:
        return any(
            is_the_board(key) and message == Posted(message.chat, number)
            for shown in self._shown.values()
            if shown.group.telegram_id == message.chat
            for key, number in shown.display.messages.items()
        )

    def is_own_page(self, cup: Cup, person: PersonId, message: Posted) -> bool:
        posted = self._shown[cup.id].display.messages if cup.id in self._shown else {}
        return any(addressee(key) == person and posted[key] == message.message_id for key in posted)

    async def bring_down(self, cup: Cup, thread: Thread) -> None:
        """In a forum it stays in its topic."""
        display = (await self._look(cup.id)).display
        display.edition += 1
        if display.topic == thread.topic:
            display.post = thread.post
        self.cup_changed(cup)

    def bring_own_page(self, cup: Cup, person: PersonId) -> None:
        if shown := self._shown.get(cup.id):
            posted = shown.display.messages
            for key in [each for each in shown.wanted if addressee(each) == person]:
                shown.states.pop(key, None)
                if key in posted:
                    posted[litter(person, posted[key])] = posted[key]
                    del posted[key]
        self.cup_changed(cup)

    def vouched(self, cup: Cup) -> set[TelegramId]:
        return self._shown[cup.id].vouched if cup.is_open and cup.id in self._shown else set()

    @asynccontextmanager
    async def reaching(self, cup: Cup, account: Account) -> AsyncIterator[bool]:
        """Whether a new message gets through to them. It becomes their page if they then enter."""
        shown, user = self._shown.get(cup.id) or await self._look(cup.id), account.telegram_id
        assert user
        key = first_word_to(account.id)
        if (cup.id, key) in self._reaching:
            raise Refused("slow-down")
        self._reaching.add((cup.id, key))
        try:
            screen = screens.first_word(shown.text_for(account))
            if sent := await self._delivery.replies.try_to_reach(user, screen):
                shown.accounts[account.id], shown.display.messages[key] = account, sent
            yield sent is not None
        finally:
            self._reaching.discard((cup.id, key))
            self.cup_changed(cup)

    def tidy(self) -> None:
        """A board that was refused is tried again."""
        self._shown = {key: each for key, each in self._shown.items() if key in self._cups.active}
        for shown in self._shown.values():
            for key in filter(is_the_board, shown.wanted.keys() - shown.display.messages.keys()):
                shown.states.pop(key, None)
                self.cup_changed(shown.view.cup)

    async def stop(self, grace: float) -> None:
        await self._plans.stop(grace)

    async def _look(self, cup_id: int) -> _Shown:
        async with self._one_at_a_time(cup_id):
            view = await self._cups.view(await self._cups.get(cup_id))
            shown = self._shown.get(cup_id) or await self._load(view)
            posted, group = shown.display.messages, shown.group.telegram_id or 0
            strangers = {*view.cup.people, *filter(None, map(addressee, posted))} - {
                *shown.accounts
            }
            for account in await self._directory.accounts_of(strangers):
                shown.accounts.setdefault(account.id, account)
            shown.view = view
            shown.wanted = plan(shown.text_for(None), shown.display, group, self._delivery.app)
            for key in shown.wanted.keys() - posted.keys():
                if (person := addressee(key)) and first_word_to(person) in posted:
                    posted[key] = posted.pop(first_word_to(person))
                    await self._save(shown)
            for key in {**shown.wanted, **posted}:
                self._queue(shown, key)
            return shown

    async def _load(self, view: CupView) -> _Shown:
        display = convert(await rows.display(self._database, view.cup.id), CupDisplay)
        group = await self._directory.chat_of_league(view.cup.league)
        assert group
        if group.telegram_id and display.messages:
            self._delivery.queues.take_over(group.telegram_id)
        shown = self._shown[view.cup.id] = _Shown(display, view, group)
        return shown

    def _queue(self, shown: _Shown, key: str) -> None:
        chat, urgency = shown.chat_of(key), self._urgency(shown, key)
        if chat is None:
            return
        queue, name = self._delivery.queues[chat], ("cup", shown.view.cup.id, key)
        if urgency is None:
            queue.jobs.pop(name, None)
            return
        due = shown.board_due if urgency is Urgency.ONLOOKING else -math.inf
        queue.put(name, Job(urgency, partial(self._work, shown, chat, key), None, due, MOST_TRIES))

    def _urgency(self, shown: _Shown, key: str) -> Urgency | None:
        """None if there is nothing to do."""
        want, posted = shown.wanted.get(key), key in shown.display.messages
        if want is None:
            kept = (shown.view.cup.id, key) in self._reaching
            return Urgency.FREE if posted and not kept else None
        if (key in shown.states and shown.states[key] == want.state) or (
            posted and want.state is None
        ):
            return None
        if not posted:
            return Urgency.NEWS
        return Urgency.ONLOOKING if is_the_board(key) else Urgency.REPLY

    async def _work(self, shown: _Shown, chat: TelegramId, key: str) -> None:
        posted, want = shown.display.messages, shown.wanted.get(key)
        if self._urgency(shown, key) is None:
            return
        before = posted.get(key)
        if want is None:
            if is_in_this_chat(key, chat):
                await self._sender.delete(Posted(chat, posted[key]))
            del posted[key]
        else:
            await self._show(shown, chat, key, want)
        if posted.get(key) != before:
            await self._save(shown)
        self._queue(shown, key)

    async def _save(self, shown: _Shown) -> None:
        await self._database.write(rows.save_display(shown.view.cup.id, to_builtins(shown.display)))

    async def _show(self, shown: _Shown, chat: TelegramId, key: str, want: Notice) -> None:
        posted, person = shown.display.messages, addressee(key)
        screen = want.draw(shown.text_for(shown.accounts[person] if person else None))
        screen = screen if shown.pictures else screen._replace(picture=None)
        try:
            if key in posted:
                await self._sender.edit(Posted(chat, posted[key]), screen)
            else:
                thread = MAIN if person else shown.display.thread
                posted[key] = await self._sender.send(chat, thread, screen, quiet=not person)
        except PictureFailed:
            shown.pictures = False
            return
        except ApiError as error:
            if error.passing:
                raise
            if await self._mended(shown, key, screen, error):
                return
        shown.states[key] = want.state
        if is_the_board(key):
            entering = shown.view.cup.stage is Stage.ENTERING
            strides = STRIDES_WHILE_ENTERING if entering else STRIDES_IN_PLAY
            shown.board_due = self._now() + strides * self._delivery.queues[chat].stride

    async def _mended(self, shown: _Shown, key: str, screen: Screen, error: ApiError) -> bool:
        """Whether another try may now do better."""
        display, group = shown.display, shown.group
        if error.failure is Failure.MESSAGE_GONE and key in display.messages:
            del display.messages[key]
            return True
        if error.failure is Failure.THREAD_GONE and display.thread != MAIN:
            display.topic, display.post = MAIN
            return True
        if error.new_chat_id and group.telegram_id:
            await self._directory.group_upgraded(group.telegram_id, error.new_chat_id)
            return shown.group is not group
        if error.failure is Failure.GROUP_GONE:
            await self._cups.call_off(group.id)
        elif screen.picture:
            shown.pictures = False
            return True
        log.info("Telegram refused a message of cup %d: %s", shown.view.cup.id, error)
        return False
