"""A league's evenings and weeks, in its own time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAWN = time(6)  # An evening runs on past midnight, until this.


class Period(StrEnum):
    TONIGHT = "tonight"
    WEEK = "week"
    ALL = "all"


class Span(NamedTuple):
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo
    first_day: str

    def span(self, period: Period, now: float) -> Span | None:
        """None for all time."""
        if period is Period.ALL:
            return None
        return self.week(now) if period is Period.WEEK else self.evening(now)

    def evening(self, now: float) -> Span:
        local = datetime.fromtimestamp(now, self.zone)
        day = local.date() if local.time() >= DAWN else local.date() - timedelta(1)
        return self._from(day, DAWN, days=1)

    def week(self, now: float) -> Span:
        today = datetime.fromtimestamp(now, self.zone).date()
        gone = (today.weekday() - DAYS.index(self.first_day)) % 7
        return self._from(today - timedelta(gone), time(0), days=7)

    def _from(self, day: date, hour: time, days: int) -> Span:
        start = datetime.combine(day, hour, self.zone)
        return Span(start.timestamp(), (start + timedelta(days)).timestamp())
