"""Webhooks, proxies, monitoring, and an API that is out of reach."""

import asyncio
import contextlib
import logging

import aiohttp
import pytest

from bot.chat.api import Api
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
    assert "4 players" in await club.people[0].says("/newgame")


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_calls_go_through_the_proxy(open_club, scheme):
    club, relayed = await open_club(start=False), []

    async def pipe(reader, writer):
        with contextlib.closing(writer):
            while data := await reader.read(65536):
                relayed.append(data)
                writer.write(data)

    async def proxy(reader, writer):
        if scheme == "socks5":
            await reader.read(16)
            writer.write(b"\5\0")
            await reader.read(256)
            writer.write(b"\5\0\0\1\0\0\0\0\0\0")
        port = int(club.stand_in.url.rpartition(":")[2])
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(proxy, "127.0.0.1", 0) as server:
        address = f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with Api(club.world.token, club.stand_in.url, address) as api:
            assert (await api.call("getMe"))["is_bot"]
    assert b"/getMe" in b"".join(relayed)


def test_the_log_hides_the_token_and_keeps_a_message_on_one_line(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure(Settings("12:secret", log_level="INFO"))
    logging.getLogger("library").error("GET /bot12:secret/x and 12%%3Asecret\n%s", "forged")
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("GET /bot<secret>/x and <secret> forged")
