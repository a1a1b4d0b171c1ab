"""A cup, in the Mini App."""

from tests.support.app import App, address_for, hello_for
from tests.support.cups import (
    begin_a_cup,
    board,
    get_ready,
    open_a_cup,
    play_out,
    tables_in_play,
    the_cup,
)
from tests.support.frame_audit import Heard, leaks
from tests.support.people import Person


def links(app):
    return {
        each["label"]: each for part in app.all("page")[-1]["sections"] for each in part["links"]
    }


async def from_the_board(person, session):
    hello = hello_for(await address_for(person, board(person.club))) | {"route": ""}
    app = await App.open(person.club, session, None)
    await app.send(hello)
    await person.club.until(lambda: app.all("page") or app.all("notice"))
    return app


async def test_entering_being_called_and_being_taken_to_the_table(club, session):
    a, b, *others = club.grow_to(8)
    await open_a_cup(club, [a, *others])
    app = await from_the_board(b, session)
    await app.does("enter")
    assert "?start=cup-" in app.all("done")[-1]["link"] and len(the_cup(club).entrants) == 7
    b.private.started = True
    app, admin = await from_the_board(b, session), await from_the_board(a, session)
    await app.does(links(app)["Enter"]["do"])
    assert "admins" in await app.does("begin") and "Begin" not in links(app)
    await admin.does(links(admin)["Begin"]["do"])
    await club.until(lambda: "Ready" in links(app))
    await app.does("ready")
    await admin.goes(links(admin)["Bracket"]["go"])
    await get_ready(club, [a, *others])
    await club.until(lambda: app.all("done")[-1]["go"])
    assert (await app.goes(app.all("done")[-1]["go"]))["you"] is not None
    for table in tables_in_play(club):
        await play_out(club, table)
    await club.wait(1)
    [semis, final] = admin.all("page")[-1]["bracket"]
    assert sum(rival["won"] for each in semis["meetings"] for rival in each["rivals"]) == 2
    assert all(rival["names"] for rival in final["meetings"][0]["rivals"])
    await app.taps("To the cup")
    assert app.all("done")[-1]["go"] == f"cup/{the_cup(club).code}"


async def test_a_player_goes_from_deal_to_deal_and_no_other_table_shows_them_a_card(club, at_home):
    people = club.grow_to(8)
    await begin_a_cup(club, people, "/cup same")
    app = await at_home(people[0])
    assert "🏆 Hokm cup" in links(app)
    own, other = sorted(tables_in_play(club), key=lambda t: "Player A" not in str(t.people))
    await play_out(club, other)
    for table in (other, tables_in_play(club)[-1]):
        assert (await app.goes(f"table/{table.code}"))["game"] is None
        assert await app.does("review:1") and not app.all("review")
    assert (await app.goes(f"cup/{the_cup(club).code}/deal/0/0/0"))["type"] == "notice"
    heard = [Heard(frame, club.clock.now()) for frame in app.frames]
    assert not await leaks(club.server.database, people[0].user, heard)
    await app.goes(f"table/{own.code}")
    await play_out(club, own)
    assert app.picture["title"] == "Deal 2 of 4"


async def test_a_link_that_is_passed_on_shows_a_stranger_nothing(club, session):
    await open_a_cup(club, club.people[:2])
    app = await from_the_board(Person(club, club.world.add_user("Stranger")), session)
    assert "members" in app.all("notice")[-1]["text"] and "Player" not in str(app.frames)
