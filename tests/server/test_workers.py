"""Several workers on one PostgreSQL database."""

import asyncio
import itertools

import aiohttp
import pytest
from sqlalchemy import event

from bot.table import lifecycle
from bot.table.status import Reason
from tests.support.process import free_port


@pytest.fixture
async def club(open_club, postgres_url):
    ports = [free_port(), free_port()]
    club = await open_club(
        start=False,
        url=postgres_url,
        webhook_url="http://127.0.0.1/hook",
        webhook_secret="secret",
        host="127.0.0.1",
    )
    for port in ports:
        await club.start(club.clock, port=port)
    turns = itertools.cycle(ports)
    club.stand_in.route = lambda url: f"http://127.0.0.1:{next(turns)}/hook"

    async def settle():
        await club.wait(0.15)

    club.settle = settle
    return club


async def test_either_worker_takes_any_tap_and_one_delivers(club):
    await club.seat(club.people[:3], "/newgame to 1")
    await club.play_to_the_end()
    assert [bool(worker.delivery) for worker in club.workers] == [True, False]
    assert not club.unanswered()


async def test_one_tap_sent_to_both_workers_plays_one_card(club):
    a, *_ = await club.deal("KH AH")
    taps = [club.world.tap(a.user, a.hand, row[0]["callback_data"]) for row in a.hand.keyboard[:2]]
    await club.until(lambda: not club.unanswered())
    await club.settle()
    assert sorted(tap.answer.get("text", "") for tap in taps) == ["", "It is Player B's turn."]
    assert len(a.cards) == 12


async def test_a_leader_cut_off_from_the_database_is_replaced_within_ten_seconds(club):
    a, *_ = await club.deal()
    leader, follower = club.workers

    def cut_off(*_):
        raise OSError("no route")

    event.listen(leader.database.engine.sync_engine, "before_cursor_execute", cut_off)
    await club.until(lambda: follower.delivery, within=10)
    assert leader.delivery is None
    await club.wait(62)
    assert len(a.cards) == 12


async def test_a_worker_hears_of_anothers_move_without_waiting_to_poll(club):
    await club.deal()
    leader, follower = club.workers
    await club.wait(2)
    moved = asyncio.Event()
    with follower.tables.subscribe(lambda change: change.events and moved.set()):
        now = club.clock.now()
        await leader.tables.change(1, lambda table: lifecycle.pause(table, Reason.ASKED, now))
        await asyncio.wait_for(moved.wait(), 30)  # The simulated clock stands still meanwhile.
    assert follower.tables.active[1].reason is Reason.ASKED


async def test_health_says_so_when_no_worker_can_lead(open_club, postgres_url):
    port = free_port()
    club = await open_club(start=False, url=postgres_url, metrics_port=port)
    server = await club.start(club.clock)

    def refuse_the_lease(connection, cursor, statement, *_):
        if "leases" in statement:
            raise OSError("no route")

    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        assert (await session.get("/healthz")).status == 200
        event.listen(server.database.engine.sync_engine, "before_cursor_execute", refuse_the_lease)
        await club.wait(11)
        response = await session.get("/healthz")
        assert (response.status, (await response.json())["leader"]) == (503, False)


async def test_a_card_brings_a_fresh_hand_whichever_worker_takes_it(club):
    club.world.ephemeral.answered_taps_serve = False
    await club.deal(private=False)
    for _ in range(3):  # The workers take turns.
        await club.until(lambda: club.mover)
        person = club.mover
        before = person.hand.order
        await club.play(1)
        await club.settle()
        assert [hand.order > before for hand in person.hands] == [True]
