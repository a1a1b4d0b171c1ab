"""The demo page's server: shows the stand-in's chats, and passes typing and taps to it."""

import asyncio
import contextlib
import zlib
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.model import Chat, Json, Message, Tap, User
from bot.sandbox.world import World

STATIC = Path(__file__).parent / "static"
WAIT_SECONDS = 15
MESSAGES_SHOWN = 40


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site's page cannot send JSON here without the browser asking us first.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    try:
        return await handler(request)
    except (LookupError, TypeError, ValueError) as error:
        raise web.HTTPBadRequest(text=f"The request is not understood: {error!r}") from None


class Page:
    def __init__(self, world: World) -> None:
        self._world = world
        self._people = [world.add_user(f"Player {letter}") for letter in "ABCDEF"]
        self._group = world.add_group("Demo group", self._people)
        world.set_bot_status(self._group, self._people[0], "member", was="left")
        self.app = web.Application(middlewares=[_plain_errors])
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.get("/state", self._state),
                web.get("/photo/{chat}/{message}", self._photo),
                web.post("/say", self._say),
                web.post("/tap", self._tap),
                web.post("/profile", self._profile),
                web.static("/static", STATIC),
            ]
        )

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _state(self, request: web.Request) -> web.Response:
        """One person's screens, held back until they differ from the version that was seen."""
        user = self._people[int(request.query["person"])]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while self._screens(user)["version"] == request.query.get("seen"):
                    await self._world.next_change()
        return web.json_response(self._screens(user))

    def _screens(self, user: User) -> Json:
        state: Json = {
            "people": [{"name": p.name, "language": p.language} for p in self._people],
            **{
                name: [
                    _shown(m, user) for m in self._chat(name, user).seen_by(user)[-MESSAGES_SHOWN:]
                ]
                for name in ("group", "private")
            },
        }
        return state | {"version": str(zlib.crc32(repr(state).encode()))}

    def _chat(self, name: str, user: User) -> Chat:
        return {"group": self._group, "private": self._world.chats[user.id]}[name]

    async def _photo(self, request: web.Request) -> web.Response:
        chat = self._world.chats[int(request.match_info["chat"])]
        message = chat.messages[int(request.match_info["message"])]
        return web.Response(body=message.photo, content_type="image/jpeg")

    async def _say(self, request: web.Request) -> web.Response:
        body = await request.json()
        user = self._people[body["person"]]
        self._world.say(user, self._chat(body["chat"], user), str(body["text"])[:4096])
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        body = await request.json()
        user, button = self._people[body["person"]], body["button"]
        answer = button
        if "callback_data" in button:
            shown = {m.order: m for m in self._chat(body["chat"], user).seen_by(user)}
            tap = self._world.tap(user, shown[body["message"]], button["callback_data"])
            answer = await self._answer(tap)
        if "url" in answer:
            self._world.follow_link(user, answer["url"])
        toast = {} if answer is button else answer
        return web.json_response({"toast": toast.get("text"), "opened": "url" in answer})

    async def _answer(self, tap: Tap) -> Json:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while tap.answer is None:
                    await self._world.next_change()
        return tap.answer or {}

    async def _profile(self, request: web.Request) -> web.Response:
        body = await request.json()
        user = self._people[body["person"]]
        user.name, user.language = str(body["name"])[:128] or user.name, str(body["language"])
        self._world.announce(None)
        return web.json_response({})


def _shown(message: Message, viewer: User) -> Json:
    photo = message.photo and f"/photo/{message.chat.id}/{message.id}?{zlib.crc32(message.photo)}"
    return {
        "id": message.order,
        "sender": message.sender.name,
        "mine": message.sender is viewer,
        "ephemeral": message.receiver is not None,
        "text": message.text,
        "entities": message.entities,
        "keyboard": message.keyboard,
        "photo": photo,
    }
