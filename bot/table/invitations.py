"""The link that lets a host's friends sit down, each from their own chat."""

import secrets
from dataclasses import replace

from bot.table.events import Adjusted
from bot.table.model import Outcome, Table
from bot.table.people import PersonId
from bot.table.refusal import Refused

SEPARATOR = "--"
_SECRET_BYTES = 9


def invite(table: Table, person: PersonId, now: float) -> Outcome:
    _require_host(table, person)
    if table.invitation:
        return Outcome(table)
    invitation = table.code + SEPARATOR + secrets.token_hex(_SECRET_BYTES)
    since = table.since if table.match else now
    return Outcome(replace(table, invitation=invitation, since=since), Adjusted())


def withdraw(table: Table, person: PersonId, now: float) -> Outcome:
    _require_host(table, person)
    since = table.since if table.match else now
    return Outcome(replace(table, invitation=None, since=since), Adjusted())


def code_in(invitation: str) -> str:
    return invitation.rpartition(SEPARATOR)[0]


def require_good(table: Table, invitation: str) -> None:
    if not (invitation.isascii() and secrets.compare_digest(table.invitation or "", invitation)):
        raise Refused("invitation-gone")


def _require_host(table: Table, person: PersonId) -> None:
    table.require_open()
    if person != table.host:
        raise Refused("host-only")
