"""Thirteen people at three tables in one group, with a queue, for twenty simulated minutes.

Telegram's budgets are in force, and a call takes 100 ms. Winners stay. People talk, one walks out,
a side concedes and the bot is restarted.
"""

import asyncio
import re
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks.crowd import percentile
from benchmarks.latency import ROUND_TRIP, Progress, shown_progress, true_progress
from bot.runtime.tables import Change
from bot.sandbox.model import Message, Tap
from bot.table.events import Dealt, Moved
from bot.table.model import Table
from bot.table.waiting import HeldFor, people_in
from tests.support.club import Club
from tests.support.people import Person, find_button, moves_on, plain

THINKING_SECONDS = (2, 7)
TALK_EVERY_SECONDS = 8
STEP_SECONDS = 0.5


@dataclass
class Report:
    turn: list[float] = field(default_factory=list)
    behind: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    queued: list[str] = field(default_factory=list)  # Names, in order.
    called: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # At the end.
    endings: list[str] = field(default_factory=list)
    refusals: int = 0


class Watch:
    """Times what the bot has stored against what the stand-in shows."""

    def __init__(self, club: Club) -> None:
        self.report = Report()
        self._now = club.clock.now
        self._known: dict[int, Table] = {}
        self._turns: dict[str, float] = {}
        self._unseen: defaultdict[int, dict[Progress, float]] = defaultdict(dict)

    def stored(self, change: Change) -> None:
        table, report = change.table, self.report
        old = self._known.get(table.id)
        self._known[table.id] = table
        fresh = [h for h in table.holds if h.why is HeldFor.NEXT and not (old and h in old.holds)]
        in_line = report.queued[len(report.called) :]
        report.called += sorted(
            (table.people[hold.person].name for hold in fresh), key=in_line.index
        )
        if table.result and not (old and old.result):
            report.endings.append(table.result.ending)
            self._unseen[table.source.number].clear()
        elif (
            table.match
            and table.is_open
            and any(isinstance(e, Moved | Dealt) for e in change.events)
        ):
            self._unseen[table.source.number][true_progress(table)] = self._now()
            if table.awaited:
                self._turns[table.people[table.awaited].name] = self._now()

    def shown(self, event: Message | Tap) -> None:
        if not isinstance(event, Message):
            return
        reader = event.receiver.name if event.receiver else event.chat.title
        if reader in self._turns and moves_on(event):
            self.report.turn.append(self._now() - self._turns.pop(reader))
        elif event.chat.id < 0 and not event.receiver:
            title = re.match(r"Table (\d) · (.*)", plain(event.text), re.DOTALL)
            if title and (progress := shown_progress(title[2])):
                unseen = self._unseen[int(title[1])]
                for each in [each for each in unseen if each <= progress]:
                    self.report.behind[int(title[1])].append(self._now() - unseen.pop(each))


