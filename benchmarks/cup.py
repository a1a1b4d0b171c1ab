"""A whole cup at Telegram's budgets, on the simulated clock: `python -m benchmarks.cup`.

A quarter play in the Mini App. One pair and one more player never come, one withdraws at their
table, the group talks, and four others play an ordinary match there.
"""

import argparse
import asyncio
import json
import math
import re
import tempfile
from dataclasses import dataclass, field
from functools import partial
from random import Random

import aiohttp

from benchmarks.crowd import percentile
from benchmarks.latency import ROUND_TRIP
from bot.concurrency import Tasks
from bot.cups import running, terms
from bot.cups.model import Verdict
from bot.sandbox.launching import launch_data
from bot.sandbox.model import Message
from tests.support.app import with_the_app
from tests.support.club import Club
from tests.support.cups import board, open_a_cup, reads, the_cup
from tests.support.people import Person, find_button, moves_on, plain
from tests.support.tables import played_until


class Keyboards:
    """They tap Ready, Rematch and a card, each after a think. They try again if nothing happens."""

    def __init__(self, room, clock, people, think, seed=1):
        self.room, self.clock, self.think, self.rng = room, clock, think, Random(seed)
        self.people = {person.user.id: person for person in people}
        self.patience = 10
        self._due = {}
        room.world.watchers.append(self._saw)

    def _saw(self, event):
        if isinstance(event, Message) and event.chat.id in self.people and self._wanted(event):
            self._plan(event, self.rng.uniform(*self.think))

    def _plan(self, message, delay):
        if message in self._due:
            self._due[message].cancel()
        self._due[message] = self.clock.call_later(delay, lambda: self._tap(message))

    def _wanted(self, message):
        buttons = (button for row in message.keyboard for button in row)
        ready = [each for each in buttons if each.get("callback_data", "").endswith(":ready")]
        rematch = find_button([message], "Rematch")
        return [rematch[1]] if rematch else ready or moves_on(message)

    def _tap(self, message):
        del self._due[message]
        person, buttons = self.people.get(message.chat.id), self._wanted(message)
        if person and buttons and message.chat.messages.get(message.id) is message:
            self.room.world.tap(person.user, message, self.rng.choice(buttons)["callback_data"])
            if not find_button([message], "Rematch"):
                self._plan(message, self.patience)


class InTheApp:
    """One person, who goes wherever the page is sent."""

    def __init__(self, club, person, think, turn_shown):
        self.club, self.person, self.think, self.turn_shown = club, person, think, turn_shown
        self.rng, self.timer = Random(person.user.id), None
        self._sending = Tasks()

    async def open(self, session, code):
        self.socket = await session.ws_connect(f"http://127.0.0.1:{self.club.settings.port}/ws")
        launch = launch_data(self.club.world.token, self.person.user, self.club.clock.now())
        await self.socket.send_json({"type": "hello", "launch": launch, "route": f"cup/{code}"})
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            frame = json.loads(message.data)
            if frame["type"] == "done" and frame["go"]:
                await self.socket.send_json({"type": "go", "route": frame["go"]})
            elif frame["type"] in ("page", "table"):
                self.answer(self._wish(frame))

    def _wish(self, frame):
        if frame["type"] == "page":
            ready = any(link["do"] == "ready" for s in frame["sections"] for link in s["links"])
            return ready and {"type": "act", "id": 1, "do": "ready"}
        moves = [each["move"] for each in frame["choices"]]
        if moves := moves or [held["card"] for held in frame["hand"] if held["playable"]]:
            self.turn_shown(self.person.user.id)
            return {"type": "move", "id": 1, "move": self.rng.choice(moves), "at": frame["at"]}
        done = frame["result"] and frame["status"] != "playing"
        more = done and "next is coming" in frame["result"][-1]
        return done and not more and {"type": "act", "id": 1, "do": "to-event"}

    def answer(self, request):
        def send():
            self._sending.spawn(self.socket.send_json(request))

        if self.timer:
            self.timer.cancel()
        if request:
            self.timer = self.club.clock.call_later(self.rng.uniform(*self.think), send)


@dataclass
class Report:
    turns: list[float] = field(default_factory=list)  # Seconds until each was shown.
    calls: list[float] = field(default_factory=list)  # From being possible until each Ready came.
    minutes: float = 0
    said: int = 0  # The minutes that the board foretold.
    refusals: int = 0
    cards_beside: int = 0  # At the ordinary table.
    apps: list[InTheApp] = field(default_factory=list)


