"""Playing without leaving the chat."""

import re
from random import Random

import pytest

from tests.support.people import cards_in, plain


async def test_a_join_tap_brings_the_hand_into_the_group(club):
    a, b, *_ = await club.deal("KH", "2H", private=False)
    assert a.hand.receiver is a.user
    assert not a.sees(a.private)
    await a.taps("K♥")
    assert "Your turn" in b.hand.text
    assert not any(cards_in(" ".join(post.labels)) for post in club.posts())


async def test_the_hand_follows_the_player_and_is_fresh_each_time(club):
    a, *_ = await club.deal()
    cards = a.cards
    assert a.hand.chat is a.private
    await a.taps("My cards")
    [first] = a.hands
    assert first.receiver is a.user
    club.world.remove(first)  # The app restarted. Its id will be used again.
    await a.taps("My cards")
    [second] = a.hands
    assert second is not first
    await a.taps("In private")
    [third] = a.hands
    assert third.chat is a.private
    assert a.cards == cards


@pytest.mark.slow
@pytest.mark.parametrize("counted", [False, True], ids=["free", "counted"])
async def test_four_people_finish_inside_the_group(paced, counted):
    paced.world.ephemeral.counted = counted
    audit = paced.audit()
    await paced.seat(paced.people[:4], "/newgame to 1", private=False)
    await paced.play_to_the_end()
    assert not any(person.private.messages for person in paced.people)
    assert paced.world.flood.refusals == (1 if counted else 0)
    assert not paced.unanswered()
    assert not await audit.leaks(paced.server.database)


@pytest.mark.slow
async def test_four_people_finish_when_ephemeral_messages_get_lost(paced):
    chance, asked = Random(3), 0
    paced.world.ephemeral.lose = lambda: chance.random() < 0.15
    players = paced.people[:4]
    await players[0].says("/newgame to 1")
    for person, side in zip(players, "🔵🔴🔵🔴", strict=True):
        await person.taps(f"Join {side}")
    while not paced.finished():
        await paced.wait(4)
        waited_for = (
            next((p for p in players if re.search(f"👉 . {p.name}", paced.table)), None)
            if paced.table_message()
            else None
        )
        if waited_for and waited_for.offered():
            message, moves = waited_for.offered()
            await waited_for.presses(message, moves[0])
        elif waited_for:
            asked += 1
            await waited_for.taps("My cards")
    assert asked
    assert not any(person.private.messages for person in players)


@pytest.mark.parametrize("mode", ["ignored", "refused"])
async def test_without_the_feature_no_card_reaches_the_group(club, mode):
    club.world.ephemeral.mode = mode
    audit = club.audit()
    await club.seat(club.people[:4], "/newgame to 1", private=False)
    await club.people[1].taps("My cards")
    assert all(person.hand.chat is person.private for person in club.people[:4] if person.hands)
    await club.play(5)
    assert not await audit.leaks(club.server.database)
    assert not any("Your cards" in post.text for post in club.posts())


async def test_the_operator_can_turn_it_off(open_club):
    club = await open_club(hands_in_group=False)
    a, *_ = await club.deal()
    await a.taps("My cards")
    assert not club.group.ephemeral
    assert a.hand.chat is a.private


async def test_blocking_the_bot_moves_the_hand_to_the_group(club):
    a, b, *_ = await club.deal("KH")
    await club.wait(20)
    club.world.set_blocked(b.user, True)
    await a.taps("K♥")
    assert "📭 Player B: tap My cards." in club.table
    await b.taps("My cards")
    assert "Your turn" in plain(b.hand.text)
    assert "📭" not in club.table


async def test_the_audit_notices_a_leak(club):
    audit = club.audit()
    await club.deal("KH")
    leak = club.world.post(club.group, club.world.bot)
    leak.text = "K♥"
    club.world.announce(leak)
    assert await audit.leaks(club.server.database) == [(club.group.id, 0, {"KH"})]


async def test_hands_in_the_group_outlast_a_spell_of_being_muted(club):
    a, b, *_ = await club.deal("KH", private=False)
    await club.wait(20)
    club.group.muted = True
    await a.taps("K♥")
    club.group.muted = False
    await b.says("/resume")
    assert "📭" not in club.table
    assert b.offered()
