"""What we have just posted. Each has lifted the hands above it, perhaps under a thumb."""

from typing import NamedTuple

from bot.chat.telegram.updates import Tap
from bot.clock import Clock
from bot.directory import TelegramId

KEPT_SECONDS = 60


class _Post(NamedTuple):
    message_id: int
    at: float
    below: set[tuple[TelegramId, int | None]]  # Ephemeral ids say nothing of a message's place.


class RecentPosts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[tuple[TelegramId, int], _Post] = {}

    def note(self, chat: TelegramId, topic: int, message_id: int) -> None:
        self._latest[chat, topic] = _Post(message_id, self._clock.now(), set())

    def note_ephemeral(
        self, chat: TelegramId, topic: int, receiver: TelegramId, ephemeral_id: int
    ) -> None:
        if latest := self._latest.get((chat, topic)):
            latest.below.add((receiver, ephemeral_id))

    def have_lifted(self, tap: Tap, within: float) -> bool:
        hand = tap.message
        latest = hand and self._latest.get((hand.chat.id, hand.thread.topic))
        if not (hand and latest) or (tap.sender.id, hand.ephemeral_message_id) in latest.below:
            return False
        return latest.message_id > hand.message_id and self._clock.now() < latest.at + within

    def tidy(self) -> None:
        since = self._clock.now() - KEPT_SECONDS
        self._latest = {key: latest for key, latest in self._latest.items() if latest.at > since}