class Guests:
    """Each plays when their hand says so, sits where they may, and otherwise queues."""

    def __init__(self, club: Club, report: Report) -> None:
        self._club, self._report = club, report
        self._due: dict[tuple[Person, str, bool], float] = {}
        self._asking: list[Tap] = []  # For a place in line.

    def act(self) -> None:
        club, group = self._club, self._club.posts()[-12:]
        self._forget_those_not_queued()
        tables = [table for table in club.server.tables.active.values() if table.is_open]
        seated = {table.people[person].name for table in tables for person in table.seated}
        in_line = set(self._report.queued[len(self._report.called) :])
        held = {table.people[person].name for table in tables for person in table.expected}
        free = [t for t in tables if t.has_room_for(None)]
        for person in club.people:
            if offer := person.offered():
                data = offer[1][0]["callback_data"]
                # A call that a new message has just moved must be tapped again.
                self._soon(person, offer[0], data, again=data.startswith("c:"))
            elif person.name in seated:
                lost = re.compile(f"📭[^\n]*{person.name}|⏳ {person.name} to play")
                own = [m for m in group if "My cards" in m.labels and lost.search(m.text)]
                if own and not person.hands:
                    self._soon(person, own[-1], own[-1].keyboard[0][0]["callback_data"], again=True)
            elif person.name in held:
                calls = [m for m in group if "you are next" in m.text and person.name in m.text]
                if calls:
                    self._soon(person, calls[-1], calls[-1].keyboard[0][0]["callback_data"])
            elif person.name in in_line:
                continue
            elif free and (join := find_button(group, "Join")):
                self._soon(person, join[0], f"j:{free[0].id}")
            elif not free:
                button = find_button(club.posts(), "Get a seat")
                if button and self._soon(person, button[0], button[1]["callback_data"], again=True):
                    self._report.queued.append(person.name)
                    self._asking.append(next(reversed(club.world.taps.values())))

    def _forget_those_not_queued(self) -> None:
        """A seat may have come free while their tap was on its way."""
        queued = self._report.queued
        for tap in [tap for tap in self._asking if tap.answer is not None]:
            self._asking.remove(tap)
            in_line = queued[len(self._report.called) :]
            if "in line" not in tap.answer.get("text", "") and tap.user.name in in_line:
                del queued[queued.index(tap.user.name, len(self._report.called))]

    def _soon(self, person: Person, message: Message, data: str, again: bool = False) -> bool:
        """Tap after a think, and only once unless `again`."""
        club, key = self._club, (person, data, "Yes, this card" in message.labels)
        think = club.choices.uniform(*THINKING_SECONDS)
        if club.clock.now() < self._due.setdefault(key, club.clock.now() + think):
            return False
        club.world.tap(person.user, message, data)
        self._due[key] = float("inf")
        if again:
            del self._due[key]
        return True


async def measure(club: Club, hands: str, minutes: int = 20) -> Report:
    """`hands` is `private`, or in the group and `free` of its budget or `counted`."""
    people, clock, watch = club.grow_to(13), club.clock, Watch(club)
    club.world.ephemeral.counted = hands == "counted"
    for person in people:
        person.private.started = hands == "private"
    await club.prefer("Tables at once: 3", "Winners stay")
    for first, points in ((0, 1), (4, 3), (8, 3)):
        await people[first].says(f"/newgame to {points}")
        await club.until(lambda: find_button(club.posts()[-2:], "Join"))
        lobby, _ = find_button(club.posts(), "Join")
        joins = lobby.keyboard[0]
        for number, person in enumerate(people[first : first + 4]):
            await person.presses(lobby, joins[number % 2])
        await club.until(lambda: not find_button(club.posts(), "Join"))

    async def concede() -> None:
        for person in (people[8], people[10]):
            await person.says("/concede")
            await club.until(lambda: find_button(club.posts(), "Give up the match"))
            await person.taps("Give up the match")

    async def restart() -> None:
        await club.restart(down_for=2)
        listening.enter_context(club.server.tables.subscribe(watch.stored))

    mishaps = {60: lambda: people[5].says("/leave"), 100: restart, 150: concede}
    club.stand_in.latency = ROUND_TRIP
    club.world.watchers.append(watch.shown)
    guests = Guests(club, watch.report)
    with ExitStack() as listening:
        listening.enter_context(club.server.tables.subscribe(watch.stored))
        for step in range(round(60 * minutes / STEP_SECONDS)):
            second = step * STEP_SECONDS
            if second in mishaps:
                await mishaps[int(second)]()
            if second % TALK_EVERY_SECONDS == 0:
                club.world.say(club.choices.choice(people).user, club.group, "Well played!")
            guests.act()
            await clock.advance(STEP_SECONDS)
    table = next(table for table in club.server.tables.active.values() if table.is_open)
    watch.report.waiting = [
        person.name for person in people_in(club.server.actions.queue_at(table))
    ]
    watch.report.refusals = club.world.flood.refusals
    return watch.report


async def main() -> None:
    print("hands     turn p95 / worst   each table behind, p95 / worst   matches   called   429s")
    for hands in ("private", "free", "counted"):
        with tempfile.TemporaryDirectory() as folder:
            async with Club(f"sqlite:///{folder}/hokm.db") as club:
                await club.start()
                report = await measure(club, hands)
        delays = [report.turn, *(report.behind[number] for number in sorted(report.behind))]
        figures = "   ".join(f"{percentile(d, 0.95):.2f} / {max(d):.2f} s" for d in delays)
        print(f"{hands:9} {figures}", len(report.endings), len(report.called), report.refusals)


if __name__ == "__main__":
    asyncio.run(main())
