import asyncio
from random import Random

import pytest
from sqlalchemy import update

from bot.cups import deeds, running, terms
from bot.cups.deeds import Enter
from bot.cups.model import Format
from bot.cups.store import Cups
from bot.runtime.tables import Tables
from bot.storage import cups as rows
from bot.storage import schema
from bot.table.options import Options
from bot.table.people import Actor, Role
from bot.table.refusal import Refused
from tests.support.tables import PEOPLE, A, StillClock

SAME = terms.with_value(terms.usual(Options()), "format", Format.SAME)


async def test_two_workers_lose_no_entry_make_one_draw_and_deal_the_same(furnished):
    if not furnished.shared:
        pytest.skip("needs a PostgreSQL server: set TEST_POSTGRES_URL")
    workers = [Cups(Tables(furnished, StillClock())) for _ in range(2)]
    cup = await workers[0].open(1, Actor(A), SAME, {})
    with pytest.raises(Refused, match="one-cup"):
        await workers[1].open(1, Actor(A), SAME, {})

    def enter(cups, person):
        actor = Actor(person, Role.MEMBER)
        return cups.change(cup.id, lambda cup: deeds.apply(cup, actor, Enter(), cups.moment))

    def draw(cups, seed):
        return cups.change(
            cup.id, lambda c: c if c.rounds else running.drawn(c, {}, Random(seed), 0)
        )

    await asyncio.gather(*(enter(workers[person.id % 2], person) for person in PEOPLE))
    one, other = await asyncio.gather(*map(draw, workers, (1, 2)))
    assert one == other and len(one.people) == len(PEOPLE) and len(one.rounds) == 1
    deals = (rows.deal(furnished, cards, cup_id=cup.id, round=0, hand=0) for cards in "ab")
    assert len({*await asyncio.gather(*deals)}) == 1


async def test_a_cup_that_cannot_be_read_is_set_aside_so_that_its_group_may_have_another(furnished):
    await Cups(Tables(furnished, StillClock())).open(1, Actor(A), SAME, {})
    await furnished.execute(update(schema.cups).values(state={"terms": 1}))
    later = Cups(Tables(furnished, StillClock()))
    await later.catch_up()
    assert (await later.open(1, Actor(A), SAME, {})).id == 2
