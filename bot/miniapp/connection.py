"""A person with a socket, and what it takes to be one of the screens that they can open."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.clock import Clock
from bot.concurrency import Channel
from bot.locales import DEFAULT, Words, supported, words_for
from bot.miniapp import protocol
from bot.miniapp.launch import Launch
from bot.miniapp.socket import Socket


class Connection:
    def __init__(self, launch: Launch, socket: Socket, visible: bool, clock: Clock) -> None:
        self.launch = launch
        self.socket = socket
        self.visible = visible
        self.visibility_changed: Channel[None] = Channel()
        self.words = words_for(supported(launch.language) or DEFAULT)
        self.may_react_at = 0.0
        self._clock = clock
        self._spoken: Words | None = None

    def speak(self, words: Words) -> None:
        """Give the page its own labels in this language, unless it has them."""
        self.words = words
        if words is not self._spoken:
            self._spoken = words
            digits, labels, now = (
                words("language-digits"),
                words.section("page-"),
                self._clock.now(),
            )
            self.socket.send(protocol.Vocabulary(words.language, words.rtl, digits, labels, now))


class Screen(Protocol):
    def open(self, connection: Connection, route: str) -> AbstractAsyncContextManager[None]:
        """Keep the page up to date while this lasts. `route` is what follows the screen's name.

        Raises Refused if there is nothing to show.
        """

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal: ...
