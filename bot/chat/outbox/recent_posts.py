"""What we have just moved, perhaps under a thumb: the hands above a post, or a grave button."""

from collections.abc import Hashable
from typing import NamedTuple

from bot.chat.telegram.updates import Tap
from bot.clock import Clock
from bot.directory import TelegramId

KEPT_SECONDS = 60
AIMING_BEATS = 3  # A tap that reaches us this soon after a change may have been aimed before it.


class _Post(NamedTuple):
    message_id: int
    at: float
    below: set[tuple[TelegramId, int | None]]  # Ephemeral ids say nothing of a message's place.


class RecentPosts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[tuple[TelegramId, int], _Post] = {}
        self._buttons: dict[tuple[Hashable, str], float] = {}

    def note(self, chat: TelegramId, topic: int, message_id: int) -> None:
        self._latest[chat, topic] = _Post(message_id, self._clock.now(), set())

    def note_ephemeral(
        self, chat: TelegramId, topic: int, receiver: TelegramId, ephemeral_id: int
    ) -> None:
        if latest := self._latest.get((chat, topic)):
            latest.below.add((receiver, ephemeral_id))

    def note_button(self, message: Hashable, data: str) -> None:
        self._buttons[message, data] = self._clock.now()

    def have_just_shown(self, message: Hashable, data: str, beat: float) -> bool:
        shown_at = self._buttons.get((message, data))
        return shown_at is not None and self._clock.now() < shown_at + AIMING_BEATS * beat

    def have_lifted(self, tap: Tap, beat: float) -> bool:
        hand = tap.message
        latest = hand and self._latest.get((hand.chat.id, hand.thread.topic))
        if not (hand and latest) or (tap.sender.id, hand.ephemeral_message_id) in latest.below:
            return False
        just_now = self._clock.now() < latest.at + AIMING_BEATS * beat
        return just_now and latest.message_id > hand.message_id

    def tidy(self) -> None:
        since = self._clock.now() - KEPT_SECONDS
        self._latest = {key: latest for key, latest in self._latest.items() if latest.at > since}
        self._buttons = {key: at for key, at in self._buttons.items() if at > since}
