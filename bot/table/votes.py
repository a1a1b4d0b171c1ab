"""Who may end a match, replace a player, or pause."""

from dataclasses import replace

from bot.table import idleness, lifecycle, seating
from bot.table.events import Departure, Voted
from bot.table.model import Command, Outcome, Table, Vote
from bot.table.people import Actor, PersonId
from bot.table.refusal import Refused
from bot.table.status import Reason, Status

# With no turn clock, any one player may replace someone who has kept them waiting this long.
SILENT_SECONDS = 120


def end(table: Table, actor: Actor, now: float, in_touch_since: float) -> Outcome:
    def close(table: Table) -> Outcome:
        return lifecycle.close(table, Reason.ENDED, now)

    table.require_open()
    if table.status is Status.LOBBY and actor.person is not None and actor.person == table.opener:
        return close(table)
    idle = idleness.idle_in(table, now, in_touch_since) <= 0
    if idle and actor.person in table.seated and not actor.admin:
        return idleness.close(table, actor.person, Reason.ENDED, now)
    return _by_consent(table, actor, None, close, now)


def unseat(
    table: Table, actor: Actor, person: PersonId, now: float, in_touch_since: float
) -> Outcome:
    table.require_open()
    if person not in table.seated:
        raise Refused("player-gone")
    if actor.person == person:
        return seating.leave(table, person, Departure.LEFT, now)

    def remove(table: Table) -> Outcome:
        return seating.leave(table, person, Departure.REMOVED, now)

    unclocked = table.awaited == person and not table.options.turn_seconds
    waited = min(table.clock.used_at(now), now - in_touch_since)
    if actor.person in table.seated and unclocked and waited >= SILENT_SECONDS:
        return remove(table)
    return _by_consent(table, actor, person, remove, now)


def pause(table: Table, actor: Actor, now: float) -> Outcome:
    _require_match(table, actor)
    if table.status is Status.PAUSED:
        raise Refused("paused")
    return lifecycle.pause(table, Reason.ASKED, now)


def resume(table: Table, actor: Actor, now: float) -> Outcome:
    _require_match(table, actor)
    if table.status is not Status.PAUSED:
        raise Refused("not-paused")
    back = Outcome(table)
    if actor.person is not None and actor.person in table.seated:
        back = seating.come_back(table, actor.person, now)
    if not any(seat.present for seat in back.table.seats):
        raise Refused("nobody-playing")
    return back.then(lambda table: lifecycle.resume(table, now))


def tally(table: Table, against: PersonId | None) -> tuple[int, int]:
    """The votes that a motion has and needs. People who are away count only if they vote."""
    ayes = {vote.voter for vote in table.votes if vote.against == against}
    voters = ayes | {seat.person for seat in table.seats if seat.present}
    return len(ayes), len(voters) // 2 + 1


def _by_consent(
    table: Table, actor: Actor, against: PersonId | None, motion: Command, now: float
) -> Outcome:
    """An admin decides alone. A player votes, and a majority carries the motion."""
    # A host runs their own table, but is only one voice in a match that friends began with them.
    if actor.admin and (table.host is None or set(table.starters) <= {table.host, None}):
        return motion(table)
    if actor.person is None or actor.person not in table.seated:
        raise actor.not_admin("players-or-admins")
    vote, voted = Vote(actor.person, against), Outcome(table)
    if vote not in table.votes:
        voted = Outcome(replace(table, votes=(*table.votes, vote)), Voted(now, vote.voter, against))
    have, need = tally(voted.table, against)
    return voted.then(motion) if have >= need else voted


def _require_match(table: Table, actor: Actor) -> None:
    table.require_open()
    if table.status is Status.LOBBY:
        raise Refused("not-started")
    if not actor.admin and actor.person not in table.seated:
        raise actor.not_admin("players-or-admins")
