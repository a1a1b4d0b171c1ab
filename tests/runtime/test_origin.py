"""A new kind of table needs only a policy and an origin."""

from dataclasses import replace

import pytest

from bot.game.rules import Rules
from bot.ratings.records import Records
from bot.runtime.origin import Origin
from bot.runtime.throttle import Throttle
from bot.storage import directory, reviews
from bot.storage.database import Step
from bot.storage.schema import reviews as any_table
from bot.table import actions, lifecycle
from bot.table.events import Adjusted
from bot.table.lobby import take_seat
from bot.table.model import Outcome, Table
from bot.table.next_match import JoinQueue, Rematch
from bot.table.options import Options
from bot.table.people import Actor, Role
from bot.table.play import Move
from bot.table.policy import Policy, Preset, Reveal, Seating, Source
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.viewing import past_hand
from bot.table.votes import EndMatch, Pause
from tests.support.matches import dealt
from tests.support.tables import SPADES, A, B, C, House


class Duel(Origin):
    asked = 0

    async def role(self, table, actor, wanted):
        self.asked += 1
        return Role.MEMBER

    async def on_finished(self, table):
        row = {"table_id": table.id, "hand": 99, "findings": list(table.result.winners)}
        return [Step(any_table.insert(), [row])]


async def duel(tables, rng, *people):
    """Seat 0 has every spade in the first deal, and seat 1 in the second."""
    deals = tuple(dealt(*hands).hand.deal for hands in ([SPADES, "", "", ""], ["", SPADES, "", ""]))
    policy = Policy(
        Seating.FIXED, Preset(0, deals), Reveal.ON_RELEASE, pauses=False, votes=False, rematch=False
    )
    league, now = await directory.add_league(tables.database, "duels"), tables.clock.now()
    table = Table.new(Source("duel", league), policy, Options(Rules(points=3)), now)
    for person in people:
        table = take_seat(table, person, None, now).table
    return await tables.open(lifecycle.begin(table, now, rng))


async def test_a_table_with_fixed_seats_given_deals_and_no_chat_is_played_out(club):
    server, people = club.server, []
    server.actions.origins["duel"] = Duel(server.tables, club.rng, 0)
    for each in club.people[:3]:
        account = await server.directory.account(each.user.id, each.name, None)
        people.append((await server.directory.enrol(account)).person)
    *players, onlooker = people
    table = await duel(server.tables, club.rng, *players)

    async def refusal(person, action):
        with pytest.raises(Refused) as refused:
            await server.actions.perform(table.id, Actor(person), action)
        return refused.value.reason

    for action in (Pause(), EndMatch()):
        assert await refusal(players[0], action) == "not-at-this-table"
    assert await refusal(onlooker, Sit()) == "only-watching"
    assert await refusal(onlooker, JoinQueue()) == "groups-only"
    for action in (Leave(), Sit()):  # Their own seat is still theirs.
        await server.actions.perform(table.id, Actor(players[1]), action)

    while (table := await server.tables.get(table.id)).match_number is None:
        if table.awaited:
            actor = Actor(table.people[table.awaited])
            offered = actions.offered(server.actions.views_of(table)(actor.id), actor)
            moves = [each for each in offered if isinstance(each, Move)]
            spades = [each for each in moves if each.move == "S"]
            await server.actions.perform(table.id, actor, (spades or moves)[0])
        await club.settle()

    assert [hand.deal for hand in table.match.hands] == list(table.policy.preset.deals)
    assert (table.result.score, table.result.winners) == ((2, 3), (1,))
    assert await reviews.find(server.database, table.id, 99) == "[1]"
    assert (await Records(server.tables).standing(table.league, players[1].id))[0].wins == 1
    assert await refusal(players[0], Rematch()) == "not-at-this-table"
    assert not any(chat.messages for chat in club.world.chats.values())


async def test_a_sealed_deal_is_seen_only_by_its_players_until_it_is_released(furnished):
    house = House(furnished)
    table = await duel(house.tables, house.rng, A, B)
    table = await house.play_until(table, lambda table: table.match.hands[0].result)
    views = house.actions.views_of(table)
    assert views(A.id).match and not (views(C.id).match or views(None).match)
    assert past_hand(table, 1) is None

    policy = replace(table.policy, reveal=Reveal.AFTER_HAND)
    await house.tables.change(table.id, lambda t: Outcome(replace(t, policy=policy), Adjusted()))
    stored = await House(furnished).tables.get(table.id)
    assert past_hand(stored, 1) and house.actions.views_of(stored)(C.id).match


async def test_the_throttle_comes_before_the_origin_is_asked_and_spares_moves(furnished):
    house = House(furnished)
    house.actions.throttle = Throttle(60, house.clock)
    origin = house.actions.origins["duel"] = Duel(house.tables, house.rng, 0)
    table = await duel(house.tables, house.rng, A, B)
    reasons = [await house.refuses(table, A, EndMatch()) for _ in range(100)]
    assert (origin.asked, reasons[-1]) == (26, "slow-down")
    assert await house.refuses(table, B, EndMatch()) == "not-at-this-table"
    assert (await house.does(table, A, Move(0, "S"))).move_number == 1
