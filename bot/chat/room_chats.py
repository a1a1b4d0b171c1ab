"""What a table's own chat has to say when someone comes to the table by another way."""

from functools import partial

from bot.chat.handlers.admins import Admins
from bot.chat.screens.scene import own_words
from bot.chat.sync.display import Place, load, show_in
from bot.chat.telegram.api import Api
from bot.directory import Account, Directory, TelegramId
from bot.locales import Words
from bot.rooms.lobbies import Opening
from bot.runtime.tables import Tables
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import LeagueId
from bot.table.refusal import Refused
from bot.table.status import Reason
from bot.wording import links

ASK_AGAIN_SECONDS = 30  # Or a watcher could have us call Telegram at every tap.


class RoomChats:
    def __init__(self, api: Api, directory: Directory, tables: Tables, standard: Options) -> None:
        self._api = api
        self._tables = tables
        self._directory = directory
        self._standard = standard
        self._admins = Admins(api, tables.clock)
        self._clock = tables.clock
        self._outside: dict[tuple[TelegramId, TelegramId], float] = {}

    def link_to_share(self, invitation: str, words: Words) -> str:
        return links.to_share(links.invitation(self._api.username, invitation), words)

    async def includes(self, league: LeagueId, account: Account) -> bool:
        """If Telegram will not say, they can still take a seat from the chat itself."""
        chat = await self._directory.chat_of_league(league)
        if chat.private or chat.telegram_id is None or account.telegram_id is None:
            return chat.telegram_id == account.telegram_id
        now, asked = self._clock.now(), (chat.telegram_id, account.telegram_id)
        self._outside = {key: until for key, until in self._outside.items() if until > now}
        if asked in self._outside:
            return False
        if await self._admins.is_member(*asked):
            return True
        self._outside[asked] = now + ASK_AGAIN_SECONDS
        return False

    async def opening_after(self, old: Table, account: Account) -> Opening:
        """For this person's rematch. After a table in private, it is in their own chat."""
        chat, user = await self._directory.chat_of_league(old.league), account.telegram_id
        if user and chat.private and chat.telegram_id != user:
            language = own_words(account, chat.preferences.language).language
            chat = await self._directory.save_chat(
                await self._directory.chat(user, True, "", language)
            )
        if old.reason is Reason.GONE or chat.telegram_id is None or user is None:
            raise Refused("table-closed")
        league = chat.league(self._standard)
        by_admin = league.admins_only and await self._admins.includes(chat.telegram_id, user, None)
        shown = partial(show_in, Place(chat.id, old.room))
        return Opening(league, old.room, account.person, by_admin, chat.private, shown)

    async def opening_for_the_queue(self, old: Table) -> Opening:
        chat = await self._directory.chat_of_league(old.league)
        display, _ = await load(self._tables.database, old)
        shown = partial(show_in, Place(chat.id, *display.thread_in(chat.id)))
        return Opening(chat.league(self._standard), old.room, None, False, False, shown)
