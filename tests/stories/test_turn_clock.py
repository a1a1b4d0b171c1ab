"""Slow players, absent players, and a bot that is itself held up."""

import re

import pytest

from bot.runtime import repository
from tests.support.people import cards_in, plain
from tests.support.process import free_port


def nudges(messages):
    return [
        message for message in messages if re.search("it is your turn|running out", message.text)
    ]


async def test_a_slow_player_is_nudged_once_and_then_played_for(club):
    a, b, *_ = await club.deal()
    await club.wait(29)
    assert not nudges(a.sees())
    await club.wait(2)
    [nudge] = nudges(a.sees())
    assert not nudge.silent
    await club.wait(28)
    assert nudges(a.sees()) == [nudge]
    assert len(a.cards) == 13
    await club.wait(2)
    assert len(a.cards) == 12
    assert b.offered()
    assert not nudges(a.sees())


async def test_in_the_group_the_nudge_is_a_mention_and_goes_once_they_play(club):
    a, *_ = await club.deal(private=False)
    await club.wait(31)
    [nudge] = nudges(club.posts())
    assert f"tg://user?id={a.user.id}" in [entity.get("url") for entity in nudge.entities]
    await club.play(1)
    assert not nudges(club.posts())


async def test_after_two_misses_the_computer_keeps_the_seat_until_they_return(club):
    a, *_ = await club.deal()
    for _ in range(2):
        await club.play_until(a.offered)
        await club.wait(61)
    assert "💤 away" in club.table
    held = len(a.cards)
    await club.play(6)
    assert len(a.cards) < held
    await a.taps("I'm back")
    assert "💤" not in club.table
    await club.play_until(a.offered)


async def test_a_deserted_match_pauses_holds_no_memory_and_closes_after_a_day(club):
    a, *_ = await club.deal(people=1)
    await club.wait(200)
    assert "Paused: nobody is playing" in club.table
    assert len(a.cards) == 11
    assert not club.server.tables.active
    assert not club.server.delivery.syncs
    await a.taps("I'm back")
    await club.until(a.offered)

    await club.wait(200)
    await club.restart(down_for=24 * 3600 - 300)
    await club.wait(61)
    assert "Paused" in club.table
    await club.wait(300)
    assert "closed after a day" in club.posts()[-1].text


async def test_the_clock_does_not_run_while_the_bot_is_down(club):
    a, *_ = await club.deal()
    await club.restart(down_for=600)
    await club.wait(55)
    assert len(a.cards) == 13
    await club.wait(10)
    assert len(a.cards) == 12


async def test_the_clock_waits_until_telegram_lets_the_turn_be_shown(club):
    a, b, *_ = await club.deal("KH")
    club.world.flood.hold(b.user.id, club.clock.now() + 25)
    await a.taps("K♥")
    assert "👉 🔴 Player B" in club.table  # Other chats are not held.
    await club.wait(80)
    assert club.world.flood.refusals == 1
    assert len(b.cards) == 13
    await club.wait(10)
    assert len(b.cards) == 12


async def card_is_played_after(club, person, seconds):
    await club.wait(seconds - 1)
    assert len(person.cards) == 13
    await club.wait(2)
    assert len(person.cards) == 12


@pytest.mark.parametrize("by_webhook", [False, True], ids=["polling", "webhook"])
async def test_the_clock_stops_while_taps_cannot_reach_the_bot(open_club, by_webhook):
    port = free_port()
    hook = {"webhook_url": f"http://127.0.0.1:{port}/", "webhook_secret": "s", "port": port}
    club = await open_club(host="127.0.0.1", **(hook if by_webhook else {}))
    a, *_ = await club.deal()
    await club.wait(35)
    club.stand_in.fault = lambda method, call: "server-error"
    await a.says("/table")  # A send is pending all through the outage.
    await club.wait(1800)
    assert len(a.cards) == 13
    club.stand_in.fault = lambda method, call: None
    await club.until(lambda: club.server.tables.active[1].this_turn.clock.running, within=12)
    await card_is_played_after(club, a, 25)


async def test_trouble_in_another_chat_leaves_the_clock_alone(club):
    other = club.add_group("Other", club.people)
    club.stand_in.fault = lambda _, call: call.get("chat_id") == other.id and "server-error"
    await club.people[5].says("/newgame", other)
    a, *_ = await club.deal()
    await card_is_played_after(club, a, 60)


