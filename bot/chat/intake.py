"""Makes updates durable, so that they can be confirmed to Telegram.

A move is committed to its table at once; repeating one is harmless because its button names the
position. Everything else goes into the inbox, keyed by its id, for the leader's router.
"""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from bot import metrics
from bot.chat.callbacks import MOVES, Callback, Code
from bot.chat.handlers import inline, moves, toasts
from bot.chat.handlers.router import Router
from bot.chat.handlers.toasts import Toast
from bot.chat.telegram.api import Api
from bot.chat.telegram.command_text import read_command, word_as_command
from bot.chat.telegram.updates import Message, Recent, Tap, Update
from bot.concurrency import Tasks
from bot.directory import Account, Directory
from bot.locales import Words
from bot.runtime.actions import Actions
from bot.runtime.tables import Tables
from bot.runtime.throttle import Throttle
from bot.storage.database import StorageError
from bot.storage.inbox import Inbox
from bot.table.model import Table
from bot.table.people import NOT_STORED, Actor, Person
from bot.table.play import Move, PlayCard, PutBack
from bot.table.refusal import Refused
from bot.wording.refusals import explain

log = logging.getLogger(__name__)

MY_CARDS_COST = 6  # To the throttle, since it costs the group a message or two.


class Intake:
    def __init__(
        self,
        api: Api,
        tables: Tables,
        directory: Directory,
        inbox: Inbox,
        throttle: Throttle,
        actions: Actions,
    ) -> None:
        """`throttle` guards the inbox. Actions have their own, which both frontends share."""
        self._api = api
        self._tables = tables
        self._directory = directory
        self._inbox = inbox
        self._throttle = throttle
        self._actions = actions
        self._settled = Recent()  # Dealt with, though not in the inbox.
        self._answers = Tasks()
        self.router: Router | None = None  # Set while this worker leads.

    async def accept(self, received: Sequence[Mapping[str, Any]]) -> bool:
        """True once every update may be confirmed. False asks Telegram to send them again."""
        metrics.UPDATES.inc(len(received))
        taps, others = [], []
        for raw in received:
            try:
                update = convert(raw, Update)
            except (ValidationError, UnicodeError) as error:
                log.warning("Dropped an update that is not in Telegram's shape: %s", error)
                continue
            if update.update_id in self._settled:
                continue
            if self.router and update.message and not update.message.seen_by_one:
                self.router.heard(update.message)
            if update.message and (command := await self._spoken_command(update.message)):
                update = replace(update, message=command)
            tap = update.callback_query
            if tap and tap.code in MOVES:
                taps.append(self._move(update, tap))
            elif query := update.inline_query:
                if self._throttle.charge(("typing", query.sender.id)):
                    self._answers.spawn(inline.answer(self._api, self._directory, query))
            elif self._admits(update):
                others.append(update)
                continue
            self._settled.add(update.update_id)
        outcomes = await asyncio.gather(self._store(others), *taps, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                log.error("An update could not be taken in", exc_info=outcome)
        return outcomes[0] is not False

    async def stop(self, grace: float) -> None:
        await self._answers.stop(grace)

    async def _spoken_command(self, message: Message) -> Message | None:
        """Where the admins have not asked for words, one is talk, and is not stored."""
        command = word_as_command(message)
        if command is None or message.chat.private:
            return command
        with suppress(StorageError):
            chat = await self._directory.find_chat(message.chat.id)
            return command if chat and chat.preferences.hears_words else None
        return None

    def _admits(self, update: Update) -> bool:
        if change := update.member_change:
            return change.chat.type != "channel"
        if tap := update.callback_query:
            if self._throttle.charge(
                tap.sender.id, MY_CARDS_COST if tap.code == Code.MY_CARDS else 1
            ):
                return True
            words = moves.app_words(tap)
            self._answer(tap, Toast(words("refused-slow-down")), words)
        elif message := update.message:
            if message.is_notice:
                return True
            sender = message.sender_chat or message.sender
            if sender is None or read_command(message, self._api.username) is None:
                return False
            if self._throttle.charge(sender.id):
                return True
        else:
            return False
        metrics.THROTTLED.inc()
        return False

    async def _store(self, updates: list[Update]) -> bool:
        if not updates:
            return True
        try:
            fresh = await self._inbox.add(to_builtins(updates), self._tables.clock.now())
        except StorageError as error:
            log.warning("Updates could not be stored: %s", error)
            return self._refuse_requests(updates)
        for update in updates:
            if self.router and update.update_id in fresh:
                self.router.take(update)
        return True

    def _refuse_requests(self, updates: list[Update]) -> bool:
        """Each request's sender learns that nothing was saved. A fact must come again."""
        if self.router is None:
            return False
        for update in updates:
            if not update.is_fact:
                self._settled.add(update.update_id)
                self.router.take(update)
        return not any(update.is_fact for update in updates)

    async def _move(self, update: Update, tap: Tap) -> None:
        table, account, failure, tables = None, None, None, self._tables
        hammering = renew = False
        note = None
        try:
            callback = Callback.parse(tap.data)
            table_id, action = callback.number(0), callback.action()
            # A hammerer's taps reach the database only if they look legal from memory.
            hammering = self._throttle.exhausted(tap.sender.id)
            if hammering and table_id not in tables.active:
                raise Refused("slow-down")
            table = await tables.get(table_id)
            account = await self._account(tap, table, look_up=not hammering)
            actor = Actor(account.person if account else Person(NOT_STORED, ""))
            if hammering:
                await self._actions.rehearse(table, actor, action)
            lifted, was_away = self._was_lifted(tap, table), actor.id not in table.playing
            if lifted and isinstance(action, PlayCard):
                action = replace(action, ask_first=True)
            elif lifted and isinstance(action, Move):
                raise Refused("chat-moved")
            table = await self._actions.perform(table_id, actor, action)
            if was_away and actor.id in table.playing:
                note = "welcome-back"
            elif lifted and table.this_turn.picked:
                note = "chat-moved"
            renew = table.this_turn.picked is None and not isinstance(action, PutBack)
        except Exception as error:
            self._throttle.charge(tap.sender.id)
            failure = error
            renew = isinstance(error, Refused) and error.reason in moves.STALE and not hammering
            table = tables.active.get(table.id, table) if table else None
        chat = self._directory.chats.get(table.league) if table else None
        words = moves.words_of_tap(tap, account, chat)
        toast = Toast(explain(failure, words, table) if failure else note and words(note))
        renew &= tap.message is not None and tap.message.ephemeral_message_id is not None
        if renew and account and self.router:
            self._answers.spawn(self._renew_then_answer(self.router, tap, account, toast, words))
        elif not (renew and failure is None and await self._pass_to_leader(update)):
            self._answer(tap, toast, words)
        if self.router and account and table:
            self.router.note_tap(table.id, account.id)
        if self.router and account and account.name != tap.sender.name:
            self.router.note_name(tap.sender)

    def _was_lifted(self, tap: Tap, table: Table) -> bool:
        """Only the leader knows. A card that has been picked is being asked about already."""
        if self.router is None or table.this_turn.picked:
            return False
        return self.router.has_just_lifted(tap, self._actions.origin_of(table).beat)

    async def _renew_then_answer(
        self, router: Router, tap: Tap, account: Account, toast: Toast, words: Words
    ) -> None:
        await router.renew_hand(tap, account.id)
        await router.answer(tap, toast, words)

    async def _pass_to_leader(self, update: Update) -> bool:
        with suppress(StorageError):
            await self._inbox.add([to_builtins(update)], self._tables.clock.now())
            return True
        return False

    async def _account(self, tap: Tap, table: Table, look_up: bool) -> Account | None:
        directory = self._directory
        await directory.remember(table.seated, [table.league])
        account = directory.seated_account(table, tap.sender.id)
        if account is None and look_up and self._tables.database.shared:
            # They may have sat down through another worker since we last looked.
            return await directory.find_account(tap.sender.id)
        return account

    def _answer(self, tap: Tap, toast: Toast, words: Words) -> None:
        self._answers.spawn(toasts.answer(self._api, self._tables.clock, tap, toast, words))
