"""The lessons and the daily deals, in the Mini App."""

import json

from bot.lessons import LESSONS
from tests.support import frame_audit
from tests.support.daily import begin_a_deal, finish_the_deal
from tests.support.people import cards_in
from tests.support.stacked_hokm import the_higher_the_better


async def follows(app, what):
    await app.does(what)
    return await app.goes(app.all("done")[-1]["go"])


async def test_every_lesson_is_a_table_that_explains_a_wrong_card(club, at_home):
    app = await at_home(club.people[0])
    await app.goes("lesson")
    assert "lower than the jack" in await app.plays("2H")
    assert "moved on" in await app.plays("AS")
    for lesson in LESSONS:
        for step in lesson.steps:
            assert await app.plays(step.right.split()[0]) == ""
        assert app.picture["notes"][0][0] in "✅🎉" and app.picture["game"]["turn"] is None
        screen = await follows(app, app.picture["buttons"][-1]["do"])
    assert screen["type"] == "page" and not club.server.tables.active


async def test_a_day_is_played_by_someone_who_never_started_the_bot(club, at_home):
    club.evaluator = lambda: the_higher_the_better
    app, other_phone, stranger = [await at_home(club.people[n]) for n in (0, 0, 1)]
    await app.goes("daily")
    await follows(app, "daily")
    await other_phone.goes("daily")
    assert (await follows(other_phone, "daily"))["code"] == app.picture["code"]
    assert not app.picture["menu"] and app.picture["game"]["points"] == 0
    await stranger.goes(f"table/{app.picture['code']}")
    for number in (1, 2, 3, 4):
        assert app.picture["title"] == f"Deal {number} of 4"
        while app.picture["status"] == "playing":
            await club.until(lambda: app.moves or app.picture["result"])
            assert not app.moves or await app.plays(app.moves[0]) == ""
        await club.until(lambda: "This deal scores" in app.picture["result"][-1])
        assert await app.taps("Review") == "" and app.all("review")[-1]["remarks"]
        await app.taps("Next" if number < 4 else "Daily deals")
    assert "Today: " in (await app.goes(app.all("done")[-1]["go"]))["sections"][0]["lines"][0]
    await app.does("share")
    assert "start%3Ddaily" in app.all("done")[-1]["link"]

    assert await stranger.does("review:1") and await stranger.does("next-deal")
    heard = json.dumps([f | {"code": "", "at": ""} for f in stranger.frames], ensure_ascii=False)
    assert not frame_audit.CARD.findall(heard) and not cards_in(heard) and "won" not in heard


async def test_a_groups_day_is_shown_to_those_who_have_joined_in_there(club, at_home):
    club.evaluator = lambda: the_higher_the_better
    a, b = club.people[:2]
    a.user.name = "<b>A & co</b>"
    await a.says("/daily")
    await begin_a_deal(a)
    await finish_the_deal(a)
    app, other = await at_home(a), await at_home(b)
    [group] = (await app.goes("daily"))["sections"][-2]["links"]
    [line] = (await app.goes(group["go"]))["sections"][0]["links"]
    assert line["label"].startswith("1. <b>A & co</b> · ")
    assert (await other.goes(group["go"]))["type"] == "notice"
