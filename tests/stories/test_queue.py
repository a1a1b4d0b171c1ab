"""Waiting for a seat: the queue, winners who stay, held seats, and being told."""

import pytest
from sqlalchemy import select

from bot.server import upkeep
from bot.storage import schema
from tests.support.people import find_button, plain


async def full_table(club, winners_stay=False):
    await club.deal(options={"winners_stay": winners_stay})
    return club.people


async def play_out(club):
    """Players A and C win."""
    await club.concede(*club.people[1:4:2])


def calls(club):
    """Whom each message in the group mentions, to say that they are next."""
    return [
        [
            club.world.users[int(entity["url"].removeprefix("tg://user?id="))].name
            for entity in post.entities
            if "url" in entity
        ]
        for post in club.posts()
        if "you are next" in post.text
    ]


def lobby(club):
    return plain(find_button(club.posts(), "Options")[0].text)


async def test_winners_stay_and_the_next_in_line_are_called(club):
    a, b, c, d, e, f, g = await full_table(club, winners_stay=True)
    assert "already seated" in await a.taps("Get a seat")
    for place, person in enumerate((e, f, g), 1):
        assert f"number {place} in line" in await person.taps("Get a seat")
    assert "number 1 in line" in await e.taps("Get a seat")
    assert "Next: Player E, Player F, Player G" in club.table
    await play_out(club)

    assert calls(club) == [["Player E", "Player F"]]
    assert any("Player A, Player C: another match?" in plain(m.text) for m in club.posts())
    for winner in (a, c):
        await winner.taps("Rematch")
    assert "🔵 Team: Player A, Player C" in lobby(club) and "Next: Player G" in lobby(club)
    assert "held for others" in await b.taps("Rematch")
    assert not find_button(club.posts(), "Start")
    await e.taps("Join")
    await club.wait(58)
    assert "held for Player F" in lobby(club)
    await club.wait(3)
    assert calls(club) == [["Player G"]]
    assert any("Player F: your minute passed" in plain(m.text) for m in club.posts())
    assert "held for others" in await f.taps("Join")
    await g.taps("Join")
    assert all(person.name in club.table for person in (a, c, e, g)) and "Hand 1" in club.table
    assert not calls(club) and "Next" not in club.table and d.name not in club.table


async def test_without_winners_stay_the_last_players_have_a_minute_before_the_queue(club):
    a, b, c, _, e, f, _ = await full_table(club)
    await e.says("/next")
    await play_out(club)
    assert not calls(club) and "Player D: another match?" in plain(club.posts()[-1].text)
    for person in (a, b, c):
        await person.taps("Rematch")
    assert "before any computer" in await a.presses(club.posts()[-1], {"callback_data": "s:2"})
    assert "held for others" in await f.taps("Join")
    await club.wait(61)
    await e.taps("Join", club.posts()[-1])
    assert "Hand 1" in club.table and e.name in club.table


async def test_nobody_loses_their_minute_or_their_place_while_the_bot_is_down(club):
    *_, e, f, g = await full_table(club, winners_stay=True)
    for person in (e, f, g):
        await person.taps("Get a seat")
    await club.restart(down_for=30)
    await play_out(club)
    await club.wait(50)
    await club.restart(down_for=120)
    await club.wait(50)
    assert calls(club) == [["Player E", "Player F"]] and "Next: Player G" in lobby(club)


async def test_a_pair_queues_together_and_a_paused_table_shows_it(club):
    a, *_, f, g = await full_table(club)
    await a.says("/pause")
    await f.says("/next")
    assert "Your partner now taps" in await f.taps("as a pair")
    assert "number 1" in await g.taps("Pair up with Player F")
    assert "Next: Player F + Player G" in club.table
    assert "1. Player F + Player G" in await g.says("/next")
    assert "left the queue" in await g.taps("Leave the queue")
    assert "Next: Player F (needs a partner)\n" in club.table


async def test_a_queue_that_could_fill_a_table_gets_one(club):
    a, b, c, d, *_ = club.people
    await club.seat([a, b], "/newgame 2 to 3")
    await c.taps("Get a seat")
    assert not calls(club)
    await d.taps("Get a seat")
    assert lobby(club).startswith("Table 2 · 🃏 Hokm · first to 3")
    assert calls(club) == [["Player C", "Player D"]]


@pytest.mark.parametrize("how", ["/leave", "the group", "/forgetme", "a computer's seat"])
async def test_a_place_in_line_ends_with(club, how):
    _, b, _, _, e, f, _ = await full_table(club)
    for person in (e, f):
        await person.taps("Get a seat")
    if how == "the group":
        club.world.leave(e.user, club.group)
    elif how == "a computer's seat":
        await b.says("/leave")
        [call] = [post for post in club.posts() if "there is a free seat" in post.text]
        assert "Player E, Player F" in plain(call.text) and len(call.entities) >= 2
        await e.taps("🤖 seat", call)
        assert not any("there is a free seat" in post.text for post in club.posts())
    else:
        await e.says(how)
    if how == "/forgetme":
        await e.taps("Yes, forget me")
    await club.settle()
    assert "Next: Player F\n" in club.table
    assert len(await club.server.database.read(select(schema.queue))) == 1


