"""Opening a table, a rematch, and taking a seat: the rules that look beyond one table."""

import math
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from bot.concurrency import Locks
from bot.storage import tables as rows
from bot.storage.database import Step
from bot.tables import idleness, lobby, seating
from bot.tables.league import League, LeagueId
from bot.tables.model import Command, Outcome, Seat, Table
from bot.tables.options import Options
from bot.tables.people import Actor, Person, PersonId
from bot.tables.refusal import Refused
from bot.tables.repository import Unreadable
from bot.tables.service import Tables
from bot.tables.status import Reason, Status

MOST_TABLES_A_PERSON = 10  # Seats at open tables, and lobbies opened, over all leagues.
REMATCH_SECONDS = 600  # After this, a rematch waits in its lobby for someone to start it.


class RoomTaken(Refused):
    """Its sentence names what this person can do about the table that is there."""

    def __init__(self, table: Table, person: PersonId | None, gives_way_in: float) -> None:
        seated, minutes = person in table.seated, math.ceil(gives_way_in / 60)
        if table.status is Status.LOBBY and len(table.seated) < len(table.seats) and not seated:
            super().__init__("lobby-open")
        elif table.status is Status.LOBBY and seated:
            super().__init__("own-lobby-open")
        elif seated:
            super().__init__("own-match-open")
        elif any(seat.computer for seat in table.seats):
            super().__init__("match-open-with-seat", minutes=minutes)
        else:
            super().__init__("match-open", minutes=minutes)
        self.table = table


@dataclass(frozen=True, slots=True)
class Opening:
    """A request for a new table."""

    league: League
    room: int
    opener: Person | None  # None for an admin who does not say who they are.
    by_admin: bool | None  # None if the face could not find out.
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
        self.in_touch_since = self._now()

    def back_in_touch(self) -> None:
        """A table has not been idle by its players' choice while they could not reach us."""
        self.in_touch_since = self._now()

    async def open(self, opening: Opening, options: Options) -> Table:
        def new(table: Table) -> Outcome:
            if opening.hosted and opening.opener:
                return lobby.take_seat(table, opening.opener, None, self._now())
            return Outcome(table)

        return await self._open(opening, options, (Seat(),) * options.rules.players, new)

    async def rematch(self, opening: Opening, old: Table) -> Table:
        """The first to ask opens a lobby like the last one. Each takes their old side.

        Asking never seats anyone at another table, and only the players of a match that has just
        ended can begin the next by it.
        """
        person, now = opening.opener, self._now()
        assert person
        if old.is_open or not old.starters:
            raise Refused("not-now")
        seats = tuple(Seat(computer=starter is None) for starter in old.starters)
        options = replace(old.options, turn_seconds=opening.league.defaults.turn_seconds)
        table = await self._table_in(old.league, opening.room)
        if table is None or table.rematch_of != old.id or table.status is not Status.LOBBY:
            table = await self._open(
                opening, options, seats, lambda t: Outcome(replace(t, rematch_of=old.id))
            )
        played, side = person.id in old.starters, None
        if played and table.rules == old.rules:
            side = old.rules.side_of(old.starters.index(person.id))
        between = await rows.any_between(
            self._tables.database, old.league, opening.room, old.id, table.id
        )
        may_begin = played and not between and now - old.since < REMATCH_SECONDS

        def take_seat(table: Table) -> Outcome:
            if table.status is not Status.LOBBY:
                raise Refused("already-started")
            if may_begin:
                return lobby.join(table, person, side, now, self._rng)
            return lobby.take_seat(table, person, side, now)

        return await self._seat(table, person, take_seat)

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
        self, opening: Opening, options: Options, seats: tuple[Seat, ...], first: Command
    ) -> Table:
        league, room, now = opening.league, opening.room, self._now()
        existing = await self._table_in(league.id, room)
        opener = opening.opener.id if opening.opener else None
        if league.only_room not in (None, room):
            raise Refused("other-topic")
        if league.admins_only and not opening.by_admin:
            raise Actor(opener, opening.by_admin).not_admin("admins-open")
        if existing and (wait := self._gives_way_in(existing)) > 0:
            raise RoomTaken(existing, opener, wait)
        if self._full():
            raise Refused("busy")

        async with self._one_at_a_time(opener):
            if opener is not None:
                going = {existing.id} if existing else set()
                _require_room_for_one_more(await self._tables_of(opener) - going)
            if existing:
                await self._tables.change(
                    existing.id, lambda table: self._clear_away(table, opener)
                )
            host = opener if opening.hosted else None
            code = secrets.token_urlsafe(9)
            table = Table(0, code, league.id, room, options, seats, now, opener=opener, host=host)
            return await self._tables.open(first(table), opening.also)

    async def _table_in(self, league: LeagueId, room: int) -> Table | None:
        with suppress(Unreadable):  # Reading it has set it aside, and freed the room.
            return await self._tables.at(league, room)
        return None

    def _gives_way_in(self, table: Table) -> float:
        """A table keeps a new one out only while people are really playing at it."""
        if table.status is Status.PAUSED and not any(seat.present for seat in table.seats):
            return 0
        return idleness.idle_in(table, self._now(), self.in_touch_since)

    def _clear_away(self, table: Table, by: PersonId | None) -> Outcome:
        if self._gives_way_in(table) > 0:
            return Outcome(table)
        return idleness.close(table, by, Reason.IDLE, self._now())

    async def _tables_of(self, person: PersonId) -> set[int]:
        seated = await self._tables.of_person(person)
        # No lobby is at rest, so all of them are in memory.
        lobbies = [t for t in self._tables.active.values() if t.status is Status.LOBBY]
        return {table.id for table in seated} | {t.id for t in lobbies if t.opener == person}


def _require_room_for_one_more(tables: set[int]) -> None:
    if len(tables) >= MOST_TABLES_A_PERSON:
        raise Refused("too-many-tables", most=MOST_TABLES_A_PERSON)
