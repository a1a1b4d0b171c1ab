"""Recent taps in groups. Each is a ticket that lets us send its maker an ephemeral message."""

from dataclasses import dataclass

from bot.clock import Clock
from bot.directory import TelegramId

TICKET_SECONDS = 15


@dataclass(slots=True)
class Ticket:
    tap_id: str
    until: float
    answered: bool = False  # Whether it still serves then is not published.


class Tickets:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[tuple[TelegramId, TelegramId], Ticket] = {}

    def note(self, chat: TelegramId, user: TelegramId, tap_id: str) -> None:
        self._latest[chat, user] = Ticket(tap_id, self._clock.now() + TICKET_SECONDS)

    def note_answer(self, chat: TelegramId, user: TelegramId, tap_id: str) -> None:
        ticket = self.of(chat, user)
        if ticket and ticket.tap_id == tap_id:
            ticket.answered = True

    def of(self, chat: TelegramId, user: TelegramId) -> Ticket | None:
        ticket = self._latest.get((chat, user))
        return ticket if ticket and self._clock.now() < ticket.until else None

    def tidy(self) -> None:
        now = self._clock.now()
        self._latest = {key: each for key, each in self._latest.items() if each.until > now}
