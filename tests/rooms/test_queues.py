"""One queue for a room's tables."""

from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot.rooms.queues import Queues
from bot.storage.database import StorageError
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.lobby import Start
from bot.table.next_match import JoinQueue, LeaveQueue, PairUp, Rematch
from bot.table.people import Person, Role
from bot.table.seating import Leave, Sit
from bot.table.votes import EndMatch, Pause
from tests.support.tables import A, B, C, D, E, F, G, H, House


def waiting(house, room=0):
    queue = house.lobbies.queues.waiting_in(1, room)
    return ["+".join(person.name[-1] for person in party.people) for party in queue]


def held(house):
    [lobby] = house.open_lobbies
    return "".join(lobby.people[s.held_for].name[-1] if s.held_for else "." for s in lobby.seats)


async def queue_up(house, table, *people):
    for person in people:
        await house.does(table, person, JoinQueue())
    await house.settle()


async def concede(house, table, *losers):
    for person in losers:
        await house.does(table, person, Concede(Stake.MATCH, 1))
    await house.settle()
    if table.options.winners_stay and house.open_lobbies:
        for winner in (A, C):
            if winner.id in house.open_lobbies[0].expected:
                await house.does(house.open_lobbies[0], winner, Sit())


async def test_whoever_ignores_their_seat_leaves_the_queue_and_the_offer_passes_on(house):
    table = await house.seat(A, B, players=2, winners_stay=True)
    house.league = replace(house.league, most_tables=1)
    await queue_up(house, table, E, F, E)
    await concede(house, table, B)
    assert (held(house), waiting(house)) == (".E", ["F"])
    await house.clock.advance(59)
    assert held(house) == ".E"
    await house.clock.advance(2)
    assert (held(house), waiting(house)) == (".F", [])
    await house.does(house.open_lobbies[0], F, Sit())
    assert not house.lobbies.queues.has_anyone(1, 0)


@pytest.mark.parametrize(("outage", "left"), [(50, 10), (600, 60)])
async def test_a_deadline_stands_unless_it_passes_during_an_outage(house, outage, left):
    table = await house.seat(A, B, players=2, winners_stay=True)
    await queue_up(house, table, E)
    await concede(house, table, B)
    house.reachable = False
    await house.clock.advance(outage)
    house.reachable = True
    house.tables.back_in_touch()
    await house.clock.advance(left - 1)
    assert held(house) == ".E"
    await house.clock.advance(2)
    assert held(house) == ".."


async def test_a_pair_sits_together_and_keeps_its_place_until_it_can(house):
    table = await house.seat(A, B, C, D, winners_stay=True)
    await house.does(table, E, JoinQueue())
    assert await house.refuses(table, G, PairUp(E.id)) == "has-partner"
    await house.does(table, F, JoinQueue(wants_partner=True))
    assert await house.refuses(table, F, PairUp(F.id)) == "own-partner"
    await house.does(table, G, PairUp(F.id))
    assert waiting(house) == ["E", "F+G"]
    await concede(house, table, B, D)
    assert (held(house), waiting(house)) == (".E..", ["F+G"])
    await house.clock.advance(61)
    assert held(house) == ".F.G"


async def test_a_pair_is_not_called_to_a_game_without_partners(house):
    table = await house.seat(A, B, players=2, winners_stay=True)
    await house.does(table, E, JoinQueue(wants_partner=True))
    await house.does(table, F, PairUp(E.id))
    await queue_up(house, table, G)
    await concede(house, table, B)
    assert (held(house), waiting(house)) == (".G", ["E+F"])


async def test_one_queue_serves_every_table_and_gets_one_that_it_could_fill(house):
    first, second = await house.seat(A, B, players=2), await house.seat(C, D, players=2)
    await queue_up(house, first, E)
    assert house.actions.queue_at(second) == house.actions.queue_at(first) != ()
    assert not house.open_lobbies
    await queue_up(house, second, F)
    assert (held(house), house.open_lobbies[0].source.number) == ("EF", 3)


async def test_a_lobby_that_is_closed_costs_nobody_their_place(house):
    table = await house.seat(A, B, C, D)
    await queue_up(house, table, E, F)
    lobby = await house.open(G, players=2)
    assert held(house) == "EF"
    await house.does(lobby, G, EndMatch())
    await house.clock.advance(61)
    assert waiting(house) == ["E", "F"]


async def test_nobody_queues_beside_a_free_seat_so_one_person_cannot_hold_a_start_up(house):
    table, lobby = await house.seat(A, B, players=2), await house.open(C)
    assert (await house.does(table, E, JoinQueue())).id == lobby.id
    assert (await house.does(lobby, C, Start())).match


