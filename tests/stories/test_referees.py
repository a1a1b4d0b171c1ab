"""Admins end the right table, void matches, bar members and start the league afresh."""

import pytest

from tests.support.people import labels, plain


@pytest.fixture
async def three_tables(club):
    for first in (0, 2, 4):
        await club.seat(club.people[first : first + 2], "/newgame 2")
    return club


def numbers(club):
    return sorted(t.source.number for t in club.server.tables.active.values() if t.is_open)


def told(club):
    return plain(" ".join(post.text for post in club.posts()))


async def beats(club, winner, loser):
    await club.seat([winner, loser], "/newgame 2")
    await club.concede(loser)


async def referee_page(admin, label):
    await admin.says("/settings")
    page = admin.club.posts()[-1]
    for each in ("Referee", label):
        await admin.taps(each, page)
    return page


@pytest.mark.parametrize("typed", ["3", "table 3", "#3", "میز ۳"])
async def test_a_number_names_the_table(three_tables, typed):
    await three_tables.people[0].says(f"/endgame {typed}")
    assert numbers(three_tables) == [1, 2]
    assert "Player A ended it, as referee" in told(three_tables)


async def test_endgame_never_falls_through_to_another_table(three_tables):
    club, admin = three_tables, three_tables.people[0]
    assert "no table 7" in await admin.says("/endgame 7")
    assert "Which table" in await admin.says("/endgame the third")
    third = club.table_of(club.people[4])
    assert "Which table" in await admin.says("/endgame", reply_to=third)
    await admin.says("/endgame 2")
    await admin.says("/endgame")
    assert "Which table" in await admin.says("/endgame")
    assert labels(club.posts()[-1]) == ["Table 3: Player E, Player F"] and numbers(club) == [3]
    await admin.taps("Table 3")
    assert numbers(club) == []


async def test_the_other_table_commands_take_a_number_too(three_tables):
    admin, *_, watcher = three_tables.people
    for command in ("/score 2", "/table 2"):
        assert "Player C" in await watcher.says(command)
    assert "Player A paused the match" in await admin.says("/pause 3")
    assert "Player A resumed the match" in await admin.says("/resume 3")
    await admin.says("/replace 2")
    assert labels(three_tables.posts()[-1]) == ["Player C", "Player D", "Cancel"]
    for command in ("/leave 2", "/concede 2"):
        assert "not playing" in await admin.says(command)


async def test_an_admin_voids_a_match_from_history_and_undoes_it(club):
    admin, b, c, *_ = club.people
    await beats(club, b, c)
    before = await b.says("/top")
    await admin.says("/history")
    page = club.posts()[-1]
    await b.taps("Match 1", page)
    assert not any("Void" in label for label in labels(page))
    await b.taps("↩", page)
    await admin.taps("Match 1", page)
    assert "Only an admin" in await c.taps("Void", page)
    await admin.taps("Void", page)
    assert "Player A voided match 1 (Player B, Player C)" in told(club)
    assert "Nobody is ranked" in await b.says("/top") and "Void" in await b.says("/history")
    await admin.taps("Undo", page)
    assert "Player A undid the void" in told(club) and await b.says("/top") == before


async def test_a_barred_member_gets_no_seat_until_the_bar_is_lifted(club):
    admin, pest, c, *_ = club.people
    await c.says("/newgame")
    await pest.taps("Join")
    await admin.taps(pest.name, await referee_page(admin, "Bar someone"))
    assert "Player A barred Player B" in told(club) and pest.name not in club.table
    assert "barred" in await pest.taps("Join")
    await pest.says("/forgetme", pest.private)
    await pest.taps("Yes")
    for command in ("/newgame", "/next"):
        await club.wait(20)
        assert "barred" in await pest.says(command)
    assert "Start" in str((await pest.says("/newgame", pest.private), labels(pest.sees()[-1])))

    page = await referee_page(admin, "Lift a bar")
    await admin.presses(page, page.keyboard[0][0])
    await pest.taps("Join", club.table_of(c) if c.name in club.table else club.table_message())
    assert pest.name in club.table


async def test_an_anonymous_admin_starts_the_league_afresh_and_the_old_one_can_be_read(club):
    admin, b, c, *_ = club.people
    await beats(club, b, c)
    club.group.hidden_admins.add(admin.user.id)
    await admin.says("/settings", anonymously=True)
    page = club.posts()[-1]
    for label in ("Referee", "afresh", "Yes"):
        await admin.taps(label, page)
    assert "An admin started the league afresh" in told(club)
    assert "Nobody is ranked" in await b.says("/top")
    await b.taps("The league before")
    assert "League 1 · ended" in plain(club.posts()[-1].text) and b.name in club.posts()[-1].text


async def test_stats_in_reply_to_someone_is_their_record_with_walk_outs(club):
    a, b, c, d = await club.deal()
    await c.says("/leave")
    await club.concede(b, d)
    said = club.world.say(c.user, club.group, "good game")
    record = await a.says("/stats", reply_to=said)
    assert "Player C" in record and "Walk-outs: 1" in record and "won 0 of 1" in record


async def test_timezone_answers_with_the_time_there(club):
    assert "UTC+03:00, where it is 11:00" in await club.people[0].says("/timezone GMT+3")
    await club.restart()
    assert "It is 11:00 here" in await club.people[1].says("/timezone")
