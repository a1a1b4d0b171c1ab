"""Seats change hands, and only the right people decide."""

import pytest

from tests.support.people import find_button


async def test_leaving_on_your_own_turn(club):
    a, b, *_ = await club.deal()
    assert "a computer took over" in await a.says("/leave")
    assert not a.hands
    assert "🤖 Giv" in club.table
    assert b.offered()


async def test_the_hakem_leaves_the_group_before_the_call(club):
    a, b, *_ = await club.deal(trump=None)
    club.world.leave(a.user, club.group)
    await club.until(b.offered)
    assert "Hokm" in club.table


async def test_a_member_takes_a_computers_seat(club):
    await club.deal("KH", "2H", people=1)
    newcomer = club.people[4]
    await newcomer.taps("Get a seat")
    assert "🔴 Player E" in club.table
    assert "2H" in newcomer.cards


@pytest.mark.parametrize("order", [("Start", "Join"), ("Join", "Start")])
async def test_a_join_that_races_start_gets_a_seat(club, order):
    a, b = club.people[:2]
    await a.says("/newgame")
    await a.taps("Join")
    for label in order:
        message, button = find_button(club.posts(), label)
        club.world.tap((a if label == "Start" else b).user, message, button["callback_data"])
    await club.settle()
    assert "Hand 1" in club.table
    assert a.name in club.table and b.name in club.table
    await club.until(lambda: not club.unanswered())


async def test_the_last_person_leaving_pauses_and_blocks_nobody(club):
    [a] = await club.deal(people=1)
    await a.says("/leave")
    assert "nobody is playing" in club.table
    await club.people[5].says("/newgame")
    assert "Tap Join" in club.table


async def test_a_majority_ends_a_match_and_a_passer_by_cannot(club):
    _, b, c, d = await club.deal()
    passer_by = club.people[5]
    assert "Only the players or an admin" in await passer_by.says("/endgame")
    assert "A vote was called" in await b.says("/endgame") and "1 of the 3 needed" in club.table
    assert "not playing at this table" in await passer_by.taps("I agree")
    await b.taps("I agree")
    await c.taps("I agree")
    assert "2 of the 3 needed" in club.table
    await d.taps("I agree")
    assert "ended early" in club.posts()[-1].text
    assert not b.cards and not any("needed" in post.text for post in club.posts())


@pytest.mark.parametrize("anonymously", [False, True])
async def test_an_admin_ends_it_alone(club, anonymously):
    await club.seat(club.people[1:5])
    assert "ended early" in await club.people[0].says("/endgame", anonymously=anonymously)


async def test_a_channel_is_no_admin(club):
    await club.seat(club.people[1:5])
    message = club.world.post(club.group, club.people[0].user)
    message.text = "/endgame"
    club.world.push({"message": message.wire() | {"sender_chat": {"id": -5, "type": "channel"}}})
    await club.settle()
    assert "Only the players or an admin" in club.posts()[-1].text


async def test_a_majority_or_an_admin_replaces_a_player(club):
    admin, b, c, d, e = club.people[:5]
    await club.seat([b, c, d, e])
    await b.says("/replace")
    assert "Only the players" in await club.people[5].taps("Player E")
    await b.taps("Player E")
    await c.taps("I agree")
    assert f"🔴 {e.name}" in club.table
    await d.taps("I agree")
    assert f"🔴 {e.name}" not in club.table
    assert "Player E was replaced by a computer" in club.table
    assert "You were put out" in e.sees(e.private)[-1].text and not e.hands
    await admin.says("/replace")
    await admin.taps("Player D")
    assert f"🔵 {d.name}" not in club.table


async def test_admins_can_keep_newgame_to_themselves(club):
    admin, member = club.people[:2]
    assert "Only an admin" in await member.says("/settings")
    menu = await admin.opens(admin.says("/settings", anonymously=True))
    assert "Only an admin" in await member.taps("Tables")
    await admin.sets(menu, "Admins only")
    assert "only admins open tables" in await member.says("/newgame")
    assert "Tap Join" in await admin.says("/newgame", anonymously=True)


async def test_a_vote_can_be_refused_and_everyone_is_told(club):
    a, b, c, d = await club.deal()
    await b.says("/endgame")
    await c.taps("No", c.hand)
    assert "1 of the 3 needed. Against: 1." in club.table
    await d.taps("No", club.table_message())
    for message in (club.table_message(), a.hand, b.hand):
        assert "Player D said no" in message.text and "I agree" not in message.labels


async def test_news_of_a_seat_goes_when_someone_else_takes_it(club):
    _, b, *_ = await club.deal()
    await b.says("/leave")
    await club.people[4].taps("Get a seat")
    assert "Player E took a seat" in club.table and "computer" not in club.table
