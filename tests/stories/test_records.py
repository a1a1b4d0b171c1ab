"""Statistics, ratings, history, and being forgotten."""

import json

import pytest
from sqlalchemy import select, update

from bot.ratings.records import Records
from bot.storage import schema
from tests.support.people import cards_in, plain

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


async def kot(club, people=4):
    seated = await club.deal(SPADES, command="/newgame to 1", people=people)
    await club.fast_forward()
    return seated


async def test_stats_and_the_ranking(club):
    a, b, *_ = await kot(club)
    assert (await a.says("/stats")).splitlines()[1:] == [
        "Matches: won 1 of 1, rated or not",
        "Walk-outs: 0",
        "Hands: won 1 of 1",
        "As hakem: won 1 of 1",
        "Kots: 1 for, 0 against",
        "Best partner: Player C, won 1 of 1",
        "",
        "Rated matches: won 1 of 1",
        "Rating: 1049",
    ]
    assert "Kots: 0 for, 1 against" in await b.says("/stats")
    ranking = (await a.says("/top")).splitlines()[2:]
    assert [line[0] + line[10] for line in ranking] == ["1A", "1C", "3B", "3D"]


async def test_walking_out_does_not_dodge_a_loss(club):
    a, b, *_ = await club.deal(SPADES, command="/newgame to 1")
    said = club.world.say(b.user, club.group, "/leave")
    await club.settle()
    await club.fast_forward()
    assert "a loss for Player B, Player D" in club.posts()[-1].text
    assert (
        "Player B, in this chat\nMatches: won 0 of 1, rated or not\nWalk-outs: 1"
        in await a.says("/stats", reply_to=said)
    )
    assert "Player A, in this chat" in await a.says("/stats", reply_to=club.posts()[-1])


async def test_being_put_out_of_the_group_is_not_walking_out(club):
    admin, b = club.people[:2]
    await club.seat([admin, b], "/newgame 2")
    club.world.leave(b.user, club.group, by=admin.user)
    await club.settle()
    assert "🤖" in club.table
    assert "a loss" not in await admin.says("/endgame")
    assert "has not finished a match" in await admin.says("/stats")


async def test_after_forgetme_the_name_is_in_none_of_the_databases_files(open_club, tmp_path):
    club = await open_club(url=f"sqlite:///{tmp_path}/files.db")
    club.people[2].user.name = "Unmistakable"
    _, _, c, _ = await kot(club)

    def holders():
        return [file for file in tmp_path.glob("files.db*") if b"Unmistakable" in file.read_bytes()]

    assert holders()
    await c.says("/forgetme")
    await c.taps("Yes, forget me")
    assert not holders()


async def test_a_finished_hand_can_be_stepped_through(club):
    a, *_ = await kot(club)
    await a.says("/history")
    page = club.posts()[-1]
    await a.taps("Match 1", page)
    await a.taps("1", page)
    assert len(set(cards_in(page.text))) == 52
    await a.taps("Later", page)
    await a.taps("Later", page)
    assert "trick 2 of 7" in plain(page.text)
    assert len(set(cards_in(page.text))) == 48


async def test_one_group_never_sees_anothers(club):
    a, *_ = await kot(club)
    other = club.add_group("Other", club.people)
    for command, said in (("/stats", "has not"), ("/top", "Nobody"), ("/history", "No match")):
        assert said in await a.says(command, other)
    assert "not one of mine" in await a.presses(club.posts(other)[-1], {"callback_data": "h:1:1:0"})


async def test_forgetme_removes_the_name_and_id_and_nothing_else(club):
    a, b, c, _ = await kot(club)
    await c.says("/newgame", c.private)
    await c.says("/endgame", c.private)
    before = await a.says("/stats")
    await c.says("/forgetme")
    assert "for whoever asked" in await b.taps("Yes, forget me")
    assert await c.taps("Yes, forget me") == "Your name and id are gone."

    assert await a.says("/stats") == before.replace("Player C", "a former player")
    assert "Player C" not in await a.says("/top") + await a.says("/score")
    assert "has not finished" in await c.says("/stats")
    for table in schema.metadata.sorted_tables:
        stored = json.dumps([dict(row) for row in await club.server.database.read(select(table))])
        assert c.name not in stored and str(c.user.id) not in stored, table.name


async def test_standings_rebuilt_from_the_matches_are_the_same(club):
    for first, command in ((0, "/newgame to 1"), (1, "/newgame 3 to 1"), (2, "/newgame 2 to 1")):
        await club.seat(club.people[first:4], command)
        await club.fast_forward()
    await club.deal()
    for person in club.people[1:4:2]:
        await person.says("/leave")
    await club.people[0].taps("Claim")
    database, everything = club.server.database, select(schema.standings).order_by("person_id")
    before = await database.read(everything)
    assert len(before) == 4

    await database.execute(update(schema.standings).values(figures={}))
    assert await Records(club.server.tables).rebuild(pytest.fail) == 4
    assert await database.read(everything) == before
