"""A cup, on keyboards."""

import json

from sqlalchemy import delete, select

from bot.cups.model import Spot, Stage
from bot.server import upkeep
from bot.storage import schema
from tests.support.cups import (
    begin_a_cup,
    board,
    get_ready,
    open_a_cup,
    page,
    play_out,
    play_the_cup,
    reads,
    tables_in_play,
    the_cup,
)
from tests.support.people import Person, cards_in, find_button, labels, plain


def at(club, table):
    """By seat."""
    return [next(p for p in club.people if p.name == table.people[n].name) for n in table.seated]


async def forges(person, message, data):
    return await person.presses(message, {"callback_data": data})


async def test_a_knockout_from_the_command_to_the_podium_and_the_records(club, capsys, tmp_path):
    people = club.grow_to(8)
    assert "Only the group's admins" in await people[1].says("/cup")
    await begin_a_cup(club, people, "/cup Friday <b>night")
    assert [plain(m.text).split("\n")[:2] for m in club.posts()[1:]] == [
        ["🏆 Friday <b>night", "Semi-finals"]
    ]
    await club.play(5)
    for table in tables_in_play(club):
        await play_out(club, table)
    assert sum("out of the cup" in reads(each) for each in people) == 4
    await club.restart()
    await get_ready(club, people)
    assert "to 5" in club.table and "Score" in await people[0].says("/score")
    [final] = tables_in_play(club)
    await play_out(club, final)
    champion = at(club, final)[(await club.server.tables.get(final.id)).result.winners[0]]
    assert any(m.photo and f"🥇 {champion.name}" in m.text for m in club.posts())
    assert "Cups won: 1" in (record := await champion.says("/stats")) and "Rating" in record
    assert "🏆 Friday <b>night" in await champion.says("/history")
    await champion.taps("Bracket", board(club))
    assert champion.sees(champion.private)[-1].photo

    await champion.says("/forgetme", champion.private)
    await champion.taps("Yes, forget me")
    await club.stop()
    url, moved = club.settings.database_url, f"sqlite:///{tmp_path}/moved.db"
    await upkeep.backup(url, tmp_path / "copy.db")
    await upkeep.copy(f"sqlite:///{tmp_path}/copy.db", moved)
    async with upkeep.existing(moved) as copy:
        places = await copy.read(everyone := select(schema.cup_places).order_by("person_id"))
        await copy.execute(delete(schema.cup_places))
    await upkeep.rebuild(moved)
    async with upkeep.existing(moved) as copy:
        assert await copy.read(everyone) == places and len(places) == 8
    capsys.readouterr()
    await upkeep.export(moved, cups=True)
    cup = json.loads(capsys.readouterr().out)
    assert [each["place"] for each in cup["places"]] == [1, 2, 3, 3]
    assert [*map(len, cup["rounds"])] == [2, 1]
    assert "" in cup["entries"][cup["places"][0]["entry"]]["names"]


async def test_entering_takes_a_private_chat_and_a_partner_must_accept(club):
    a, b, c = club.people[:3]
    await open_a_cup(club, [])
    data = find_button([board(club)], "Enter")[1]["callback_data"]
    tap = club.world.tap(b.user, board(club), data)
    await club.until(lambda: tap.answer)
    assert not the_cup(club).entrants
    stranger = Person(club, club.world.add_user("Stranger"))
    for person in (stranger, b):
        await person.presses(None, {"url": tap.answer["url"]})
    assert "for its group's members" in stranger.sees(stranger.private)[-1].text
    assert "You are in" in reads(b) and len(the_cup(club).entrants) == 1
    await c.taps("With a partner", board(club))
    await club.restart()
    await c.says("/cup", c.private)
    assert [len(each.sees(each.private)) for each in (b, c)] == [1, 1]
    await c.taps("Choose a partner")
    await c.taps("Player B")
    assert "Player C asks to be your partner" in reads(b) and "+" not in board(club).text
    await b.taps("Yes: Player C")
    assert "Player B + Player C" in board(club).text
    assert "at least 4" in await a.taps("Begin", board(club))
    await b.taps("Enter", board(club))
    club.world.leave(b.user, club.group)
    await club.settle()
    await b.presses(None, {"url": tap.answer["url"]})
    await c.says("/forgetme", c.private)
    await c.taps("Yes, forget me")
    assert not the_cup(club).entrants and "Player" not in board(club).text


