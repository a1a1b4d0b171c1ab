"""The process's own HTTP ports: Telegram's webhook, and health and metrics."""

import hmac
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.intake import Intake
from bot.errors import SetupError

LARGEST_BODY = 1_000_000
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def webhook(intake: Intake, secret: str) -> web.Application:
    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, secret.encode()):
            return web.Response(status=403, text="Wrong secret.")
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        number = update.get("update_id") if isinstance(update, dict) else None
        if type(number) is not int or not 0 <= number < 2**63:
            return web.Response(status=400, text="The body is not an update.")
        # Answering confirms the update, so it waits until the update is durable.
        return web.Response(status=200 if await intake.accept([update]) else 503)

    app = web.Application(client_max_size=LARGEST_BODY)
    app.router.add_post("/{path:.*}", receive)  # A proxy in front may rewrite the path.
    return app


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
async def listening(app: web.Application, host: str, port: int, name: str) -> AsyncIterator[int]:
    """Serve the app, and give its port. `name` is what the operator would change."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(
                f"Cannot listen on {host}:{port} ({error.strerror}): choose another {name}."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
