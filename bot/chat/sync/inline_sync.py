"""Keeps each invitation that stands in someone else's chat in step with its table."""

import logging
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.chat.outbox.chat_queue import Job
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import inline
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Screen
from bot.chat.sync.delivery import Delivery
from bot.chat.telegram.api import ApiError
from bot.clock import DAY_SECONDS
from bot.directory import TelegramId
from bot.locales import words_for
from bot.runtime.repository import Row, Unreadable
from bot.runtime.tables import Change, Tables
from bot.storage import inline as rows
from bot.table.model import Table
from bot.table.viewing import table_view

log = logging.getLogger(__name__)

_PAST_ALL_GROUPS = 2**53


@dataclass(slots=True)
class _Message:
    id: str
    invitation: str
    language: str
    wanted: Screen | None = None


class InlineSync:
    def __init__(self, tables: Tables, delivery: Delivery, bot: str) -> None:
        self._tables = tables
        self._delivery = delivery
        self._bot = bot
        self._messages: dict[int, dict[str, _Message]] = {}  # By table.

    async def catch_up(self) -> None:
        for row in await rows.unfinished(self._tables.database):
            with suppress(Unreadable):
                self.follow(row, await self._tables.get(row["table_id"]))

    async def prune(self) -> None:
        await rows.prune(self._tables.database, self._tables.clock.now() - DAY_SECONDS)

    def follow(self, row: Row, table: Table) -> None:
        message = _Message(row["message_id"], row["invitation"], row["language"])
        self._messages.setdefault(table.id, {}).setdefault(message.id, message)
        self.table_changed(Change(self._tables.active.get(table.id, table)))

    def table_changed(self, change: Change) -> None:
        table = change.table
        if change.only_moves or table.id not in self._messages:
            return
        for message in self._messages[table.id].values():
            scene = Scene(table_view(table, None), words_for(message.language))
            holds = table.invitation == message.invitation
            screen = inline.of_a_table(scene, message.invitation if holds else None, self._bot)
            if screen != message.wanted:
                message.wanted = screen
                # We are not told its chat, so it is paced as if it had a group to itself.
                chat = TelegramId(-_PAST_ALL_GROUPS - zlib.crc32(message.id.encode()))
                show = partial(self._show, message.id, screen, table)
                self._delivery.queues[chat].put(message.id, Job(Urgency.TABLE, show))
        if not table.is_open:
            del self._messages[table.id]

    async def _show(self, message_id: str, screen: Screen, table: Table) -> None:
        try:
            await self._delivery.sender.edit_inline(message_id, screen)
        except ApiError as error:
            if error.passing:
                raise
            log.debug("An invitation stays as it was: %s", error)
        if table.result:
            await rows.finish(self._tables.database, message_id, self._tables.clock.now())
        elif not table.is_open:  # The next tap may open another.
            await rows.remove(self._tables.database, message_id)
