"""Questions that are answered by typing. The next plain message in that chat is the answer."""

from typing import Generic, TypeVar

from bot.clock import Clock
from bot.directory import TelegramId

PROMPT_SECONDS = 900

T = TypeVar("T")


class Prompts(Generic[T]):
    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._open: dict[TelegramId, tuple[T, float]] = {}

    def put(self, chat: TelegramId, taker: T) -> None:
        self._open[chat] = taker, self._now() + PROMPT_SECONDS

    def pop(self, chat: TelegramId) -> T | None:
        return self._open.pop(chat)[0] if chat in self._open else None

    def tidy(self) -> None:
        self._open = {chat: each for chat, each in self._open.items() if each[1] > self._now()}
