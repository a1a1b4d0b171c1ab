"""A socket's life: who it is, which table it wants, and then each of its requests."""

import logging
from contextlib import suppress

from aiohttp import WSCloseCode, web
from msgspec import DecodeError, json

from bot.directory import NOT_STORED, Directory
from bot.locales import DEFAULT, LANGUAGES, Words, supported, words_for
from bot.miniapp import protocol
from bot.miniapp.launch import Launch, read_launch
from bot.miniapp.protocol import Closing
from bot.miniapp.requests import Requests
from bot.miniapp.socket import Socket
from bot.miniapp.subscribers import Subscribers, Viewer
from bot.runtime.tables import Tables
from bot.storage.database import StorageError
from bot.table.model import Table
from bot.table.refusal import Refused
from bot.wording.refusals import explain

log = logging.getLogger(__name__)

HELLO_SECONDS = 10

_REQUEST: json.Decoder[protocol.Request] = json.Decoder(protocol.Request)
_CLOSINGS = {
    "launch-forged": Closing.NOT_GENUINE,
    "launch-old": Closing.NOT_GENUINE,
    "too-many-watchers": Closing.CROWDED,
}


class Connections:
    def __init__(
        self,
        token: str,
        tables: Tables,
        directory: Directory,
        subscribers: Subscribers,
        requests: Requests,
    ) -> None:
        self._token = token
        self._tables = tables
        self._directory = directory
        self._subscribers = subscribers
        self._requests = requests
        self._clock = tables.clock
        self._sockets: set[Socket] = set()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = Socket(request, self._clock)
        async with socket as response:
            self._sockets.add(socket)
            try:
                if viewer := await self._greet(socket):
                    await self._attend(viewer)
            except (DecodeError, RecursionError):  # Its message could quote the launch data.
                socket.drop("malformed", WSCloseCode.POLICY_VIOLATION)
            except StorageError as error:
                log.warning("A socket waits for the database: %s", error)
                socket.close(WSCloseCode.TRY_AGAIN_LATER)
            finally:
                self._sockets.discard(socket)
        return response

    async def shut(self, _: web.Application) -> None:
        for socket in self._sockets:
            socket.close(WSCloseCode.SERVICE_RESTART)

    async def _greet(self, socket: Socket) -> Viewer | None:
        text = None
        with suppress(TimeoutError):
            async with self._clock.within(HELLO_SECONDS):
                text = await socket.receive()
        if text is None:
            return None
        hello, words = json.decode(text, type=protocol.Hello), None
        try:
            launch = read_launch(hello.launch, self._token, self._clock.now())
            words = words_for(supported(launch.language) or DEFAULT)
            # After a restart every page calls at once, so they are served from memory.
            await self._tables.caught_up.wait()
            table = await self._table_for(launch, hello.table or launch.table)
            words = await self._words_for(launch, table)
            socket.send(self._vocabulary(words))
            return await self._subscribers.admit(launch, socket, words, hello.visible, table)
        except Refused as refusal:
            socket.dismiss(_CLOSINGS.get(refusal.reason, Closing.NO_TABLE), _told(refusal, words))
            return None

    async def _table_for(self, launch: Launch, code: str | None) -> Table:
        if code:
            table = await self._tables.by_code(code)
        else:  # Opened from the bot's profile.
            account = await self._directory.find_account(launch.user)
            table = next(
                iter(await self._tables.of_person(account.id if account else NOT_STORED)), None
            )
        if table is None:
            raise Refused("no-table-to-open")
        return table

    async def _words_for(self, launch: Launch, table: Table) -> Words:
        directory = self._directory
        await directory.remember(table.seated, [table.league])
        home, account = directory.chats[table.league], directory.seated_account(table, launch.user)
        account = account or await directory.find_account(launch.user)
        chosen = account.language if account else None
        if home.private:  # As in their own chat, which for a guest is not the table's.
            chosen = chosen or supported(launch.language)
        return words_for(chosen or home.preferences.language)

    def _vocabulary(self, words: Words) -> protocol.Vocabulary:
        digits, labels = words("language-digits"), words.section("page-")
        return protocol.Vocabulary(words.language, words.rtl, digits, labels, self._clock.now())

    async def _attend(self, viewer: Viewer) -> None:
        socket = viewer.socket
        expiry = self._clock.call_later(
            viewer.launch.good_until - self._clock.now(),
            lambda: socket.dismiss(Closing.NOT_GENUINE, viewer.words("refused-launch-old")),
        )
        try:
            while (text := await socket.receive()) is not None:
                await self._answer(viewer, _REQUEST.decode(text))
        finally:
            expiry.cancel()
            self._subscribers.release(viewer)

    async def _answer(self, viewer: Viewer, request: protocol.Request) -> None:
        if isinstance(request, protocol.Ping):
            viewer.socket.send(protocol.Pong(self._clock.now()))
        elif isinstance(request, protocol.Visibility):
            self._subscribers.set_visible(viewer, request.visible)
        else:
            try:
                if isinstance(request, protocol.MakeMove):
                    viewer.socket.send(await self._requests.move(viewer, request))
                else:
                    viewer.socket.send(await self._requests.act(viewer, request))
            except Exception as error:
                said = explain(error, viewer.words, viewer.table)
                viewer.socket.send(protocol.Refusal(request.id, said))


def _told(refusal: Refused, words: Words | None) -> str:
    """In every language, for someone whom we cannot place."""
    languages = [words] if words else map(words_for, LANGUAGES)
    return "\n".join(explain(refusal, each) for each in languages)
