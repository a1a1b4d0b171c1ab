"""Tables with no frontend: as a value, or on a database."""

import copy
from dataclasses import replace
from random import Random

import pytest

from bot.clock import Clock
from bot.game.view import view
from bot.rooms.league import GROUP, PRIVATE, League
from bot.rooms.lobbies import Lobbies, Opening
from bot.rooms.origins import GroupRoom, PrivateRoom
from bot.runtime.actions import Actions
from bot.runtime.origin import Origin
from bot.runtime.tables import Tables
from bot.runtime.throttle import Throttle
from bot.storage import directory, migrate, schema
from bot.storage.database import Step
from bot.table import actions, conceding, lifecycle, play
from bot.table.action import Context
from bot.table.events import Agent
from bot.table.lobby import Start, take_seat
from bot.table.model import Outcome, Table
from bot.table.options import Options
from bot.table.people import Actor, Person, Role
from bot.table.policy import Policy, Preset, Source
from bot.table.refusal import Refused
from bot.table.seating import Sit
from bot.table.status import Status
from bot.table.viewing import table_view
from tests.support.matches import dealt

PEOPLE = [Person(number, f"Player {letter}") for number, letter in enumerate("ABCDEFGH", 1)]
A, B, C, D, E, F, G, H = PEOPLE
SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def empty_lobby(rules):
    return replace(Table.new(Source(GROUP, 1), Policy(), Options(rules), now=0), id=1)


def next_step(table, now, rng):
    """A deal or a random move, whichever is due."""
    if table.status is not Status.PLAYING:
        return Outcome(table)
    if table.turn is None:
        return lifecycle.deal_next(table, now, rng)
    move = rng.choice(view(table.match, table.turn).moves)
    return play.make_move(table, move, Agent.PERSON if table.awaited else Agent.COMPUTER, now)


def played_until(table, done, now, rng):
    outcome = Outcome(table)
    while not done(outcome.table):
        assert outcome.table.status is Status.PLAYING
        outcome = outcome.then(lambda table: next_step(table, now, rng))
    return outcome


def earns_a_win(table):
    return sum(len(hand.tricks) for hand in table.match.hands) >= 5


class Felt:
    """One table as a value, and the time. `options` are any of its options or house rules."""

    def __init__(self, policy=None, opener=A, seed=0, **options):
        self.now, self.beat = 1000.0, 0
        self.rng, self.queue = Random(seed), ()
        table = Table.new(
            Source(GROUP, 1), policy or Policy(), Options().with_values(options), 1000
        )
        self.table = replace(table, id=1, opener=opener and opener.id).with_people(*PEOPLE)

    @classmethod
    def lobby(cls, *people, **how):
        """They sit in this order, from seat 0. The match begins if they fill it."""
        felt = cls(**how)
        for person in people:
            felt.does(person, Sit())
        return felt

    @classmethod
    def match(cls, *people, hands=(), trump="S", policy=None, **options):
        """Seat 0 is the hakem, and the first seats hold these cards among their own."""
        players = options.setdefault("players", 4)
        deal = dealt(*hands, *[""] * (players - len(hands))).hand.deal
        felt = cls.lobby(
            *people, policy=replace(policy or Policy(), preset=Preset(0, (deal,))), **options
        )
        if felt.table.match is None:
            felt.does(people[0], Start())
        if trump:
            felt.plays(trump)
        return felt

    @property
    def context(self):
        return Context(self.now, self.rng, self.beat, self.queue)

    def copy(self):
        return copy.copy(self)

    def seated(self, person):
        """As an origin seats them, whatever the policy."""
        return take_seat(self.table, person, None, self.now)

    def begin(self, *people):
        for person in people:
            self.run(self.seated(person))
        self.run(lifecycle.begin(self.table, self.now, self.rng))

    def run(self, outcome):
        self.table = outcome.table

    def does(self, person, action, role=Role.MEMBER):
        actor = person if isinstance(person, Actor) else Actor(person, role)
        self.run(actions.apply(self.table, actor, action, self.context))

    def refuses(self, person, action, role=Role.MEMBER):
        """Returns the reason."""
        with pytest.raises(Refused) as refusal:
            self.does(person, action, role)
        return refusal.value.reason

    def view(self, person=None):
        return table_view(self.table, person and person.id, self.queue)

    def offered(self, person, role=Role.MEMBER):
        return actions.offered(self.view(person), Actor(person, role))

    def wait(self, seconds):
        self.now += seconds

    def plays(self, moves):
        """Whoever is to move makes each of these."""
        for move in moves.split():
            agent = Agent.PERSON if self.table.awaited else Agent.COMPUTER
            self.run(play.make_move(self.table, move, agent, self.now))

    def play_until(self, done):
        self.run(played_until(self.table, done, self.now, self.rng))

    def play_out(self):
        self.play_until(lambda table: table.result)

    def dozes(self, person):
        """Play up to their turn, and let their clock run out."""
        self.play_until(lambda table: table.awaited == person.id)
        self.run(play.time_out(self.table, self.view(person).own.moves[0], self.now))

    def waits_for_ever(self):
        """What the runtime's timers do in the end, short of making a move."""
        if conceding.deserted_since(self.table) is not None:
            self.run(conceding.allow_a_claim(self.table))
        if self.table.awaited and not self.table.options.turn_seconds:
            self.table = replace(self.table, this_turn=replace(self.table.this_turn, overdue=True))


async def furnish(database):
    """Give an empty database one league and the people."""
    await migrate.migrate(database)
    await directory.add_league(database)
    rows = [{"telegram_id": 100 + person.id, "name": person.name} for person in PEOPLE]
    await database.write(Step(schema.people.insert(), rows))


class StillClock(Clock):
    time = 1000.0

    def now(self):
        return self.time


class House:
    """One worker's tables and rooms on a furnished database. It stands in for their chat too."""

    def __init__(self, database, clock=None):
        self.clock, self.rng = clock or StillClock(), Random(0)
        self.reachable = True
        self.league = League(1, Options(), most_tables=4)
        self.tables = Tables(database, self.clock)
        self.lobbies = Lobbies(self.tables)
        self.actions = Actions(Origin(self.tables, self.rng, 0), Throttle(1e9, self.clock))
        for name, origin in ((GROUP, GroupRoom), (PRIVATE, PrivateRoom)):
            self.actions.origins[name] = origin(self.lobbies, self, self.rng, 0)

    @property
    def now(self):
        return self.clock.now()

    @property
    def open_lobbies(self):
        return [table for table in self.tables.active.values() if table.status is Status.LOBBY]

    async def settle(self):
        await self.clock.advance(0.01)

    async def role(self, league, user, wanted):
        return Role.MEMBER

    async def opening_after(self, old, opener):
        return Opening(self.league, old.room, opener, old.room)

    async def open(self, opener=A, room=0, **options):
        opening = Opening(self.league, room, Actor(opener, Role.MEMBER), room)
        return await self.lobbies.open(opening, Options().with_values(options))

    async def does(self, table, person, action, role=Role.MEMBER):
        return await self.actions.perform(table.id, Actor(person, role), action)

    async def refuses(self, table, person, action):
        with pytest.raises(Refused) as refusal:
            await self.does(table, person, action)
        return refusal.value.reason

    async def seat(self, *people, **how):
        """Open a table and seat them in order. Computers take any other seats."""
        table = await self.open(people[0], **how)
        for person in people:
            table = await self.does(table, person, Sit())
        return table if table.match else await self.does(table, people[0], Start())

    async def play_until(self, table, done):
        """All in one commit."""
        return await self.tables.change(
            table.id, lambda t: played_until(t, done, self.now, self.rng)
        )
