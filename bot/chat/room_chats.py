"""What a room needs to know of the chat that it is in, whichever frontend is asking."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from msgspec import convert

from bot.chat.admins import Admins
from bot.chat.screens.scene import own_words
from bot.chat.sync.cup_plan import CupDisplay
from bot.chat.sync.display import Place, load, show_in
from bot.chat.telegram.api import Api
from bot.chat.telegram.threads import MAIN, Thread
from bot.cups.model import Cup
from bot.directory import Chat, Directory, TelegramId
from bot.locales import DEFAULT
from bot.rooms.lobbies import Opening
from bot.runtime.tables import Tables
from bot.storage import cups
from bot.storage.database import Step
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import Actor, LeagueId, Role
from bot.table.refusal import Refused

ASK_AGAIN_SECONDS = 30  # Of someone who is not in the group.


class RoomChats:
    def __init__(self, api: Api, directory: Directory, tables: Tables, standard: Options) -> None:
        self._tables = tables
        self._directory = directory
        self._standard = standard
        self._admins = Admins(api, tables.clock)
        self._outside: dict[tuple[LeagueId, Hashable, Role], tuple[float, Role | None]] = {}

    async def role(self, league: LeagueId, user: Hashable, wanted: Role) -> Role | None:
        now = self._tables.clock.now()
        self._outside = {key: kept for key, kept in self._outside.items() if kept[0] > now}
        if kept := self._outside.get((league, user, wanted)):
            return kept[1]
        chat = await self._directory.chat_of_league(league)
        if chat is None or chat.telegram_id is None:
            return Role.WATCHER
        role = await self._admins.role(chat.telegram_id, cast(TelegramId, user), wanted)
        # Without an answer, a member can still take a seat from the chat itself.
        if role is Role.WATCHER or (role is None and wanted is Role.MEMBER):
            self._outside[league, user, wanted] = now + ASK_AGAIN_SECONDS, role
        return role

    async def remember_alone(self, table: Table, key: str) -> None:
        if chat := await self._directory.chat_of_league(table.league):
            alone = {**chat.preferences.alone, key: table.options.get(key)}
            await self._directory.prefer(chat, replace(chat.preferences, alone=alone))

    async def opening_alone(self, opener: Actor) -> Opening:
        chat = await self._own_chat(opener, DEFAULT)
        return Opening(chat.league(self._standard), 0, opener, 0, partial(show_in, Place(chat.id)))

    async def showing_alone(
        self, opener: Actor, after: Table | None
    ) -> Callable[[int], Sequence[Step]]:
        """In the opener's own chat: where they asked, or else where their last table was."""
        chat, thread = await self._own_chat(opener, DEFAULT), opener.where
        if after and thread is None:
            thread = (await load(self._tables.database, after))[0].last_thread(after)
        return partial(show_in, Place(chat.id, *(thread if isinstance(thread, Thread) else MAIN)))

    async def showing_in_a_cup(self, cup: Cup, final: bool) -> Callable[[int], Sequence[Step]]:
        """Only the final is posted in the group, beside the board."""
        display = convert(await cups.display(self._tables.database, cup.id), CupDisplay)
        return partial(show_in, Place(cup.league, *display.thread, silent=not final))

    async def opening_after(self, old: Table, opener: Actor) -> Opening:
        """After a table in a private chat, the next is in the opener's own."""
        directory, person = self._directory, opener.person
        chat = await directory.chat_of_league(old.league)
        assert chat
        display, _ = await load(self._tables.database, old)
        thread = display.last_thread(old)
        if person and chat.private and chat.telegram_id != opener.user:
            chat, thread = await self._own_chat(opener, chat.preferences.language), MAIN
        if person and chat.telegram_id is None:
            raise Refused("table-closed")
        room = old.room  # Where its queue is, though it may have moved to another topic.
        if isinstance(asked := opener.where, Thread):
            room = room if chat.private or asked.topic == thread.topic else asked.topic
            thread = asked
        shown = partial(show_in, Place(chat.id, *thread))
        return Opening(chat.league(self._standard), room, opener, thread.topic, shown)

    async def _own_chat(self, opener: Actor, language: str) -> Chat:
        [account] = await self._directory.accounts_of([opener.named.id])
        language = own_words(account, language).language
        chat = await self._directory.chat(cast(TelegramId, opener.user), True, "", language)
        return await self._directory.save_chat(chat)