async def test_nothing_of_a_deal_leaves_its_table_until_the_round_has_played_it(club, capsys):
    people, audit = club.grow_to(9), club.audit()
    *players, onlooker = people
    await begin_a_cup(club, players, "/cup same", ["2 deals"])
    quick, slow = tables_in_play(club)
    assert quick.match.hand.deal == slow.match.hand.deal
    late, idle = at(club, slow)[0], at(club, slow)
    club.people = at(club, quick)
    await club.play_until(lambda: quick.id not in [t.id for t in tables_in_play(club)])
    club.people = people
    cup, before = the_cup(club), len(audit.shown)
    for person in (late, onlooker):
        person.private.started = True
        await person.says(f"/start review-1-{quick.code}", person.private)
        await person.says("/history", person.private)
        for route in (f"table:{quick.code}", "deal:0:0:0", "deals:0", "watch:0", "bracket"):
            await person.says(f"/start cup-{cup.code}", person.private)
            await forges(person, person.sees(person.private)[-1], f"cu:{cup.id}:{route}")
        for data in (
            f"h:{quick.id}",
            f"h:{quick.id}:1:0",
            f"rv:{quick.id}:1",
            f"wh:{quick.id}:score",
        ):
            assert "not one of mine" in await forges(person, board(club), data)
    for command in ("/score", "/history", "/table"):
        assert "trick" not in await idle[1].says(command)
    assert len(audit.shown) == before and not await audit.leaks(club.server.database)

    for _ in range(2):
        for table in tables_in_play(club):
            await play_out(club, table)
    assert reads(late).count("With your cards") == 2
    await late.taps("Compare deals", page(late))
    await late.taps("Deal 1", page(late))
    assert sum("🎓" in label for label in labels(page(late))) == 2
    assert (await club.server.tables.get(quick.id)).policy.reveal == "after-hand"
    await late.taps("Back", page(late))
    await late.taps("Back", page(late))
    await play_the_cup(club, players)
    assert "has not finished a match" in await late.says("/stats")
    await upkeep.export(club.settings.database_url)
    assert not capsys.readouterr().out and not cards_in(" ".join(m.text for m in club.posts()))


async def test_nobody_holds_a_cup_up(club):
    people = club.grow_to(9)
    await open_a_cup(club, people, "/cup 08:10", ["to 1"])
    await club.wait(601)
    assert the_cup(club).stage is Stage.PLAYING
    named = {p.name: p for p in people}
    view = await club.server.cups.view(the_cup(club))
    sides = [[named[view.people[p].name] for p in entry] for entry in view.cup.entries]
    absent = [*sides[3], sides[1][0], sides[2][0]]
    await get_ready(club, [each for each in people if each not in absent])
    await club.restart(down_for=600)
    assert not tables_in_play(club)
    await club.wait(180)
    [table] = tables_in_play(club)
    assert people[8] in at(club, table) and "out of the cup" in reads(sides[3][0])
    assert "Player I stands in" in reads(sides[1][0]) and table.rated and len(table.playing) == 3
    await sides[2][0].taps("My table")
    assert len(tables_in_play(club)[0].playing) == 4
    for command in ("/pause", "/endgame", "/replace"):
        assert "no pauses or votes" in await people[8].says(command, people[8].private)
    await club.until(lambda: club.server.tables.active[table.id].hurried, within=500)
    assert club.server.tables.active[table.id].options.turn_seconds == 15
    await club.until(lambda: not the_cup(club).is_open, within=2000)


