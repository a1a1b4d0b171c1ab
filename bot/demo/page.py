"""The demo page's server: shows the stand-in's chats, and passes typing and taps to it."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.launching import BRIDGE, THEMES
from bot.sandbox.model import Chat, Json, Message, Tap, User
from bot.sandbox.world import World

STATIC = Path(__file__).parent / "static"
WAIT_SECONDS = 15


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site's page cannot send JSON here without the browser asking us first.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    try:
        return await handler(request)
    except (LookupError, TypeError, ValueError) as error:
        raise web.HTTPBadRequest(text=f"The request is not understood: {error!r}") from None


class Feed:
    """What one open page has been sent of a chat, so that it is sent only the differences."""

    def __init__(self, chat: Chat, viewer: User) -> None:
        self._chat = chat
        self._viewer = viewer
        self._sent: dict[int, tuple[object, ...]] = {}

    def changes(self) -> Json:
        messages = self._chat.seen_by(self._viewer)
        before = self._sent
        self._sent = {
            m.order: (m.sender.name, m.text, m.entities, m.keyboard, m.photo) for m in messages
        }
        changed = [m for m in messages if before.get(m.order) != self._sent[m.order]]
        return {
            "changed": [_shown(message, self._viewer) for message in changed],
            "removed": list(before.keys() - self._sent.keys()),
        }


class Page:
    def __init__(self, world: World) -> None:
        self._world = world
        self._people = [world.add_user(f"Player {letter}") for letter in "ABCDEF"]
        self.owner = self._people[0]
        self._group = world.add_group("Demo group", self._people)
        self._stopping = False
        self._ever_shown: dict[int, Message] = {}
        world.watchers.append(self._keep)
        world.set_bot_status(self._group, self.owner, "member", was="left")
        self.app = web.Application(middlewares=[_plain_errors])
        self.app.on_shutdown.append(self._stop)
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.get("/events", self._events),
                web.get("/photo/{chat}/{message}", self._photo),
                web.post("/say", self._say),
                web.post("/tap", self._tap),
                web.post("/profile", self._profile),
                web.post("/share", self._share),
                web.post("/allow", self._allow),
                web.post("/admin", self._admin),
                web.static("/static", STATIC),
            ]
        )

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _stop(self, _: web.Application) -> None:
        self._stopping = True
        self._world.announce(None)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """One person's chats as server-sent events: first everything, then each change."""
        user = self._people[int(request.query["person"])]
        feeds = {name: Feed(self._chat(name, user), user) for name in ("group", "private")}
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        with contextlib.suppress(ConnectionError):  # The page has closed or changed person.
            while not self._stopping:
                # Wait before reading the chats, or a change during the write would be missed.
                change = asyncio.create_task(self._world.next_change())
                try:
                    await asyncio.sleep(0)  # Lets the task begin its wait.
                    await response.write(f"data: {json.dumps(self._news(feeds))}\n\n".encode())
                    if not self._stopping:
                        await change
                finally:
                    change.cancel()
        return response

    def _news(self, feeds: dict[str, Feed]) -> Json:
        return {
            "people": [{"name": p.name, "language": p.language} for p in self._people],
            "admin": self._group.members[self._world.bot.id] == "administrator",
            "chats": {name: feed.changes() for name, feed in feeds.items()},
        }

    def _chat(self, name: str, user: User) -> Chat:
        return {"group": self._group, "private": self._world.chats[user.id]}[name]

    async def _photo(self, request: web.Request) -> web.Response:
        chat = self._world.chats[int(request.match_info["chat"])]
        message = chat.messages[int(request.match_info["message"])]
        return web.Response(body=message.photo, content_type="image/jpeg")

    async def _say(self, request: web.Request) -> web.Response:
        body = await request.json()
        user = self._people[body["person"]]
        world, chat, text = self._world, self._chat(body["chat"], user), str(body["text"])[:4096]
        name, _, rest = text.partition(" ")
        if name == f"@{world.bot.username}" and not rest.startswith("/"):
            query = world.type_inline(user, rest)
            await self._until(lambda: world.inline_answers[query])
            for result in (world.inline_answers[query] or ())[:1]:  # As if they had picked it.
                world.send_result(user, chat, result)
        else:
            world.say(user, chat, text)
        return web.json_response({})

    async def _share(self, request: web.Request) -> web.Response:
        user, result = self._world.prepared[(await request.json())["id"]]
        self._world.send_result(user, self._group, result)
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        body = await request.json()
        user, button = self._people[body["person"]], body["button"] or self._world.menu_button
        if address := self._world.open_app(user, button, body.get("theme", "light")):
            app = {"address": address, "themes": THEMES}
            return web.json_response({"toast": None, "app": app})
        answer = button
        if "callback_data" in button:
            tap = self._world.tap(user, self._ever_shown[body["message"]], button["callback_data"])
            await self._until(lambda: tap.answer)
            answer = tap.answer or {}
        toast = None if answer is button else answer.get("text")
        shows = self._follow(user, answer["url"]) if "url" in answer else None
        return web.json_response({"toast": toast, "shows": shows})

    def _follow(self, user: User, url: str) -> str:
        """Returns the chat that the link leads to. There is one group to share to, or go to."""
        address = urlsplit(url)
        query = dict(parse_qsl(address.query))
        if address.path == "/share/url":
            self._world.say(user, self._group, f"{query['url']}\n{query['text']}")
        elif "start" in query:
            self._world.follow_link(user, url)
            return "private"
        return "group"

    def _keep(self, shown: Message | Tap) -> None:
        """A tap may be on its way to a message that has just been replaced."""
        if isinstance(shown, Message):
            self._ever_shown[shown.order] = shown

    async def _until(self, answered: Callable[[], object]) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not answered():
                    await self._world.next_change()

    async def _profile(self, request: web.Request) -> web.Response:
        body = await request.json()
        user = self._people[body["person"]]
        user.name, user.language = str(body["name"])[:128] or user.name, str(body["language"])
        self._world.announce(None)
        return web.json_response({})

    async def _allow(self, request: web.Request) -> web.Response:
        self._world.allow_writing(self._people[(await request.json())["person"]])
        return web.json_response({})

    async def _admin(self, request: web.Request) -> web.Response:
        body = await request.json()
        status = "administrator" if body["admin"] else "member"
        self._world.set_bot_status(self._group, self.owner, status)
        self._world.announce(None)
        return web.json_response({})


def phone_routes() -> list[web.RouteDef]:
    """For the Mini App's own port, since a page can reach only into one of its own origin."""

    def serving(file: Path) -> Handler:
        async def serve(_: web.Request) -> web.FileResponse:
            return web.FileResponse(file)

        return serve

    files = {"": STATIC / "phone.html", "/phone.js": STATIC / "phone.js", "/bridge.js": BRIDGE}
    return [web.get(f"/phone{path}", serving(file)) for path, file in files.items()]


def _shown(message: Message, viewer: User) -> Json:
    photo = message.photo and f"/photo/{message.chat.id}/{message.id}?{hash(message.photo)}"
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
