"""Who has which table open on this worker. It sends each of them every change."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from msgspec import json

from bot.concurrency import Tasks
from bot.directory import Directory, TelegramId
from bot.locales import Words
from bot.miniapp import protocol
from bot.miniapp.buttons import Labelled
from bot.miniapp.connection import Connection
from bot.miniapp.pictures import Renderer, between_hands
from bot.runtime.actions import Actions
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.runtime.worker_bus import BusMessage, Reacted, Sitting, WorkerBus
from bot.storage.database import until_it_works
from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView, without_cards
from bot.table.viewing import table_view
from bot.table.waiting import HeldFor, people_in

MOST_WATCHERS = 200  # Sockets at one table, past which only its players are let in.


@dataclass(eq=False, slots=True)
class Viewer:
    connection: Connection
    opened: "OpenTable"
    follows: bool  # Its players, to their next match.
    counted: Sitting | None = None  # What `Presence` has been told.
    picture_hash: int = 0  # Of the last that was sent.
    sheet: protocol.Sheet | None = None  # The last that was sent.

    @property
    def words(self) -> Words:
        return self.connection.words

    @property
    def table(self) -> Table:
        return self.opened.table

    @property
    def person(self) -> PersonId | None:
        """None unless they have had a seat here, or have waited for one."""
        return self.opened.people.get(self.connection.launch.user)


@dataclass(eq=False, slots=True)
class OpenTable:
    table: Table
    viewers: list[Viewer] = field(default_factory=list)
    people: dict[TelegramId, PersonId] = field(default_factory=dict)
    rematch: TableView | None = None  # While it waits in its lobby.
    labelled: Labelled = field(default_factory=Labelled)
    met: set[PersonId] = field(default_factory=set)  # Those who have been looked up.


class Subscribers:
    def __init__(
        self,
        tables: Tables,
        actions: Actions,
        directory: Directory,
        presence: Presence,
        bus: WorkerBus,
    ) -> None:
        self._tables = tables
        self._actions = actions
        self._directory = directory
        self._presence = presence
        self._bus = bus
        self._open_tables: dict[int, OpenTable] = {}
        self._tasks = Tasks()

    @contextmanager
    def following(self) -> Iterator[None]:
        with self._tables.subscribe(self._table_changed), self._bus.heard.subscribe(self._hear):
            yield

    async def stop(self) -> None:
        await self._tasks.stop()

    @asynccontextmanager
    async def watching(
        self, connection: Connection, table: Table, follows: bool
    ) -> AsyncIterator[Viewer]:
        opened = await self._opened_at(table)
        viewer = Viewer(connection, opened, follows)
        if viewer.person not in opened.table.seated and len(opened.viewers) >= MOST_WATCHERS:
            raise Refused("too-many-watchers")
        self._seat(viewer, opened)
        try:
            with connection.visibility_changed.subscribe(
                lambda _: self._count(viewer, connection.visible)
            ):
                yield viewer
        finally:
            self._unseat(viewer)

    async def bring(self, viewer: Viewer, table: Table) -> None:
        """Show the viewer this table, their own or another, once we know who sits at it."""
        opened = await self._opened_at(table)
        if viewer.opened is opened:
            self._show(opened)
        elif viewer in viewer.opened.viewers:  # Otherwise they have gone meanwhile.
            self._unseat(viewer)
            self._seat(viewer, opened)

    def react(self, sitting: Sitting, reaction: str) -> None:
        self._bus.send(Reacted(sitting, reaction))
        self._show_reaction(sitting, reaction)

    async def _opened_at(self, table: Table) -> OpenTable:
        """A new one is listed only by `_seat`, so it must be used before the next await."""
        opened = OpenTable(table)
        while True:
            opened = self._open_tables.get(table.id, opened)
            for known in (table, self._tables.active.get(table.id, table)):
                if known.version > opened.table.version:
                    opened.table = known
            if opened.met.issuperset(self._concerned(opened.table)):
                return opened
            await self._meet(opened)

    async def _meet(self, opened: OpenTable) -> None:
        unmet = self._concerned(opened.table) - opened.met
        for account in await self._directory.accounts_of(unmet):
            if account.telegram_id is not None:
                opened.people[account.telegram_id] = account.id
        opened.met |= unmet

    def _seat(self, viewer: Viewer, opened: OpenTable) -> None:
        self._open_tables[opened.table.id] = viewer.opened = opened
        opened.viewers.append(viewer)
        self._show(opened)

    def _unseat(self, viewer: Viewer) -> None:
        self._count(viewer, looking=False)
        viewer.opened.viewers.remove(viewer)
        if not viewer.opened.viewers:
            del self._open_tables[viewer.table.id]

    def _table_changed(self, change: Change) -> None:
        table = change.table
        opened, earlier = map(self._open_tables.get, (table.id, table.source.rematch_of or 0))
        if opened and table.version >= opened.table.version:
            opened.table = table
            self._show(opened)
            if not opened.met.issuperset(self._concerned(table)):
                self._tasks.spawn(self._show_newcomers(opened))
        if earlier and (earlier.rematch or table.status is Status.LOBBY):
            earlier.rematch = table_view(table, None) if table.status is Status.LOBBY else None
            self._show(earlier)
        for viewer in earlier.viewers if earlier and table.is_open else ():
            # They tapped Rematch in the chat, or are still waiting. The rest come once it begins.
            waits = viewer.person in (*table.seated, *self._queueing(table))
            if viewer.follows and (waits or table.match) and table.may_be_seen_by(viewer.person):
                self._tasks.spawn(self._follow(viewer, table))
        if table.match is None:
            self._call_those_next(table)

    def _call_those_next(self, lobby: Table) -> None:
        """Whoever queued may be watching any of the room's tables."""
        called = [hold.person for hold in lobby.holds if hold.why is HeldFor.NEXT]
        for opened in self._open_tables.values() if called else ():
            other = opened.table
            if (other.league, other.room) == (lobby.league, lobby.room) and other.id != lobby.id:
                for viewer in opened.viewers:
                    if viewer.person in called:
                        self._tasks.spawn(self._follow(viewer, lobby))

    async def _show_newcomers(self, opened: OpenTable) -> None:
        await until_it_works(lambda: self._meet(opened), self._tables.clock)
        self._show(opened)

    async def _follow(self, viewer: Viewer, table: Table) -> None:
        await until_it_works(lambda: self.bring(viewer, table), self._tables.clock)

    def _show(self, opened: OpenTable) -> None:
        table, views = opened.table, self._actions.views_of(opened.table)
        public = views(None)
        renderers: dict[tuple[Words, bool], Renderer] = {}
        for viewer in opened.viewers:
            person, view = viewer.person, views(viewer.person)
            if table.is_open and not table.may_be_seen_by(person):  # They have left it.
                self._count(viewer, looking=False)
                continue
            sealed = view.match is not None and public.match is None  # For its players alone.
            if (renderer := renderers.get((viewer.words, sealed))) is None:
                shared = without_cards(view) if sealed else public
                renderer = Renderer(shared, viewer.words, opened.rematch, opened.labelled)
                renderers[viewer.words, sealed] = renderer
            if viewer.sheet != renderer.sheet:
                viewer.sheet = renderer.sheet
                viewer.connection.socket.send(renderer.sheet)
            picture = json.encode(renderer.picture(person, table.seat_of(person), view.own))
            # Even an unchanged picture would tell that something secret had happened.
            if hash(picture) != viewer.picture_hash:
                viewer.picture_hash = hash(picture)
                viewer.connection.socket.send(picture)
            self._count(viewer, viewer.connection.visible)

    def _count(self, viewer: Viewer, looking: bool) -> None:
        table, person, sitting = viewer.table, viewer.person, None
        if looking and table.is_open and person is not None and person in table.seated:
            sitting = table.id, person
        if sitting != viewer.counted:
            before, viewer.counted = viewer.counted, sitting
            if before:
                self._presence.depart(before)
            if sitting:
                self._presence.arrive(sitting)

    def _hear(self, heard: tuple[str, BusMessage]) -> None:
        if isinstance(message := heard[1], Reacted):
            self._show_reaction(message.sitting, message.reaction)

    def _show_reaction(self, sitting: Sitting, reaction: str) -> None:
        opened = self._open_tables.get(sitting[0])
        # One from another worker may have been overtaken by the next deal.
        if opened is None or not between_hands(table_view(opened.table, None)):
            return
        if (seat := opened.table.seat_of(sitting[1])) is not None:
            for viewer in (v for v in opened.viewers if v.table.may_be_seen_by(v.person)):
                viewer.connection.socket.send(
                    protocol.Reaction(seat, viewer.words(f"reaction-{reaction}"))
                )

    def _concerned(self, table: Table) -> set[PersonId]:
        """Those whose picture of the table is not a watcher's."""
        opener = [table.opener] if table.opener else []
        return {*table.seated, *table.expected, *self._queueing(table), *opener}

    def _queueing(self, table: Table) -> list[PersonId]:
        return [person.id for person in people_in(self._actions.queue_at(table))]
