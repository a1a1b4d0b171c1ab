"""Recent taps in groups. Each lets us send its maker an ephemeral message."""

from dataclasses import dataclass

from bot.clock import Clock
from bot.directory import TelegramId

GOOD_FOR_SECONDS = 15


@dataclass(slots=True)
class RecentTap:
    tap_id: str
    until: float
    answered: bool = False  # Whether it still serves then is not published.


class RecentTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[tuple[TelegramId, TelegramId], RecentTap] = {}

    def note(self, chat: TelegramId, user: TelegramId, tap_id: str) -> None:
        self._latest[chat, user] = RecentTap(tap_id, self._clock.now() + GOOD_FOR_SECONDS)

    def note_answer(self, chat: TelegramId, user: TelegramId, tap_id: str) -> None:
        tap = self.of(chat, user)
        if tap and tap.tap_id == tap_id:
            tap.answered = True

    def of(self, chat: TelegramId, user: TelegramId) -> RecentTap | None:
        tap = self._latest.get((chat, user))
        return tap if tap and self._clock.now() < tap.until else None

    def tidy(self) -> None:
        now = self._clock.now()
        self._latest = {key: each for key, each in self._latest.items() if each.until > now}
