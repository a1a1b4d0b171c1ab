"""People who play in the Mini App, as its page does: over a socket, by what each picture offers."""

import asyncio
import itertools
import json
from urllib.parse import parse_qs, urlsplit

import aiohttp

from tests.support.people import find_button
from tests.support.process import free_port


def with_the_app():
    """The settings that turn it on."""
    port = free_port()
    return {"web_app_url": f"http://127.0.0.1:{port}/", "host": "127.0.0.1", "port": port}


async def address_for(person, message):
    """Tap Mini App, by way of the private chat if need be."""
    club = person.club
    _, button = find_button([message], "📱")
    if (address := club.world.open_app(person.user, button)) is None:
        asked = max((each.order for each in person.sees(person.private)), default=0)
        club.world.follow_link(person.user, button["url"])

        def offer():
            fresh = [each for each in person.sees(person.private) if each.order > asked]
            return find_button(fresh, "📱")

        await club.until(offer)
        address = club.world.open_app(person.user, offer()[1])
    return address


def hello_for(address):
    parts = urlsplit(address)
    [launch], table = parse_qs(parts.fragment)["tgWebAppData"], parse_qs(parts.query).get("table")
    return {"type": "hello", "launch": launch, "table": table[0] if table else None}


class App:
    def __init__(self, club, socket):
        self.club, self.socket = club, socket
        self.frames = []
        self._ids = itertools.count(1)
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, club, session, hello, port=None):
        port = port or club.settings.port
        app = cls(club, await session.ws_connect(f"http://127.0.0.1:{port}/ws"))
        if hello:
            await app.send(hello)
            await club.until(lambda: app.all("table") or app.socket.closed)
        return app

    def all(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    @property
    def picture(self):
        return self.all("table")[-1]

    @property
    def cards(self):
        return [held["card"] for held in self.picture["hand"]]

    @property
    def moves(self):
        playable = [held["card"] for held in self.picture["hand"] if held["playable"]]
        return [choice["move"] for choice in self.picture["choices"]] or playable

    @property
    def labels(self):
        return [button["label"] for button in self.picture["buttons"]]

    async def send(self, frame):
        await self.socket.send_json(frame)
        await self.club.settle()

    async def asks(self, **frame):
        """Returns the answer's text, or "" for a plain yes."""
        number = next(self._ids)
        await self.send({"id": number, **frame})

        def answer():
            return next((each for each in self.frames if each.get("id") == number), None)

        await self.club.until(answer)
        return answer()["text"] or ""

    async def plays(self, move, **more):
        return await self.asks(**{"type": "move", "move": move, "at": self.picture["at"]} | more)

    async def does(self, what):
        return await self.asks(type="act", do=what)

    async def taps(self, label):
        buttons = [b for key in ("buttons", "menu", "reactions") for b in self.picture[key]]
        buttons += [b for option in self.picture["options"] for b in option["buttons"]]
        return await self.does(next(b["do"] for b in buttons if label in b["label"]))

    async def goes(self, route):
        """Returns the screen's frame."""
        heard = len(self.frames)
        await self.send({"type": "go", "route": route})

        def screens():
            return [f for f in self.frames[heard:] if f["type"] in ("page", "notice", "table")]

        await self.club.until(screens)
        return screens()[-1]

    async def close(self):
        await self.socket.close()
        await self._reader
        await self.club.settle()

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                self.frames.append(json.loads(message.data))
            self.club.world.announce(None)
        self.club.world.announce(None)
