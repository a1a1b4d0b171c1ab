"""A bot, the stand-in and some people, for telling stories."""

import asyncio
import re
from dataclasses import replace
from functools import partial
from random import Random
from string import ascii_uppercase

from bot.ai import levels, normal
from bot.ai.thinker import Thinker
from bot.chat.handlers.opening import read_arguments
from bot.chat.sync.display import Place, show_in
from bot.game.cards import PACK, cards
from bot.sandbox.flood import Budgets
from bot.sandbox.server import StandIn
from bot.sandbox.world import World
from bot.server.app import Server
from bot.settings import Settings
from bot.table import lifecycle
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.lobby import take_seat
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import Actor
from bot.table.policy import Source
from tests.support.audit import Audit
from tests.support.databases import fill_if_empty
from tests.support.people import Person, find_button, plain
from tests.support.quick_sqlite import hasten
from tests.support.simulation import SimulatedClock
from tests.support.tables import earns_a_win, played_until

TITLE = re.compile(".*( · |، ).*\\n")
UNPACED = {
    "group_messages_per_minute": 1e9,
    "private_messages_per_minute": 1e9,
    "messages_per_second": 1e9,
    "pause_seconds": 0,
}


def budgets_of(settings):
    return Budgets(
        settings.group_messages_per_minute,
        settings.private_messages_per_minute,
        settings.messages_per_second,
    )


def is_a_table(message):
    """Or a lobby, but not a hand's result, whose one button is Review."""
    return any("🎓" not in label for label in message.labels) and TITLE.match(message.text)


class Stacked(Random):
    """Seeded, and able to put chosen cards on top of the next packs."""

    def __init__(self, seed):
        super().__init__(seed)
        self.tops = []
        self.first_seat = None

    def shuffle(self, pack):
        super().shuffle(pack)
        if self.tops:
            top = self.tops.pop(0)
            for card in top:
                pack.remove(card)
            pack[:0] = top

    def randrange(self, *arguments):
        return super().randrange(*arguments) if self.first_seat is None else self.first_seat


async def quick_expert():
    """Stories are about the table, so `normal` stands in for the search."""
    return lambda view, rng, effort: normal.choose(view)


def quick_evaluator():
    """The real search, cut short."""
    evaluate = levels.evaluator()
    return lambda view, moves, rng, effort, **how: evaluate(view, moves, rng, 0, **how)


