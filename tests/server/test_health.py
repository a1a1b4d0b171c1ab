"""/healthz and `hokm doctor` tell the truth."""

import aiohttp
import pytest

from bot.chat.telegram.api import Api
from bot.sandbox.server import SILENCE
from bot.server.doctor import doctor
from tests.server.wire import by_webhook, http, no_expert, refusal, result
from tests.support.process import free_port


async def health(club):
    url = f"http://127.0.0.1:{club.settings.metrics_port}/healthz"
    async with aiohttp.request("GET", url) as response:
        assert await response.json() == {"database": True, "telegram": response.status == 200}
        return response.status


@pytest.mark.parametrize("hook", [dict, by_webhook], ids=["polling", "webhook"])
@pytest.mark.parametrize(
    "reply",
    [http(502, b"No"), refusal(401, "Unauthorized"), refusal(400, "Logged out")],
    ids=["gateway", "revoked token", "logged out"],
)
async def test_an_idle_bot_finds_out_that_every_call_fails_and_that_it_is_over(
    open_club, hook, reply
):
    club = await open_club(metrics_port=free_port(), **hook())
    assert await health(club) == 200
    club.stand_in.gateway = lambda method, call: reply
    club.world.has_updates.set()  # Ends the long poll.
    await club.wait(31)
    assert await health(club) == 503
    club.stand_in.gateway = lambda method, call: None
    await club.wait(10)
    assert await health(club) == 200


async def test_an_idle_webhook_worker_finds_out_that_calls_vanish(open_club):
    club = await open_club(metrics_port=free_port(), **by_webhook())
    club.stand_in.fault = lambda method, call: SILENCE
    await club.wait(51)
    assert await health(club) == 503


async def test_a_long_429_on_the_poll_is_waited_out_and_shown(open_club):
    club = await open_club(metrics_port=free_port())
    replies = iter([refusal(429, "Too Many Requests", retry_after=1800)])
    club.stand_in.gateway = lambda method, call: next(replies, None)
    club.world.has_updates.set()
    for seconds, status in ((11, 503), (1780, 503), (10, 200)):
        await club.wait(seconds)
        assert await health(club) == status


async def test_a_second_copy_shows_though_every_other_poll_works(open_club, caplog):
    club = await open_club(metrics_port=free_port())
    async with Api(club.world.token, club.stand_in.url, None) as rival:
        for _ in range(5):
            await rival.call("getUpdates")
            await club.wait(5)
            assert await health(club) == 503
    assert caplog.text.count("Another copy") == 1
    await club.wait(30)
    assert await health(club) == 200


async def test_a_webhook_that_is_not_yet_set_shows(open_club):
    club = await open_club(start=False, metrics_port=free_port(), **by_webhook())
    club.stand_in.fault = lambda method, call: method == "setWebhook" and "server-error"
    await club.start()
    await club.wait(40)
    assert await health(club) == 503


async def test_one_bad_chat_and_a_failing_menu_do_not(open_club):
    club = await open_club(start=False, metrics_port=free_port(), **by_webhook())
    club.stand_in.fault = lambda _, call: ("chat_id" in call or "commands" in call) and "reset"
    await club.start()
    await club.people[0].says("/newgame")
    for _ in range(10):
        await club.wait(7)
        assert await health(club) == 200


async def test_the_doctor_reports_privacy_groups_and_the_expert(open_club, capsys):
    club = await open_club(start=False)
    assert await doctor(club.settings, no_expert)
    out = capsys.readouterr().out
    for line in (
        "privacy mode: it is on",
        "groups: ",
        "inline mode: it is on",
        "proxy: none",
        "expert: it loads",
    ):
        assert f"ok   {line}" in out

    async def broken():
        raise OSError("libllvmlite.so is missing\nand more")

    club.world.privacy_mode = False
    assert await doctor(club.settings, broken)
    out = capsys.readouterr().out
    assert "note privacy mode: it is off" in out
    assert "note expert: it cannot load (libllvmlite.so is missing)" in out

    loner = result({"id": 1, "username": "a_bot", "can_join_groups": False})
    club.stand_in.gateway = lambda method, call: loner if method == "getMe" else None
    assert await doctor(club.settings, no_expert)
    out = capsys.readouterr().out
    assert "/setjoingroups" in out and "/setinline" in out
