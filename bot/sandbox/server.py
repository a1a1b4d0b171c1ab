"""The stand-in's HTTP side: requests, long polls, webhooks, delays and injected faults."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import aiohttp
from aiohttp import web

from bot.sandbox.flood import SILENT_WAIT_SECONDS, too_many
from bot.sandbox.methods import Methods
from bot.sandbox.model import Json, Rejected
from bot.sandbox.world import World

# Form fields that hold JSON. In a JSON body they may be objects already.
_NESTED = (
    "reply_markup", "media", "commands", "allowed_updates", "reply_parameters",
    "link_preview_options", "ephemeral_message_parameters", "disable_notification", "show_alert",
    "results", "result",
)  # fmt: skip

FAULTS = ("flood", "server-error", "reset", "lost-reply")
SILENCE = "silence"  # One more fault: the call vanishes, and its connection stays open.


@dataclass(frozen=True)
class Exchange:
    method: str
    call: Json
    reply: Json


class StandIn:
    def __init__(
        self, world: World, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self.world = world
        self.url = ""
        self.latency = 0.0  # A call's round trip, half each way.
        self.fault: Callable[[str, Json], str | None] = lambda method, call: None
        # Bytes to send as the whole HTTP reply, before hanging up. The call then has no effect.
        self.gateway: Callable[[str, Json], bytes | None] = lambda method, call: None
        self.sleeps_through_floods = False  # True is what Telegram does.
        self.on_exchange: Callable[[Exchange], None] = lambda exchange: None
        # Where a webhook update goes. A benchmark can spread them, as a load balancer does.
        self.route: Callable[[str], str] = lambda url: url
        self.parked = 0  # Calls that are waiting for time to pass or for an update.
        self.posting: set[int] = set()
        self._sleep = sleep
        self._methods = Methods(world)
        self._polls = 0
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> "StandIn":
        app = web.Application(client_max_size=10_000_000)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        app.router.add_route("*", "/{path:.*}", _not_found)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._client = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=40))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._client.close()
        await self._runner.cleanup()

    async def _handle(self, request: web.Request) -> web.Response:
        try:
            method, call = request.match_info["method"], await _parameters(request)
        except ConnectionError:  # The bot was stopped in mid-call.
            return web.Response()
        if (raw := self.gateway(method, call)) is not None and request.transport:
            request.transport.write(raw)
            request.transport.close()
            return web.Response()
        fault = self.fault(method, call)
        if fault == SILENCE:
            await self._park(asyncio.Future())
        await self._pause(self.latency / 2)
        if fault == "server-error":
            return web.Response(status=502, text="<html>Bad Gateway</html>")
        reply: Json = {}
        try:
            if request.match_info["token"] != self.world.token:
                raise Rejected(401, "Unauthorized")
            if fault == "flood":
                raise too_many(1)
            if fault != "reset":
                reply = {"ok": True, "result": await self._call_patiently(method, call)}
        except Rejected as error:
            reply = {"ok": False, "error_code": error.code, "description": str(error)}
            reply |= {"parameters": error.parameters} if error.parameters else {}
        if fault in ("reset", "lost-reply") and request.transport:
            request.transport.abort()
            return web.Response()
        self.on_exchange(Exchange(method, call, reply))
        await self._pause(self.latency / 2)
        for update in reply.get("result", ()) if method == "getUpdates" else ():
            self.world.handed_over(update, self.world.now())
        return web.json_response(reply, status=reply.get("error_code", 200))

    async def _call_patiently(self, method: str, call: Json) -> Any:
        patience = SILENT_WAIT_SECONDS if self.sleeps_through_floods else 0
        while True:
            try:
                return await self._call(method, call)
            except Rejected as error:
                wait = error.parameters.get("retry_after", 0)
                if not 0 < wait <= patience:
                    raise
            patience -= wait
            await self._pause(wait)

    async def _call(self, method: str, call: Json) -> Any:
        if method == "getUpdates":
            return await self._poll(call)
        if method.startswith("_") or not hasattr(self._methods, method):
            raise Rejected(404, "Not Found: method not found")
        try:
            result = getattr(self._methods, method)(call)
        except KeyError as missing:
            raise Rejected(400, f"Bad Request: parameter {missing} is required") from None
        if method == "setWebhook":
            self._spawn(self._feed_webhook(call))
        return result

    async def _poll(self, call: Json) -> list[Json]:
        world = self.world
        if world.webhook:
            raise Rejected(409, "Conflict: can't use getUpdates method while webhook is active")
        self._polls = own = self._polls + 1
        for number in [n for n in world.updates if n < int(call.get("offset", 0))]:
            del world.updates[number]
        world.has_updates.set()  # Ends any earlier poll.
        if not world.pending() and float(call.get("timeout", 0)):
            world.has_updates.clear()
            with contextlib.suppress(TimeoutError):
                await self._park(asyncio.wait_for(world.has_updates.wait(), float(call["timeout"])))
        if own != self._polls:
            raise Rejected(409, "Conflict: terminated by other getUpdates request")
        return world.pending()[: int(call.get("limit", 100))]

    async def _feed_webhook(self, hook: Json) -> None:
        while self.world.webhook is hook:
            self.world.has_updates.clear()
            for update in self.world.pending():
                if update["update_id"] not in self.posting:
                    self.posting.add(update["update_id"])
                    self._spawn(self._post(hook, update))
            await self.world.has_updates.wait()

    async def _post(self, hook: Json, update: Json) -> None:
        headers = {"X-Telegram-Bot-Api-Secret-Token": hook.get("secret_token", "")}
        try:
            self.world.handed_over(update, self.world.now())
            async with self._client.post(
                self.route(hook["url"]), json=update, headers=headers
            ) as r:
                r.raise_for_status()
            self.world.updates.pop(update["update_id"], None)
        except (aiohttp.ClientError, OSError) as error:
            hook["last_error_message"] = type(error).__name__
            await self._pause(0.3)
            self.world.has_updates.set()
        finally:
            self.posting.discard(update["update_id"])

    async def _pause(self, seconds: float) -> None:
        if seconds:
            await self._park(self._sleep(seconds))

    async def _park(self, waiting: Awaitable[object]) -> None:
        self.parked += 1
        try:
            await waiting
        finally:
            self.parked -= 1

    def _spawn(self, work: Any) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _not_found(_: web.Request) -> web.Response:
    reply = {"ok": False, "error_code": 404, "description": "Not Found"}
    return web.json_response(reply, status=404)


async def _parameters(request: web.Request) -> Json:
    call: Json = dict(request.query)
    if request.content_type == "application/json":
        call |= await request.json()
    else:
        for name, value in (await request.post()).items():
            call[name] = value.file.read() if isinstance(value, web.FileField) else value
    nested = {name: json.loads(call[name]) for name in _NESTED if isinstance(call.get(name), str)}
    return call | nested
