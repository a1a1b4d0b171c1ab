"""Opening a table, a rematch, and taking a seat: the rules that look beyond one table."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.concurrency import Locks
from bot.storage.database import Step
from bot.tables import lifecycle, lobby, seating
from bot.tables.league import League
from bot.tables.model import Command, Outcome, Seat, Table
from bot.tables.options import Options
from bot.tables.people import Person, PersonId
from bot.tables.refusal import Refused
from bot.tables.repository import Unreadable
from bot.tables.service import Tables
from bot.tables.status import Reason, Status

MOST_TABLES_A_PERSON = 10  # Seats at open tables, and lobbies opened, over all leagues.


class RoomTaken(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__("table-open")
        self.table_id = table.id


@dataclass(frozen=True, slots=True)
class Opening:
    """A request for a new table."""

    league: League
    opener: Person | None  # None for an admin who does not say who they are.
    by_admin: bool
    hosted: bool  # The table is the opener's own, and they sit down at once.
    # The face's own rows for the new table, from its id, so that they share its commit.
    also: Callable[[int], Sequence[Step]] = lambda _: ()


class Reception:
    def __init__(self, tables: Tables, rng: Random, full: Callable[[], bool]) -> None:
        """`full` says whether the bot is carrying all that it can."""
        self._tables = tables
        self._rng = rng
        self._full = full
        self._now = tables.clock.now
        self._one_at_a_time = Locks()

    async def open(self, opening: Opening, room: int, options: Options) -> Table:
        def new(table: Table) -> Outcome:
            if opening.hosted and opening.opener:
                return lobby.join(table, opening.opener, None, self._now(), self._rng)
            return Outcome(table)

        return await self._open(opening, room, options, (Seat(),) * options.rules.players, new)

    async def rematch(self, opening: Opening, old: Table) -> Table:
        """The first to ask opens a lobby like the last one. Each takes their old side."""
        person = opening.opener
        assert person
        if old.is_open or not old.starters:
            raise Refused("not-now")
        seats = tuple(Seat(computer=starter is None) for starter in old.starters)
        try:
            table = await self._open(opening, old.room, old.options, seats, Outcome)
        except RoomTaken as taken:
            table = await self._tables.get(taken.table_id)
        side = None
        if person.id in old.starters and table.rules == old.rules:
            side = old.rules.side_of(old.starters.index(person.id))
        return await self.sit(table, person, side)

    async def sit(self, table: Table, person: Person, side: int | None) -> Table:
        return await self._seat(
            table, person, lambda t: seating.sit(t, person, side, self._now(), self._rng)
        )

    async def start(self, table: Table, person: Person) -> Table:
        return await self._seat(
            table, person, lambda t: lobby.start(t, person, self._now(), self._rng)
        )

    async def _seat(self, table: Table, person: Person, command: Command) -> Table:
        async with self._one_at_a_time(person.id):
            others = await self._tables_of(person.id) - {table.id}

            def within_limit(before: Table) -> Outcome:
                outcome = command(before)
                if person.id in outcome.table.seated and person.id not in before.seated:
                    _require_room_for_one_more(others)
                return outcome

            return await self._tables.change(table.id, within_limit)

    async def _open(
        self, opening: Opening, room: int, options: Options, seats: tuple[Seat, ...], first: Command
    ) -> Table:
        league, now, existing = opening.league, self._now(), None
        with suppress(Unreadable):  # Reading it has set it aside, and freed the room.
            existing = await self._tables.at(league.id, room)
        if existing and not _abandoned(existing):
            raise RoomTaken(existing)
        if league.only_room not in (None, room):
            raise Refused("other-topic")
        if league.admins_only and not opening.by_admin:
            raise Refused("admins-open")
        if self._full():
            raise Refused("busy")

        opener = opening.opener.id if opening.opener else None
        async with self._one_at_a_time(opener):
            if opener is not None:
                _require_room_for_one_more(await self._tables_of(opener))
            if existing:
                await self._tables.change(existing.id, lambda table: _clear_away(table, now))
            host = opener if opening.hosted else None
            code = secrets.token_urlsafe(9)
            table = Table(0, code, league.id, room, options, seats, now, opener=opener, host=host)
            return await self._tables.open(first(table), opening.also)

    async def _tables_of(self, person: PersonId) -> set[int]:
        seated = [t for t in await self._tables.of_person(person) if person in t.seated]
        # No lobby is at rest, so all of them are in memory.
        lobbies = [t for t in self._tables.active.values() if t.status is Status.LOBBY]
        return {table.id for table in seated} | {t.id for t in lobbies if t.opener == person}


def _require_room_for_one_more(tables: set[int]) -> None:
    if len(tables) >= MOST_TABLES_A_PERSON:
        raise Refused("too-many-tables", most=MOST_TABLES_A_PERSON)


def _abandoned(table: Table) -> bool:
    """Everyone has left, so the table need not keep a new one out."""
    return table.status is Status.PAUSED and not table.seated


def _clear_away(table: Table, now: float) -> Outcome:
    return lifecycle.close(table, Reason.ENDED, now) if _abandoned(table) else Outcome(table)
