"""What is recorded, who hears of it, and how long a table stays in memory."""

import asyncio
from random import Random

import pytest

from bot.ratings.records import Records
from bot.runtime import repository, stored
from bot.storage import directory, schema
from bot.table import lifecycle, play
from bot.table.events import Agent, Dealt, Ended, Left, Moved, Sat
from bot.table.next_match import JoinQueue
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.status import Reason
from tests.support.tables import A, B, C, D, E, House, furnish, next_step


@pytest.fixture
async def house(furnished):
    return House(furnished)


async def match_of_two(house):
    return await house.seat(A, B, players=2, points=3)


async def leave(house, table, person):
    return await house.does(table, person, Leave())


async def test_a_move_is_stored_with_when_and_by_whom(house):
    table = await match_of_two(house)
    house.clock.time = 1234.5
    await house.tables.change(table.id, lambda t: play.time_out(t, "S", house.now))
    loaded = await repository.load(house.tables.database, table.id)
    assert loaded.events[-2] == Moved(1234.5, 0, table.turn, "S", Agent.TIMEOUT, table.awaited)


async def test_a_result_stands_though_the_rules_of_the_table_change(house, monkeypatch):
    table = await house.play_until(await match_of_two(house), lambda table: table.result)
    monkeypatch.setattr(lifecycle, "TRICKS_TO_EARN_A_WIN", 1000)
    stored = (await repository.load(house.tables.database, table.id)).table
    await Records(house.tables).book(stored)
    assert await Records(house.tables).rebuild(pytest.fail) == 1
    assert [(await Records(house.tables).standing(1, p.id))[0].rated for p in (A, B)] == [1, 1]


async def test_a_subscriber_on_another_worker_hears_everything_to_the_end(house):
    other, heard = House(house.tables.database), []
    table = await house.open(players=2)
    await other.tables.catch_up()
    with other.tables.subscribe(heard.append):
        for person in (A, B):
            await house.does(table, person, Sit())
        await house.tables.change(table.id, lambda t: next_step(t, house.now, Random(1)))
        await other.tables.catch_up()
        await leave(house, table, A)
        await leave(house, table, B)
        ended = await house.tables.change(table.id, lambda t: lifecycle.close(t, Reason.ENDED, 0))
        await Records(house.tables).book(ended)
        await house.tables.retire(table.id)
        await other.tables.catch_up()
    kinds = [type(event) for change in heard for event in change.events]
    assert heard[0].table == table
    assert kinds[:6] + kinds[-1:] == [Sat, Sat, Dealt, Moved, Left, Left, Ended]
    assert not other.tables.active


async def test_a_resting_table_stays_in_memory_while_anyone_holds_it(house):
    table = await match_of_two(house)
    await house.tables.retire(table.id)
    assert table.id in house.tables.active
    await house.tables.change(table.id, lambda t: lifecycle.pause(t, Reason.ASKED, house.now))
    with house.tables.hold(table.id):
        await house.tables.retire(table.id)
        assert table.id in house.tables.active
    await house.tables.retire(table.id)
    await house.tables.catch_up()
    assert not house.tables.active


async def test_two_workers_neither_seat_a_person_twice_nor_pair_strangers(
    postgres_url, open_database
):
    one, other = (House(open_database(postgres_url)) for _ in range(2))
    await furnish(one.tables.database)
    tables = [await one.seat(person, players=2) for person in (A, B)]
    houses = one, other

    sittings = (house.does(table, C, Sit()) for house, table in zip(houses, tables, strict=True))
    outcomes = await asyncio.gather(*sittings, return_exceptions=True)
    assert [each.reason for each in outcomes if isinstance(each, Refused)] == ["at-another-table"]
    await asyncio.gather(one.does(tables[0], D, JoinQueue()), other.does(tables[0], E, JoinQueue()))
    for house in houses:
        await house.lobbies.queues.catch_up()
        assert {party.people for party in house.actions.queue_at(tables[0])} == {(D,), (E,)}


@pytest.mark.parametrize(
    "damage",
    [
        {"format": 4},
        {"seats": []},
        {"options": {"level": "master"}},
        {"since": "noon"},
        {"source": 1},
    ],
)
async def test_a_state_that_makes_no_sense_is_unreadable(house, damage):
    table, database = await match_of_two(house), house.tables.database
    await database.execute(
        schema.tables.update().values(state=stored.columns_of(table)["state"] | damage)
    )
    with pytest.raises(repository.Unreadable):
        await repository.load(database, table.id)


async def test_who_has_seen_which_seat_outlasts_a_restart_and_being_forgotten(house):
    table, database = await leave(house, await house.seat(A, B, C), B), house.tables.database
    await house.does(table, D, Sit(1))
    await directory.forget(database, 100 + B.id)
    assert await House(database).refuses(table, E, Sit()) == "saw-other-cards"


async def test_a_win_beside_computers_is_counted_but_not_rated(house):
    table = await house.play_until(await house.seat(A, points=1), lambda table: table.result)
    await Records(house.tables).book(table)
    standing, _ = await Records(house.tables).standing(1, A.id)
    assert (standing.matches, standing.rating) == (1, None)
