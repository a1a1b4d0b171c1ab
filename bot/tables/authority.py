"""Who may end a match, replace a player, pause, or open a table."""

from dataclasses import dataclass, replace

from bot.tables import lifecycle, seating
from bot.tables.model import Chat, Refused, Status, Table

END = "end"


@dataclass(frozen=True, slots=True)
class Actor:
    person: int | None  # None for an anonymous admin or a channel.
    admin: bool


def check_may_open(chat: Chat, topic: int, actor: Actor) -> None:
    preferences = chat.preferences
    if preferences.only_topic not in (None, topic):
        raise Refused("other-topic")
    if preferences.admins_only and not actor.admin:
        raise Refused("admins-open")


def end(table: Table, actor: Actor, now: float) -> Table:
    table.require_open()
    own_lobby = (
        table.status is Status.LOBBY and actor.person is not None and actor.person == table.opener
    )
    if not own_lobby:
        table, carried = _vote(table, END, actor)
        if not carried:
            return table
    return lifecycle.close(table, lifecycle.ENDED, now)


def unseat(table: Table, actor: Actor, person: int, now: float) -> Table:
    table.require_open()
    if person not in table.seated:
        raise Refused("player-gone")
    table, carried = _vote(table, str(person), actor)
    return seating.leave(table, person, now) if carried or actor.person == person else table


def pause(table: Table, actor: Actor, now: float) -> Table:
    _require_match(table, actor)
    if table.status is Status.PAUSED:
        raise Refused("paused")
    return lifecycle.pause(table, lifecycle.ASKED, now)


def resume(table: Table, actor: Actor, now: float) -> Table:
    _require_match(table, actor)
    if table.status is not Status.PAUSED:
        raise Refused("not-paused")
    if (own := table.seat_of(actor.person)) is not None:
        table = seating.come_back(table, own, now)
    if not any(seat.present for seat in table.seats):
        raise Refused("nobody-playing")
    return lifecycle.resume(table)


def tally(table: Table, motion: str) -> tuple[int, int]:
    """The votes that a motion has and needs. People who are away count only if they vote."""
    votes = {person for person in table.votes.get(motion, ()) if person in table.seated}
    voters = votes | {seat.person for seat in table.seats if seat.present}
    return len(votes), len(voters) // 2 + 1


def _vote(table: Table, motion: str, actor: Actor) -> tuple[Table, bool]:
    if actor.admin:
        return table, True
    if actor.person is None or actor.person not in table.seated:
        raise Refused("players-or-admins")
    votes = tuple(dict.fromkeys([*table.votes.get(motion, ()), actor.person]))
    table = replace(table, votes={**table.votes, motion: votes})
    have, need = tally(table, motion)
    return table, have >= need


def _require_match(table: Table, actor: Actor) -> None:
    table.require_open()
    if table.status is Status.LOBBY:
        raise Refused("not-started")
    if not actor.admin and actor.person not in table.seated:
        raise Refused("players-or-admins")
