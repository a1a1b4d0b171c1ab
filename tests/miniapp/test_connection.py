"""Who is let in, and the limits on a socket."""

import logging
import socket
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl, urlencode

import pytest
from aiohttp import web

from bot.errors import SetupError
from bot.miniapp import subscribers
from bot.miniapp.launch import read_launch
from bot.miniapp.socket import BURST, LARGEST_FRAME
from bot.sandbox.launching import launch_data
from bot.sandbox.model import User
from bot.server.doctor import doctor
from bot.server.web import listening
from bot.settings import Settings
from bot.table.refusal import Refused
from tests.support.app import App, address_for, hello_for, with_the_app

TOKEN = "12:token"


@pytest.mark.slow  # Importing aiogram takes seconds.
def test_our_check_of_launch_data_agrees_with_aiograms():
    web_app = pytest.importorskip("aiogram.utils.web_app")
    chance, verdicts = Random(1), []
    for _ in range(400):
        name = "".join(chance.choices('aب &=+%\n"😀', k=chance.randrange(1, 9)))
        data = launch_data(TOKEN, User(chance.randrange(1, 2**52), name), 1000, "code")
        fields = parse_qsl(data)
        chance.shuffle(fields)
        spoiled = chance.randrange(len(data))
        data = chance.choice(
            [
                urlencode(fields),
                urlencode(fields[1:]),
                urlencode([*fields, ("extra", "1")]),
                data[:spoiled] + chance.choice("a0&=") + data[spoiled + 1 :],
                launch_data("13:other", User(1, name), 1000),
            ]
        )
        try:
            ours = bool(read_launch(data, TOKEN, 1000))
        except Refused:
            ours = False
        assert ours == web_app.check_webapp_signature(TOKEN, data), data
        verdicts.append(ours)
    assert 50 < sum(verdicts) < 350


async def test_forged_and_old_launches_see_nothing_and_are_not_logged(club, session, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    a, b, *_ = await club.deal()
    hello = hello_for(await address_for(a, club.table_message()))
    as_another = hello["launch"].replace(str(a.user.id), str(b.user.id))
    old = launch_data(club.world.token, a.user, club.clock.now() - 86_401)
    for launch in (as_another, old, "", "hash=é"):
        app = await App.open(club, session, hello | {"launch": launch})
        assert ([frame["type"] for frame in app.frames], app.socket.close_code) == (["bye"], 4001)
    assert "auth_date" not in caplog.text


async def test_a_socket_ends_with_its_launch(club, session):
    a, *_ = await club.deal()
    launch = launch_data(club.world.token, a.user, club.clock.now() - 86_390)
    app = await App.open(club, session, {"type": "hello", "launch": launch})
    assert app.cards
    await club.wait(11)
    assert app.socket.close_code == 4001


async def test_a_table_is_found_by_its_code_or_its_player_but_not_its_number(club, session):
    a, *_ = await club.deal()
    hello = {"type": "hello", "launch": launch_data(club.world.token, a.user, club.clock.now())}
    assert (await App.open(club, session, hello)).cards
    for code in ("1", "t1", "\0", "x" * 5000):
        assert (await App.open(club, session, hello | {"table": code})).socket.close_code == 4004


async def test_a_connection_needs_no_table_and_goes_from_screen_to_screen(club, session, open_app):
    a, *_ = await club.deal()
    code, e = (await open_app(a)).picture["code"], club.people[4]
    app = await App.open(club, session, None)
    launch = launch_data(club.world.token, e.user, club.clock.now())
    await app.send({"type": "hello", "launch": launch, "route": ""})
    assert app.frames[-1]["title"] == "Hokm" and not app.socket.closed
    assert "moved on" in await app.does("sit")
    await app.send({"type": "go", "route": f"table/{code}"})
    assert app.frames[-1] == app.picture and app.picture["code"] == code
    await app.send({"type": "go", "route": "nowhere"})
    await club.play(1)
    assert [frame["type"] for frame in app.frames] == [
        "words", "settings", "page", "refused", "sheet", "table", "notice",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (["x" * (LARGEST_FRAME + 1)], 1009),
        (["{"], 1008),
        (['{"type": "move", "id": 1, "move": [], "at": ""}'], 1008),
        (['{"type": "ping", "a":' + "[" * 8000], 1008),
        ([b"{}"], 1003),
        (['{"type": "ping"}'] * (BURST + 1), 1008),
    ],
)
async def test_a_frame_past_a_limit_closes_its_socket(club, open_app, frames, code):
    a, *_ = await club.deal()
    app = await open_app(a)
    for frame in frames:
        await (app.socket.send_bytes if isinstance(frame, bytes) else app.socket.send_str)(frame)
        await club.clock.settle()
        if app.socket.closed:
            break
    await club.until(lambda: app.socket.closed, within=1)
    assert app.socket.close_code == code