async def test_after_a_long_pause_the_queue_still_gets_its_minute_but_not_after_hours(house):
    table = await house.seat(A, B, C, D, winners_stay=True)
    await queue_up(house, table, E)
    await house.does(table, A, Pause())
    await house.clock.advance(3 * 3600 - 100)
    await queue_up(house, table, F)
    await house.clock.advance(200)
    await house.does(table, A, EndMatch(), Role.REFEREE)
    await house.settle()
    assert held(house).strip(".") == "F"


async def test_a_match_is_followed_by_one_lobby_only(house):
    table = await house.seat(A, B, C, D, winners_stay=True)
    await queue_up(house, table, E)
    await concede(house, table, B, D)
    await house.does(house.open_lobbies[0], A, EndMatch(), Role.REFEREE)
    house.tables.announce(table.id)
    await house.settle()
    assert (house.open_lobbies, waiting(house)) == ([], [])


async def test_an_onlooker_has_no_say_over_a_rematchs_seats_and_a_player_can_decline(house):
    table = await house.seat(A, B, C, D)
    await concede(house, table, B, D)
    assert await house.refuses(table, G, Rematch()) == "seats-held"
    [lobby] = house.open_lobbies
    assert await house.refuses(lobby, G, Start()) == "seats-held"
    assert await house.refuses(lobby, G, EndMatch()) == "players-or-admins"
    await house.does(lobby, A, Leave())
    await house.does(table, B, Rematch())
    assert held(house) == "..CD"
    await house.clock.advance(61)
    assert held(house) == "...."


async def test_each_room_has_its_own_queue_and_leaving_one_leaves_no_other(house):
    here, there = await house.seat(A, B, C), await house.seat(D, E, F, room=7)
    await queue_up(house, there, A, G)
    await queue_up(house, here, G)
    assert await house.refuses(here, A, JoinQueue()) == "already-seated"
    assert A.id not in (await house.does(here, A, Leave())).seated
    await house.does(here, G, LeaveQueue())
    assert await house.refuses(here, G, LeaveQueue()) == "not-queueing"
    assert (waiting(house), waiting(house, 7)) == ([], ["A", "G"])
    await house.lobbies.queues.leave_all(G.id)
    assert waiting(house, 7) == ["A"]


async def test_the_queue_is_only_so_long(house, monkeypatch):
    monkeypatch.setattr("bot.rooms.queues.LONGEST_QUEUE", 1)
    table = await house.seat(A)
    await queue_up(house, table, E, E)
    assert await house.refuses(table, F, JoinQueue()) == "queue-full"


async def test_a_place_taken_as_the_database_fails_is_still_shown_and_served(house, monkeypatch):
    table = await house.seat(A, B, players=2, winners_stay=True)
    with monkeypatch.context() as broken:
        broken.setattr(Queues, "serve", AsyncMock(side_effect=StorageError("disk full")))
        await house.does(table, G, JoinQueue())
    assert waiting(house) == ["G"]
    await concede(house, table, B)
    assert held(house) == ".G"


@pytest.mark.parametrize("worker", ["this", "another"])
async def test_a_table_is_announced_when_its_queue_changes(house, worker):
    table, heard = await house.seat(A), []
    shown = house if worker == "this" else House(house.tables.database, house.clock)
    await shown.tables.catch_up()
    with shown.tables.subscribe(lambda change: heard.append(waiting(shown))):
        await queue_up(house, table, H)
        await shown.lobbies.queues.catch_up()
    assert heard == [[], ["H"]]


async def test_a_new_name_shows_in_the_queue(house):
    await queue_up(house, await house.seat(A), H)
    house.tables.person_changed(Person(H.id, "Player Z"))
    assert waiting(house) == ["Z"]


async def test_a_place_taken_on_another_worker_counts_before_this_one_hears_of_it(house):
    table, other = (
        await house.seat(A, B, players=2, winners_stay=True),
        House(house.tables.database, house.clock),
    )
    await other.does(table, E, JoinQueue())
    await house.does(table, E, LeaveQueue())
    await other.does(table, F, JoinQueue())
    await concede(house, table, B)
    assert held(house) == ".F"


async def test_a_seat_taken_as_the_database_fails_still_ends_the_wait(house, monkeypatch):
    table = await house.seat(A)
    await queue_up(house, table, E)
    with monkeypatch.context() as broken:
        broken.setattr(Queues, "serve", AsyncMock(side_effect=StorageError("disk full")))
        await house.does(table, E, Sit())
    await house.settle()
    assert not house.lobbies.queues.has_anyone(1, 0)


async def test_two_people_cannot_hold_a_lobby_up_by_queueing_in_turn(house):
    house.league = replace(house.league, most_tables=1)
    table = await house.seat(A, B, players=2, winners_stay=True)
    await queue_up(house, table, E, F)
    await concede(house, table, B)
    [lobby] = house.open_lobbies
    for pest in (E, F):
        await house.clock.advance(61)
        await queue_up(house, lobby, pest)
    assert held(house) == ".."
    assert (await house.does(lobby, A, Start())).match
