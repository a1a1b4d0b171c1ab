"""What comes next: a place in the queue, a rematch, a series' next deal, or a page of its origin's.

These leave the table as it is. It says whether they may be asked, and its origin does the rest.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from bot.table.action import ONCE_ENDED, WHILE_OPEN, Action, Context, Whom
from bot.table.model import Outcome, Table
from bot.table.people import Actor, Role
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.table.view import TableView
from bot.table.waiting import HeldFor, open_to_a_partner, place_of

PARTNERS_IN_SIGHT = 2


class _Queueing(Action, frozen=True):
    when = (*WHILE_OPEN, *ONCE_ENDED)  # A queue outlives the table that its buttons name.
    role = Role.MEMBER
    joins = True
    cost = 2

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if table.seating is not Seating.OPEN:
            raise Refused("groups-only")
        return Outcome(table)


class GetSeat(_Queueing, frozen=True, tag="get-seat"):
    """One button for `Sit` here, `Sit` in a lobby of the room, or failing those `JoinQueue`."""


class JoinQueue(_Queueing, frozen=True, tag="queue"):
    """Asking again keeps the place."""

    wants_partner: bool | None = None  # None leaves it as it was.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is None and _may_queue(table, actor):
            place = place_of(actor.id, table.queue)
            wish = table.queue[place - 1].wants_partner if place else None
            wishes = (False, True) if table.rules.has_partners else (False,)
            yield from (cls(each) for each in wishes if each is not wish)

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        """While there is no line, and a seat may soon be had without one, it keeps out of sight."""
        if seat is not None or place_of(actor.id, table.queue):
            return ()
        a_line = table.queue or any(hold.why is HeldFor.NEXT for hold in table.holds)
        full = table.status is not Status.LOBBY and not any(each.computer for each in table.seats)
        return cls.offers(table, actor, seat) if a_line or full else ()


class PairUp(_Queueing, frozen=True, tag="pair"):
    """Share the place of someone who has asked for a partner."""

    partner: Whom

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is None and _may_queue(table, actor):
            yield from (cls(p.id) for p in open_to_a_partner(table.queue) if p.id != actor.id)

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        return [*cls.offers(table, actor, seat)][:PARTNERS_IN_SIGHT] if table.queue else ()


class LeaveQueue(_Queueing, frozen=True, tag="leave-queue"):
    prominent = True
    role = Role.WATCHER
    joins = False

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if place_of(actor.id, table.queue):
            yield cls()


class Rematch(Action, frozen=True, tag="rematch"):
    prominent = True
    when = ONCE_ENDED
    role = Role.MEMBER
    joins = True

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        possible = table.allows_rematch and table.result and table.reason is not Reason.GONE
        if possible and (seat is not None or table.seating is Seating.OPEN):
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if not table.policy.rematch:
            raise Refused("not-at-this-table")
        if table.result is None or table.reason is Reason.GONE:
            raise Refused("table-closed")
        return Outcome(table)


class NextDeal(Action, frozen=True, tag="next-deal"):
    """With none left to play, the actor stays where they are."""

    prominent = True
    when = ONCE_ENDED

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.solitaire and seat is not None:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        table.own_seat(actor.id)
        if not table.policy.solitaire:
            raise Refused("not-at-this-table")
        return Outcome(table)


class ToTheEvent(Action, frozen=True, tag="to-event"):
    when = (*WHILE_OPEN, *ONCE_ENDED)

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.part_of:
            yield cls()

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        return () if table.status.is_open else cls.offers(table, actor, seat)

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if not table.policy.part_of:
            raise Refused("not-at-this-table")
        return Outcome(table)


class AboutThePlayers(Action, frozen=True, tag="players"):
    """To avoid or report one."""

    prominent = True
    when = ONCE_ENDED
    role = Role.MEMBER

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        people = [person.id for person in table.roster if person]
        if table.among_strangers and table.match and actor.id in people and people[1:]:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if not table.among_strangers:
            raise Refused("not-at-this-table")
        return Outcome(table)


def _may_queue(table: TableView, actor: Actor) -> bool:
    return (
        table.status.is_open and table.seating is Seating.OPEN and not table.has_room_for(actor.id)
    )
