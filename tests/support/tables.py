"""Tables with no frontend: as values, or on a database."""

from random import Random

from bot.clock import Clock
from bot.game.view import view
from bot.rooms.league import League
from bot.rooms.lobbies import Lobbies, Opening
from bot.runtime.tables import Tables
from bot.storage import directory, migrate
from bot.table import lifecycle, play
from bot.table.events import Agent
from bot.table.model import Outcome, Seat, Table
from bot.table.options import Options
from bot.table.people import Person
from bot.table.status import Status

PEOPLE = [Person(number, f"Player {letter}") for number, letter in enumerate("ABCDEFG", 1)]


def empty_lobby(rules):
    return Table(1, "code", 1, 0, Options(rules), (Seat(),) * rules.players, since=0)


async def furnish(database):
    """Give an empty database one league and the people."""
    await migrate.migrate(database)
    await directory.add(database, directory.CHATS, -1, private=False, title="", preferences={})
    for person in PEOPLE:
        await directory.add(database, directory.PEOPLE, 100 + person.id, name=person.name)


class StillClock(Clock):
    time = 1000.0

    def now(self):
        return self.time


class House:
    """One worker's tables, on a furnished database."""

    def __init__(self, database):
        self.clock = StillClock()
        self.tables = Tables(database, self.clock)
        self.lobbies = Lobbies(self.tables, Random(0), full=lambda: False)

    @property
    def now(self):
        return self.clock.time

    async def open(self, options):
        opening = Opening(League(1, options), 0, PEOPLE[0], by_admin=False, hosted=False)
        return await self.lobbies.open(opening, options)

    def next_step(self, table, rng):
        """A deal or a random move, whichever is due."""
        if table.status is not Status.PLAYING:
            return Outcome(table)
        if table.turn is None:
            return lifecycle.deal_next(table, self.now, rng)
        move = rng.choice(view(table.match, table.turn).moves)
        return play.make_move(
            table, move, Agent.PERSON if table.awaited else Agent.COMPUTER, self.now
        )
