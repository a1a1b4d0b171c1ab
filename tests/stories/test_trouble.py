"""Repeats, bad updates, a failing database and a failing Telegram."""

import sqlite3
from random import Random

import pytest
from sqlalchemy import event

from bot.sandbox.server import FAULTS
from tests.support.people import find_button, plain


def repeat_updates(club):
    """Have Telegram send everything again that it sends from now on."""
    sent = []
    club.stand_in.on_exchange = lambda e: (
        e.method == "getUpdates" and sent.extend(e.reply.get("result", ()))
    )

    async def repeat():
        club.world.updates |= {u["update_id"]: (float("inf"), u) for u in sent}
        await club.restart()

    return repeat


async def test_an_update_is_confirmed_only_once_it_is_stored(club):
    a, *_ = await club.deal("KH")
    stored_at_confirmation = []

    def watch(method, call):
        if method == "getUpdates" and call.get("offset"):
            stored_at_confirmation.append(club.server.tables.active[1].move_number)

    club.stand_in.fault = watch
    await a.taps("K♥")
    assert stored_at_confirmation == [2]


async def test_repeated_updates_are_harmless(club):
    repeat = repeat_updates(club)
    a, *_ = await club.deal()
    await a.says("/endgame")
    await club.deal()
    await club.play(6)
    before = [post.text for post in club.posts()]
    await club.wait(2)
    await repeat()
    assert [post.text for post in club.posts()] == before


async def test_update_ids_may_start_again_lower(club):
    a, *_ = await club.deal("KH")
    club.world.has_updates.set()  # The waiting poll comes back empty, as in a silent week.
    await club.settle()
    club.world._update_ids = iter(range(17, 99))
    club.world.has_updates.set()  # The tap comes between two polls.
    tapped = []

    def tap_once(method, call):
        if method == "getUpdates" and not tapped:
            message, button = find_button([a.hand], "K♥")
            tapped.append(club.world.tap(a.user, message, button["callback_data"]))

    club.stand_in.fault = tap_once
    await club.until(lambda: tapped and tapped[0].answer, within=5)
    assert "KH" not in a.cards


async def test_a_poisonous_update_stops_nothing(club, caplog):
    a, *_ = await club.deal("KH")
    for poison in (
        {"message": {"text": "/newgame"}},
        {"message": {"text": "/score", "chat": {"id": 5}, "from": {"id": 1}}},
        {"callback_query": {"id": "1", "data": "p:1:1:0:0:0"}},
        {"callback_query": {"id": "2", "data": 7, "from": {"id": 1}}},
        {"my_chat_member": {"chat": {"id": -1, "type": "group"}}},
        {"poll": {}},
    ):
        club.world.push(poison)
    assert await a.taps("K♥") == ""
    assert not club.world.updates
    caplog.clear()


async def test_a_locked_database_refuses_the_move_and_recovers(open_club, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.storage.database.BUSY_TIMEOUT_MS", 0)
    club = await open_club(url=f"sqlite:///{tmp_path}/locked.db")
    a, *_ = await club.deal("KH")
    rival = sqlite3.connect(tmp_path / "locked.db")
    rival.execute("BEGIN IMMEDIATE")
    assert "could not save" in await a.taps("K♥")
    assert "could not save" in await a.says("/pause")
    await club.wait(200)
    rival.close()
    await club.wait(2)
    assert len(a.cards) == 13
    assert await a.taps("K♥") == ""


async def test_a_failed_commit_refuses_the_move_and_recovers(club, caplog):
    a, b, *_ = await club.deal("KH")

    def full(connection):
        raise OSError("database or disk is full")

    event.listen(club.server.database.engine.sync_engine, "commit", full)
    assert "could not save" in await a.taps("K♥")
    assert "K♥" not in club.table
    event.remove(club.server.database.engine.sync_engine, "commit", full)
    assert await a.taps("K♥") == ""
    assert b.offered()
    assert "disk is full" in caplog.text
    assert "KH" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("twins", [False, True])
async def test_a_match_survives_one_call_in_ten_failing(club, twins):
    """Only a lost reply leaves twins."""
    await club.seat(club.people[:4], "/newgame to 3")
    chance, faults = Random(1), [each for each in FAULTS if (each == "lost-reply") == twins]
    club.stand_in.fault = lambda method, call: chance.random() < 0.1 and chance.choice(faults)
    await club.play_to_the_end()
    await club.wait(30)
    posts = club.posts()
    results = [plain(post.text) for post in posts if " won: +" in post.text]
    assert len(results) >= 2
    assert posts[-1].labels == ["Rematch"]
    assert [text.split(" · ")[0] for text in results] == [
        f"Hand {number}" for number in range(1, len(results) + 1)
    ]
    if not twins:
        assert len(posts) == len(results) + 1
        assert all(len(person.sees(person.private)) == 1 for person in club.people[:4])


async def test_a_hammerer_is_slowed_and_can_still_move(paced):
    a, b, *_ = await paced.deal("KH", "2H", people=3)
    toasts = [await b.taps("Hint", a.hand) for _ in range(40)]
    assert "Wait a moment" in toasts[-1]
    assert "💡" in await a.taps("Hint")
    await a.taps("K♥")
    assert await b.taps("2♥") == ""


async def test_a_failed_search_falls_back_to_normal(open_club, caplog):
    async def broken():
        return lambda view, rng, effort: view.hand[99]

    club = await open_club(start=False)
    club.load_expert = broken
    await club.start()
    await club.seat(club.people[:1], "/newgame to 1")
    await club.play(3)
    assert "A search failed with IndexError, so normal plays" in caplog.text
    caplog.clear()


async def test_without_numba_the_bot_plays_on(open_club, caplog, monkeypatch):
    from bot.ai import thinker

    club = await open_club(start=False)
    monkeypatch.setattr(thinker.importlib.util, "find_spec", lambda name: None)
    club.load_expert = thinker.load_search
    await club.start()
    await club.seat(club.people[:1], "/newgame to 1")
    await club.play(3)
    assert "Numba is not installed" in caplog.text


async def test_finished_tables_hold_no_memory(club):
    await club.seat(club.people[:4], "/newgame to 1")
    await club.fast_forward()
    await club.wait(200)
    delivery = club.server.delivery
    assert not (club.server.tables.active or delivery.syncs or delivery.queues)


async def test_hands_catch_up_after_a_spell_of_the_token_being_rejected(club):
    a, b, *_ = await club.deal("KH")
    token = club.world.token

    def revoke(method, call):
        if method == "answerCallbackQuery":
            club.world.token = "another"

    club.stand_in.fault = revoke
    message, button = find_button([a.hand], "K♥")
    club.world.flood.hold(b.user.id, club.clock.now() + 1)
    club.world.tap(a.user, message, button["callback_data"])
    await club.wait(100)
    assert not b.offered()
    club.stand_in.fault, club.world.token = lambda method, call: None, token
    await club.until(b.offered, within=20)
