"""Uses the demo as its page does, without a browser."""

import json
from contextlib import asynccontextmanager

import aiohttp

from tests.support.people import plain


class DemoUser:
    def __init__(self, session, events, person):
        self.session = session
        self.news = None
        self.chats = {"group": {}, "private": {}}
        self._events = events
        self._person = person

    async def posts(self, path, **body):
        async with self.session.post(path, json={"person": self._person} | body) as response:
            assert response.ok, await response.text()
            return await response.json()

    async def taps(self, chat, message, button):
        return await self.posts("/tap", chat=chat, message=message["id"], button=button)

    async def until(self, found):
        """Reads the page's events until `found()` gives something, and returns that."""
        while not (value := found()):
            line = await self._events.content.readuntil(b"\n\n")
            self.news = json.loads(line.removeprefix(b"data: "))
            for name, changes in self.news["chats"].items():
                self.chats[name] |= {message["id"]: message for message in changes["changed"]}
                for gone in changes["removed"]:
                    del self.chats[name][gone]
        return value

    def button(self, chat, *starts):
        """The newest button whose label starts so, with its message."""
        for message in reversed(self.chats[chat].values()):
            for button in (button for row in message["keyboard"] for button in row):
                if plain(button["text"]).startswith(starts):
                    return message, button
        return None


@asynccontextmanager
async def demo_user(address, person=0):
    patience = aiohttp.ClientTimeout(sock_read=90)
    async with (
        aiohttp.ClientSession(address, timeout=patience) as session,
        session.get("/events", params={"person": person}) as events,
    ):
        yield DemoUser(session, events, person)