async def test_queueing_beside_a_free_seat_does_not_keep_a_match_from_starting(club):
    a, b, *_ = club.people
    await a.says("/newgame")
    await a.taps("Join")
    assert "There is a seat for you now" in await b.says("/next")
    await a.taps("Start")
    assert "Hand 1" in club.table


async def test_a_seat_can_be_held_for_a_partner(club):
    a, b, c, *_ = club.people
    await a.says("/newgame")
    assert "not playing" in await a.says("/partner")
    await a.taps("Join 🔵")
    await a.says("/partner")
    assert "held for someone" in await b.presses(club.table_message(), {"callback_data": "j:1:0"})
    await c.taps("Join 🤝 Player A")
    assert "🔵 Team: Player A, Player C" in lobby(club)

    await b.taps("Join 🔴")
    await b.finds(await b.opens(b.taps("⚙")), "Hold a seat")
    await b.taps("Hold a seat")
    assert "held for Player B's partner" in lobby(club)
    await club.wait(121)
    assert "🔴 Team: Player B, (free)" in lobby(club)


def told(person):
    return [m for m in person.sees(person.private) if "has opened in Friday Hokm" in m.text]


async def test_a_member_is_told_once_of_the_next_lobby(club):
    a, b, c, d, *_ = club.people
    await a.says("/newgame")
    for person in (a, b, c, d):
        await person.opens_the_bot()
        await person.says("/tellme")
    assert any("free seat right now" in message.text for message in d.sees())
    await d.taps("Don't tell me")
    await club.restart()
    assert not told(b)
    club.group.members[c.user.id] = "left"  # Telegram has not said so.
    for _ in range(2):
        await a.says("/endgame")
        await a.says("/newgame")
        await club.restart()
    assert [len(told(person)) for person in (a, b, c, d)] == [0, 1, 0, 0]


async def test_a_crowd_is_told_within_the_budget(open_club):
    club = await open_club(paced=True, messages_per_second=2)
    crowd = club.grow_to(20)[1:]
    for person in crowd:
        person.private.started = True
        await person.says("/tellme")
    await club.people[0].says("/newgame")
    await club.until(lambda: all(map(told, crowd)))
    assert club.world.flood.refusals == 0


async def test_a_backup_holds_the_queue_and_the_wishes_and_forgetme_ends_them(
    club, tmp_path, open_database
):
    *_, g = await full_table(club)
    await g.says("/next")
    await g.says("/tellme")
    await upkeep.backup(club.settings.database_url, tmp_path / "copy.db")
    await g.says("/forgetme")
    await g.taps("Yes, forget me")
    for table in (schema.queue, schema.reminders):
        assert len(await open_database(tmp_path / "copy.db").read(select(table))) == 1
        assert not await club.server.database.read(select(table))


@pytest.mark.parametrize("how", ["by a reply", "from the list"])
async def test_a_player_can_say_who_their_partner_is(club, how):
    a, b, c, *_ = club.people
    await club.seat([b, c], "/newgame 2", by_taps=True)
    await club.concede(b)
    await a.says("/newgame")
    await a.taps("Join 🔵")
    if how == "by a reply":
        await a.says("/partner", reply_to=club.world.say(c.user, club.group, "Me!"))
    else:
        await a.says("/partner")
        assert "whoever asked" in await b.presses(*find_button(club.posts(), "Player C"))
        await a.taps("Player C")
    assert "held for Player C" in lobby(club)
    assert f"tg://user?id={c.user.id}" in str(club.posts()[-1].entities)
    assert "held for someone" in await b.taps("Join 🔵")
    await c.taps("Join 🔵")
    assert "🔵 Team: Player A, Player C" in lobby(club)


async def test_someone_at_another_table_cannot_be_named_as_a_partner(club):
    a, b, c, *_ = club.people
    await club.seat([b, c], "/newgame 2", by_taps=True)
    await a.says("/newgame")
    await a.taps("Join 🔵")
    said = await a.says("/partner", reply_to=club.world.say(c.user, club.group, "Me!"))
    assert "have a seat already" in said


async def test_one_button_gets_a_seat_at_another_table_before_a_place_in_line(club):
    a, b, c, d, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await c.says("/newgame")
    assert await d.taps("Get a seat", club.table_of(a)) == "Table 2 · You are seated."


async def test_a_queue_ends_with_its_rooms_last_table(club):
    a, *_, e, _, g = await full_table(club)
    await e.taps("Get a seat")
    assert "The players may all stay for a rematch." in club.table
    await a.says("/endgame")
    assert "Player E: the last table closed" in await a.says("/endgame")
    await g.says("/newgame")
    assert "held" not in club.table


async def test_a_player_who_comes_and_goes_calls_the_queue_once(club):
    _, b, *_, f, _ = await full_table(club)
    await f.says("/next")
    calls = set()
    for _ in range(3):
        await b.says("/leave")
        await club.wait(10)
        calls |= {m.id for m in club.posts() if "there is a free seat" in m.text}
        await b.taps("Get a seat", club.table_message())
        await club.wait(10)
    assert len(calls) == 1 and any("has been taken" in m.text for m in club.posts())
