"""When nobody is playing at a table, so that one person alone may close it."""

from bot.table import lifecycle
from bot.table.model import Absence, Outcome, Table
from bot.table.people import PersonId
from bot.table.status import Reason, Status

IDLE_SECONDS = 290  # Just under the five minutes that players are told.
PAST_THE_CLOCK_SECONDS = 5


def idle_in(table: Table, now: float, in_touch_since: float) -> float:
    """Seconds until the table is idle. Time in which nobody could reach us does not count."""
    limit = IDLE_SECONDS
    if table.status is Status.PLAYING:  # A turn within its time is still play.
        limit = max(limit, round(table.options.turn_seconds) + PAST_THE_CLOCK_SECONDS)
    active_at = table.active_at
    if active_at is None:
        active_at = now if table.status is Status.PLAYING else table.since
    return max(active_at, in_touch_since) + limit - now


def close(table: Table, by: PersonId | None, reason: Reason, now: float) -> Outcome:
    """A player who could have played on, and closes the table instead, has walked out."""
    seat = table.seat_of(by)
    could_play = by == table.awaited or table.reason is Reason.ASKED
    if seat is not None and table.match and could_play:
        table = table.with_absence(Absence(seat))
    return lifecycle.close(table, reason, now)
