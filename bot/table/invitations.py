"""The link that lets a host's friends sit down, each from their own chat."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from bot.table import seating
from bot.table.action import Action, Context
from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.people import Actor
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView

SEPARATOR = "--"
_SECRET_BYTES = 9


class Invite(Action, frozen=True, tag="invite"):
    prominent = True

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.status is Status.LOBBY and table.host and table.host.id == actor.id:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        fresh = table.code + SEPARATOR + secrets.token_hex(_SECRET_BYTES)
        return _with_invitation(table, actor, table.invitation or fresh, context.now)


class Withdraw(Action, frozen=True, tag="withdraw"):
    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.invited and table.host and table.host.id == actor.id:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        return _with_invitation(table, actor, None, context.now)


class AcceptInvitation(Action, frozen=True, tag="accept"):
    """It is never offered, since only the link has it."""

    joins = True

    invitation: str

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        require_good(table, self.invitation)
        if all(seat.person for seat in table.seats):
            raise Refused("guests-full")
        return seating.sit(table, actor.named, None, context)


def code_in(invitation: str) -> str:
    return invitation.rpartition(SEPARATOR)[0]


def require_good(table: Table, invitation: str) -> None:
    known = table.invitation
    if not (known and invitation.isascii() and secrets.compare_digest(known, invitation)):
        raise Refused("invitation-gone")


def _with_invitation(table: Table, actor: Actor, invitation: str | None, now: float) -> Outcome:
    if actor.named.id != table.host:
        raise Refused("host-only")
    if invitation == table.invitation:
        return Outcome(table)
    since = table.since if table.match else now
    return Outcome(replace(table, invitation=invitation, since=since), Adjusted())
