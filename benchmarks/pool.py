"""Play now with no frontend, on the simulated clock: `python -m benchmarks.pool`.

People arrive at random from a town of regulars. One arrival in ten is a pair. After a match a third
tap Rematch, and one in five avoids someone. In each hand, one table in twenty has a walk-out.
"""

import argparse
import asyncio
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks.crowd import percentile
from bot.concurrency import Tasks
from bot.runtime.autoplay import BEATS_BETWEEN_HANDS
from bot.storage import migrate
from bot.storage.database import Database
from bot.table import lifecycle
from bot.table.events import Dealt
from bot.table.next_match import Rematch
from bot.table.refusal import Refused
from bot.table.seating import Leave
from tests.support.pool import Hall, strangers
from tests.support.quick_sqlite import hasten
from tests.support.simulation import SimulatedClock

PERSON_SECONDS, COMPUTER_SECONDS = 3, 1  # For a card.
TRICKS_A_STEP = 4
# Arrivals a second, and for how many seconds.
RUNS = ((1 / 60, 6 * 3600), (1 / 10, 3600), (1, 1200), (20, 480))


@dataclass
class Report:
    waits: list[float] = field(default_factory=list)  # Until a match was on their screen.
    watched: list[float] = field(default_factory=list)  # By latecomers, until the next deal.
    seats: int = 0  # At each deal,
    held: int = 0  # and those of them that people had.
    matches: int = 0
    rated: int = 0
    most_tables: int = 0
    avoids: int = 0
    turned_away: int = 0  # For walking out.
    faults: list[str] = field(default_factory=list)


class Town:
    def __init__(self, hall, people, seed):
        self.hall, self.clock, self.rng, self.report = hall, hall.clock, Random(seed), Report()
        self.people = {actor.id: actor for actor in people}
        self.idle, self.tasks = list(self.people), Tasks()
        self._since, self._watching, self._at, self._avoids = {}, {}, {}, set()
        self._in_play = set()

    def table_changed(self, change):
        """The judge, who goes by the tables alone."""
        table, report, now = change.table, self.report, self.clock.now()
        seated = set(table.seated if table.is_open else ())
        for person in table.cast - seated:
            if self._at.get(person) == table.id:
                del self._at[person]
        for person in seated:
            if self._at.setdefault(person, table.id) != table.id:
                report.faults.append(f"{person} sits at two tables")
            if any((person, other) in self._avoids for other in seated):
                report.faults.append(f"{person} meets someone they avoid")
            if table.match and person in self._since:
                report.waits.append(now - self._since.pop(person))
                if person not in table.playing:
                    self._watching[person] = now
        for person in self._watching.keys() & (table.playing if seated else table.cast):
            report.watched.append(now - self._watching.pop(person))
        for dealt in (event for event in change.events if isinstance(event, Dealt)):
            report.seats += len(dealt.lineup)
            report.held += sum(map(bool, dealt.lineup))
        if table.match and table.is_open and table.id not in self._in_play:
            self._in_play.add(table.id)
            report.matches += 1
            report.rated += table.rated
            report.most_tables = max(report.most_tables, len(self._in_play))
            self.tasks.spawn(self._play(table))

    def arrive(self):
        size = 2 if self.rng.random() < 0.1 else 1
        party = [self.idle.pop(self.rng.randrange(len(self.idle))) for _ in range(size)]
        if any((a, b) in self._avoids for a in party for b in party):
            self.idle.append(party.pop())
        self.tasks.spawn(self._come(party, self.hall.pool.join(*map(self.people.get, party))))

    def still_waiting(self):
        return [self.clock.now() - since for since in self._since.values()]

    async def _come(self, party, asking):
        self._since |= dict.fromkeys(party, self.clock.now())
        try:
            await asking
        except Refused as refusal:
            assert "walked-out" in refusal.reason, refusal.reason
            self.report.turned_away += 1
            self.idle += party
            for person in party:
                del self._since[person]

    async def _play(self, table):
        hall, clock = self.hall, self.clock
        while table.is_open:
            people, done = len(table.playing), len(table.match.hand.tricks)
            trick = PERSON_SECONDS * people + COMPUTER_SECONDS * (5 - people)
            await clock.sleep(TRICKS_A_STEP * trick)
            table = await hall.play_until(
                table,
                lambda t, goal=done + TRICKS_A_STEP: (
                    t.turn is None or len(t.match.hand.tricks) >= goal
                ),
            )
            if table.is_open and table.turn is None:
                if table.playing and self.rng.random() < 0.05:
                    leaver = self.rng.choice(table.playing)
                    await hall.does(table, self.people[leaver], Leave())
                    self.idle.append(leaver)
                await clock.sleep(BEATS_BETWEEN_HANDS)
                table = await hall.tables.change(table.id, self._deal)
        self._in_play.discard(table.id)
        if table.awaits_booking:
            await self._afterwards(await hall.finish(table))

    def _deal(self, table):
        if table.is_open:
            return lifecycle.deal_next(table, self.clock.now(), self.rng)
        return lifecycle.expire(table, self.clock.now())

    async def _afterwards(self, table):
        for person in table.seated:
            other = self.rng.choice(table.seated)
            if other != person and self.rng.random() < 0.2:
                await self.hall.players.avoid(table, person, other, True)
                self._avoids.add((person, other))
                self.report.avoids += 1
        for person in table.seated:
            await self.clock.sleep(self.rng.uniform(0, 4))
            if self.rng.random() < 1 / 3:
                await self._come([person], self.hall.does(table, self.people[person], Rematch()))
            else:
                self.idle.append(person)
        await self.hall.tables.retire(table.id)


async def measure(database, clock, rate, seconds, seed=1) -> Report:
    """The town is small enough for people to keep meeting those whom they avoid."""
    people = await strangers(database, 20 + int(rate * min(seconds * 1.25, 1500)))
    async with Hall(database, clock, seed) as hall:
        town, end = Town(hall, people, seed), clock.now() + seconds
        with hall.tables.subscribe(town.table_changed):
            while clock.now() < end:
                await clock.advance(town.rng.expovariate(rate))
                if len(town.idle) > 1:
                    town.arrive()
            await clock.advance(20)
            assert max(town.still_waiting(), default=0) < 20
            await town.tasks.stop()
    return town.report


async def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    clock = SimulatedClock()
    for rate, seconds in RUNS:
        with tempfile.TemporaryDirectory() as folder:
            database = Database(Path(folder, "hokm.db"))
            hasten(database)
            database.gather_writes = lambda _: None  # It waits in real time.
            await migrate.migrate(database)
            clock.busy.append(database.engine.pool.checkedout)
            found = await measure(database, clock, rate, seconds)
            await database.close()
        waits, watched = found.waits, found.watched or [0]
        print(
            f"{rate * 60:g} a minute: {len(waits)} seated, at most {found.most_tables} tables; "
            f"wait {percentile(waits, 0.5):.1f} s, worst {max(waits):.1f}; "
            f"people hold {found.held / found.seats:.0%} of seats; "
            f"{found.rated / found.matches:.0%} of matches rated; "
            f"{len(found.watched) / len(waits):.0%} came late, and watched for "
            f"{percentile(watched, 0.5):.0f} s, worst {max(watched):.0f}; {found.avoids} avoids; "
            f"{found.turned_away} turned away; faults: {found.faults[:3] or 'none'}",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
