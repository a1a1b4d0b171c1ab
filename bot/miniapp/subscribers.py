"""Who has which table open on this worker. It sends each of them every change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec import json

from bot.concurrency import Tasks
from bot.directory import Directory, TelegramId
from bot.locales import Words
from bot.miniapp import protocol
from bot.miniapp.launch import Launch
from bot.miniapp.pictures import Painter, between_hands
from bot.miniapp.socket import Line
from bot.runtime.presence import Presence
from bot.runtime.tables import Change, Tables
from bot.runtime.worker_bus import Reacted, Rumour, Rumours, Sitting
from bot.storage.database import until_it_works
from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView, own_cards, table_view
from bot.table.waiting import Claim

SOCKETS_A_PERSON = 4
MOST_WATCHERS = 200  # Sockets at one table, past which only its players are let in.


@dataclass(eq=False, slots=True)
class Viewer:
    launch: Launch
    line: Line
    words: Words
    visible: bool
    gathering: "Gathering"
    counted: Sitting | None = None  # What `Presence` has been told.
    picture: bytes = b""  # The last that was sent, as is the sheet.
    sheet: protocol.Sheet | None = None
    may_react_at: float = 0

    @property
    def table(self) -> Table:
        return self.gathering.table

    @property
    def person(self) -> PersonId | None:
        """None unless they have had a seat here, or have waited for one."""
        return self.gathering.people.get(self.launch.user)


@dataclass(eq=False, slots=True)
class Gathering:
    table: Table
    viewers: list[Viewer] = field(default_factory=list)
    people: dict[TelegramId, PersonId] = field(default_factory=dict)
    rematch: TableView | None = None  # While it waits in its lobby.
    met: set[PersonId] = field(default_factory=set)  # Those who have been looked up.


class Audience:
    def __init__(
        self, tables: Tables, directory: Directory, presence: Presence, rumours: Rumours
    ) -> None:
        self._tables = tables
        self._directory = directory
        self._presence = presence
        self._rumours = rumours
        self._gatherings: dict[int, Gathering] = {}
        self._of_user: dict[TelegramId, list[Viewer]] = {}
        self._tasks = Tasks()

    @contextmanager
    def following(self) -> Iterator[None]:
        with self._tables.subscribe(self._table_changed), self._rumours.heard.subscribe(self._hear):
            yield

    async def stop(self) -> None:
        await self._tasks.stop()

    async def admit(
        self, launch: Launch, line: Line, words: Words, visible: bool, table: Table
    ) -> Viewer:
        gathering = await self._gathering_at(table)
        viewer = Viewer(launch, line, words, visible, gathering)
        own = self._of_user.get(launch.user, [])
        if viewer.person not in gathering.table.seated and len(gathering.viewers) >= MOST_WATCHERS:
            raise Refused("too-many-watchers")
        self._of_user[launch.user] = [*own, viewer]
        self._seat(viewer, gathering)
        # The oldest goes, because it is the likeliest to be a dead link that we have not noticed.
        for old in own[: 1 - SOCKETS_A_PERSON]:
            old.line.dismiss(protocol.Closing.CROWDED, old.words("app-open-elsewhere"))
        return viewer

    def release(self, viewer: Viewer) -> None:
        self._unseat(viewer)
        own = self._of_user[viewer.launch.user]
        own.remove(viewer)
        if not own:
            del self._of_user[viewer.launch.user]

    async def bring(self, viewer: Viewer, table: Table) -> None:
        """Show the viewer this table, their own or another, once we know who sits at it."""
        gathering = await self._gathering_at(table)
        if viewer.gathering is gathering:
            self._show(gathering)
        elif viewer in viewer.gathering.viewers:  # Otherwise they have gone meanwhile.
            self._unseat(viewer)
            self._seat(viewer, gathering)

    def set_visible(self, viewer: Viewer, visible: bool) -> None:
        viewer.visible = visible
        self._count(viewer, viewer.visible)

    def react(self, sitting: Sitting, reaction: str) -> None:
        self._rumours.spread(Reacted(sitting, reaction))
        self._show_reaction(sitting, reaction)

    async def _gathering_at(self, table: Table) -> Gathering:
        """A new one is listed only by `_seat`, so it must be used before the next await."""
        gathering = Gathering(table)
        while True:
            gathering = self._gatherings.get(table.id, gathering)
            for known in (table, self._tables.active.get(table.id, table)):
                if known.version > gathering.table.version:
                    gathering.table = known
            if gathering.met.issuperset(_concerned(gathering.table)):
                return gathering
            await self._meet(gathering)

    async def _meet(self, gathering: Gathering) -> None:
        strangers = _concerned(gathering.table) - gathering.met
        for account in await self._directory.accounts_of(strangers):
            if account.telegram_id is not None:
                gathering.people[account.telegram_id] = account.id
        gathering.met |= strangers

    def _seat(self, viewer: Viewer, gathering: Gathering) -> None:
        self._gatherings[gathering.table.id] = viewer.gathering = gathering
        gathering.viewers.append(viewer)
        self._show(gathering)

    def _unseat(self, viewer: Viewer) -> None:
        self._count(viewer, looking=False)
        viewer.gathering.viewers.remove(viewer)
        if not viewer.gathering.viewers:
            del self._gatherings[viewer.table.id]

    def _table_changed(self, change: Change) -> None:
        table = change.table
        gathering, earlier = map(self._gatherings.get, (table.id, table.rematch_of or 0))
        if gathering and table.version >= gathering.table.version:
            gathering.table = table
            self._show(gathering)
            if not gathering.met.issuperset(_concerned(table)):
                self._tasks.spawn(self._show_newcomers(gathering))
        if earlier and (earlier.rematch or table.status is Status.LOBBY):
            earlier.rematch = table_view(table, None) if table.status is Status.LOBBY else None
            self._show(earlier)
        for viewer in earlier.viewers if earlier and table.is_open else ():
            # They won and stay, tapped Rematch in the chat, or are still waiting.
            if viewer.person in (*table.seated, *table.queueing):
                self._tasks.spawn(self._follow(viewer, table))
        if table.match is None:
            self._call_those_next(table)

    def _call_those_next(self, lobby: Table) -> None:
        """Whoever queued may be watching any of the league's tables."""
        called = [hold.person for hold in lobby.holds if hold.claim is Claim.NEXT]
        for gathering in self._gatherings.values() if called else ():
            if gathering.table.league == lobby.league and gathering.table.id != lobby.id:
                for viewer in gathering.viewers:
                    if viewer.person in called:
                        self._tasks.spawn(self._follow(viewer, lobby))

    async def _show_newcomers(self, gathering: Gathering) -> None:
        await until_it_works(lambda: self._meet(gathering), self._tables.clock)
        self._show(gathering)

    async def _follow(self, viewer: Viewer, table: Table) -> None:
        await until_it_works(lambda: self.bring(viewer, table), self._tables.clock)

    def _show(self, gathering: Gathering) -> None:
        table, view = gathering.table, table_view(gathering.table, None)
        painters: dict[Words, Painter] = {}
        for viewer in gathering.viewers:
            painter = painters.get(viewer.words) or Painter(view, viewer.words, gathering.rematch)
            painters[viewer.words], person = painter, viewer.person
            if viewer.sheet != painter.sheet:
                viewer.sheet = painter.sheet
                viewer.line.send(painter.sheet)
            own = None if person is None else own_cards(table, person)
            picture = json.encode(painter.picture(person, table.seat_of(person), own))
            # Even an unchanged picture would tell that something secret had happened.
            if picture != viewer.picture:
                viewer.picture = picture
                viewer.line.send(picture)
            self._count(viewer, viewer.visible)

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

    def _hear(self, heard: tuple[str, Rumour]) -> None:
        if isinstance(rumour := heard[1], Reacted):
            self._show_reaction(rumour.sitting, rumour.reaction)

    def _show_reaction(self, sitting: Sitting, reaction: str) -> None:
        gathering = self._gatherings.get(sitting[0])
        # One from another worker may have been overtaken by the next deal.
        if gathering is None or not between_hands(table_view(gathering.table, None)):
            return
        if (seat := gathering.table.seat_of(sitting[1])) is not None:
            for viewer in gathering.viewers:
                viewer.line.send(protocol.Reaction(seat, viewer.words(f"reaction-{reaction}")))


def _concerned(table: Table) -> set[PersonId]:
    """Those whose picture of the table is not a watcher's."""
    return {*table.seated, *table.expected, *table.queueing}
