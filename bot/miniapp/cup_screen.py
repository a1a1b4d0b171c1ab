"""The screen at `cup/CODE`, and its pages. It is live, and takes a player to their table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import tzinfo

from msgspec.structs import replace

from bot.concurrency import Tasks
from bot.cups import deeds
from bot.cups.model import Cup
from bot.cups.origin import Organiser
from bot.directory import Directory
from bot.miniapp import cup_pages, protocol
from bot.miniapp.connection import Connection
from bot.runtime.throttle import Throttle
from bot.storage.database import StorageError
from bot.table.people import NOT_STORED, Actor
from bot.table.refusal import Refused
from bot.wording import links
from bot.wording.cups import refereeing, routes
from bot.wording.cups.menu import BRACKET
from bot.wording.cups.text import CupText
from bot.wording.menu import DO, Route, number
from bot.wording.refusals import explain


@dataclass(slots=True)
class _Visit:
    connection: Connection
    cup: Cup
    zone: tzinfo
    reader: Actor
    at: Route
    table: str | None  # The one that they have been taken to, or have chosen to look away from.
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    shown: protocol.Page | None = None


class CupScreen:
    def __init__(
        self, organiser: Organiser, directory: Directory, throttle: Throttle, bot: str
    ) -> None:
        self._organiser = organiser
        self._cups = organiser.cups
        self._tables = organiser.tables
        self._directory = directory
        self._throttle = throttle
        self._bot = bot
        self._visits: dict[Connection, _Visit] = {}

    @asynccontextmanager
    async def open(self, connection: Connection, route: str) -> AsyncIterator[None]:
        code, *at = route.split("/")
        self._charge(connection)
        cup, account = (
            await self._cups.by_code(code),
            await connection.launch.account(self._directory),
        )
        reader = await self._organiser.let_in(
            cup, Actor(account.person, user=connection.launch.user)
        )
        group = await self._directory.chat_of_league(cup.league)
        assert group
        connection.greet(account, group.preferences.language)
        zone = group.preferences.calendar.zone
        visit = _Visit(connection, cup, zone, reader, tuple(at), cup.table_of(reader.id))
        following = Tasks()
        with self._cups.changed.subscribe(
            lambda each: visit.stale.set() if each.id == cup.id else None
        ):
            await self._show(visit)
            self._visits[connection] = visit
            following.spawn(self._follow(visit))
            try:
                yield
            finally:
                del self._visits[connection]
                await following.stop()

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal:
        visit = self._visits[connection]
        try:
            self._charge(connection)
            if not isinstance(request, protocol.Act):
                raise Refused("moved-on")
            return await self._do(visit, request)
        except Exception as error:
            return protocol.Refusal(request.id, explain(error, connection.words))

    async def _do(self, visit: _Visit, request: protocol.Act) -> protocol.Done:
        launch, cup, said = visit.connection.launch, visit.cup, request.do.split(":")
        deed, account = deeds.decode(said), await launch.account(self._directory)
        actor = await self._organiser.admit(cup, Actor(account.person, user=launch.user), deed)
        if isinstance(deed, deeds.Enter) and not launch.reachable:
            return protocol.Done(request.id, link=links.to_a_cup(self._bot, cup.code, (DO, *said)))
        if actor.id == NOT_STORED:
            actor = replace(actor, person=(await self._directory.enrol(account)).person)
        visit.reader = replace(visit.reader, person=actor.person)
        cup = await self._organiser.do(cup, actor, deed)
        if (to := refereeing.after(cup, deed)) != visit.at:
            return protocol.Done(request.id, go=cup_pages.address(cup, to))
        await self._show(visit)
        return protocol.Done(request.id)

    async def _follow(self, visit: _Visit) -> None:
        """At most once a beat, however many are tapping."""
        while True:
            await visit.stale.wait()
            visit.stale.clear()
            with suppress(StorageError):
                try:
                    await self._show(visit)
                except Refused:  # That page is no more.
                    visit.at = ()
                    await self._show(visit)
            code = visit.cup.table_of(visit.reader.id)
            if code and code != visit.table and self._tables.in_memory(code):
                visit.table = code
                visit.connection.socket.send(protocol.Done(0, go=f"table/{code}"))
            await self._tables.clock.sleep(self._organiser.beat)

    async def _show(self, visit: _Visit) -> None:
        cups, reader, at = self._cups, visit.reader, visit.at
        visit.cup = await cups.get(visit.cup.id)
        text = CupText(await cups.view(visit.cup), visit.connection.words, visit.zone)
        if at[:1] == (BRACKET,):
            page = cup_pages.bracket(text, reader.id, number(at[1]) if at[1:] else None)
        else:
            page = cup_pages.page(
                text, routes.page(text, reader, at, cups.moment.calendar), reader.id
            )
        if page != visit.shown:
            visit.shown = page
            visit.connection.socket.send(page)

    def _charge(self, connection: Connection) -> None:
        if not self._throttle.charge(connection.launch.user):
            raise Refused("slow-down")
