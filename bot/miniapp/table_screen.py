"""The screens at `table/CODE`, which follows its players, and `match/CODE`, which stays put."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.directory import Account, Directory
from bot.miniapp import protocol
from bot.miniapp.connection import Connection
from bot.miniapp.launch import Launch
from bot.miniapp.requests import Requests
from bot.miniapp.subscribers import Subscribers, Viewer
from bot.runtime.tables import Tables
from bot.table.model import Table
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.wording.refusals import explain


class TableScreen:
    def __init__(
        self,
        tables: Tables,
        directory: Directory,
        subscribers: Subscribers,
        requests: Requests,
        *,
        follows: bool,
    ) -> None:
        self._follows = follows
        self._tables = tables
        self._directory = directory
        self._subscribers = subscribers
        self._requests = requests
        self._viewers: dict[Connection, Viewer] = {}

    @asynccontextmanager
    async def open(self, connection: Connection, route: str) -> AsyncIterator[None]:
        launch = connection.launch
        # After a restart every page calls at once, so they are served from memory.
        await self._tables.caught_up.wait()
        table = await self._table_for(launch, route or launch.table)
        if table.among_strangers and not table.may_be_seen_by(
            (await launch.account(self._directory)).id
        ):
            raise Refused("no-table-to-open")
        if self._follows and table.policy.rematch and not table.is_open:
            table = await self._where_they_are(table, await launch.account(self._directory))
        await self._greet(connection, table)
        watching = self._subscribers.watching(connection, table, self._follows)
        async with watching as self._viewers[connection]:
            try:
                yield
            finally:
                del self._viewers[connection]

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal:
        viewer = self._viewers[connection]
        try:
            if isinstance(request, protocol.MakeMove):
                return await self._requests.move(viewer, request)
            return await self._requests.act(viewer, request)
        except Exception as error:
            return protocol.Refusal(request.id, explain(error, connection.words, viewer.table))

    async def _table_for(self, launch: Launch, code: str | None) -> Table:
        """With no code, their newest, as pages from before there was a home ask."""
        table = None
        if code:
            table = await self._tables.by_code(code)
        elif account := await self._directory.find_account(launch.user):
            table = next(iter(await self._tables.of_person(account.id)), None)
        if table is None:
            raise Refused("no-table-to-open")
        return table

    async def _where_they_are(self, old: Table, viewer: Account) -> Table:
        """The open table that has most of its players, among those that this link may show."""
        found = [t for person in old.players for t in await self._tables.of_person(person)]

        def may_show(table: Table) -> bool:
            if old.seating is Seating.OPEN:
                return (table.league, table.room) == (old.league, old.room)
            if table.among_strangers:
                return old.among_strangers and table.may_be_seen_by(viewer.id)
            invited = viewer.id in (*table.players, *table.expected)
            together = len(table.players & old.players) >= min(2, len(old.players))
            return table.source.rematch_of == old.id or bool(invited and together and table.host)

        def nearness(table: Table) -> tuple[bool, int]:
            return viewer.id in table.seated, len(table.players & old.players)

        return max(filter(may_show, found), key=nearness, default=old)

    async def _greet(self, connection: Connection, table: Table) -> None:
        """A group's table is in the group's language, unless the person has chosen their own."""
        directory, user = self._directory, connection.launch.user
        await directory.remember(table.seated, [table.league])
        account = directory.seated_account(table, user) or await directory.find_account(user)
        chat = directory.chats.get(table.league)
        connection.greet(account, chat.preferences.language if chat and not chat.private else None)
