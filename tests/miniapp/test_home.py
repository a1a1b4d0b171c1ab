"""Home, the pages that it leads to, a person's settings, and links that follow the players."""

import json

from tests.support.frame_audit import CARD
from tests.support.people import cards_in
from tests.support.tables import SPADES


def links(page):
    return [link for section in page["sections"] for link in section["links"]]


def said(frame):
    return json.dumps(frame, ensure_ascii=False)


async def opens(app, way):
    await app.does(way)
    return await app.goes(app.all("done")[-1]["go"])


async def test_someone_who_never_started_the_bot_plays_with_computers_in_two_taps(club, at_home):
    a, calls = club.people[0], []
    app = await at_home(a)
    assert (await opens(app, "computers"))["title"] == "4 players · to 3"
    await app.taps("Start")
    club.stand_in.on_exchange = lambda exchange: calls.append(exchange.method)
    for _ in range(5):
        await club.until(lambda: app.moves)
        assert await app.plays(app.moves[0]) == ""
    assert "sendMessage" not in calls
    first = links(await app.goes("home"))[0]
    assert (first["label"], first["go"]) == ("▶ Back to your table", f"table/{app.picture['code']}")
    club.world.allow_writing(a.user)
    await club.until(a.offered)


async def test_with_friends_opens_a_lobby_whose_link_can_be_shared(club, at_home):
    app = await at_home(club.people[0])
    assert (await opens(app, "friends"))["title"] == "4 players · to 7"
    await app.taps("Invite")
    assert "start%3Djoin-" in app.all("done")[-1]["link"]


async def test_a_record_a_history_and_a_league_are_their_players_alone(club, at_home):
    a, b, c, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.concede(b)
    own, other = await at_home(a), await at_home(c)
    assert "you won 1 of 1" in said(await own.goes("record"))
    [match], [group] = links(await own.goes("history")), links(await own.goes("leagues"))
    assert match["label"].startswith("🏆 Won") and "Friday Hokm" in match["detail"]
    assert "1. Player A" in said(await own.goes(group["go"]))
    assert (await own.goes(match["go"]))["status"] == "finished"

    routes = ("record", "record/1", "history", "history/9", "history/x", "leagues", group["go"])
    for route in routes:
        assert "Player" not in said(await other.goes(route))
    club.world.leave(a.user, club.group)
    assert "still in it" in (await own.goes(group["go"]))["text"]


async def test_no_page_shows_a_card_of_a_match_in_play(club, at_home):
    a, b, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.concede(b)
    await a.taps("Rematch")
    await b.taps("Rematch")
    await club.play(3)
    app = await at_home(a)
    for route in ("home", "record", "history", "leagues", "league/1", "league/1/1/7", "rules"):
        assert (await app.goes(route))["type"] == "page"
    for frame in app.frames:
        for link in links(frame) if frame["type"] == "page" else ():
            link["go"] = None  # A random code can look like a card.
        assert not CARD.findall(said(frame)) and not cards_in(said(frame))


async def test_history_comes_a_page_at_a_time(club, at_home, monkeypatch):
    monkeypatch.setattr("bot.miniapp.home.MATCHES_A_PAGE", 1)
    a = club.people[0]
    for chat in (club.group, a.private):
        await a.says("/newgame", chat)
        await a.taps("Start")
        await club.concede(a)
    app = await at_home(a)
    newest, earlier = links(await app.goes("history"))
    assert "Friday Hokm" not in newest["detail"]
    assert "Friday Hokm" in links(await app.goes(earlier["go"]))[0]["detail"]


async def test_settings_take_effect_at_once_and_follow_only_their_owner(club, at_home):
    a, b = club.people[:2]
    first, second, other = await at_home(a), await at_home(a), await at_home(b)
    await first.does("prefer:four_colours:True")
    await first.does("prefer:own_language:fa")
    assert await first.does("prefer:speed:warp") != ""
    assert second.all("settings")[-1]["taste"]["four_colours"] and second.all("words")[-1]["rtl"]
    assert [frame["taste"]["four_colours"] for frame in other.all("settings")] == [False]
    await club.restart()
    later = await at_home(a)
    assert later.all("settings")[0]["taste"]["four_colours"] and later.frames[-1]["title"] == "حکم"


async def test_an_old_link_and_a_watcher_follow_the_players_but_history_stays(club, open_app):
    a, b, c, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    watcher, reader = await open_app(c), await open_app(a)
    first = watcher.picture["code"]
    await reader.goes(f"match/{first}")
    for _ in range(2):
        await club.concede(b)
        await a.taps("Rematch")
        await b.taps("Rematch")
    assert watcher.picture["status"] == "playing" and reader.picture["code"] == first
    assert (await reader.goes(f"table/{first}"))["code"] == watcher.picture["code"] != first


async def test_an_old_link_does_not_follow_a_host_to_a_private_game_of_their_own(club, at_home):
    host, guest = await at_home(club.people[0]), await at_home(club.people[1])
    old = (await opens(host, "computers"))["code"]
    await host.taps("Start")
    await host.taps("Give up the match")
    await host.goes("home")
    new = (await opens(host, "computers"))["code"]
    assert (await guest.goes(f"table/{old}"))["code"] == old
    assert (await host.goes(f"table/{old}"))["code"] == new


async def test_a_member_whom_telegram_cannot_confirm_gets_in_by_a_tap_in_the_group(club, open_app):
    a, b = club.people[:2]
    club.group.unconfirmed.add(b.user.id)
    await a.says("/settings", anonymously=True)
    assert "admin" in await b.taps("Marks to win")
    await a.says("/newgame 2")
    app = await open_app(b)
    assert "a tap in the group" in await app.taps("Join")
    for person in (b, a):
        await person.taps("Join", club.table_message())
    await club.concede(a)
    assert await app.taps("Rematch") == "" and app.picture["you"] is not None


async def test_sure_tricks_are_played_at_one_tap_and_the_others_are_told(club, open_app):
    a, b, *_ = await club.deal(SPADES)
    app, other = await open_app(a), await open_app(b)
    assert not any("sure" in label for label in other.labels)
    await app.taps("Play 7 sure tricks")
    await club.until(lambda: app.picture["sides"][0]["marks"] == 2)
    assert any(each["game"]["feat"] == "Kot!" for each in app.all("table"))
    assert any("laid them down" in note for each in other.all("table") for note in each["notes"])


async def test_a_card_that_is_taken_back_stays_so_through_a_restart(club, open_app):
    [a] = await club.deal(SPADES, people=1)
    app = await open_app(a)
    await app.plays("2S")
    await club.until(lambda: app.moves)
    assert "no record" in await app.taps("Take back")
    await club.restart()
    again = await open_app(a)
    assert len(again.moves) == 13 and again.picture["sides"][0]["tricks"] == 0
