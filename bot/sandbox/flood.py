"""Telegram's message budgets, as sliding windows."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from bot.sandbox.model import Rejected


@dataclass(frozen=True)
class Budgets:
    group_per_minute: float = 20
    private_per_minute: float = 60
    per_second: float = 30


LIFTED = Budgets(1e9, 1e9, 1e9)
SILENT_WAIT_SECONDS = 8  # The server sleeps through this much flood wait, and says nothing.


def too_many(seconds: int) -> Rejected:
    return Rejected(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class FloodControl:
    def __init__(self, budgets: Budgets) -> None:
        self.budgets = budgets
        self.refusals = 0
        self._sent: defaultdict[tuple[int | None, float], deque[float]] = defaultdict(deque)
        self._held: dict[int, float] = {}

    def hold(self, chat: int, until: float) -> None:
        """Refuse this chat for a time, as Telegram may for reasons of its own."""
        self._held[chat] = until

    def charge(self, chat: int, now: float, to_chat: bool = True) -> None:
        budgets = self.budgets
        minute = budgets.group_per_minute if chat < 0 else budgets.private_per_minute
        burst = max(1, minute / (4 if chat < 0 else 12))
        limits: dict[tuple[int | None, float], float] = {(None, 1): budgets.per_second}
        if to_chat:
            limits |= {(chat, 60): minute, (chat, 5): burst}
        wait = self._held.get(chat, now) - now
        for key, most in limits.items():
            sent, seconds = self._sent[key], key[1]
            while sent and sent[0] <= now - seconds:
                sent.popleft()
            if len(sent) >= int(most):
                wait = max(wait, sent[0] + seconds - now)
        if wait > 1e-6:
            self.refusals += 1
            raise too_many(math.ceil(wait))
        for key in limits:
            self._sent[key].append(now)
