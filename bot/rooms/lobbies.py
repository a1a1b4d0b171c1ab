"""Opening a table, a rematch, and taking a seat: the rules that look beyond one table."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.concurrency import Locks
from bot.rooms import rematch, space
from bot.rooms.league import MOST_TABLES_A_PERSON, League
from bot.rooms.queues import Queues, Room
from bot.runtime.tables import Tables
from bot.storage import refereeing
from bot.storage import tables as rows
from bot.storage.database import Step, StorageError
from bot.table import invitations, lifecycle, lobby, reservations, seating
from bot.table.action import Context
from bot.table.events import Departure
from bot.table.model import Command, Outcome, Table
from bot.table.options import Options
from bot.table.people import Actor, LeagueId, Person, PersonId, Role
from bot.table.policy import Source
from bot.table.refusal import Refused
from bot.table.status import Reason, Status


@dataclass(frozen=True, slots=True)
class Opening:
    """A request for a new table."""

    league: League
    room: int
    opener: Actor  # With no person: the queue, or an admin who does not say who they are.
    shown_in: int  # Not its own room, if it joins or follows a table that has moved.
    # The frontend's own rows for the new table, from its id, so that they share its commit.
    also: Callable[[int], Sequence[Step]] = lambda _: ()

    @property
    def in_its_place(self) -> bool:
        return self.league.only_room in (None, self.shown_in)


class Lobbies:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.queues = Queues(tables)
        self._door = tables.door
        self._now = tables.clock.now
        self._one_at_a_time = Locks()

    async def refuse_if_barred(self, league: LeagueId, actor: Actor) -> None:
        if await refereeing.is_barred(self.tables.database, league, actor.user):
            raise Refused("barred")

    async def bar(self, league: LeagueId, person: PersonId, user: Hashable) -> None:
        """They lose any place in a lobby or a queue, but play out a match that has begun."""
        if not await refereeing.bar(self.tables.database, league, person, user):
            raise Refused("already-done")

        def unseat(table: Table) -> Outcome:
            if table.status is Status.LOBBY and person in (*table.seated, *table.expected):
                return seating.leave(table, person, Departure.REMOVED, self._now())
            return Outcome(table)

        await self.queues.leave_all(person, league)
        await self.tables.change_all(league, unseat)

    async def open(self, opening: Opening, options: Options) -> Table:
        await self.refuse_if_barred(opening.league.id, opening.opener)
        async with self.queues.lock(opening.league.id, opening.room):
            return await self._open(opening, options, None)

    async def rematch(
        self, opening: Opening, old: Table, context: Callable[[Table], Context]
    ) -> Table:
        """The first to ask opens a lobby like the last one. Each takes their old side.

        Asking never seats anyone at another table, and only the players of a match that has just
        ended can begin the next by it.
        """
        person, now = opening.opener.named, self._now()
        async with self.queues.lock(opening.league.id, opening.room):
            if (table := self._lobby_after(old)) is None:
                table = await self._open(opening, opening.league.defaults, old)
        played, side = person.id in old.starters, None
        if played and table.rules == old.rules:
            side = old.rules.side_of(old.starters.index(person.id))
        straight_after = (await self._successor(old) or table.id) >= table.id
        may_begin = played and straight_after and rematch.is_recent(old, now)

        def take_seat(table: Table) -> Outcome:
            if table.status is not Status.LOBBY:
                raise Refused("already-started")
            if person.id in table.seated:
                if may_begin and not any(seat.free for seat in table.seats):
                    return lobby.Start().apply(table, opening.opener, context(table))
                return Outcome(table)
            if may_begin:
                return lobby.join(table, person, side, context(table))
            return lobby.take_seat(table, person, side, now)

        return await self.seat(table, person, take_seat)

    async def open_for_the_queue(self, opening: Opening, old: Table) -> None:
        """Follow a match with one lobby, if anyone still waits and the room has space."""
        async with self.queues.lock(old.league, old.room):
            room = await self.queues.read(old.league, old.room)
            league = opening.league
            has_space = len(room.tables) < league.most_tables
            called_off = league.admins_only and old.reason is Reason.ENDED
            allowed = opening.in_its_place and not (called_off or self._door.is_shut(league.id))
            followed = self._lobby_after(old) or await self._successor(old)
            if room.waiting_for(old.rules) and has_space and allowed and not followed:
                await self._create(opening, league.defaults, old, room)

    async def open_beside(self, opening: Opening, table: Table) -> None:
        """Open one more table like this, if the queue could fill it and the room has space."""
        league = opening.league
        async with self.queues.lock(table.league, table.room):
            room = await self.queues.read(table.league, table.room)
            all_full = not any(each.has_room_for(None) for each in room.tables)
            wanted = all_full and room.waiting_for(table.rules) >= table.rules.players
            allowed = not league.admins_only and opening.in_its_place
            allowed &= not (self._door.is_shut(league.id) or self._door.overloaded())
            if wanted and allowed and len(room.tables) < league.most_tables:
                options = rematch.options_like(table, league.defaults.turn_seconds)
                await self._create(opening, options, None, room)

    async def invited_to(self, invitation: str) -> Table:
        table = await self.tables.by_code(invitations.code_in(invitation))
        if table is None:
            raise Refused("invitation-gone")
        invitations.require_good(table, invitation)
        return table

    async def seat(self, table: Table, person: Person, command: Command) -> Table:
        """For a command that may seat this person: nobody sits at two tables in a room."""
        async with self.queues.lock(table.league, table.room), self._one_at_a_time(person.id):
            seats = [t for t in await self.tables.of_person(person.id) if t.id != table.id]

            def within_limits(before: Table) -> Outcome:
                outcome = command(before)
                if person.id in outcome.table.seated and person.id not in before.seated:
                    for other in seats:
                        if (other.league, other.room) == (table.league, table.room):
                            raise Refused("at-another-table", number=other.source.number)
                    _require_room_for_one_more(self._counted(person.id, seats) - {table.id})
                return outcome

            table = await self.tables.change(table.id, within_limits)
            with suppress(StorageError):  # The seat is theirs, and the worker tries this again.
                await self.queues.serve(table.league, table.room)
            return table

    async def _open(self, opening: Opening, options: Options, after: Table | None) -> Table:
        league, opener = opening.league, opening.opener.id
        room = await self.queues.read(league.id, opening.room)
        if not opening.in_its_place:
            raise Refused("other-topic")
        if league.admins_only and opening.opener.role < Role.REFEREE:
            raise opening.opener.not_admin("admins-open")
        going = space.to_clear(
            room.tables, opener, league.most_tables, self._gives_way_in, after is None
        )
        self._door.require_open(league.id)

        async with self._one_at_a_time(opener):
            if opener is not None:
                own = self._counted(opener, await self.tables.of_person(opener))
                _require_room_for_one_more(own - {table.id for table in going})
            for table in going:
                table = await self.tables.change(table.id, self._clear_away)
                if table.is_open:  # Someone has played at this very moment.
                    raise space.RoomTaken(table, opener, self._gives_way_in(table))
            room = await self.queues.read(league.id, opening.room)
            return await self._create(opening, options, after, room)

    async def _create(
        self, opening: Opening, options: Options, after: Table | None, room: Room
    ) -> Table:
        league, opener, now = opening.league, opening.opener.person, self._now()
        number = space.free_number(room.tables, after.source.number if after else 1)
        source = Source(league.origin, league.id, opening.room, number, bool(room.tables))
        table = Table.new(source, league.policy, options, now)
        if opener:
            table = replace(table, opener=opener.id).with_people(opener)
        if after:
            queueing = room.waiting_for(after.rules) > 0
            table = rematch.following(table, after, room.placed, queueing, now)
        waiting = Room([*room.tables, table], room.entries).waiting
        opened = Outcome(reservations.held_for(table, waiting, now))
        if opener and opener.id == table.host:
            opened = lobby.take_seat(opened.table, opener, None, now)
        table = await self.tables.open(opened, opening.also)
        with suppress(StorageError):  # The table is open, and the worker tries this again.
            await self.queues.serve(table.league, table.room)
        return table

    def _open_lobbies(self) -> list[Table]:
        """No lobby is at rest, so all of them are in memory."""
        return [table for table in self.tables.active.values() if table.status is Status.LOBBY]

    def _lobby_after(self, old: Table) -> Table | None:
        return next(
            (table for table in self._open_lobbies() if table.source.rematch_of == old.id), None
        )

    async def _successor(self, old: Table) -> int | None:
        place = old.league, old.room, old.source.number
        return await rows.next_in_its_place(self.tables.database, *place, after=old.id)

    def _gives_way_in(self, table: Table) -> float:
        return space.gives_way_in(table, self._now(), self.tables.in_touch_since)

    def _clear_away(self, table: Table) -> Outcome:
        if self._gives_way_in(table) > 0:
            return Outcome(table)
        return lifecycle.close(table, Reason.IDLE, self._now())

    def _counted(self, person: PersonId, seats: Sequence[Table]) -> set[int]:
        """The tables that count toward a person's limit."""
        opened = (table for table in self._open_lobbies() if table.opener == person)
        return {table.id for table in (*seats, *opened) if not table.policy.solitaire}


def _require_room_for_one_more(tables: set[int]) -> None:
    if len(tables) >= MOST_TABLES_A_PERSON:
        raise Refused("too-many-tables", most=MOST_TABLES_A_PERSON)
