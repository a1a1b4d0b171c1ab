"""A group with more people than one table seats."""

import pytest

from tests.support.people import labels, plain


@pytest.fixture
async def two_tables(club):
    a, b, c, d, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.seat([c, d], "/newgame 2")
    return club


async def test_four_friends_see_the_same_few_buttons_and_no_table_number(club):
    a = club.people[0]
    await a.says("/newgame")
    lobby = club.table_message()
    assert labels(lobby) == ["Join 🔵", "Join 🔴", "Start with computers", "⚙ Options"]
    for number, person in enumerate(club.people[:4]):
        await person.taps("Join " + "🔵🔴"[number % 2], lobby)
    assert club.table.startswith("Hand 1")


async def test_newgame_opens_the_next_table_or_points_to_a_lobby_with_room(two_tables):
    a, _, c, _, e, f, _ = two_tables.people
    assert plain(two_tables.table_of(a).text).startswith("Table 1 · Hand 1")
    assert plain(two_tables.table_of(c).text).startswith("Table 2 · Hand 1")
    assert "you are playing at it" in await a.says("/newgame")
    assert (await e.says("/newgame")).startswith("Table 3")
    assert "with room for you" in await f.says("/newgame")


async def test_admins_set_the_most_and_a_number_is_used_again(two_tables):
    club = two_tables
    a, *_, e, _, _ = club.people
    await club.prefer("Tables at once: 2")
    assert "all the tables it may" in await e.says("/newgame")
    assert "🔔 Tell me" in labels(club.posts()[-1])
    await a.says("/endgame")
    assert (await e.says("/newgame")).startswith("Table 1")


async def test_a_command_means_the_senders_own_table_or_asks_which(two_tables):
    club = two_tables
    a, _, c, _, e, *_ = club.people
    assert "Table 2" in await c.says("/score")
    assert "Which table" in await e.says("/score")
    question = club.posts()[-1]
    assert labels(question) == ["Table 1: Player A, Player B", "Table 2: Player C, Player D"]
    await e.taps("Table 1", question)
    assert "Player A" in question.text and "Player C" not in question.text

    await a.says("/leave")
    await a.says("/endgame")
    assert "Only the players or an admin" in await e.taps("Table 2")
    await a.taps("Table 2")
    assert any("ended early" in post.text and c.name in post.text for post in club.posts())
    assert "not playing" in await e.says("/leave")


async def test_the_rules_are_of_one_table_only_if_it_is_clear_which(two_tables):
    e = two_tables.people[4]
    assert "Two teams of two" in await e.says("/rules")
    assert "take turns at the stock" in await e.says("/rules 2")


async def test_tables_do_not_take_turns_to_come_down(open_club):
    club = await open_club(turn_seconds=0)
    club.world.set_bot_status(club.group, club.people[0].user, "administrator")
    for first in (0, 2, 4):
        await club.seat(club.people[first : first + 2], "/newgame 2")
    for _ in range(30):
        await club.people[6].says("talk")
    posted = club.group.last_id
    for _ in range(12):
        await club.move()
        await club.wait(1)
    assert club.group.last_id == posted


async def test_hands_and_endings_carry_the_tables_number(two_tables):
    c, d = two_tables.people[2:4]
    assert c.hand.text.startswith("Table 2 · 🃏 Friday Hokm")
    await two_tables.concede(d)
    assert two_tables.posts()[-1].text.startswith("Table 2 · The match is over")
    assert "Table 2 · 🏆" in c.hand.text
