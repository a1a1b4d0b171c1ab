"""Makes updates durable, so that they can be confirmed to Telegram.

A move is committed to its table at once; repeating one is harmless because its button names the
moment. Everything else goes into the inbox, keyed by its id, for the leader's router.
"""

import asyncio
import logging
from collections.abc import Sequence

from bot import metrics
from bot.chat.api import Api
from bot.chat.callbacks import MOVES, Action, Callback
from bot.chat.handlers import moves, toasts
from bot.chat.handlers.events import SERVICE_KEYS
from bot.chat.handlers.router import Router
from bot.chat.handlers.toasts import Toast
from bot.chat.throttle import Throttle
from bot.chat.updates import Json, Recent, full_name, read_command
from bot.concurrency import Tasks
from bot.locales import Words
from bot.storage.database import StorageError
from bot.storage.inbox import Inbox
from bot.tables.model import Refused
from bot.tables.service import Tables

log = logging.getLogger(__name__)

# These taps each cost the group a message or two, so they are dearer than the rest.
_COSTS = {Action.MY_CARDS.value: 6, Action.JOIN.value: 2, Action.LEAVE.value: 2}


class Intake:
    def __init__(self, api: Api, tables: Tables, inbox: Inbox, throttle: Throttle) -> None:
        self._api = api
        self._tables = tables
        self._inbox = inbox
        self._throttle = throttle
        self._moves_seen = Recent()
        self._answers = Tasks()
        self.router: Router | None = None  # Set while this worker leads.

    async def accept(self, updates: Sequence[Json]) -> bool:
        """True once every update may be confirmed. False asks Telegram to send them again."""
        metrics.UPDATES.inc(len(updates))
        taps, others = [], []
        for update in updates:
            try:
                query = update.get("callback_query")
                if query and query.get("data", "").partition(":")[0] in MOVES:
                    if self._moves_seen.add(update["update_id"]):
                        taps.append(self._move(query, query["from"]["id"]))
                elif self._admits(update):
                    others.append(update)
            except (AttributeError, LookupError, TypeError):
                log.warning("Dropped update %s: it is not in Telegram's shape", update["update_id"])
        outcomes = await asyncio.gather(self._store(others), *taps, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                log.error("An update could not be taken in", exc_info=outcome)
        return outcomes[0] is not False

    async def stop(self, grace: float) -> None:
        await self._answers.stop(grace)

    def _admits(self, update: Json) -> bool:
        if query := update.get("callback_query"):
            cost = _COSTS.get(query.get("data", "").partition(":")[0], 1)
            if self._throttle.charge(query["from"]["id"], cost):
                return True
            words = moves.words_of_tap(query, None)
            self._answer(query, Toast(words("refused-slow-down")), words)
        elif message := update.get("message"):
            if any(key in message for key in SERVICE_KEYS):
                return True
            if read_command(message, self._api.username) is None:
                return False
            if self._throttle.charge(message.get("sender_chat", message.get("from"))["id"]):
                return True
        else:
            change = update.get("my_chat_member") or update.get("chat_member")
            return change is not None and change["chat"]["type"] != "channel"
        metrics.THROTTLED.inc()
        return False

    async def _store(self, updates: list[Json]) -> bool:
        if not updates:
            return True
        try:
            fresh = await self._inbox.add(updates, self._tables.clock.now())
        except StorageError as error:
            log.warning("Updates could not be stored: %s", error)
            if self.router is None:
                return False
            # Handled all the same, so that each sender is told that nothing was saved.
            fresh = {update["update_id"] for update in updates}
        for update in updates:
            if self.router and update["update_id"] in fresh:
                self.router.take(update)
        return True

    async def _move(self, query: Json, user: int) -> None:
        table, toast, tables = None, Toast(), self._tables
        try:
            callback = Callback.parse(query["data"])
            table_id = callback.number(0)
            command = moves.command_for(callback, user, tables.clock.now())
            table = tables.active.get(table_id)
            if self._throttle.exhausted(user):
                # A hammerer's taps reach the database only if they look legal from memory.
                if table is None:
                    raise Refused("slow-down")
                command(table)
            table = await tables.change(table_id, command)
        except Exception as error:
            self._throttle.charge(user)
            if isinstance(error, Refused) and "seat" in error.details:
                table = await tables.get(table_id)
            toast = Toast(toasts.explain(error, moves.words_of_tap(query, table), table))
        self._answer(query, toast, moves.words_of_tap(query, table))
        name = full_name(query["from"])
        people = table.people.values() if table else ()
        if self.router and any(p.telegram_id == user and p.name != name for p in people):
            self.router.note_name(user, name)

    def _answer(self, query: Json, toast: Toast, words: Words) -> None:
        self._answers.spawn(toasts.answer(self._api, self._tables.clock, query["id"], toast, words))
