"""A real `hokm run` with the Mini App on, and people who play in Chromium or on keyboards."""

import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from bot.game.cards import cards, without
from bot.game.rules import VARIANTS
from bot.storage.database import Database
from tests.support import frame_audit
from tests.support.app import address_for, with_the_app
from tests.support.people import find_button
from tests.support.process import HOKM, Premises
from tests.support.web_view import PHONE, REPORT_VIOLATIONS, WebView

STACKED_HOKM = (sys.executable, str(Path(__file__).with_name("stacked_hokm.py")))


class Venue(Premises):
    def __init__(self, folder, browser, command=HOKM, **settings):
        # On a busy machine, the clock must not play for anyone.
        super().__init__(folder, command=command, turn_seconds=600, **with_the_app() | settings)
        (folder / "bot.log").touch()
        self.browser = browser
        self.views = []
        self._spare_pages = []  # Opening a window costs more than most tests do.
        self._with_a_test_clock = set()
        self.port = self.settings["port"]
        self.world.main_web_app = self.settings["web_app_url"]
        self.stand_in.on_exchange = lambda _: self.world.announce(None)

    async def start(self, **settings):
        """Returns once the page is served. The bot logs that, and then calls Telegram."""
        before = self.log.count("Serving as")
        process = await super().start(**settings)
        await self.until(lambda: self.log.count("Serving as") > before)
        return process

    @asynccontextmanager
    async def visit(self):
        """New people in a new group. As they leave, every frame and request of theirs is judged."""
        self.furnish(self.world, seed=1)
        self.views, logged = [], len(self.log)
        try:
            yield self
        finally:
            for view in self.views:
                await self._put_away(view)
        for view in self.views:
            assert not (faults := view.faults()), faults
            leaked = await self.leaks(view.person, view.heard)
            assert not leaked, f"{view.person.name} was sent {leaked}"
        assert "Traceback" not in self.log[logged:], self.log

    async def new_view(self, person, test_clock=False):
        """A test clock runs as the real one does, and can be wound on."""
        if self._spare_pages and not test_clock:
            page = self._spare_pages.pop()
        else:
            page = await self.browser.new_page(reduced_motion="reduce", **PHONE)
            await page.add_init_script(REPORT_VIOLATIONS)
        if test_clock:
            await page.clock.install()
            self._with_a_test_clock.add(page)
        self.views.append(WebView(person, page))
        return self.views[-1]

    async def open_app(self, person, port=None, test_clock=False):
        """Tap Mini App. `port` is that of a relay, or of another worker."""
        await self.until(self.table_message)
        address = urlsplit(await address_for(person, self.table_message()))
        view = await self.new_view(person, test_clock)
        await view.open(address._replace(netloc=f"127.0.0.1:{port or self.port}").geturl())
        return view

    async def open_home(self, person, port=None, before=None, test_clock=False):
        """From the bot's profile. `before` is a script that the phone runs ahead of the page."""
        view = await self.new_view(person, test_clock or bool(before))
        if before:
            await view.page.add_init_script(before)
        page = {"web_app": {"url": f"http://127.0.0.1:{port or self.port}/"}}
        await view.load(self.world.open_app(person.user, page))
        await view.until(lambda: view.all("page"))
        return view

    def stack(self, players, *deals, aces="AS"):
        """For STACKED_HOKM. Seat 0 is the hakem, and each deal gives the seats these cards."""
        packs = [cards(aces), *(self._pack(VARIANTS[players], players, deal) for deal in deals)]
        (self.folder / "packs.json").write_text(json.dumps(packs))

    @property
    def mover(self):
        """On a keyboard. The chat hand of someone in the app is out of date."""
        in_app = [view.person for view in self.views if not view.page.is_closed()]
        return next((p for p in self.people if p not in in_app and p.offered()), None)

    async def play_until(self, done, wishes=()):
        while True:
            await self.until(lambda: done() or self.mover or self._app_to_move())
            if done():
                return
            if view := self._app_to_move():
                await view.plays(*wishes)
            else:
                await self.move()

    async def concede_the_hand(self, *people):
        """In the chat."""
        await people[0].says("/concede")
        await self.until(lambda: find_button(self.posts()[-1:], "this hand"))
        await people[0].taps("this hand", self.posts()[-1])
        for partner in people[1:]:
            await self.until(lambda: find_button([self.table_message()], "I agree"))
            await partner.taps("I agree", self.table_message())

    async def history(self):
        async with self._database() as database:
            return await frame_audit.history_of(database, self.views[0].picture["code"])

    async def leaks(self, person, heard):
        async with self._database() as database:
            return await frame_audit.leaks(database, person.user, heard)

    async def _put_away(self, view):
        page = view.page
        if page.is_closed() or page in self._with_a_test_clock:
            await page.context.close()
            return
        view.stop_recording()
        await page.goto("about:blank")
        await page.set_viewport_size(PHONE["viewport"])
        self._spare_pages.append(page)

    def _app_to_move(self):
        return next((v for v in self.views if v.to_move and not v.page.is_closed()), None)

    def _pack(self, variant, players, deal):
        held = [list(cards(hand)) for hand in deal] + [[] for _ in range(players - len(deal))]
        spare = list(without(variant.pack, [card for hand in held for card in hand]))
        self.choices.shuffle(spare)
        dealt = [
            hand.pop(0) if hand else spare.pop()
            for size in variant.packets
            for hand in held
            for _ in range(size)
        ]
        return dealt + spare

    @asynccontextmanager
    async def _database(self):
        database = Database(self.database_url)
        try:
            yield database
        finally:
            await database.close()
