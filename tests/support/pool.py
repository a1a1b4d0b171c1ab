"""The pool with no frontend, and short ways through it in a story."""

from contextlib import ExitStack
from random import Random

import pytest

from bot.desk.letters import Letters
from bot.pool.matchmaker import Matchmaker
from bot.pool.origin import Pool
from bot.pool.players import Players
from bot.pool.seats import POOL
from bot.ratings.records import Records
from bot.runtime.actions import Actions
from bot.runtime.repository import person_of
from bot.runtime.tables import Tables
from bot.runtime.throttle import Throttle
from bot.storage import directory, schema
from bot.storage.database import Step
from bot.table.options import Options
from bot.table.people import Actor
from bot.table.refusal import Refused
from tests.support.people import find_button, plain
from tests.support.tables import played_until

FIRST_ID = 9_000_000_000


async def strangers(database, count):
    """As actors, each with a full name that no stranger may see."""
    rows = [
        {"telegram_id": FIRST_ID + n, "name": f"First{n} Surname", "first_name": f"First{n}"}
        for n in range(count)
    ]
    await database.write(Step(schema.people.insert(), rows))
    found = await database.read(schema.people.select().where(schema.people.c.first_name != ""))
    return [Actor(person_of(row), user=row["telegram_id"]) for row in found]


async def shown_nowhere(actor, after):
    return lambda table_id: ()


class Hall:
    """One worker's pool and matchmaker. Nobody plays the cards."""

    def __init__(self, database, clock, seed=0):
        self.clock, self.rng, self.tables = clock, Random(seed), Tables(database, clock)
        self.players = Players(self.tables, Letters(self.tables))
        self.pool = Pool(self.tables, self.players, shown_nowhere, Options(), self.rng, beat=1)
        self.actions = Actions(self.pool, Throttle(1e9, clock))
        self.actions.origins[POOL] = self.pool
        self.records = Records(self.tables)
        self._matchmaker, self._stack = Matchmaker(self.pool), ExitStack()

    async def __aenter__(self):
        for part in (self.pool.vacancies, self._matchmaker):
            self._stack.enter_context(self.tables.subscribe(part.table_changed))
        await self.tables.catch_up()
        return self

    async def __aexit__(self, *_):
        self._stack.close()
        await self._matchmaker.stop(0)

    async def gather(self, *actors):
        """They come one by one. Returns the last one's table."""
        for actor in actors:
            table = await self.pool.join(actor)
        return table

    async def refuses(self, *party):
        with pytest.raises(Refused) as refusal:
            await self.pool.join(*party)
        return refusal.value

    async def table_of(self, actor):
        return await self.pool.table_of(actor.id)

    async def does(self, table, actor, action):
        return await self.actions.perform(table.id, actor, action)

    async def play_until(self, table, done):
        now = self.clock.now()
        return await self.tables.change(table.id, lambda t: played_until(t, done, now, self.rng))

    async def finish(self, table):
        table = await self.play_until(table, lambda t: t.result)
        await self.records.book(table, await self.pool.on_finished(table))
        return await self.tables.get(table.id)

    async def forget(self, actor):
        """Returns the same account, come back as someone new."""
        database = self.tables.database
        await directory.forget(database, actor.user)
        await directory.add(database, directory.PEOPLE, actor.user, name="New")
        row = await directory.find(database, directory.PEOPLE, actor.user)
        return Actor(person_of(row), user=actor.user)


async def plays_now(person):
    """Returns the toast."""
    if not find_button(person.sees(person.private), "Play now"):
        await person.opens_the_bot()
    await person.club.until(lambda: find_button(person.sees(person.private), "Play now"))
    return await person.taps("Play now")


def last_seen(person):
    return plain(person.sees(person.private)[-1].text)
