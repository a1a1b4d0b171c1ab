"""The screen at `table/CODE`. Without a code: the launch's table, or the person's newest."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.directory import Directory
from bot.locales import DEFAULT, Words, supported, words_for
from bot.miniapp import protocol
from bot.miniapp.connection import Connection
from bot.miniapp.launch import Launch
from bot.miniapp.requests import Requests
from bot.miniapp.subscribers import Subscribers, Viewer
from bot.runtime.tables import Tables
from bot.table.model import Table
from bot.table.refusal import Refused
from bot.wording.refusals import explain


class TableScreen:
    def __init__(
        self, tables: Tables, directory: Directory, subscribers: Subscribers, requests: Requests
    ) -> None:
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
        connection.speak(await self._words_for(launch, table))
        async with self._subscribers.watching(connection, table) as self._viewers[connection]:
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
        table = None
        if code:
            table = await self._tables.by_code(code)
        elif account := await self._directory.find_account(launch.user):
            table = next(iter(await self._tables.of_person(account.id)), None)
        if table is None:
            raise Refused("no-table-to-open")
        return table

    async def _words_for(self, launch: Launch, table: Table) -> Words:
        """A group's table is in the group's language, unless the person has chosen their own."""
        directory = self._directory
        await directory.remember(table.seated, [table.league])
        account = directory.seated_account(table, launch.user)
        account = account or await directory.find_account(launch.user)
        chosen, chat = account.language if account else None, directory.chats.get(table.league)
        if chat is None or chat.private:
            chosen = chosen or supported(launch.language)
        return words_for(chosen or (chat.preferences.language if chat else DEFAULT))
