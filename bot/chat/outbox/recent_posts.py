"""What we have just posted. Each has lifted the hands above it, perhaps under a thumb."""

from bot.chat.telegram.updates import Message
from bot.clock import Clock
from bot.directory import TelegramId

KEPT_SECONDS = 60


class RecentPosts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[tuple[TelegramId, int], tuple[int, float]] = {}

    def note(self, chat: TelegramId, topic: int, message_id: int) -> None:
        self._latest[chat, topic] = message_id, self._clock.now()

    def have_lifted(self, message: Message, within: float) -> bool:
        latest = self._latest.get((message.chat.id, message.thread.topic))
        if latest is None:
            return False
        return latest[0] > message.message_id and self._clock.now() < latest[1] + within

    def tidy(self) -> None:
        since = self._clock.now() - KEPT_SECONDS
        self._latest = {key: latest for key, latest in self._latest.items() if latest[1] > since}
