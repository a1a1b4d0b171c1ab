"""A socket's life: who it is, which screen it has open, and each of its requests."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, suppress

from aiohttp import WSCloseCode, web
from msgspec import DecodeError, json

from bot.clock import Clock
from bot.directory import Directory, TelegramId
from bot.locales import LANGUAGES, words_for
from bot.miniapp import protocol, settings
from bot.miniapp.connection import Connection, Screen
from bot.miniapp.launch import read_launch
from bot.miniapp.protocol import Closing
from bot.miniapp.socket import Socket
from bot.runtime.throttle import Throttle
from bot.storage.database import StorageError
from bot.table.refusal import Refused
from bot.wording.links import TO_A_CUP
from bot.wording.refusals import explain

log = logging.getLogger(__name__)

HELLO_SECONDS = 10
SOCKETS_A_PERSON = 4

_REQUEST: json.Decoder[protocol.Request] = json.Decoder(protocol.Request)


class Router:
    def __init__(
        self,
        token: str,
        clock: Clock,
        directory: Directory,
        throttle: Throttle,
        beat: float,
        screens: Mapping[str, Screen],
        is_blocked: Callable[[TelegramId], bool],
    ) -> None:
        self._is_blocked = is_blocked
        self._directory = directory
        self._throttle = throttle
        self._beat = beat
        self._token = token
        self._clock = clock
        self._screens = screens
        self._sockets: set[Socket] = set()
        self._of_user: dict[TelegramId, list[Connection]] = {}

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = Socket(request, self._clock)
        async with socket as response:
            self._sockets.add(socket)
            try:
                await self._greet(socket)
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

    async def _greet(self, socket: Socket) -> None:
        text = None
        with suppress(TimeoutError):
            async with self._clock.within(HELLO_SECONDS):
                text = await socket.receive()
        if text is None:
            return
        hello = json.decode(text, type=protocol.Hello)
        try:
            launch = read_launch(hello.launch, self._token, self._clock.calendar_now())
        except Refused as refusal:
            in_every_language = (explain(refusal, words_for(each)) for each in LANGUAGES)
            socket.dismiss(Closing.NOT_GENUINE, "\n".join(in_every_language))
            return
        connection = Connection(launch, socket, hello.visible, self._clock, self._beat)
        if not self._turns_away(connection):
            with self._admitted(connection):
                await self._attend(connection, hello)

    def _turns_away(self, connection: Connection) -> bool:
        if blocked := self._is_blocked(connection.launch.user):
            connection.socket.dismiss(Closing.NOT_GENUINE, connection.words("refused-blocked"))
        return blocked

    @contextmanager
    def _admitted(self, connection: Connection) -> Iterator[None]:
        launch, socket = connection.launch, connection.socket
        own = self._of_user.setdefault(launch.user, [])
        # The oldest goes, because it is the likeliest to be a dead link that we have not noticed.
        for old in own[: 1 - SOCKETS_A_PERSON]:
            old.socket.dismiss(Closing.CROWDED, old.words("app-open-elsewhere"))
        own.append(connection)
        expiry = self._clock.call_later(
            launch.good_until - self._clock.calendar_now(),
            lambda: socket.dismiss(Closing.NOT_GENUINE, connection.words("refused-launch-old")),
        )
        try:
            yield
        finally:
            expiry.cancel()
            own.remove(connection)
            if not own:
                del self._of_user[launch.user]

    async def _attend(self, connection: Connection, hello: protocol.Hello) -> None:
        launched = f"table/{connection.launch.table}" if connection.launch.table else "home"
        route: str | None = f"table/{hello.table or ''}" if hello.route is None else hello.route
        while route is not None:
            async with AsyncExitStack() as opened:
                name, _, rest = (route or launched).partition("/")
                if name == "table" and (cup := TO_A_CUP.fullmatch(rest)):
                    name, rest = "cup", cup[1]
                screen = self._screens.get(name)
                try:
                    if screen is None:
                        raise Refused("no-table-to-open")
                    await opened.enter_async_context(screen.open(connection, rest))
                except Refused as refusal:
                    screen = None
                    await self._show_nothing(
                        connection, refusal, has_a_router=hello.route is not None
                    )
                route = await self._answer(connection, screen)

    async def _answer(self, connection: Connection, screen: Screen | None) -> str | None:
        """Until the page asks for another route, or goes."""
        socket = connection.socket
        while (text := await socket.receive()) is not None and not self._turns_away(connection):
            match request := _REQUEST.decode(text):
                case protocol.Go(route):
                    return route
                case protocol.Ping():
                    socket.send(protocol.Pong(self._clock.now()))
                case protocol.Visibility(visible):
                    connection.visible = visible
                    connection.visibility_changed.publish(None)
                case protocol.Act() if request.do.startswith(f"{settings.PREFER}:"):
                    socket.send(await self._prefer(connection, request))
                case _ if screen:
                    socket.send(await screen.act(connection, request))
                case _:
                    socket.send(protocol.Refusal(request.id, connection.words("refused-moved-on")))
        return None

    async def _prefer(
        self, connection: Connection, asked: protocol.Act
    ) -> protocol.Done | protocol.Refusal:
        """After a change of language, the page asks for its screen again."""
        launch, directory = connection.launch, self._directory
        try:
            if not self._throttle.charge(launch.user):
                raise Refused("slow-down")
            account = settings.changed(await launch.account(directory), asked.do.partition(":")[2])
            await directory.save_account(account)
        except Exception as error:
            return protocol.Refusal(asked.id, explain(error, connection.words))
        for each in self._of_user[launch.user]:
            each.greet(account, each.words.language)
        return protocol.Done(asked.id)

    async def _show_nothing(
        self, connection: Connection, refusal: Refused, has_a_router: bool
    ) -> None:
        """A page from before the router can show only a table, so it is sent away."""
        if refusal.reason == "too-many-watchers":
            connection.socket.dismiss(Closing.CROWDED, explain(refusal, connection.words))
        elif has_a_router:
            connection.greet(await connection.launch.account(self._directory))
            connection.socket.send(protocol.Notice(explain(refusal, connection.words)))
        else:
            connection.socket.dismiss(Closing.NO_TABLE, explain(refusal, connection.words))
