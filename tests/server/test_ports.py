"""What our own ports do with clients that stall, crowd in, or talk nonsense."""

import asyncio
import contextlib
import sys
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp.web import Application, Response, WebSocketResponse

from bot.errors import SetupError
from bot.server import web

HEAD = b"POST / HTTP/1.1\r\nHost: x\r\nX-Telegram-Bot-Api-Secret-Token: hookword\r\n"
WHOLE = HEAD + b'Content-Length: 16\r\n\r\n{"update_id": 1}'
GIVE_UP_SECONDS = 10


def listening(app=None, **how):
    async def accept(updates):
        return True

    if app is None:
        app = web.public_port()
        web.add_webhook(app, SimpleNamespace(accept=accept), "hookword")
    return web.listening(app, "127.0.0.1", 0, "PORT", **how)


async def heard_until_closed(port, said, drip=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        writer.write(said)
        reading = asyncio.create_task(reader.read())
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not (await asyncio.wait([reading], timeout=0.02))[0]:
                writer.write(drip)
        return reading.result()
    return b""


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(web, "STALL_SECONDS", 0.2)


async def test_a_stalled_connection_is_closed(impatient, caplog):
    stalls = (
        (b"",),
        (HEAD,),
        (HEAD + b"X-Slow: ", b"x"),
        (WHOLE[:-5],),
        (HEAD + b"Content-Length: 9000\r\n\r\n", b" "),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\n \r\n"),
        (b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9000\r\n\r\n", b" "),
        (WHOLE,),
        (WHOLE + HEAD,),
    )
    async with listening() as port:
        await asyncio.gather(*(heard_until_closed(port, *stall) for stall in stalls))
    assert not caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")
async def test_so_is_one_that_never_reads_its_answer(impatient):
    closed = asyncio.Event()

    async def large(request):
        asyncio.current_task().add_done_callback(lambda _: closed.set())
        return Response(body=bytes(20_000_000))

    app = Application()
    app.router.add_post("/", large)
    async with listening(app) as port:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            writer.write(WHOLE)
            await asyncio.wait_for(closed.wait(), GIVE_UP_SECONDS)


async def test_a_websocket_outlives_a_stalled_connection(impatient):
    async def echo(request):
        socket = WebSocketResponse()
        await socket.prepare(request)
        await socket.send_str(await socket.receive_str())
        return socket

    app = Application()
    app.router.add_get("/", echo)
    async with (
        listening(app) as port,
        aiohttp.ClientSession() as session,
        session.ws_connect(f"http://127.0.0.1:{port}/") as socket,
    ):
        await heard_until_closed(port, b"")
        await socket.send_str("still here")
        assert await socket.receive_str() == "still here"


async def test_a_large_body_is_refused_before_it_is_sent():
    async with listening() as port:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            writer.write(HEAD + b"Content-Length: 1000001\r\n\r\n")
            assert b" 413 " in await reader.readline()


async def test_connections_past_the_limit_are_turned_away():
    async with listening(most_connections=1) as port:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            writer.write(WHOLE)
            assert b" 200 " in await reader.readline()
            assert await heard_until_closed(port, WHOLE) == b""


async def test_malformed_http_leaves_nothing_in_the_log(impatient, caplog):
    requests = (
        b"\x16\x03\x01 hookword\r\n\r\n",
        HEAD.replace(b"hookword", b"hookword\x01") + b"\r\n",
        HEAD + b"Content-Length: hookword\r\n\r\n",
        HEAD + b"X-Long: " + b"hookword" * 2000,
        HEAD + b"Transfer-Encoding: chunked\r\n\r\nhookword\r\n",
        HEAD + b"Content-Encoding: gzip\r\nContent-Length: 8\r\n\r\nhookword",
        HEAD + b"Expect: \xffhookword\r\n\r\n",
        HEAD.replace(b"POST /", b"POST http://[hookword/") + b"\r\n",
        HEAD.replace(b"POST /", b"POST http://x:hookword/") + b"\r\n",
        HEAD.replace(b"POST /", b"POST http://x:99999/") + b"\r\n",
        HEAD.replace(b"POST /", b"CONNECT \xff:hookword") + b"\r\n",
    )
    async with listening() as port:
        answers = await asyncio.gather(*(heard_until_closed(port, each) for each in requests))
    assert not any(b" 200 " in answer for answer in answers)
    assert not caplog.text


async def test_a_fault_of_our_own_is_still_logged(caplog):
    async def broken(request):
        raise KeyError("ours")

    app = Application()
    app.router.add_post("/", broken)
    async with listening(app) as port:
        assert b" 500 " in await heard_until_closed(port, HEAD + b"Connection: close\r\n\r\n")
    assert "KeyError" in caplog.text


async def test_the_setting_at_fault_is_named():
    async with listening() as taken:
        for host, cause in (("a..b", "^HOST is"), ("a" * 70, "^HOST is"), ("127.0.0.1", "PORT.$")):
            with pytest.raises(SetupError, match=cause):
                async with web.listening(Application(), host, taken, "PORT"):
                    pass
