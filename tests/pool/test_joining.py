"""Who sits with whom, on a database."""

import asyncio

import pytest

from benchmarks.pool import measure
from bot.pool import players
from bot.table.next_match import Rematch
from bot.table.play import time_out
from bot.table.refusal import Refused
from bot.table.seating import Leave
from bot.table.status import Status
from bot.table.viewing import table_view
from bot.table.votes import EndMatch, Pause, Replace
from tests.support.pool import Hall


async def test_four_begin_at_once_and_fewer_after_fifteen_seconds(hall, people):
    assert (await hall.gather(*people[:4])).rated
    lobby = await hall.gather(*people[4:6])
    await hall.clock.advance(14.9)
    assert (await hall.pool.join(people[4])).status is Status.LOBBY
    await hall.clock.advance(0.2)
    table = await hall.tables.get(lobby.id)
    assert table.lineup.count(None) == 2 and table.match and not table.rated
    assert (await hall.pool.join(people[6])).id == table.id


async def test_a_rush_is_seated_in_a_few_commits_and_a_double_tap_once(hall, people):
    tables = await asyncio.gather(*map(hall.pool.join, (people[0], *people)))
    assert len({table.id for table in tables}) == 3
    assert all(table.rated for table in hall.tables.active.values())
    assert sum(table.version + 1 for table in hall.tables.active.values()) < len(people)


async def test_a_restart_drops_nobody_who_is_waiting(furnished, clock, people):
    async with Hall(furnished, clock) as before:
        await before.gather(*people[:2])
    await clock.advance(10)
    async with Hall(furnished, clock) as after:
        await after.gather(people[2])
        await clock.advance(5.1)
        assert {*(await after.table_of(people[0])).playing} == {each.id for each in people[:3]}


async def test_two_workers_never_seat_one_person_twice(furnished, clock, people):
    """Neither hears of the other, so each opens its own tables for the same people."""
    async with Hall(furnished, clock, 1) as one, Hall(furnished, clock, 2) as other:
        joins = [
            h.pool.join(p)
            for pair in zip(people, people[::-1], strict=True)
            for h, p in zip((one, other), pair, strict=True)
        ]
        joins += [h.pool.join(people[0]) for h in (one, other)]
        await asyncio.gather(*joins)
        await one.tables.catch_up()
        seated = [person for table in one.tables.active.values() for person in table.seated]
        assert sorted(seated) == [each.id for each in people]


async def test_nobody_sits_with_someone_avoided_even_after_they_are_forgotten(hall, people):
    a, b, c, d, *_ = people
    table = await hall.finish(await hall.gather(a, b, c, d))
    was, b = b, await hall.forget(b)
    await hall.players.avoid(table, a.id, was.id, True)
    first, second = await hall.gather(b), await hall.gather(a)
    assert first.id != second.id
    await hall.clock.advance(16)
    await hall.does(first, b, Leave())
    assert (await hall.gather(b)).id != second.id
    await hall.players.avoid_nobody(a.id)
    await hall.does(await hall.table_of(b), b, Leave())
    assert (await hall.gather(b)).id == second.id


async def test_only_someone_who_has_left_a_match_avoids_or_reports_and_within_limits(
    hall, people, monkeypatch
):
    a, b, c, d, e, *_ = people

    async def refusal(asking):
        with pytest.raises(Refused) as refused:
            await asking
        return refused.value.reason

    table = await hall.gather(a, b, c, d)
    assert await refusal(hall.players.report(table, a.id, b.id)) == "nobody-met"
    await hall.does(table, d, Leave())
    assert len(await hall.players.met_at(await hall.players.last_match(d), d.id)) == 3
    table = await hall.finish(table)
    assert await refusal(hall.players.report(table, e.id, b.id)) == "nobody-met"
    assert await refusal(hall.players.report(table, a.id, e.id)) == "nobody-met"
    monkeypatch.setattr(players, "MOST_AVOIDED", 1)
    await hall.players.avoid(table, a.id, b.id, True)
    assert await refusal(hall.players.avoid(table, a.id, c.id, True)) == "too-many-avoided"


