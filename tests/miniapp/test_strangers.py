"""Play now in the app, its share sheet, and what the operator's switches do there."""

import json

import pytest

from tests.support.app import with_the_app
from tests.support.people import plain
from tests.support.pool import last_seen, plays_now


@pytest.fixture
async def club(open_club):
    club = await open_club(pause_seconds=1, **with_the_app())
    for person in club.people:
        person.private.started, person.user.last_name = True, "Secret"
    return club


async def follows(app, asking):
    await asking
    return await app.goes(app.all("done")[-1]["go"])


async def at_a_table(at_home, people):
    apps = [await at_home(person) for person in people]
    for app in apps:
        await follows(app, app.does("play-now"))
    return apps


async def test_a_match_in_the_app_costs_no_message_and_no_frame_says_who_anyone_is(club, at_home):
    calls = []
    club.stand_in.on_exchange = lambda exchange: calls.append(exchange.method)
    a, b, c, d = apps = await at_a_table(at_home, club.people[:4])
    assert "Looking for players" in a.all("table")[0]["prompt"] and d.picture["game"]
    await club.wait(3)
    await club.fast_forward()
    await club.wait(30)
    assert "Pause" not in json.dumps(a.frames) and set(calls) <= {"getUpdates", "getMe"}

    page = await follows(a, a.taps("Avoid or report"))
    avoid = next(k for s in page["sections"] for k in s["links"] if "Avoid Player B" in k["label"])
    assert "You avoid Player B" in json.dumps(await follows(a, a.does(avoid["do"])))
    for route in ("pool/ladder/1", "record", "history"):
        await a.goes(route)
    assert "Player D · " in json.dumps(a.frames, ensure_ascii=False)
    for app in (b, c):
        await app.taps("Rematch")
    await club.wait(20)
    assert b.picture["code"] == c.picture["code"] != d.picture["code"]
    heard = json.dumps([app.frames for app in apps])
    assert "Secret" not in heard and not any(str(p.user.id) in heard for p in club.people)


async def test_nobody_watches_even_with_the_code_or_after_leaving(club, at_home):
    a, b = await at_a_table(at_home, club.people[:2])
    await club.wait(16)
    outsider, code = await at_home(club.people[2]), a.picture["code"]
    await b.taps("Leave")
    heard = len(b.all("table"))
    await club.fast_forward(lambda table: table.match.hand.tricks)
    assert len(b.all("table")) == heard and b.all("done")[-1]["go"] == "home"
    for app in (outsider, b):
        for route in (f"table/{code}", f"match/{code}"):
            assert (await app.goes(route))["type"] == "notice"
    assert (await outsider.goes(f"pool/players/{code}"))["type"] == "notice"


async def test_whoever_closes_the_app_gets_their_cards_in_the_chat(club, at_home):
    [app], a = await at_a_table(at_home, club.people[:1]), club.people[0]
    await plays_now(club.people[1])
    await club.wait(16)
    assert not a.sees(a.private)
    await app.close()
    await club.until(lambda: a.sees(a.private) and "Player B" in last_seen(a))


async def test_waiting_for_a_partner_leads_to_the_table(club, at_home):
    app, b = await at_home(club.people[0]), club.people[1]
    await app.goes("pool/pair")
    await app.does("share")
    await b.says("/start pair-" + app.all("done")[-1]["link"].split("pair-")[1][:18], b.private)
    assert "Player B" in json.dumps(await app.goes(app.all("done")[-1]["go"]))


async def test_invite_prepares_a_message_for_the_share_sheet_or_else_a_link(club, at_home):
    a, b, *_ = club.people
    app = await at_home(a)
    await follows(app, app.does("friends"))
    await app.taps("Invite")
    user, result = club.world.prepared[app.all("done")[-1]["share"]]
    message = club.world.send_result(user, club.group, result)
    await b.taps("Join", message)
    assert "Player B" in plain(message.text) and "Player B" in json.dumps(app.picture)

    club.stand_in.fault = lambda method, _: "flood" if method.startswith("save") else None
    await app.taps("Invite")
    assert app.all("done")[-1]["share"] is None and app.all("done")[-1]["link"]


async def test_the_notice_and_a_block_reach_the_app(club, at_home):
    [app], switches = await at_a_table(at_home, club.people[:1]), club.server.desk.switches
    await switches.set_notice("Back <soon>")
    await club.settle()
    assert app.picture["notes"] == ["📣 Back <soon>"]
    assert "Back <soon>" in json.dumps(await app.goes("home"))
    await switches.block(club.people[0].user.id)
    await app.send({"type": "act", "id": 1, "do": "play-now"})
    assert "has blocked you" in app.all("bye")[-1]["text"] and not club.server.tables.active
