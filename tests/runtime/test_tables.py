"""What is recorded, who hears of it, and how long a table stays in memory."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.game.rules import Rules
from bot.ratings.records import Records
from bot.rooms.league import League
from bot.rooms.lobbies import Opening
from bot.runtime import repository
from bot.table import lifecycle, play, seating
from bot.table.events import Agent, Dealt, Departure, Ended, Left, Moved, Sat
from bot.table.options import Options
from bot.table.refusal import Refused
from bot.table.result import Ending
from bot.table.status import Reason
from bot.table.view import table_view
from tests.support.tables import PEOPLE, House, furnish

A, B, C = PEOPLE[:3]


@pytest.fixture
async def house(database_url, open_database):
    database = open_database(database_url)
    await furnish(database)
    return House(database)


async def match_of_two(house, points=3):
    table = await house.open(Options(Rules(players=2, points=points)))
    for person in (A, B):
        table = await house.lobbies.sit(table, person, None)
    return table


async def play_until(house, table, done):
    rng = Random(1)
    while not done(table):
        table = await house.tables.change(table.id, lambda t: house.next_step(t, rng))
    return table


async def leave(house, table, person):
    return await house.tables.change(
        table.id, lambda t: seating.leave(t, person.id, Departure.LEFT, house.now)
    )


async def test_a_move_is_stored_with_when_and_by_whom(house):
    table = await match_of_two(house)
    house.clock.time = 1234.5
    await house.tables.change(table.id, lambda t: play.time_out(t, "S", house.now))
    loaded = await repository.load(house.tables.database, table.id)
    assert loaded.events[-2] == Moved(1234.5, 0, table.turn, "S", Agent.TIMEOUT, table.awaited)


async def test_each_hand_remembers_who_held_each_seat(house):
    table = await leave(house, await match_of_two(house, points=7), B)
    table = await house.lobbies.sit(table, C, None)
    await play_until(house, table, lambda t: len(t.match.hands) == 2)
    stored = (await repository.load(house.tables.database, table.id)).table
    holders = [[[each.person for each in seat] for seat in hand] for hand in stored.holders]
    assert holders == [[[A.id], [B.id, None, C.id]], [[A.id], [C.id]]]


async def test_a_result_stands_though_the_rules_of_the_table_change(house, monkeypatch):
    table = await leave(house, await match_of_two(house), B)
    await house.tables.change(table.id, lambda t: lifecycle.close(t, Reason.ENDED, house.now))
    monkeypatch.setattr(lifecycle, "_walk_over", lambda table, match: ())
    stored = (await repository.load(house.tables.database, table.id)).table
    await Records(house.tables).book(stored)
    assert (stored.result.ending, stored.result.winners) == (Ending.WALKED_OUT, (0,))
    assert await Records(house.tables).rebuild(pytest.fail) == 1
    assert (await Records(house.tables).standing(1, A.id))[0].wins == 1


async def test_a_subscriber_on_another_worker_hears_everything_to_the_end(house):
    other, heard = House(house.tables.database), []
    table = await house.open(Options(Rules(players=2)))
    await other.tables.catch_up()
    with other.tables.subscribe(heard.append):
        for person in (A, B):
            await house.lobbies.sit(table, person, None)
        await house.tables.change(table.id, lambda t: house.next_step(t, Random(1)))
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


async def test_a_view_hides_older_tricks_and_the_other_players_pending_revoke(house):
    table = await play_until(house, await match_of_two(house), lambda t: t.match.hand.tricks[1:])
    table = replace(table, picked="AS")
    waiting = next(person for person in table.seated if person != table.awaited)
    seen = table_view(table, waiting)
    assert tuple(p.card for p in seen.match.last_trick.plays) == table.match.hand.tricks[1].cards
    assert (seen.own.picked, table_view(table, table.awaited).own.picked) == (None, "AS")


async def test_two_workers_neither_seat_a_person_twice_nor_pair_strangers(
    postgres_url, open_database
):
    one, other = (House(open_database(postgres_url)) for _ in range(2))
    await furnish(one.tables.database)
    options = Options(Rules(players=2))
    opening = Opening(League(1, options, most_tables=2), 0, None, by_admin=False, hosted=False)
    tables = []
    for person in PEOPLE[:2]:
        table = await one.lobbies.open(opening, options)
        tables.append(await one.lobbies.start(table, person))
    houses = one, other

    sittings = (h.lobbies.sit(t, PEOPLE[2], None) for h, t in zip(houses, tables, strict=True))
    outcomes = await asyncio.gather(*sittings, return_exceptions=True)
    assert [each.reason for each in outcomes if isinstance(each, Refused)] == ["at-another-table"]
    joins = (
        h.lobbies.queues.join(1, 0, p, False) for h, p in zip(houses, PEOPLE[3:], strict=False)
    )
    assert sorted(await asyncio.gather(*joins)) == [1, 2]
