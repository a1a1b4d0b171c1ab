"""A person with a socket, and what it takes to be one of the screens that they can open."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.clock import Clock
from bot.concurrency import Channel
from bot.directory import USUAL_TASTE, Account
from bot.locales import DEFAULT, Words, page_words_for, supported
from bot.miniapp import protocol, settings
from bot.miniapp.launch import Launch
from bot.miniapp.socket import Socket


class Connection:
    __slots__ = (
        "_beat", "_clock", "_settings", "_spoken", "launch", "may_react_at", "socket",
        "visibility_changed", "visible", "words",
    )  # fmt: skip

    def __init__(
        self, launch: Launch, socket: Socket, visible: bool, clock: Clock, beat: float
    ) -> None:
        self.launch = launch
        self.socket = socket
        self.visible = visible
        self.visibility_changed: Channel[None] = Channel()
        self.words = page_words_for(supported(launch.language) or DEFAULT)
        self.may_react_at = 0.0
        self._clock = clock
        self._beat = beat
        self._spoken: Words | None = None
        self._settings = b""

    def greet(self, account: Account | None, language: str | None = None) -> None:
        """Give the page its own labels and the person's settings, unless it has them.

        Their choice of language comes before this one, and that before their app's.
        """
        taste, chosen = (account.taste, account.language) if account else (USUAL_TASTE, None)
        language = chosen or language or supported(self.launch.language) or DEFAULT
        words = self.words = page_words_for(language)
        if words is not self._spoken:
            self._spoken = words
            digits, labels = words("language-digits"), words.section("page-")
            self.socket.send(
                protocol.Vocabulary(
                    language, words.rtl, digits, labels, self._clock.now(), self._beat
                )
            )
        if (frame := settings.frame(taste, chosen, words)) != self._settings:
            self._settings = frame
            self.socket.send(frame)


class Screen(Protocol):
    def open(self, connection: Connection, route: str) -> AbstractAsyncContextManager[None]:
        """Keep the page up to date while this lasts. `route` is what follows the screen's name.

        Raises Refused if there is nothing to show.
        """

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal: ...
