"""One person's Mini App in Chromium, and a record of all that the page hears and asks for."""

import json
import time
from urllib.parse import urlsplit

from tests.support.frame_audit import Heard

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
MOVES = "button:is([data-card], [data-move]):not([aria-disabled=true])"
# By move. Only a card has one, since the other buttons may still be sliding in.
MIDDLES_OF_MOVES = """(_, moves) => Object.fromEntries(
    [...document.querySelectorAll(moves)].map((button) => {
        const { card, move } = button.dataset, box = button.getBoundingClientRect();
        return card ? [card, [box.x + box.width / 2, box.y + box.height / 2]] : [move, null];
    }))"""
CALL = """async ([module, name, arguments_]) => {
    const address = new URL(module, document.querySelector("[src$='main.js']").src);
    (await import(address))[name](...arguments_);
}"""
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`${event.violatedDirective} forbids ${event.blockedURI}`))"""


class WebView:
    def __init__(self, person, page):
        self.person, self.page = person, page
        self.heard, self.sent, self.errors = [], [], []
        self.requests = []  # Each one's address, and its referrer.
        self.sockets = 0
        self.may_lose_link = False
        self._room = person.club
        self._listeners = {
            "websocket": self._listen,
            "request": lambda r: self.requests.append((r.url, r.headers.get("referer", ""))),
            "pageerror": lambda error: self.errors.append(str(error)),
            "console": self._read_console,
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def stop_recording(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    async def load(self, address):
        self._host = urlsplit(address).netloc
        await self.page.goto(address)

    async def open(self, address):
        await self.load(address)
        await self.until(lambda: self.all("table"))
        await self.drawn()

    def all(self, kind):
        return [each.frame for each in self.heard if each.frame["type"] == kind]

    @property
    def picture(self):
        return self.all("table")[-1]

    @property
    def to_move(self):
        game = self.picture["game"]
        return bool(game) and game["turn"] is not None and game["turn"] == self.picture["you"]

    def card(self, card):
        return self.page.locator(f'button[data-card="{card}"]').first

    def button(self, label):
        return self.page.get_by_role("button", name=label).first

    def on_the_table(self, card):
        return self.page.locator(f'[data-played="{card}"]')

    async def calls(self, module, function, *arguments):
        """One of the page's own functions."""
        await self.page.evaluate(CALL, [module, function, arguments])

    async def cards(self):
        held = self.page.locator("button[data-card]")
        return await held.evaluate_all("all => all.map((each) => each.dataset.card)")

    async def moves(self):
        read = "all => all.map(({ dataset }) => dataset.card ?? dataset.move)"
        return await self.page.locator(MOVES).evaluate_all(read)

    async def until(self, condition):
        await self._room.until(lambda: condition() or self.errors)
        assert not self.errors, self.errors

    async def drawn(self):
        """A picture that has been heard is on the page by the time that the page next answers."""
        await self.page.evaluate("0")

    async def sees(self, text):
        await self.page.get_by_text(text).locator("visible=true").first.wait_for()

    async def taps(self, label):
        await self.button(label).tap()

    async def taps_twice(self, card):
        """On one spot, as a thumb does."""
        spot = await self.middle_of(card)
        for _ in range(2):
            await self.page.touchscreen.tap(*spot)

    async def middle_of(self, card):
        box = await self.card(card).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def plays(self, *wishes):
        """Wait for the turn, and make the first of these moves that is offered, or else any."""
        await self.until(lambda: self.to_move)
        offered = await self.page.locator(MOVES).first.evaluate(MIDDLES_OF_MOVES, MOVES)
        move = next(each for each in (*wishes, *offered) if each in offered)
        before = self.picture["at"]
        if spot := offered[move]:
            for _ in range(2):
                await self.page.touchscreen.tap(*spot)
        else:
            await self.page.tap(f'button[data-move="{move}"]')
        await self.until(lambda: self.picture["at"] != before)
        await self.drawn()
        return move

    def faults(self):
        found = list(self.errors)
        for address, referrer in self.requests:
            parts = urlsplit(address)
            if parts.scheme != "data" and parts.netloc != self._host:
                found.append(f"a request to another host: {address}")
            if "auth_date" in parts.path + parts.query + referrer:
                found.append(f"launch data in a request for {parts.path}")
        return found

    def _listen(self, socket):
        self.sockets += 1
        self.requests.append((socket.url, ""))
        socket.on("framereceived", self._hear)
        socket.on("framesent", self._note_sent)

    def _hear(self, text):
        self.heard.append(Heard(json.loads(text), time.time()))
        self._room.world.announce(None)

    def _note_sent(self, text):
        self.sent.append(json.loads(text))
        self._room.world.announce(None)

    def _read_console(self, message):
        excused = self.may_lose_link and message.text.startswith(("WebSocket", "Failed to load"))
        if message.type == "error" and not excused:
            self.errors.append(message.text)
            self._room.world.announce(None)
