"""The screens at `pool/PAGE`. Whoever waits there for a partner is taken to their table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.directory import Account
from bot.locales import Words
from bot.miniapp import pages, protocol
from bot.miniapp.connection import Connection
from bot.miniapp.home import Home, PageScreen
from bot.miniapp.protocol import Done, Link, Page, Section
from bot.runtime.tables import Change
from bot.table.people import Actor, PersonId
from bot.wording import links, pool
from bot.wording.menu import DO, Choice, Route

SHARE = "share"


class PoolScreen(PageScreen):
    def __init__(self, home: Home) -> None:
        super().__init__(home, self._page)
        self._pool = home.pool
        self._waiting: dict[PersonId, Connection] = {}

    def table_changed(self, change: Change) -> None:
        table = change.table
        if table.among_strangers and table.is_open:
            for person in self._waiting.keys() & table.seated:
                self._waiting.pop(person).socket.send(Done(0, go=f"table/{table.code}"))

    @asynccontextmanager
    async def open(self, connection: Connection, route: str) -> AsyncIterator[None]:
        async with super().open(connection, route):
            if (route,) != pool.PAIR:
                yield
                return
            directory = self._home.directory
            person = (await directory.enrol(await connection.launch.account(directory))).id
            self._waiting[person] = connection
            try:
                if table := await self._pool.table_of(person):
                    self.table_changed(Change(table))
                yield
            finally:
                if self._waiting.get(person) is connection:
                    del self._waiting[person]

    async def do(self, connection: Connection, account: Account, request: protocol.Act) -> Done:
        home, said = self._home, tuple(request.do.split(":"))
        if said == pool.NICKNAME:
            return Done(request.id, link=links.private_link(home.bot, links.NICKNAME))
        if said != (SHARE,):
            return Done(request.id, go=_address(await pool.do(self._pool, account.person, said)))
        person = (await home.introduced(connection, account)).named.id
        code = await self._pool.players.pair_code(person)
        return Done(request.id, link=links.to_ask_a_partner(home.bot, code, connection.words))

    async def _page(self, account: Account, route: str, words: Words) -> Page:
        if (at := tuple(route.split("/"))) == pool.PAIR:
            self._pool.require_on()
            ask = Link(words("button-ask-a-partner"), do=SHARE, primary=True, writes=True)
            return Page(words("button-as-a-pair"), (Section("", (words("pair-how"),), (ask,)),))
        menu = await pool.page(
            self._pool, Actor(account.person, user=account.telegram_id), at, words
        )
        back = "record"
        if at[0] == pool.PLAYERS:
            table = await self._pool.tables.by_code(at[1])
            back = f"table/{at[1]}" if table and table.may_be_seen_by(account.id) else "home"
        return Page(menu.title, pages.sections_of(menu, _link), back)


def _link(choice: Choice) -> Link:
    if choice.route[0] == DO or choice.route == pool.NICKNAME:
        return Link(choice.label, do=":".join(choice.route).removeprefix(f"{DO}:"))
    return Link(choice.label, go=_address(choice.route))


def _address(to: Route) -> str:
    return "/".join(("pool", *to))
