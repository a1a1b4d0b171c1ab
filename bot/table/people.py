"""People, as tables know them: by our own ids."""

from collections.abc import Hashable
from enum import IntEnum
from typing import NewType

from msgspec import Struct
from msgspec.structs import replace

from bot.table.refusal import Refused

PersonId = NewType("PersonId", int)
LeagueId = NewType("LeagueId", int)  # The circle of people that a table counts for.
# Who sits in each seat. None is a computer.
Lineup = tuple[PersonId | None, ...]

NOT_STORED = PersonId(0)  # Someone who has only looked on.


class Person(Struct, frozen=True):
    id: PersonId
    name: str
    forgotten: bool = False
    alias: str = ""  # All that strangers are told of them.

    @property
    def to_strangers(self) -> "Person":
        return replace(self, name=self.alias)


class Role(IntEnum):
    """What someone is to a table, whether or not they sit at it. Each includes the last."""

    WATCHER = 0
    MEMBER = 1  # May take a seat.
    REFEREE = 2


class Actor(Struct, frozen=True):
    """Whoever asks for something."""

    person: Person | None  # None for an admin who does not say who they are.
    role: Role = Role.WATCHER  # At the least.
    user: Hashable = None  # Who they are to the frontend, which knows those that we do not store.
    where: Hashable = None  # Where they asked, if the frontend has such places.
    unconfirmed: bool = False  # They may be more than this, though nobody could vouch for it.

    @property
    def id(self) -> PersonId | None:
        return self.person.id if self.person else None

    @property
    def named(self) -> Person:
        if self.person is None:
            raise Refused("anonymous")
        return self.person

    def found_to_be(self, role: Role | None) -> "Actor":
        """None is no answer. One who was unconfirmed stays so, unless they were found at all."""
        unconfirmed = role is None or (self.unconfirmed and role is Role.WATCHER)
        return replace(self, role=max(self.role, role or Role.WATCHER), unconfirmed=unconfirmed)

    def not_a_member(self) -> Refused:
        return Refused("member-unknown") if self.unconfirmed else Refused("only-watching")

    def not_admin(self, reason: str) -> Refused:
        """The refusal for what only a referee may do."""
        return Refused("admin-unknown") if self.unconfirmed else Refused(reason)