@pytest.mark.parametrize("trouble", ["429", "many short 429s", "5xx"])
async def test_a_hand_that_telegram_holds_back_is_offered_in_the_group(club, trouble):
    a, b, c, _ = await club.deal("KH", "2H")
    await club.wait(20)  # Joining has stopped being a ticket.
    if trouble == "429":
        club.world.flood.hold(b.user.id, club.clock.now() + 1800)
    else:
        fault = "server-error" if trouble == "5xx" else "flood"
        club.stand_in.fault = lambda _, call: call.get("chat_id") == b.user.id and fault
    await a.taps("K♥")
    await club.until(lambda: "Player B: tap My cards" in club.table, within=40)
    await b.taps("My cards")
    assert b.hand.receiver is b.user
    assert await b.taps("2♥") == ""
    assert c.offered()


async def test_play_goes_on_without_them_and_their_hand_returns_when_it_can(club):
    a, b, c, _ = await club.deal("KH", "2H")
    await club.wait(20)
    club.world.flood.hold(b.user.id, club.clock.now() + 90)
    await a.taps("K♥")
    await club.until(c.offered, within=62)
    await club.wait(31)
    assert "📭" not in club.table
    assert [(hand.chat, len(b.cards)) for hand in b.hands] == [(b.private, 12)]


async def test_a_nudge_that_is_never_acknowledged_is_dropped_and_the_clock_goes_on(club):
    a, *_ = await club.deal()
    club.stand_in.fault = lambda method, call: method == "sendMessage" and "lost-reply"
    await club.wait(62)
    hand, *twins = a.hands
    assert (len(cards_in(" ".join(hand.labels))), len(twins)) == (12, 3)


async def test_an_ordinary_card_costs_the_clock_no_commit_and_the_clock_can_be_read(club):
    await club.deal()
    before = club.server.tables.active[1].version
    for _ in range(8):
        await club.wait(5)
        await club.play(1)
    await club.wait(12)
    stored = (await repository.load(club.server.database, 1)).table
    assert stored.version == before + 8
    assert stored.this_turn.clock.used_at(club.clock.now()) == pytest.approx(12, abs=0.1)


async def test_the_stored_clock_stands_still_while_the_turn_is_not_shown(club):
    a, b, *_ = await club.deal("KH")
    club.world.flood.hold(b.user.id, club.clock.now() + 20)
    await a.taps("K♥")
    for wait, used in ((15, 0), (15, 10)):
        await club.wait(wait)
        stored = (await repository.load(club.server.database, 1)).table
        assert stored.this_turn.clock.used_at(club.clock.now()) == pytest.approx(used, abs=0.1)


async def test_pause_and_resume(club):
    a, *_ = await club.deal("KH")
    assert "Only the players or an admin" in await club.people[5].says("/pause")
    assert "⏸ Paused." in await a.says("/pause")
    await club.wait(200)
    assert "The match is paused." in await a.taps("K♥")
    await a.says("/resume")
    assert await a.taps("K♥") == ""


async def test_an_idle_lobby_expires(club):
    a = club.people[0]
    await a.says("/newgame")
    await club.wait(500)
    await a.taps("Join")
    await club.wait(590)
    assert club.table_message()
    await club.wait(20)
    assert "nobody started it" in club.posts()[0].text
    assert "Tap Join" in await a.says("/newgame")


async def test_admins_set_the_clock_or_turn_it_off(club):
    await club.prefer("Turn clock: off")
    a, *_ = await club.deal()
    await club.wait(1000)
    assert len(a.cards) == 13
    assert "Turn clock: off" in await a.says("/rules")


async def test_with_no_clock_a_forgotten_match_pauses_after_an_hour(open_club):
    club = await open_club(turn_seconds=0)
    a, *_ = await club.deal("KH")
    await club.wait(3601)
    assert "nobody is playing" in club.table
    assert not club.server.tables.active
    await a.taps("Resume")
    assert await a.taps("K♥") == ""


async def test_quick_play_plays_an_only_card_after_the_beat(open_club):
    club = await open_club(pause_seconds=1)
    hearts = "KH QH JH TH 9H 8H 7H 6H 5H 4H"
    a, b, c, _ = await club.deal(hearts, "AH", "2H 3H", options={"quick": True})
    await a.taps("K♥")
    assert b.offered()
    await club.wait(1)
    assert "AH" not in b.cards
    await club.wait(5)
    assert "Your turn" in plain(c.hand.text)


async def test_quick_play_is_off_unless_chosen(club):
    a, b, *_ = await club.deal("KH QH JH TH 9H 8H 7H 6H 5H 4H", "AH", "2H 3H")
    await a.taps("K♥")
    await club.wait(10)
    assert "AH" in b.cards
