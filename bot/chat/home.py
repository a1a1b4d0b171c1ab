"""What a table's own chat has to say when someone comes to the table by another way."""

from functools import partial

from bot.chat.api import Api
from bot.chat.delivery.display import Place, show_in
from bot.chat.handlers.admins import Admins
from bot.clock import Clock
from bot.directory import Account, Directory, TelegramId
from bot.tables.league import LeagueId
from bot.tables.model import Table
from bot.tables.options import Options
from bot.tables.reception import Opening
from bot.tables.refusal import Refused
from bot.tables.status import Reason

ASK_AGAIN_SECONDS = 30  # Or a watcher could have us call Telegram at every tap.


class Home:
    def __init__(self, api: Api, directory: Directory, standard: Options, clock: Clock) -> None:
        self._directory = directory
        self._standard = standard
        self._admins = Admins(api, clock)
        self._clock = clock
        self._outside: dict[tuple[TelegramId, TelegramId], float] = {}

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
        chat = await self._directory.chat_of_league(old.league)
        if old.reason is Reason.GONE or chat.telegram_id is None or account.telegram_id is None:
            raise Refused("table-closed")
        league = chat.league(self._standard)
        by_admin = league.admins_only and await self._admins.includes(
            chat.telegram_id, account.telegram_id, None
        )
        shown = partial(show_in, Place(chat.id, old.room))
        return Opening(league, old.room, account.person, by_admin, chat.private, shown)