class Room:
    """People and groups on the stand-in, whichever way the bot is run."""

    def furnish(self, world, seed):
        self.world = world
        self.choices = Random(seed)
        self.people = [Person(self, world.add_user(f"Player {letter}")) for letter in "ABCDEFG"]
        self.groups = []
        self.group = self.add_group("Friday Hokm", self.people)

    def grow_to(self, size):
        """More members for the group."""
        for letter in ascii_uppercase[len(self.people) : size]:
            self.people.append(Person(self, self.world.add_user(f"Player {letter}")))
            self.group.members[self.people[-1].user.id] = "member"
        return self.people

    async def prefer(self, *settings, chat=None, **how):
        """The owner sets these under /settings."""
        owner = self.people[0]
        menu = await owner.opens(owner.says("/settings", chat, **how))
        await owner.sets(menu, *settings)
        return menu

    def add_group(self, title, people, **kind):
        self.groups.append(self.world.add_group(title, [p.user for p in people], **kind))
        return self.groups[-1]

    def posts(self, chat=None, topic=None):
        messages = (chat or self.group).seen_by(None)
        return [m for m in messages if m.sender is self.world.bot and topic in (None, m.topic)]

    def table_message(self, chat=None, topic=None):
        posts = self.posts(chat, topic)
        return next(filter(is_a_table, reversed(posts)), None)

    def table_of(self, person):
        """The newest lobby or table that names this person."""
        tables = filter(is_a_table, reversed(self.posts()))
        return next(m for m in tables if person.name in m.text.partition("✋")[0])

    @property
    def table(self):
        return plain(self.table_message().text)

    def finished(self, chat=None):
        posts = self.posts(chat)
        return bool(posts) and "🏆" in posts[-1].text and len(posts[-1].labels) == 1

    @property
    def mover(self):
        return next((person for person in self.people if person.offered()), None)

    async def seat(self, people, command="/newgame", chat=None, private=True, rules=(), **how):
        """Open a table and seat the people in order. Computers take any other seats."""
        chat = chat or self.group
        for person in people:
            person.private.started |= private
        await people[0].says(command, chat, **how)
        await self.until(lambda: find_button(self.posts(chat)[-1:], "⚙"))
        lobby = self.posts(chat)[-1]
        if rules:
            await people[0].sets(await people[0].opens(people[0].taps("⚙", lobby)), *rules)
        joins, start = lobby.keyboard[0], lobby.keyboard[1][0]
        for number, person in enumerate(people):
            await person.presses(lobby, joins[number % len(joins)])
        await people[0].presses(lobby, start)
        await self.until(lambda: self.mover)

    async def move(self):
        """Whoever is to move picks one of the moves that their hand offers."""
        await self.until(lambda: self.mover)
        person = self.mover
        message, buttons = person.offered()
        before = message.text, message.keyboard
        button = self.choices.choice(buttons)
        toast = await person.presses(message, button)
        if "just played" in toast:  # A story moves faster than any thumb.
            await self.wait(2)
            toast = await person.presses(message, button)
        if "moved your cards" in toast:
            await self.until(lambda: find_button([message], "Yes"))
            before, toast = (message.text, message.keyboard), await person.taps("Yes", message)
        await self.until(
            lambda: (message.text, message.keyboard) != before or message not in person.hands
        )
        return toast

    async def play(self, moves):
        for _ in range(moves):
            assert await self.move() == ""

    async def play_until(self, done):
        while True:
            await self.until(lambda: done() or self.mover)
            if done():
                return
            await self.move()

    async def play_to_the_end(self, *chats):
        await self.play_until(lambda: all(map(self.finished, chats or [self.group])))

    def unanswered(self):
        return [tap for tap in self.world.taps.values() if tap.answer is None]


