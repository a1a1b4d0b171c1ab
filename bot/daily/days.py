"""Which day it is, and its deals."""

from datetime import date, datetime, time, tzinfo
from random import Random

from bot.clock import Clock
from bot.game.dealing import deal, shuffled
from bot.game.record import read_deal, write_deal
from bot.game.rules import Rules
from bot.storage import daily as rows
from bot.storage.database import Database
from bot.table.policy import Preset

DEALS = 4  # The hakem is in each seat once.
RULES = Rules(points=1)  # So that a table ends with its one hand.
SEAT = 0  # The person's.
REMINDER = time(18)


class Days:
    """A day is its date's ordinal."""

    def __init__(self, database: Database, clock: Clock, zone: tzinfo, rng: Random) -> None:
        self.zone = zone
        self._database = database
        self._clock = clock
        self._rng = rng

    @property
    def by_the_clock(self) -> int:
        return datetime.fromtimestamp(self._clock.calendar_now(), self.zone).toordinal()

    async def today(self) -> int:
        """A day that has been closed never comes back, though the clock or the zone is changed."""
        return max(self.by_the_clock, await rows.last_closed_day(self._database) + 1)

    def moment(self, day: int, at: time = time.min) -> float:
        return datetime.combine(date.fromordinal(day), at, self.zone).timestamp()

    def seconds_until(self, day: int, at: time = time.min) -> float:
        return self.moment(day, at) - self._clock.calendar_now()

    async def preset(self, day: int, number: int) -> Preset:
        """A day is shuffled when it is first asked for, so nothing can be told from its date."""
        found = await rows.find(self._database, rows.DAYS, day=day)
        if found is None:
            deals = [write_deal(deal(RULES, shuffled(RULES, self._rng), n)) for n in range(DEALS)]
            found = await self._database.keep_first(rows.DAYS, day=day, deals=deals, closed=False)
        return Preset(number - 1, (read_deal(found["deals"][number - 1]),))
