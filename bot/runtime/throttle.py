"""Slows down one person who hammers buttons or commands."""

from collections.abc import Hashable

from bot.clock import Clock

BURST_SECONDS = 25  # A rested person may spend this many seconds' allowance at once.


class Throttle:
    def __init__(self, per_minute: float, clock: Clock) -> None:
        self._each = 60 / per_minute
        self._clock = clock
        self._paid_until: dict[Hashable, float] = {}

    def exhausted(self, user: Hashable) -> bool:
        return self._paid_until.get(user, 0) > self._clock.now() + BURST_SECONDS

    def charge(self, user: Hashable, cost: int = 1) -> bool:
        """Count an action. False if the person must wait first."""
        if self.exhausted(user):
            return False
        start = max(self._paid_until.get(user, 0), self._clock.now())
        self._paid_until[user] = start + cost * self._each
        return True

    def tidy(self) -> None:
        now = self._clock.now()
        self._paid_until = {user: end for user, end in self._paid_until.items() if end > now}