async def test_withdrawing_is_a_rated_loss_and_leaving_a_seat_is_not_withdrawing(club):
    await begin_a_cup(club, club.people[:4])
    [table] = tables_in_play(club)
    a, b, c, _ = at(club, table)
    await b.says("/leave", b.private)
    await b.taps("My table", board(club))
    assert len(tables_in_play(club)[0].playing) == 4
    for person in (a, c):
        await person.taps("Withdraw")
        assert "no longer in this cup" in await person.taps("Yes, withdraw")
        if person is a:
            assert "not seated you" in await forges(a, board(club), f"j:{table.id}")
    assert "Rated matches: won 0 of 1" in await a.says("/stats")
    assert "Cups won: 1" in await b.says("/stats")


async def test_a_member_watches_a_table_from_their_private_chat(club):
    *players, onlooker = club.grow_to(9)
    await begin_a_cup(club, players)
    await onlooker.taps("Watch", board(club))
    await onlooker.taps(" vs ")
    shown = onlooker.sees(onlooker.private)[-1]
    club.people = at(club, min(tables_in_play(club), key=lambda table: table.source.number))
    await club.play(3)
    await club.wait(1)
    assert len(cards_in(shown.text)) == 2 and not cards_in(" ".join(shown.labels))
    await onlooker.taps("Back", shown)
    await club.play(1)
    assert "Which table?" in shown.text


async def test_each_of_a_referees_acts_is_announced(club):
    people = club.grow_to(9)
    await begin_a_cup(club, people)
    admin, first = people[0], min(tables_in_play(club), key=lambda table: table.source.number)

    async def rules(*path):
        await admin.says("/cup")
        menu = find_button(club.posts(), "Call the cup off")[0]
        for label in path:
            await admin.turns(menu, label)
        return plain(club.posts()[-1].text)

    out = next(each for each in at(club, first) if each is not admin)
    assert "admins" in await forges(out, board(club), f"cu:{the_cup(club).id}:do:off")
    assert "Player A gave more time" in await rules(" vs ", "more minutes")
    swapped = await rules(" vs ", f"⇄ {out.name}", "Player I", "Yes")
    assert f"put Player I in place of {out.name}" in swapped
    assert people[8] in at(club, club.server.tables.active[first.id])
    assert "ordered a replay" in await rules(" vs ", "Replay", "Yes")
    assert len(tables_in_play(club)) == 1 and "Tap Ready" in reads(people[8])
    assert "the match against" in await rules(" vs ", "Award", "Yes")
    assert the_cup(club)[Spot(0, 0)].verdict == "awarded"
    assert "called the cup off" in await rules("Call the cup off", "Yes")
    assert not tables_in_play(club) and "called off" in people[8].sees(people[8].private)[-1].text


async def test_the_board_comes_back_and_follows_its_group(club):
    await open_a_cup(club, club.people[:2])
    old = board(club)
    await club.people[3].says("/table")
    assert [board(club)] == club.posts() != [old]
    await forges(club.people[3], board(club), "hp:match")
    assert find_button([board(club)], "Enter")
    data = find_button([board(club)], "Enter")[1]["callback_data"]
    club.people[2].private.started = True
    club.world.tap(club.people[2].user, board(club), data)
    club.world.remove(board(club))
    await club.wait(1)
    assert "Player C" in board(club).text
    club.world.set_bot_status(club.group, club.people[0].user, "kicked")
    await club.wait(1)
    assert the_cup(club).stage is Stage.CALLED_OFF


async def test_an_old_cup_is_looked_at_without_stirring_and_cannot_be_ruled_on(club):
    admin, other = club.people[:2]
    await begin_a_cup(club, [admin, other], "/cup singles")
    await play_the_cup(club, [admin, other])
    await club.wait(3700)
    club.world.remove(page(other))
    before = other.sees()
    await admin.taps("Bracket", board(club))
    assert other.sees() == before and not club.server.cups.active
    assert "is over" in await admin.taps("Referee")
