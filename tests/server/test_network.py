"""Webhooks, monitoring, the log, and an API that is slow or out of reach."""

import logging

import aiohttp
import pytest

from bot.chat.telegram import transport
from bot.sandbox.flood import SILENT_WAIT_SECONDS
from bot.sandbox.server import SILENCE
from bot.server import logs
from bot.server.web import SECRET_HEADER
from bot.settings import Settings
from tests.support.process import free_port


async def test_a_match_by_webhook_and_what_the_webhook_refuses(open_club):
    port = free_port()
    url = f"http://127.0.0.1:{port}/hook"
    club = await open_club(webhook_url=url, webhook_secret="right", host="127.0.0.1", port=port)
    await club.seat(club.people[:4], "/newgame to 1")
    await club.play_to_the_end()
    assert not club.world.updates

    async with aiohttp.ClientSession() as session:
        for secret, body, status in (
            ("wrong", b'{"update_id": 1}', 403),
            ("", b'{"update_id": 1}', 403),
            ("right", b'{"update_id": 1}' + b" " * 1_000_000, 413),
            ("right", b"[1]", 400),
            ("right", b"{", 400),
            ("right", b'{"update_id": 1}', 200),
        ):
            async with session.post(url, data=body, headers={SECRET_HEADER: secret}) as response:
                assert response.status == status


async def test_health_and_metrics(open_club):
    port = free_port()
    club = await open_club(metrics_port=port)
    await club.deal()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        assert await (await session.get("/healthz")).json() == {"database": True, "telegram": True}
        assert "hokm_tables 1.0" in await (await session.get("/metrics")).text()
        club.stand_in.fault = lambda method, call: "reset"
        await club.people[0].says("/help")
        await club.wait(30)
        assert (await session.get("/healthz")).status == 503


async def test_an_unreachable_api_is_reported_plainly_and_retried(open_club, caplog):
    club = await open_club(start=False)
    club.stand_in.fault = lambda method, call: "reset"
    await club.start()
    await club.wait(60)
    [warning] = caplog.messages
    assert warning.startswith("Cannot reach the Bot API at 127.0.0.1")
    club.stand_in.fault = lambda method, call: None
    await club.wait(10)
    assert "Tap Join" in await club.people[0].says("/newgame")


async def test_the_stand_in_can_sleep_through_a_short_flood_wait(open_club):
    club = await open_club(start=False)
    club.stand_in.sleeps_through_floods = True
    await club.start()
    club.world.flood.hold(club.group.id, club.clock.now() + 8)
    replies = []
    club.stand_in.on_exchange = lambda exchange: replies.append(exchange.reply)
    assert await club.people[0].says("/newgame") is None
    await club.until(club.posts, within=9)
    assert all(reply["ok"] for reply in replies)

    club.world.flood.hold(club.group.id, club.clock.now() + 10)
    await club.people[0].taps("Join")
    await club.until(lambda: any(reply.get("error_code") == 429 for reply in replies), within=1)


def test_a_call_outlasts_the_slowest_connection_and_the_servers_silent_wait():
    assert transport.TIMEOUT_SECONDS - transport.CONNECT_SECONDS >= 2 * SILENT_WAIT_SECONDS


async def test_a_network_that_swallows_calls_stops_the_clock_within_twenty_seconds(club, caplog):
    a, *_ = await club.deal()
    club.stand_in.fault = lambda method, call: method != "getUpdates" and SILENCE
    await a.says("/table")
    await club.wait(25)
    clock = club.server.tables.active[1].this_turn.clock
    assert (clock.running, round(clock.used)) == (False, 20)
    assert "no reply in 10 s" in caplog.text


async def test_one_slow_chat_stops_no_clock(club):
    other = club.add_group("Other", club.people)
    await club.deal()
    club.stand_in.fault = lambda _, call: call.get("chat_id") == other.id and SILENCE
    await club.people[5].says("/newgame", other)
    await club.wait(25)
    assert club.server.tables.active[1].this_turn.clock.running


async def test_an_outage_is_logged_once_though_both_the_poll_and_the_probe_fail(club, caplog):
    faults = {"getMe": "reset"}
    club.stand_in.fault = lambda method, call: faults.get(method, "server-error")
    await club.people[0].says("/help")
    await club.wait(120)
    assert caplog.text.count("Cannot reach") == 1


@pytest.fixture
def logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])

    def log(text, token="12:secret", **settings):
        logs.configure(Settings(token, **settings))
        logging.getLogger("library").error("%s", text)
        return capsys.readouterr().err.partition("ERROR ")[2]

    return log


def test_the_log_hides_the_token_and_keeps_a_message_on_one_line(logged):
    line = logged("GET /bot12:secret/x and 12%3Asecret\nforged")
    assert line == "GET /bot<secret>/x and <secret> forged\n"


@pytest.mark.parametrize(
    "spelling",
    [
        "12%3asecret", "12%253Asecret", r"12\u003asecret", "12&#58;secret", "secret", "hook-word",
        "p@ss/w", "p%40ss%2Fw", r"p@ss\/w", "api-word", "env-word", "dTphcGktd29yZA==",
    ],
)  # fmt: skip
def test_the_log_hides_every_secret_however_it_is_spelled(logged, monkeypatch, spelling):
    monkeypatch.setenv("HTTPS_PROXY", "u:env-word@127.0.0.1:1")
    settings = {
        "webhook_secret": "hook-word",
        "proxy_url": "socks5://u:p%40ss%2Fw@127.0.0.1:1",
        "telegram_api_url": "http://u:api-word@127.0.0.1:1",
    }
    assert logged(f"[{spelling}]", **settings) == "[<secret>]\n"
