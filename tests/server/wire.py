"""Raw replies for the stand-in's gateway, and small servers on this machine."""

import asyncio
import contextlib
import json

from bot.chat.telegram.api import Api, ApiError
from tests.support.process import free_port

TOKEN = "7000000001:stand-in-token"


def http(status, body, *headers):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [f"HTTP/1.1 {status} X", f"Content-Length: {len(content)}", "Connection: close"]
    return "\r\n".join([*lines, *headers, "", ""]).encode() + content


def result(value):
    return http(200, {"ok": True, "result": value})


def refusal(code, description, **parameters):
    error = {"ok": False, "error_code": code, "description": description}
    return http(code, error | ({"parameters": parameters} if parameters else {}))


def by_webhook():
    port = free_port()
    address = {"webhook_url": f"http://127.0.0.1:{port}/", "host": "127.0.0.1", "port": port}
    return address | {"webhook_secret": "hookword"}


async def failure_of(url, proxy=None, method="getMe", **parameters):
    async with Api(TOKEN, url, proxy) as api:
        try:
            await api.call(method, **parameters)
        except ApiError as error:
            return error
    return None


async def no_expert():
    pass


@contextlib.asynccontextmanager
async def serving(talk, **how):
    """Gives the host and port of a server that has this talk with each client."""
    talks = []

    async def accept(reader, writer):
        talks.append(asyncio.current_task())
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
            await talk(reader, writer)

    with contextlib.closing(await asyncio.start_server(accept, "127.0.0.1", 0, **how)) as server:
        try:
            yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            for task in talks:
                task.cancel()
            await asyncio.gather(*talks)
