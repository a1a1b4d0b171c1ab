"""Opening a table, a rematch, and taking a seat: the rules that look beyond one table."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.concurrency import Locks
from bot.rooms import rematch, space
from bot.rooms.league import League
from bot.rooms.queues import Queues, Room
from bot.runtime.tables import Tables
from bot.storage import tables as rows
from bot.storage.database import Step, StorageError
from bot.table import idleness, invitations, lobby, seating
from bot.table.model import Command, Outcome, Seat, Table
from bot.table.options import Options
from bot.table.people import Actor, Person, PersonId
from bot.table.refusal import Refused
from bot.table.status import Reason, Status

MOST_TABLES_A_PERSON = 10  # Seats at open tables, and lobbies opened, over all leagues.


@dataclass(frozen=True, slots=True)
class Opening:
    """A request for a new table."""

    league: League
    room: int
    opener: Person | None  # None for an admin who does not say who they are.
    by_admin: bool | None  # None if the frontend could not find out.
    hosted: bool  # The table is the opener's own, and they sit down at once.
    # The frontend's own rows for the new table, from its id, so that they share its commit.
    also: Callable[[int], Sequence[Step]] = lambda _: ()


class Lobbies:
    def __init__(self, tables: Tables, rng: Random, full: Callable[[], bool]) -> None:
        """`full` says whether the bot is carrying all that it can."""
        self._tables = tables
        self._rng = rng
        self._full = full
        self._now = tables.clock.now
        self._one_at_a_time = Locks()
        self.queues = Queues(tables)
        self.in_touch_since = self._now()

    def back_in_touch(self) -> None:
        """A table has not been idle by its players' choice while they could not reach us."""
        self.in_touch_since = self._now()

    async def open(self, opening: Opening, options: Options) -> Table:
        async with self.queues.lock(opening.league.id, opening.room):
            return await self._open(opening, options, None)

    async def rematch(self, opening: Opening, old: Table) -> Table:
        """The first to ask opens a lobby like the last one. Each takes their old side.

        Asking never seats anyone at another table, and only the players of a match that has just
        ended can begin the next by it. Among guests, the first to ask is the new host.
        """
        person, now = opening.opener, self._now()
        assert person
        if old.is_open or not old.starters:
            raise Refused("not-now")
        async with self.queues.lock(old.league, old.room):
            if (table := self._lobby_after(old)) is None:
                if old.host is not None and self._has_gone_on_without(person.id, old):
                    raise Refused("rematch-begun")
                table = await self._open(opening, opening.league.defaults, old)
        played, side = person.id in old.starters, None
        if played and table.rules == old.rules:
            side = old.rules.side_of(old.starters.index(person.id))
        between = await rows.any_between(
            self._tables.database, old.league, old.room, old.number, old.id, table.id
        )
        may_begin = played and not between and rematch.is_recent(old, now)

        def take_seat(table: Table) -> Outcome:
            if table.status is not Status.LOBBY:
                raise Refused("already-started")
            if person.id in table.seated:
                full = may_begin and not any(seat.free for seat in table.seats)
                return lobby.start(table, person, now, self._rng) if full else Outcome(table)
            if may_begin:
                return lobby.join(table, person, side, now, self._rng)
            return lobby.take_seat(table, person, side, now)

        return await self._seat(table, person, take_seat)

    async def open_for_the_queue(self, opening: Opening, old: Table) -> None:
        """Follow a match with a lobby, if anyone still waits and the room has space."""
        async with self.queues.lock(old.league, old.room):
            room = await self.queues.read(old.league, old.room)
            league = opening.league
            space = len(room.tables) < league.most_tables and league.only_room in (None, old.room)
            called_off = league.admins_only and old.reason is Reason.ENDED
            wanted = room.waiting_for(old.rules) and self._lobby_after(old) is None
            if wanted and space and not called_off:
                await self._create(opening, opening.league.defaults, old, room)

    async def open_beside(self, opening: Opening, table: Table) -> None:
        """Open one more table like this, if the queue could fill it and the room has space."""
        league = opening.league
        async with self.queues.lock(table.league, table.room):
            room = await self.queues.read(table.league, table.room)
            all_full = not any(each.has_room_for(None) for each in room.tables)
            wanted = all_full and room.waiting_for(table.rules) >= table.rules.players
            allowed = not league.admins_only and league.only_room in (None, table.room)
            if wanted and allowed and len(room.tables) < league.most_tables and not self._full():
                options = rematch.options_like(table, league.defaults.turn_seconds)
                await self._create(opening, options, None, room)

    async def sit(self, table: Table, person: Person, side: int | None) -> Table:
        return await self._seat(
            table, person, lambda t: seating.sit(t, person, side, self._now(), self._rng)
        )

    async def sit_as_partner(self, table: Table, person: Person, partner: PersonId) -> Table:
        return await self._seat(
            table,
            person,
            lambda t: lobby.join_as_partner(t, person, partner, self._now(), self._rng),
        )

    async def invited_to(self, invitation: str) -> Table:
        table = await self._tables.by_code(invitations.code_in(invitation))
        if table is None:
            raise Refused("invitation-gone")
        invitations.require_good(table, invitation)
        return table

    async def sit_as_guest(self, table: Table, person: Person, invitation: str) -> Table:
        def sit(table: Table) -> Outcome:
            invitations.require_good(table, invitation)
            if not any(seat.person is None for seat in table.seats):
                raise Refused("guests-full")
            return seating.sit(table, person, None, self._now(), self._rng)

        return await self._seat(table, person, sit)

    async def start(self, table: Table, person: Person) -> Table:
        return await self._seat(
            table, person, lambda t: lobby.start(t, person, self._now(), self._rng)
        )

    async def _seat(self, table: Table, person: Person, command: Command) -> Table:
        async with self.queues.lock(table.league, table.room), self._one_at_a_time(person.id):
            seats = [t for t in await self._tables.of_person(person.id) if t.id != table.id]

            def within_limits(before: Table) -> Outcome:
                outcome = command(before)
                if person.id in outcome.table.seated and person.id not in before.seated:
                    for other in seats:
                        if (other.league, other.room) == (table.league, table.room):
                            raise Refused("at-another-table", number=other.number)
                    _require_room_for_one_more(self._counted(person.id, seats) - {table.id})
                return outcome

            table = await self._tables.change(table.id, within_limits)
            with suppress(StorageError):  # The seat is theirs, and the worker tries this again.
                await self.queues.serve(table.league, table.room)
            return table

    async def _open(self, opening: Opening, options: Options, after: Table | None) -> Table:
        league, opener = opening.league, opening.opener.id if opening.opener else None
        room = await self.queues.read(league.id, opening.room)
        if league.only_room not in (None, opening.room):
            raise Refused("other-topic")
        if league.admins_only and not opening.by_admin:
            raise Actor(opener, opening.by_admin).not_admin("admins-open")
        going = space.to_clear(
            room.tables, opener, league.most_tables, self._gives_way_in, after is None
        )
        if self._full():
            raise Refused("busy")

        async with self._one_at_a_time(opener):
            if opener is not None:
                own = self._counted(opener, await self._tables.of_person(opener))
                _require_room_for_one_more(own - {table.id for table in going})
            for table in going:
                table = await self._tables.change(table.id, lambda t: self._clear_away(t, opener))
                if table.is_open:  # Someone has played at this very moment.
                    raise space.RoomTaken(table, opener, self._gives_way_in(table))
            players = (after or options).rules.players
            passed_over = await self._passed_over(opening, room, players)
            room = await self.queues.read(league.id, opening.room)
            return await self._create(opening, options, after, room, passed_over)

    async def _passed_over(self, opening: Opening, room: Room, players: int) -> list[PersonId]:
        """Those in line for whom a new lobby holds no seats, so that ignoring it costs nothing."""
        if all(self._gives_way_in(table) <= 0 for table in room.tables):
            # A queue that has watched nobody play must not keep the seats from those who will.
            long_ago = self._now() - idleness.IDLE_SECONDS
            return await self.queues.waiting_since(opening.league.id, opening.room, long_ago)
        another_game = all(table.rules.players != players for table in room.tables)
        return [person.id for person in room.people] if another_game else []

    async def _create(
        self,
        opening: Opening,
        options: Options,
        after: Table | None,
        room: Room,
        passed_over: Sequence[PersonId] = (),
    ) -> Table:
        opener, now = opening.opener, self._now()
        table = Table(
            id=0,
            code=secrets.token_urlsafe(9),
            league=opening.league.id,
            room=opening.room,
            options=options,
            seats=(Seat(),) * options.rules.players,
            since=now,
            opener=opener.id if opener else None,
            host=opener.id if opener and opening.hosted else None,
            people={opener.id: opener} if opener else {},
            number=space.free_number(room.tables, after.number if after else 1),
            has_company=bool(room.tables),
            passed_over=tuple(passed_over),
        )
        if after:
            queueing = room.waiting_for(after.rules) > 0
            table = rematch.following(table, after, room.placed, queueing, now)
        opened = Outcome(room.served_at(table, now))
        if opener and opening.hosted:
            opened = lobby.take_seat(opened.table, opener, None, now)
        table = await self._tables.open(opened, opening.also)
        with suppress(StorageError):  # The table is open, and the worker tries this again.
            await self.queues.serve(table.league, table.room)
        return table

    def _open_lobbies(self) -> list[Table]:
        """No lobby is at rest, so all of them are in memory."""
        return [table for table in self._tables.active.values() if table.status is Status.LOBBY]

    def _lobby_after(self, old: Table) -> Table | None:
        return next((table for table in self._open_lobbies() if table.rematch_of == old.id), None)

    def _has_gone_on_without(self, person: PersonId, old: Table) -> bool:
        rematches = (table for table in self._tables.active.values() if table.rematch_of == old.id)
        return any(table.is_open and person not in table.seated for table in rematches)

    def _gives_way_in(self, table: Table) -> float:
        """A table keeps a new one out only while people are really playing at it."""
        if table.status is Status.PAUSED and not any(seat.present for seat in table.seats):
            return 0
        return idleness.idle_in(table, self._now(), self.in_touch_since)

    def _clear_away(self, table: Table, by: PersonId | None) -> Outcome:
        if self._gives_way_in(table) > 0:
            return Outcome(table)
        return idleness.close(table, by, Reason.IDLE, self._now())

    def _counted(self, person: PersonId, seats: Sequence[Table]) -> set[int]:
        """The tables that count toward a person's limit."""
        opened = (table for table in self._open_lobbies() if table.opener == person)
        return {table.id for table in (*seats, *opened)}


def _require_room_for_one_more(tables: set[int]) -> None:
    if len(tables) >= MOST_TABLES_A_PERSON:
        raise Refused("too-many-tables", most=MOST_TABLES_A_PERSON)
