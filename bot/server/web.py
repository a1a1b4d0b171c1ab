"""The process's own HTTP ports: the webhook and the Mini App on one, and monitoring on another."""

import asyncio
import errno
import hmac
import json
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.intake import Intake
from bot.chat.telegram.responses import is_update
from bot.errors import SetupError

log = logging.getLogger(__name__)

LARGEST_BODY = 1_000_000
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
STALL_SECONDS = 15  # For a request's headers, or for the next request; and again for its body.
MOST_CONNECTIONS = 256  # On each port. Telegram opens up to 40.

# aiohttp logs a malformed request with a traceback and its bytes, which may hold the secret.
_UNHEARD = logging.Logger("aiohttp.server", logging.CRITICAL + 1)


def public_port() -> web.Application:
    return web.Application(client_max_size=LARGEST_BODY)


def add_webhook(app: web.Application, intake: Intake, secret: str) -> None:
    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, secret.encode()):
            return web.Response(status=403, text="Wrong secret.")
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not is_update(update):
            return web.Response(status=400, text="The body is not an update.")
        # Answering confirms the update, so it waits until the update is durable.
        return web.Response(status=200 if await intake.accept([update]) else 503)

    app.router.add_post("/{path:.*}", receive)  # A proxy in front may rewrite the path.


def monitoring(check: Callable[[], Awaitable[dict[str, bool]]]) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        parts = await check()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def figures(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", figures)
    return app


@asynccontextmanager
async def listening(
    app: web.Application,
    host: str,
    port: int,
    name: str,
    host_name: str = "HOST",
    most_connections: int = MOST_CONNECTIONS,
) -> AsyncIterator[int]:
    """Serve the app, and give its port. The names are what the operator would change.

    No limit is put on a handler's own time, so a WebSocket may stay open.
    """
    app.middlewares.insert(0, _guard)  # Outermost, so that the app's own see an error first.
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_UNHEARD,
        shutdown_timeout=0.5,
        keepalive_timeout=STALL_SECONDS,  # It runs until a request's headers are all in.
        auto_decompress=False,
    )
    await runner.setup()
    server = runner.server
    assert server

    def admit() -> asyncio.BaseProtocol:
        return server() if len(server.connections) < most_connections else _HangUp()

    try:
        try:
            listener = await asyncio.get_running_loop().create_server(
                admit, host, port, backlog=1024
            )
        except (OSError, ValueError) as error:
            number = error.errno if isinstance(error, OSError) else None
            if number in (errno.EADDRINUSE, errno.EACCES):
                raise SetupError(
                    f"Cannot listen on {host}:{port} ({os.strerror(number)}): "
                    f"choose another {name}."
                ) from None
            raise SetupError(
                f"{host_name} is not an address of this machine: use one such as 127.0.0.1."
            ) from None
        with closing(listener):
            if sys.platform == "linux":  # For a client that asks and never reads.
                for each in listener.sockets:
                    milliseconds = int(STALL_SECONDS * 1000)
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
            yield listener.sockets[0].getsockname()[1]
    finally:
        await runner.cleanup()


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Limits a request's body, and logs only the failures that are ours."""
    if (request.content_length or 0) > request.client_max_size:
        refusal = web.Response(status=413, text="The body is too large.")
        refusal.force_close()
        return refusal
    if not request.content.is_eof() and request.transport:
        deadline = asyncio.get_running_loop().call_later(STALL_SECONDS, request.transport.abort)
        request.content.on_eof(deadline.cancel)
    try:
        return await handler(request)
    except web.HTTPException:
        raise
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        return web.Response(status=400, text="The request is malformed.")
    except Exception:
        log.exception("A request could not be served")
        return web.Response(status=500)
