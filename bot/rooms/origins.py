"""The two origins of tables that people open themselves: a group's rooms, and a person's own."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Protocol

from bot.rooms.lobbies import Lobbies, Opening
from bot.runtime.origin import Origin
from bot.storage import standings
from bot.storage.database import Step, StorageError
from bot.table.action import Action
from bot.table.lobby import SetOption
from bot.table.model import Table
from bot.table.next_match import GetSeat, JoinQueue, LeaveQueue, PairUp, Rematch
from bot.table.people import Actor, LeagueId, Role
from bot.table.refusal import Refused
from bot.table.seating import Leave, Sit
from bot.table.waiting import Queue, people_in


class Chats(Protocol):
    """What only the chat that a room is in can say."""

    async def role(self, league: LeagueId, user: Hashable, wanted: Role) -> Role | None: ...

    async def opening_after(self, old: Table, opener: Actor) -> Opening:
        """For a table that follows this one, where the opener last saw it."""

    async def opening_alone(self, opener: Actor) -> Opening:
        """For a table in the opener's own chat."""

    async def remember_alone(self, table: Table, key: str) -> None:
        """Its host chose this option for a match with computers, and will want it for the next."""


class _RoomOrigin(Origin):
    def __init__(self, lobbies: Lobbies, chats: Chats, rng: Random, beat: float) -> None:
        super().__init__(lobbies.tables, rng, beat)
        self._lobbies = lobbies
        self._queues = lobbies.queues
        self._chats = chats

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        command = self.command(actor, action)
        if isinstance(action, Rematch | GetSeat | JoinQueue | PairUp | LeaveQueue):
            command(table)  # It changes nothing, but may refuse.
        match action:
            case Rematch():
                return await self._rematch(table, actor)
            case GetSeat():
                return await self._get_seat(table, actor)
            case JoinQueue(wants_partner):
                return await self._queues.join(table, actor.named, wants_partner)
            case PairUp(partner):
                return await self._queues.pair(table, actor.named, partner)
            case LeaveQueue():
                if not await self._queues.leave(actor.named.id, table.league, table.room):
                    raise Refused("not-queueing")
            case Leave() if table.is_open and actor.id not in table.seated:
                # Leaving the queue frees any seat that was held for them.
                if not await self._queues.leave(actor.named.id, table.league, table.room):
                    return await self.tables.change(table.id, command)
            case _ if action.joins:
                return await self._lobbies.seat(table, actor.named, command)
            case _:
                return await self.tables.change(table.id, command)
        return await self.tables.get(table.id)

    async def _get_seat(self, table: Table, actor: Actor) -> Table:
        person, sit = actor.named, self.command(actor, Sit())
        with suppress(Refused):  # If that holds for the queue too, the queue says so.
            return await self._lobbies.seat(table, person, sit)
        table = await self._queues.join(table, person, None)
        return (
            await self._lobbies.seat(table, person, sit) if table.has_room_for(person.id) else table
        )

    async def _rematch(self, old: Table, actor: Actor) -> Table:
        opening = await self._chats.opening_after(old, actor)
        if opening.league.admins_only:
            opening = replace(opening, opener=await self.vouch_for(actor, old, Role.REFEREE))
        return await self._lobbies.rematch(opening, old, self.context)


class GroupRoom(_RoomOrigin):
    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        if action.role is Role.MEMBER:
            await self._lobbies.refuse_if_barred(table.league, actor)
        return await super().perform(table, actor, action)

    async def role(self, table: Table, actor: Actor, wanted: Role) -> Role | None:
        if actor.person is None:
            return actor.role
        role = await self._chats.role(table.league, actor.user, wanted)
        # Whoever has a place here got it as a member, perhaps by a tap in the group.
        known = (*table.players, *table.expected, *(p.id for p in people_in(self.queue_at(table))))
        return Role.MEMBER if role is None and wanted is Role.MEMBER and actor.id in known else role

    async def on_finished(self, table: Table) -> Sequence[Step]:
        return [standings.add_played(table.id, [*filter(None, table.starters)], private=False)]

    def queue_at(self, table: Table) -> Queue:
        return self._queues.waiting_in(table.league, table.room)


class PrivateRoom(_RoomOrigin):
    async def role(self, table: Table, actor: Actor, wanted: Role) -> Role:
        """A host runs their own table, but is only one voice in a match that friends began."""
        if actor.id == table.host and set(table.starters) <= {table.host, None}:
            return Role.REFEREE
        return Role.MEMBER if actor.id in (*table.players, *table.expected) else Role.WATCHER

    async def perform(self, table: Table, actor: Actor, action: Action) -> Table:
        if isinstance(action, Rematch):
            self._refuse_a_rival(table, actor)
        table = await super().perform(table, actor, action)
        if isinstance(action, SetOption) and table.with_computers and not table.invitation:
            with suppress(StorageError):  # It holds at this table all the same.
                await self._chats.remember_alone(table, action.key)
        return table

    async def on_finished(self, table: Table) -> Sequence[Step]:
        """The match is in the host's league, but each friend has it in their history."""
        return [standings.add_played(table.id, table.players, private=True)]

    def _refuse_a_rival(self, old: Table, actor: Actor) -> None:
        """The first to ask is the new host, and a latecomer must not open a second table."""
        for table in self.tables.active.values():
            begun = table.source.rematch_of == old.id and table.is_open and table.match
            if begun and actor.id not in table.seated:
                raise Refused("rematch-begun")