async def test_those_who_tap_rematch_stay_together_and_strangers_get_the_rest(hall, people):
    a, b, c, d, e, f, *_ = people
    await hall.pool.join(a, b)
    old = await hall.finish(await hall.gather(c, d))
    lobby = await hall.does(old, a, Rematch())
    assert (await hall.gather(e)).id != lobby.id
    await hall.does(await hall.table_of(e), e, Leave())
    await hall.clock.advance(12)
    for person in (b, c):
        assert (await hall.does(old, person, Rematch())).id == lobby.id
    await hall.clock.advance(4)
    table = await hall.gather(f)
    assert table.id == lobby.id and table.rated
    assert table.own_seat(a.id) % 2 == table.own_seat(b.id) % 2
    assert (await hall.does(old, d, Rematch())).id != lobby.id


async def test_a_slow_rematch_comes_in_as_a_latecomer(hall, people):
    a, b, *rest = people
    old = await hall.finish(await hall.gather(a, b, *rest[:2]))
    lobby = await hall.does(old, a, Rematch())
    await hall.clock.advance(19.1)
    table = await hall.does(old, b, Rematch())
    assert table.id == lobby.id and table.match


async def test_each_walk_out_after_the_first_doubles_the_wait(hall, people):
    pest, others, waits = people[0], iter(people[1:]), []
    for _ in range(3):
        table = await hall.gather(pest, next(others), next(others), next(others))
        await hall.does(table, pest, Leave())
        waits.append(await hall.players.minutes_to_wait(pest))
        if waits[-1]:
            assert (await hall.refuses(pest)).reason == "walked-out"
            assert (await hall.refuses(people[-1], pest)).reason == "partner-walked-out"
            await hall.clock.advance(60 * waits[-1] - 1)
            pest = await hall.forget(pest)
            assert (await hall.refuses(pest)).details == {"minutes": 1}
            await hall.clock.advance(1.1)
    assert waits == [0, 2, 4]


async def test_dozing_through_a_match_is_walking_out_but_leaving_computers_is_not(hall, people):
    a, b, c, d, *_ = people
    for _ in range(2):
        table = await hall.gather(a)
        await hall.clock.advance(16)
        await hall.does(table, a, Leave())
    assert not await hall.players.minutes_to_wait(a)

    def doze(table):
        return time_out(table, table_view(table, a.id).own.moves[0], hall.clock.now())

    for _ in range(2):
        table = await hall.gather(a, b, c, d)
        for _ in range(2):
            await hall.play_until(table, lambda t: t.awaited == a.id)
            await hall.tables.change(table.id, doze)
        await hall.finish(table)
    assert [await hall.players.minutes_to_wait(each) for each in (a, b)] == [2, 0]


async def test_there_are_no_pauses_or_votes(hall, people):
    table = await hall.gather(*people[:4])
    for action in (Pause(), EndMatch(), Replace(people[1].id), Replace(people[0].id)):
        with pytest.raises(Refused, match="not-among-strangers"):
            await hall.does(table, people[0], action)


async def test_the_ladder_rates_four_people_and_lists_nobody_as_a_partner_or_rival(hall, people):
    await hall.finish(await hall.gather(*people[:4]))
    await hall.gather(*people[4:7])
    await hall.clock.advance(16)
    await hall.finish(await hall.table_of(people[4]))
    ladder = await hall.players.ladder(people[0].id, 1)
    assert {rank.people[0].id for rank in ladder.ranks} == {each.id for each in people[:4]}
    for each in people[:7]:
        standing, partner = await hall.records.standing(None, each.id)
        assert standing.matches == 1 and partner is None
        assert not (await hall.records.rankings.rivals(each.id, 1)).ranks


@pytest.mark.parametrize(("rate", "seconds"), [(1 / 60, 1800), (20, 5)])
async def test_a_simulation_finds_no_long_wait_second_table_or_unwanted_meeting(
    furnished, clock, rate, seconds
):
    found = await measure(furnished, clock, rate, seconds)
    assert len(found.waits) > 20 and max(found.waits) <= 20 and not found.faults
