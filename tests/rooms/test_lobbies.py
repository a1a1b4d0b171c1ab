"""The rules that look beyond one table."""

from dataclasses import replace

import pytest

from bot.rooms.league import MOST_TABLES_A_PERSON
from bot.rooms.space import gives_way_in
from bot.table import seating
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.lobby import Start
from bot.table.next_match import Rematch
from bot.table.options import Options
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.status import Reason, Status
from bot.table.votes import EndMatch, Pause
from tests.support.tables import A, B, C, D, E, Felt


async def conceded(house, *people, **how):
    table = await house.seat(*people, players=2, **how)
    return await house.does(table, people[0], Concede(Stake.MATCH, 1))


async def test_nobody_sits_at_two_tables_in_a_room_by_any_action(house):
    await house.seat(A, B, players=2)
    match, lobby = await house.seat(C), await house.open(D)
    for table, action in ((lobby, Sit()), (lobby, Start()), (match, Sit())):
        assert await house.refuses(table, A, action) == "at-another-table"


async def test_one_person_can_be_at_only_so_many_tables(house):
    tables = [await house.open(A, room) for room in range(MOST_TABLES_A_PERSON)]
    for table in tables:
        await house.does(table, B, Sit())
    with pytest.raises(Refused, match="too-many-tables"):
        await house.open(A, room=99)
    last = await house.open(C, room=99)
    for action in (Sit(), Start()):
        assert await house.refuses(last, B, action) == "too-many-tables"
    await house.does(tables[0], B, Leave())
    assert B.id in (await house.does(last, B, Sit())).seated


@pytest.mark.parametrize("most", [1, 2])
async def test_an_idle_match_gives_way_only_if_there_is_no_other_space(house, most):
    house.league = replace(house.league, most_tables=most)
    table = await house.does(await house.seat(A, B), A, Pause())
    await house.clock.advance(300)
    assert (await house.open(E)).source.number == most
    assert (await house.tables.get(table.id)).reason is (Reason.IDLE if most == 1 else Reason.ASKED)


async def test_a_table_where_everyone_is_away_gives_way_at_once(house):
    house.league = replace(house.league, most_tables=1)
    table = await house.seat(A)
    with pytest.raises(Refused, match="match-open-with-seat"):
        await house.open(E)
    for _ in range(2):
        await house.tables.change(table.id, lambda t: seating.count_miss(t, 0, house.now))
    assert (await house.open(E)).source.number == 1


async def test_sitting_out_a_pause_does_not_let_a_player_clear_a_rated_match_away(house):
    table = await house.does(await house.seat(A, B, players=2), B, Pause())
    await house.clock.advance(295)
    with pytest.raises(Refused, match="own-match-open"):
        await house.open(B)
    await house.does(table, B, Leave())
    house.league = replace(house.league, most_tables=1)
    with pytest.raises(Refused, match="match-open-with-seat"):
        await house.open(B)


def test_time_outs_at_a_long_clock_do_not_make_a_match_idle():
    felt = Felt.match(A, B, C, D, turn_seconds=300)
    for person in (A, B):
        felt.wait(300)
        assert gives_way_in(felt.table, felt.now, 0) > 0
        felt.dozes(person)
    assert gives_way_in(felt.table, felt.now + 306, 0) < 0 < gives_way_in(felt.table, 9000, 8900)


async def test_whoever_asks_for_a_rematch_cannot_close_it_on_the_others(house):
    table = await house.does(await house.seat(A, B, players=2), B, Concede(Stake.MATCH, 1))
    lobby = await house.does(table, B, Rematch())
    assert await house.refuses(lobby, B, EndMatch()) == "cannot-end"


async def test_a_rematch_has_the_same_rules_and_the_clock_that_the_admins_have_set_since(house):
    old = await conceded(house, A, bam=True)
    house.league = replace(house.league, defaults=Options(turn_seconds=120))
    table = await house.does(old, A, Rematch())
    assert (table.status, table.rules, table.options.turn_seconds) == (
        Status.PLAYING,
        old.rules,
        120,
    )


async def test_a_late_rematch_joins_the_others(house):
    old = await conceded(house, A, B)
    await house.does(old, A, Rematch())
    await house.clock.advance(400)
    assert (await house.does(old, B, Rematch())).starters == (A.id, B.id)


async def test_an_old_rematch_neither_seats_anyone_in_a_match_nor_starts_one(house):
    old = await conceded(house, A)
    await house.seat(B)
    table = await house.does(old, A, Rematch())
    assert (table.status, table.seated) == (Status.LOBBY, [A.id])