class Stopwatch:
    def __init__(self, club, report, users):
        """`users` are Telegram's ids, by ours."""
        self.club, self.report, self.users = club, report, users
        self.begun_at = club.clock.now()
        self._turns, self._ended, self._decided, self._called = {}, {}, {}, {}
        club.world.watchers.append(self._saw)

    def table_changed(self, change):
        table, now = change.table, self.club.clock.now()
        if not table.policy.part_of:
            self.report.cards_beside += change.only_moves
        elif table.awaited and change.events:
            self._turns.setdefault(self.users[table.awaited], now)
        elif table.result:
            self._ended.setdefault(table.code, now)
            for person in table.cast:
                self._turns.pop(self.users[person], None)

    def cup_changed(self, cup):
        for spot, each in cup.fixtures():
            if each.verdict and spot not in self._decided:
                played = each.verdict is Verdict.PLAYED
                now = self.club.clock.now()
                self._decided[spot] = self._ended[each.games[-1].code] if played else now
            if each.is_called:
                before = [
                    at
                    for (index, number), at in self._decided.items()
                    if index == spot.round - 1
                    and (cup.terms.same_cards or number // 2 == spot.number)
                ]
                for person in (p for entry in each.entries for p in cup.remaining(entry)):
                    self._called.setdefault(
                        (self.users[person], spot), max([self.begun_at, *before])
                    )

    def turn_shown(self, user):
        if user in self._turns:
            self.report.turns.append(self.club.clock.now() - self._turns.pop(user))

    def _saw(self, event):
        if isinstance(event, Message) and event.chat.id > 0:
            if moves_on(event):
                self.turn_shown(event.chat.id)
            if re.search("Tap Ready within|You are ready", plain(event.text)):
                for key in [k for k, at in self._called.items() if k[0] == event.chat.id and at]:
                    self.report.calls.append(self.club.clock.now() - self._called[key])
                    self._called[key] = None


async def measure(club, command, options, pairs=32, think=(1.5, 5), tapped=math.inf) -> Report:
    """After `tapped` moves at a cup's table, the rest are made for it in one commit."""
    world, clock, server, report = club.world, club.clock, club.server, Report()
    admin, *beside = club.people[:5]
    people = [admin, *(Person(club, world.add_user(f"Guest {n}")) for n in range(2 * pairs))]
    club.group.members |= dict.fromkeys((each.user.id for each in people[1:]), "member")
    await open_a_cup(club, people, command, options)
    accounts = {(await server.directory.find_account(p.user.id)).id: p for p in people}
    keyboards = Keyboards(club, clock, beside, think)
    await club.seat(beside, by_taps=True)
    club.stand_in.latency = ROUND_TRIP
    report.said = _foretold(the_cup(club))
    watch = Stopwatch(club, report, {key: each.user.id for key, each in accounts.items()})
    tasks = Tasks()

    def cut_short(change):
        table, now = change.table, clock.now()
        if table.policy.part_of and table.is_open and table.move_number >= tapped:
            rest = partial(played_until, done=lambda t: t.result, now=now, rng=club.choices)
            tasks.spawn(server.tables.change(table.id, rest))

    with (
        server.tables.subscribe(cut_short),
        server.tables.subscribe(watch.table_changed),
        server.cups.changed.subscribe(watch.cup_changed),
    ):
        keyboards.people |= {each.user.id: each for each in people}
        await admin.taps("Begin", board(club))
        cup = the_cup(club)
        entries = ([accounts[person] for person in entry] for entry in cup.entries)
        others = [entry for entry in entries if admin not in entry]
        for absent in (*others[0], others[1][0], others[2][0]):
            del keyboards.people[absent.user.id]
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            for person in (entry[1] for entry in others[4 : 4 + pairs // 2]):
                del keyboards.people[person.user.id]
                report.apps.append(InTheApp(club, person, think, watch.turn_shown))
                await report.apps[-1].open(session, cup.code)
            await _withdraw(others[3][0])
            while the_cup(club).is_open:
                assert clock.now() - watch.begun_at < 6 * 3600, "the cup is stuck"
                world.say(club.choices.choice(people[1:]).user, club.group, "Well played")
                await club.wait(8)
            report.minutes = (clock.now() - watch.begun_at) / 60
            for app in report.apps:
                app.answer(None)
                await app.socket.close()
                await app.reader
    await club.until(lambda: any(m.photo and "🥇" in m.text for m in club.posts()))
    report.refusals = world.flood.refusals
    return report


async def _withdraw(person):
    await person.club.until(lambda: "The cards are dealt" in reads(person), within=300)
    await person.taps("Withdraw")
    await person.club.until(lambda: find_button(person.sees(person.private), "Yes, withdraw"))
    await person.taps("Yes, withdraw")


def _foretold(cup):
    return terms.minutes(cup, running.entries_so_far(cup))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=32)
    pairs = parser.parse_args().pairs
    for command in ("/cup", "/cup same"):
        with tempfile.TemporaryDirectory() as folder:
            async with Club(f"sqlite:///{folder}/hokm.db", **with_the_app()) as club:
                await club.start()
                found = await measure(club, command, (), pairs)
        print(f"{command}: {found.minutes:.0f} minutes, {found.said} foretold")
        print(f"  429s: {found.refusals}; cards at the ordinary table: {found.cards_beside}")
        p95, worst = percentile(found.turns, 0.95), max(found.turns)
        print(f"  {len(found.turns)} turns: p95 {p95:.2f} s, worst {worst:.2f} s")
        print(f"  {len(found.calls)} calls: worst {max(found.calls):.1f} s", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
