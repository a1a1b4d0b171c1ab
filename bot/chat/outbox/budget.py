"""When a chat's next message may go, so that it is neither refused nor ever kept waiting long.

Spending a minute's allowance at once would freeze a table for the rest of that minute. So a
message may go early only if that still leaves room for one message every `stride` seconds.
"""

import math
from enum import Enum, auto

MINUTE = 60.0
BURST_SECONDS = 5.0
MARGIN = 0.05  # For the difference between our clock and Telegram's.
# The steady pace uses four fifths of the allowance. The rest is slack, for bursts.
STRIDE = 1.25


class Pace(Enum):
    PROMPT = auto()  # The steady pace or the slack, whichever comes first.
    STEADY = auto()  # Never waits longer than one stride.
    EXTRA = auto()  # From the slack alone.
    SPARE = auto()  # From the slack, leaving some for the two above.


class Budget:
    def __init__(self, per_minute: float, burst_share: float) -> None:
        self._limit = max(1, int(per_minute))
        self._burst = max(1, int(per_minute * burst_share))
        self.stride = STRIDE * MINUTE / per_minute
        self._sent: list[float] = []  # Ten times smaller than a deque, and there are thousands.
        self._last_steady = self._unknown_until = -math.inf

    def take_over(self, at: float) -> None:
        """An earlier run may have spent the slack just before. It left room for the steady pace."""
        self._last_steady = max(self._last_steady, at)
        self._unknown_until = at + MINUTE + MARGIN

    def ready_at(self, pace: Pace) -> float:
        allowed = self.allowed_at(spare=2 if pace is Pace.SPARE else 0)
        if self._last_steady < self._unknown_until:
            return max(allowed, min(self._last_steady + self.stride, self._unknown_until))
        if pace is Pace.EXTRA:
            return max(allowed, self._slack_at(keep=1))
        early = self._slack_at(keep=1 if pace is Pace.PROMPT else 2)
        if pace is Pace.SPARE:
            return max(allowed, early)
        return max(allowed, min(early, self._last_steady + self.stride))

    def allowed_at(self, spare: int = 0) -> float:
        """When Telegram's own limits would let a message through."""
        windows = ((self._limit, MINUTE), (max(1, self._burst - spare), BURST_SECONDS))
        full = [self._sent[-n] + seconds + MARGIN for n, seconds in windows if len(self._sent) >= n]
        return max(full, default=-math.inf)

    def spend(self, started: float, now: float, pace: Pace) -> None:
        """Record a call when it ends, which is no earlier than Telegram counted it."""
        its_turn = started >= self._last_steady + self.stride - 1e-6
        unknown = self._last_steady < self._unknown_until
        if unknown or pace is Pace.STEADY or (pace is Pace.PROMPT and its_turn):
            self._last_steady = started
        self._sent.append(now)
        while self._sent[0] < now - MINUTE - MARGIN:
            del self._sent[0]

    def _slack_at(self, keep: int) -> float:
        """When one more message would leave the steady pace unharmed, and `keep` to spare."""
        room = max(1, self._limit - keep)
        if len(self._sent) < room - MINUTE / self.stride - 1:
            return -math.inf
        latest = -math.inf
        for later, sent in enumerate(reversed(self._sent), 1):
            latest = max(latest, sent + MINUTE + MARGIN - max(0, room - later) * self.stride)
        return latest
