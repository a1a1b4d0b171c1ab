import asyncio

import pytest
from sqlalchemy import select

from bot.storage.lookups import MOST_KEYS, Lookup, Lookups
from bot.storage.schema import people

PEOPLE = Lookup(select(people), people.c.id)


class Shelf:
    """Has a row for each even key, and answers when it is let."""

    def __init__(self):
        self.asked, self.let, self.failure = [], asyncio.Event(), None
        self.lookups = Lookups(self.read)

    async def read(self, _, values):
        self.asked.append(keys := sorted(values["keys"]))
        await self.let.wait()
        if self.failure:
            raise self.failure
        return [{"id": key} for key in keys if key % 2 == 0]

    async def ask(self, *wants):
        asks = [asyncio.create_task(self.lookups.find(PEOPLE, keys)) for keys in wants]
        for _ in range(3):
            await asyncio.sleep(0)
        return asks


async def test_those_who_ask_together_share_a_query_and_each_gets_only_their_own():
    shelf = Shelf()
    impatient, *asks = await shelf.ask([8], [4, 2], [3], [2, 2])
    impatient.cancel()
    shelf.let.set()
    assert await asyncio.gather(*asks) == [[{"id": 4}, {"id": 2}], [], [{"id": 2}]]
    assert shelf.asked == [[2, 3, 4, 8]]


async def test_nobody_joins_a_query_that_has_begun_or_is_full():
    shelf = Shelf()
    asks = await shelf.ask(range(MOST_KEYS), [2]) + await shelf.ask([2])
    assert shelf.asked == [list(range(MOST_KEYS)), [2], [2]]
    shelf.let.set()
    await asyncio.gather(*asks)


async def test_a_failure_reaches_everyone_who_shared_the_query():
    shelf = Shelf()
    shelf.failure = OSError()
    asks = await shelf.ask([2], [4])
    shelf.let.set()
    for ask in asks:
        with pytest.raises(OSError):
            await ask
