"""The time that the player to move has used."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TurnClock:
    used: float = 0  # Seconds, up to `running_since`.
    running_since: float | None = None  # None while it is stopped.

    @property
    def running(self) -> bool:
        return self.running_since is not None

    def used_at(self, now: float) -> float:
        if self.running_since is None:
            return self.used
        return self.used + max(0, now - self.running_since)

    def started(self, now: float) -> "TurnClock":
        return TurnClock(self.used_at(now), now)

    def stopped(self, now: float) -> "TurnClock":
        return TurnClock(self.used_at(now))