async def test_a_socket_that_says_nothing_is_closed(club, session):
    app = await App.open(club, session, None)
    await club.wait(9)
    assert not app.socket.closed
    await club.wait(2)
    assert app.socket.closed


async def test_a_fifth_socket_takes_the_place_of_the_oldest(club, open_app):
    a, *_ = await club.deal()
    apps = [await open_app(a) for _ in range(5)]
    assert [app.socket.close_code for app in apps] == [4008, None, None, None, None]


async def test_watchers_cannot_crowd_a_player_out(club, open_app, monkeypatch):
    monkeypatch.setattr(subscribers, "MOST_WATCHERS", 2)
    a, *_ = await club.deal()
    apps = [await open_app(person) for person in (*club.people[4:], a)]
    assert [app.socket.close_code for app in apps] == [None, None, 4008, None]


async def test_a_reader_that_falls_behind_is_cut_off_and_holds_nobody_up(club, open_app):
    a, b = club.people[:2]
    await a.says("/newgame")
    busy, stuck = await open_app(a), await open_app(b)
    await busy.taps("Join")
    await stuck.taps("Red")
    transport = stuck.socket._response.connection.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    transport.pause_reading()
    for number in range(3000):
        await busy.does(f"option:points:{(1, 3)[number % 2]}")
        await club.wait(0.1)
        busy.frames[:] = [busy.picture]
        if len(club.server.presence.at(1)) == 1:
            break
    assert len(club.server.presence.at(1)) == 1
    transport.abort()


@pytest.mark.parametrize("path", ["/", "/games/hokm/", "/games/hokm"])
async def test_the_page_is_served_with_a_strict_policy(open_club, session, path):
    settings = with_the_app() | {"web_app_url": "https://example.org/games/hokm/"}
    await open_club(**settings)
    reply = await session.get(f"http://127.0.0.1:{settings['port']}{path}")
    policy = dict(p.split(" ", 1) for p in reply.headers["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["script-src"]) == ("'none'", "'self'")
    assert all(each.endswith(".telegram.org") for each in policy["frame-ancestors"].split())
    page = await reply.text()
    assert "{{" not in page and not reply.history and '<base href="/games/hokm/">' in page
    assert "page.js" in page and "table/screen.js" not in page


async def test_the_bot_sets_its_descriptions_and_its_menu_button(club):
    assert club.world.menu_button["web_app"] == {"url": club.settings.web_app_url}
    assert {language for _, language in club.world.descriptions} == {"", "fa"}
    assert len(set(club.world.descriptions.values())) == 4


async def test_the_doctor_warns_of_a_redirect(club, capsys):
    async def onward(_):
        raise web.HTTPFound(club.settings.web_app_url)

    async def no_expert():
        pass

    front = web.Application()
    front.router.add_get("/", onward)
    async with listening(front, "127.0.0.1", 0, "PORT") as port:
        await doctor(replace(club.settings, web_app_url=f"http://127.0.0.1:{port}/"), no_expert)
    assert "note Mini App: it redirects" in capsys.readouterr().out


def test_the_address_is_https_or_on_this_machine():
    assert Settings.parse({"WEB_APP_URL": "https://a.org/x"}).web_app_url == "https://a.org/x/"
    assert Settings.parse({"WEB_APP_URL": "http://localhost:8080"}).web_app_url
    for address in ("http://a.org", "a.org", "https://a.org/?x=1", "https://u:p@a.org"):
        with pytest.raises(SetupError, match=r"^WEB_APP_URL"):
            Settings.parse({"WEB_APP_URL": address})


async def test_the_doctor_tries_the_address_and_names_the_botfather_step(open_club, capsys):
    async def no_expert():
        pass

    club = await open_club(start=False, **with_the_app())
    assert await doctor(club.settings, no_expert)
    before = capsys.readouterr().out
    assert "note Mini App: it does not answer" in before
    assert "Configure Mini App" in before
    club.world.main_web_app = club.settings.web_app_url
    await club.start()
    assert await doctor(club.settings, no_expert)
    after = capsys.readouterr().out
    assert "ok   Mini App" in after
    assert "ok   main Mini App" in after