class Club(Room):
    """The bot runs in this process on a simulated clock, and talks to the stand-in over HTTP."""

    def __init__(self, database_url, seed=1, **settings):
        self.clock = SimulatedClock()
        self.rng = Stacked(seed)
        self.settings = Settings(database_url=database_url, **settings)
        self.furnish(World(budgets_of(self.settings), self.clock.now), seed)
        self.world.ephemeral.answered_taps_serve = False
        self.stand_in = StandIn(self.world, self.clock.sleep)
        self.load_expert = quick_expert
        self.evaluator = quick_evaluator
        self.template = None  # A migrated database, to start from in place of an empty one.
        self.workers = {}
        self.clock.busy.append(self._busy)

    async def __aenter__(self):
        await self.stand_in.__aenter__()
        self.settings = replace(
            self.settings, bot_token=self.world.token, telegram_api_url=self.stand_in.url
        )
        return self

    async def __aexit__(self, *_):
        for server in list(self.workers):
            await self.stop(server)
        await self.stand_in.__aexit__()

    @property
    def server(self) -> Server:
        return next(iter(self.workers))

    async def start(self, workers_clock=None, **settings):
        if template := self.template:
            self.template = None
            await fill_if_empty(self.settings.database_url, template)
        thinker = Thinker(self.load_expert, evaluator=lambda: self.evaluator())
        server = Server(
            replace(self.settings, **settings), self.clock, self.rng, thinker, workers_clock
        )
        hasten(server.database)
        stop = asyncio.Event()
        self.workers[server] = stop, asyncio.create_task(server.run(stop))
        await self.settle()
        if self.workers[server][1].done():
            self.workers.pop(server)[1].result()
        return server

    async def stop(self, server=None):
        server = server or self.server
        stop, running = self.workers[server]
        stop.set()
        await running
        del self.workers[server]

    async def restart(self, down_for=0):
        await self.stop()
        await self.clock.advance(down_for)
        await self.start()

    def audit(self):
        def moments():
            return {table.id: table.move_number for table in self.server.tables.active.values()}

        return Audit(self.world, moments)

    async def settle(self):
        await self.clock.advance(0.01)

    async def wait(self, seconds):
        await self.clock.advance(seconds)

    async def until(self, condition, within=120):
        await self.clock.advance(within, until=condition)
        assert condition(), f"still waiting after {within} s; the group sees {self.posts()[-2:]}"

    def stack(self, *hands):
        """Make seat 0 the first hakem, and give four seats these cards among their thirteen."""
        held = [list(cards(hand)) for hand in hands]
        held += [[] for _ in range(4 - len(held))]
        spare = [card for card in PACK if not any(card in hand for hand in held)]
        self.choices.shuffle(spare)
        full = [hand + [spare.pop() for _ in range(13 - len(hand))] for hand in held]
        packets = [hand[a:b] for a, b in ((0, 5), (5, 9), (9, 13)) for hand in full]
        self.rng.first_seat = 0
        self.rng.tops = [["AS"], [card for packet in packets for card in packet]]

    async def deal(self, *hands, trump="♠", people=4, **seating):
        self.stack(*hands)
        await self.seat(self.people[:people], **seating)
        if trump:
            await self.people[0].taps(trump, self.people[0].hand)
            await self.wait(self.settings.pause_seconds)
        return self.people[:people]

    async def seat(
        self, people, command="/newgame", chat=None, *, options=None, by_taps=False, **how
    ):
        """A group's first table is prepared in one commit, unless the story is about its lobby."""
        if by_taps or chat or how or self.group.type == "private" or self.server.tables.active:
            assert not options
            await super().seat(people, command, chat, **how)
            return
        directory, now, group = self.server.directory, self.clock.now(), self.group
        chat = await directory.chat(group.id, False, group.title, "en", group.forum)
        league = chat.league(Options(turn_seconds=self.settings.turn_seconds))
        chosen = read_arguments(command.removeprefix("/newgame")) | (options or {})
        source = Source(league.origin, league.id)
        table = Table.new(source, league.policy, league.defaults.with_values(chosen), now)
        for person in people:
            person.private.started = True
            user = person.user
            account = await directory.enrol(await directory.account(user.id, user.name, "en"))
            table = take_seat(table, account.person, None, now).table
        begun = lifecycle.begin(replace(table, opener=table.seated[0]), now, self.rng)
        await self.server.tables.open(begun, partial(show_in, Place(chat.id)))
        await self.until(lambda: self.mover)

    async def concede(self, *losers):
        """The short way to a finished match, for a story that is about what follows."""
        tables, now = self.server.tables, self.clock.now()
        for loser in losers:
            person = (await self.server.directory.find_account(loser.user.id)).person
            table = (await tables.of_person(person.id))[0]
            table = await tables.change(
                table.id, lambda t: played_until(t, earns_a_win, now, self.choices)
            )
            action = Concede(Stake.MATCH, table.match.deals)
            await self.server.actions.perform(table.id, Actor(person), action)
        await self.settle()

    async def fast_forward(self, done=lambda table: table.result):
        """Random cards at the newest table, all in one commit."""
        tables, now = self.server.tables, self.clock.now()
        await tables.change(max(tables.active), lambda t: played_until(t, done, now, self.choices))
        await self.settle()

    def _busy(self):
        calls = sum(server.api.in_flight for server in self.workers)
        queries = sum(server.database.engine.pool.checkedout() for server in self.workers)
        gathering = any(
            s.database._writer.gathering and s.database._writer._writing for s in self.workers
        )
        return gathering or queries > 0 or calls > self.stand_in.parked
