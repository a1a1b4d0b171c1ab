"""How the calls that concern no one chat are faring: when to retry, and what to tell whom."""

import logging
import math
from dataclasses import dataclass

from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure
from bot.clock import Clock
from bot.concurrency import Channel
from bot.server.advice import describe
from bot.settings import Settings

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 10
DOWN_AFTER_FAILURES = 3
DOWN_AFTER_SECONDS = 10
# Two pollers cut each other off in turn, so one success does not show that the other has gone.
RIVAL_SECONDS = 30
REMINDER_SECONDS = 300
OUTAGE_SECONDS = 30  # Anything shorter is a flicker.

_SHOW_REACH = frozenset({"getMe", "getUpdates"})
_SHOW_HEALTH = _SHOW_REACH | {"setWebhook"}


@dataclass(slots=True)
class _Streak:
    """One method's failures since it last worked."""

    since: float
    failures: int = 0
    retry_at: float = 0


class LinkState:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self.changed: Channel[bool] = Channel()  # Tells the new value of `reachable`.
        self.outage_ended: Channel[None] = Channel()  # Told just before `changed`.
        self._lost_at = -math.inf
        self._streaks: dict[str, _Streak] = {}
        self._warned_at: dict[Failure, float] = {}
        self._rival_until = -math.inf

    @property
    def reachable(self) -> bool:
        return _SHOW_REACH.isdisjoint(self._streaks)

    @property
    def up(self) -> bool:
        now = self._clock.now()
        return now >= self._rival_until and not any(
            streak.failures >= DOWN_AFTER_FAILURES or now - streak.since >= DOWN_AFTER_SECONDS
            for method, streak in self._streaks.items()
            if method in _SHOW_HEALTH
        )

    def failing(self, method: str) -> bool:
        return method in self._streaks

    def wait_before(self, method: str) -> float:
        streak = self._streaks.get(method)
        return max(0, streak.retry_at - self._clock.now()) if streak else 0

    def failed(self, method: str, error: ApiError) -> None:
        now, was_reachable = self._clock.now(), self.reachable
        streak = self._streaks.setdefault(method, _Streak(now))
        backoff = min(0.1 * 2 ** min(streak.failures, 9), LONGEST_BACKOFF_SECONDS)
        streak.failures += 1
        streak.retry_at = now + (error.retry_after or backoff)
        if method == "getUpdates" and error.failure is Failure.SECOND_COPY:
            self._rival_until = now + RIVAL_SECONDS
        # One outage fails some calls before they connect, and some after.
        topic = Failure.UNREACHABLE if error.failure is Failure.UNCERTAIN else error.failure
        if now - self._warned_at.get(topic, -math.inf) >= REMINDER_SECONDS:
            self._warned_at[topic] = now
            log.warning("%s Retrying.", describe(method, error, self._settings))
        if was_reachable and not self.reachable:
            self._lost_at = now
            self.changed.publish(False)

    def worked(self, method: str) -> None:
        if method in self._streaks:
            was_up = self.up
            self.forget(method)
            if self.up and not was_up:
                log.info("The Bot API answers again")

    def forget(self, method: str) -> None:
        """For a call that is no longer being tried."""
        was_reachable = self.reachable
        self._streaks.pop(method, None)
        if not self._streaks and self.up:
            self._warned_at.clear()
        if self.reachable and not was_reachable:
            if self._clock.now() - self._lost_at > OUTAGE_SECONDS:
                self.outage_ended.publish(None)
            self.changed.publish(True)
