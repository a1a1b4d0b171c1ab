"""What it takes to be an action: something that a person can do at a table, from any frontend."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct

from bot.table.model import Outcome, Table
from bot.table.people import Actor, PersonId, Role
from bot.table.status import Status
from bot.table.view import TableView
from bot.table.waiting import Queue

# An action can be forged, so its numbers are held to what the database's columns can take.
Number = Annotated[int, Meta(ge=0, lt=2**31)]
Whom = Annotated[PersonId, Meta(ge=0, lt=2**31)]

IN_THE_LOBBY = (Status.LOBBY,)
IN_A_MATCH = (Status.PLAYING, Status.PAUSED)
WHILE_OPEN = (*IN_THE_LOBBY, *IN_A_MATCH)
ONCE_ENDED = (Status.FINISHED, Status.CLOSED)


class Context(Struct, frozen=True):
    """All that an action depends on besides the table and the actor."""

    now: float
    rng: Random
    beat: float = 0  # The length of the game's pauses, in seconds.
    queue: Queue = ()  # Who waits for a seat in the table's room.


class Action(Struct, frozen=True, array_like=True):
    """Buttons carry its tag and its fields, so keep both, and add only fields with defaults."""

    when: ClassVar[tuple[Status, ...]] = WHILE_OPEN
    role: ClassVar[Role] = Role.WATCHER  # What someone with no seat must be.
    asks_a_referee: ClassVar[bool] = False  # It turns out differently if a player is one.
    joins: ClassVar[bool] = False  # It may give the actor a seat, or a place in line.
    wakes: ClassVar[bool] = False  # It first brings back an actor who is away.
    prominent: ClassVar[bool] = False  # It is in sight whenever it is offered.
    cost: ClassVar[int] = 1  # To the throttle.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        """Those that `apply` would accept, given that `when` and `role` are met."""
        return ()

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        """Those of `offers` that have a button in plain sight, not behind a menu or a command."""
        return cls.offers(table, actor, seat) if cls.prominent else ()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        raise NotImplementedError

    def needs(self, table: Table, actor: Actor) -> Role:
        return Role.WATCHER if table.is_open and actor.id in table.seated else self.role

    def grave(self, table: TableView) -> bool:
        """It cannot be undone. Such an action is in sight only once someone has proposed it."""
        return False
