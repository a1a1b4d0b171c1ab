"""One chat's queue: a call at a time, the most pressing first, each within the chat's budget."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from bot import metrics
from bot.chat.outbox.budget import MINUTE, Budget, Pace
from bot.chat.outbox.global_limit import GlobalLimit
from bot.chat.outbox.urgency import Urgency
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure
from bot.clock import Clock
from bot.concurrency import Tasks
from bot.directory import TelegramId
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

GROUP_BURST_SHARE = 5 / 20
PRIVATE_BURST_SHARE = 5 / 60
# No limit is published for one member's ephemeral messages. A fresh hand takes two calls, so they
# get twice a private chat's allowance.
EPHEMERAL_SHARE = 2
LONGEST_BACKOFF_SECONDS = 8
# A chat is stalled when Telegram holds it, or has failed all its calls, for longer than this.
STALL_SECONDS = 30
REMEMBER_COUNTING_SECONDS = 6 * 3600
# When hands in the group use up its budget, the table and the waiting hands give way this long.
TABLE_YIELDS_SECONDS = 11.3  # Just over three strides, so that it takes every fifth turn.
WAITING_YIELDS_SECONDS = 30
# After this many, a table that is waiting goes first. Or a crowd could hold up the game.
REPLIES_IN_A_ROW = {Urgency.PLAYERS_REPLY: 2, Urgency.MEMBERS_REPLY: 1}


@dataclass(slots=True)
class Job:
    urgency: Urgency
    run: Callable[[], Awaitable[None]]
    receiver: TelegramId | None = None  # Set for a message that only this member sees.
    not_before: float = -math.inf
    tries: float = math.inf  # How many more times its outcome may be unknown.
    asker: TelegramId | None = None  # Set for a reply.
    later: float = 0  # Seconds added to its urgency's patience.
    gives_way: float = 0  # Likewise, but only beside other chats, when the overall limit binds.
    since: float = 0


@dataclass(frozen=True, slots=True)
class Limits:
    group_per_minute: float
    private_per_minute: float
    per_second: float


class ChatQueue:
    def __init__(
        self,
        chat: TelegramId,
        limits: Limits,
        global_limit: GlobalLimit,
        clock: Clock,
        tasks: Tasks,
        set_stalled: Callable[[TelegramId, bool], None],
    ) -> None:
        self.chat = chat
        self._limits, self._global_limit, self._clock, self._tasks = (
            limits,
            global_limit,
            clock,
            tasks,
        )
        self._set_stalled = set_stalled
        self._open = self._new_budget(private=chat > 0)  # Ordinary messages.
        self._everything = self._new_budget(private=chat > 0)  # Ephemeral ones too.
        self._personal: dict[TelegramId, Budget] = {}
        self._counting_until = self._held_until = self._backing_off_until = -math.inf
        self._answered_at = (-math.inf, -math.inf)  # The last replies within a share.
        self._failures = 0
        self._failing_since = math.inf
        self._running = False
        self._wake = asyncio.Event()
        self._used_at = clock.now()
        self.jobs: dict[Hashable, Job] = {}
        self.closing = False

    @property
    def stride(self) -> float:
        return self._open.stride

    @property
    def forgettable(self) -> bool:
        last = max(self._used_at + MINUTE + 1, self._held_until, self._counting_until)
        return not self._running and self._clock.now() > last

    @property
    def counting(self) -> bool:
        """Whether ephemeral messages have turned out to count toward this group's budget."""
        return self._clock.now() < self._counting_until

    def put(self, key: Hashable, job: Job) -> None:
        """Queue a job. It replaces any with the same key, and keeps its place."""
        old = self.jobs.get(key)
        job.since = old.since if old and old.urgency is job.urgency else self._clock.now()
        self.jobs[key] = job
        self._wake.set()
        if not self._running:
            self._running = True
            self._tasks.spawn(self._work())

    def take_over(self, at: float) -> None:
        for budget in (self._open, self._everything):
            budget.take_over(at)

    def close(self) -> None:
        """Send what may go at once, then stop."""
        self.closing = True
        self._wake.set()

    def forgive(self) -> None:
        """Forget the calls that have failed. A flood wait still holds."""
        self._failures, self._failing_since, self._backing_off_until = 0, math.inf, -math.inf
        self._wake.set()
        if self._clock.now() >= self._held_until - 1e-6:
            self._set_stalled(self.chat, False)

    def _new_budget(self, private: bool) -> Budget:
        if private:
            return Budget(self._limits.private_per_minute, PRIVATE_BURST_SHARE)
        return Budget(self._limits.group_per_minute, GROUP_BURST_SHARE)

    def _budget(self, job: Job) -> Budget:
        if self.counting:
            return self._everything
        if job.receiver is None:
            return self._open
        if job.receiver not in self._personal:
            per_minute = EPHEMERAL_SHARE * self._limits.private_per_minute
            self._personal[job.receiver] = Budget(per_minute, PRIVATE_BURST_SHARE)
        return self._personal[job.receiver]

    def _ready_at(self, job: Job) -> float:
        pace, earliest = (
            job.urgency.pace,
            max(job.not_before, self._held_until, self._backing_off_until),
        )
        if pace is None:
            return earliest
        budget = self._budget(job)
        ready = budget.ready_at(pace)
        if budget is not self._everything:
            return max(earliest, ready)
        if pace is Pace.STEADY:
            ready = min(budget.ready_at(Pace.SPARE), max(ready, job.since + TABLE_YIELDS_SECONDS))
        elif job.urgency is Urgency.RENEWAL:
            ready = budget.ready_at(Pace.SPARE)
        elif pace is Pace.SPARE or job.urgency is Urgency.RESULT:
            ready = max(budget.ready_at(Pace.SPARE), job.since + WAITING_YIELDS_SECONDS)
        return max(earliest, ready)

    def _due(self, job: Job) -> float:
        yields = job.urgency is Urgency.TABLE and self.counting
        due = job.since + (TABLE_YIELDS_SECONDS if yields else job.urgency.patience)
        if in_a_row := REPLIES_IN_A_ROW.get(job.urgency):
            due = max(due, self._answered_at[-in_a_row] + Urgency.TABLE.patience)
        return due + job.later

    def _next(self) -> Hashable | None:
        now = self._clock.now() + 1e-6
        ready = [key for key, job in self.jobs.items() if self._ready_at(job) <= now]
        return min(ready, key=lambda key: self._due(self.jobs[key]), default=None)

    def _soonest_due(self) -> float | None:
        return min((self._due(job) + job.gives_way for job in self.jobs.values()), default=None)

    async def _work(self) -> None:
        try:
            while self.jobs:
                key = self._next()
                if key is None:
                    if self.closing:
                        return
                    self._wake.clear()
                    soonest = min(map(self._ready_at, self.jobs.values()))
                    await self._clock.wait(self._wake, soonest - self._clock.now())
                    continue
                if self.jobs[key].urgency.pace and not self._global_limit.take_now():
                    key = (
                        self._next() if await self._global_limit.enter(self._soonest_due) else None
                    )
                if key is not None:
                    await self._run(key, self.jobs.pop(key))
        finally:
            self._running = False
            if not self.jobs:  # With nothing left to try, no success could end a stall.
                self.forgive()

    async def _run(self, key: Hashable, job: Job) -> None:
        started = self._clock.now()
        metrics.DELIVERY_SECONDS.labels(job.urgency.name).observe(started - job.since)
        try:
            await job.run()
            if self._failures:
                self.forgive()
        except ApiError as error:
            if error.failure is Failure.UNCERTAIN:
                job.tries -= 1
            if not job.tries:
                log.warning("Dropped a message to chat %d that may have arrived", self.chat)
            elif error.passing:
                self._retry(key, job)
            if error.failure is Failure.FLOOD:
                self._flooded(error.retry_after)
                return
            if error.passing:
                self._back_off(error)
            else:
                log.warning("Telegram refused a call for chat %d: %s", self.chat, error)
        except StorageError as error:
            self._retry(key, job).not_before = self._clock.now() + 1
            log.warning("A message to chat %d waits for the database: %s", self.chat, error)
            return
        except Exception:
            log.exception("A message to chat %d could not be delivered", self.chat)
        self._spend(job, started)

    def _retry(self, key: Hashable, job: Job) -> Job:
        """A newer job for the same message goes instead, and takes this one's place."""
        queued = self.jobs.setdefault(key, job)
        queued.since = job.since
        return queued

    def _spend(self, job: Job, started: float) -> None:
        self._used_at = now = self._clock.now()
        if job.urgency in REPLIES_IN_A_ROW:
            self._answered_at = self._answered_at[1], now
        if pace := job.urgency.pace:
            self._global_limit.ended(started)
            own = self._open if job.receiver is None else self._personal.get(job.receiver)
            for budget in (own, self._everything):
                if budget:
                    budget.spend(started, now, pace)

    def _flooded(self, seconds: float) -> None:
        now = self._clock.now()
        # If ordinary messages alone cannot explain the 429, ephemeral ones count toward the budget.
        if self._everything.allowed_at() > now >= self._open.allowed_at():
            log.info("Hands count against the budget of chat %d, so its table gives way", self.chat)
            self._counting_until = now + REMEMBER_COUNTING_SECONDS
        log.info("Telegram holds chat %d for %d s", self.chat, seconds)
        self._held_until = now + seconds
        self._failures += 1
        self._failing_since = min(self._failing_since, now)
        if self._held_until - self._failing_since > STALL_SECONDS:
            self._set_stalled(self.chat, True)

    def _back_off(self, error: ApiError) -> None:
        now = self._clock.now()
        self._failures += 1
        self._failing_since = min(self._failing_since, now)
        if self._failures == 3:
            log.warning("Calls for chat %d keep failing, and are retried: %s", self.chat, error)
        pause = min(0.25 * 2 ** min(self._failures - 1, 10), LONGEST_BACKOFF_SECONDS)
        self._backing_off_until = now + pause
        if now - self._failing_since > STALL_SECONDS:
            self._set_stalled(self.chat, True)
