"""What the players decide together, and a referee alone: ending, replacing and pausing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.table import idleness, lifecycle, seating
from bot.table.action import IN_A_MATCH, Action, Context, Whom
from bot.table.events import Departure, Voted
from bot.table.model import Command, Outcome, Table, Vote
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.table.view import TableView

# With no turn clock, any one player may replace someone who has kept them waiting this long.
SILENT_SECONDS = 120


class _Motion(Action, frozen=True):
    role = Role.REFEREE
    asks_a_referee = True

    def grave(self, table: TableView) -> bool:
        return True


class EndMatch(_Motion, frozen=True, tag="agree-end"):
    """Whoever opened a lobby may close it, and any one player a table that is idle."""

    role = Role.WATCHER  # The opener need not have sat down, so `needs` has the rule.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        may_vote = table.allows_votes and (seat is not None or _opened_this_lobby(table, actor))
        if may_vote or actor.role is Role.REFEREE:
            yield cls()

    def needs(self, table: Table, actor: Actor) -> Role:
        has_a_say = actor.id in table.seated or _opened_this_lobby(table, actor)
        return Role.WATCHER if has_a_say else Role.REFEREE

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        proposed = any(m.against is None and actor.id not in m.ayes for m in table.motions)
        return cls.offers(table, actor, seat) if proposed else ()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        now = context.now

        def close(table: Table) -> Outcome:
            return lifecycle.close(table, Reason.ENDED, now)

        if actor.role is Role.REFEREE:
            return close(table)
        _require(table.policy.votes)
        if _opened_this_lobby(table, actor):
            return close(table)
        if idleness.idle_in(table, now, context.in_touch_since) <= 0:
            return idleness.close(table, actor.id, Reason.ENDED, now)
        return _vote(table, Vote(actor.named.id), close, now)


class Replace(_Motion, frozen=True, tag="agree-replace"):
    person: Whom

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.allows_votes or actor.role is Role.REFEREE:
            yield from (cls(person) for person in table.seated if person != actor.id)

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        named = [m.against.id for m in table.motions if m.against and actor.id not in m.ayes]
        offers = cls.offers(table, actor, seat) if named else ()
        return [each for each in offers if each.person in named]

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person, now = self.person, context.now
        if person not in table.seated:
            raise Refused("player-gone")
        if actor.id == person:
            return seating.leave(table, person, Departure.LEFT, now)

        def remove(table: Table) -> Outcome:
            return seating.leave(table, person, Departure.REMOVED, now)

        if actor.role is Role.REFEREE:
            return remove(table)
        _require(table.policy.votes)
        unclocked = table.awaited == person and not table.options.turn_seconds
        waited = min(table.this_turn.clock.used_at(now), now - context.in_touch_since)
        if unclocked and waited >= SILENT_SECONDS:
            return remove(table)
        return _vote(table, Vote(actor.named.id, person), remove, now)


class Pause(Action, frozen=True, tag="pause"):
    when = IN_A_MATCH
    role = Role.REFEREE

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.allows_pauses and table.status is Status.PLAYING:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        _require(table.policy.pauses)
        if table.status is Status.PAUSED:
            raise Refused("paused")
        return lifecycle.pause(table, Reason.ASKED, context.now)


class Resume(Action, frozen=True, tag="resume"):
    prominent = True
    when = IN_A_MATCH
    role = Role.REFEREE

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.status is Status.PAUSED and (
            seat is not None or any(each.person and not each.away for each in table.seats)
        ):
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if table.status is not Status.PAUSED:
            raise Refused("not-paused")
        back = Outcome(table)
        if actor.id in table.seated:
            back = seating.come_back(table, actor.named.id, context.now)
        if not any(seat.present for seat in back.table.seats):
            raise Refused("nobody-playing")
        return back.then(lambda table: lifecycle.resume(table, context.now))


def tally(table: Table, against: PersonId | None) -> tuple[tuple[PersonId, ...], int]:
    """Who is for a motion, and how many it needs. Those who are away count only if they vote."""
    ayes = tuple(vote.voter for vote in table.votes if vote.against == against)
    voters = {*ayes, *(seat.person for seat in table.seats if seat.present)}
    return ayes, len(voters) // 2 + 1


def _vote(table: Table, vote: Vote, motion: Command, now: float) -> Outcome:
    voted = Outcome(table)
    if vote not in table.votes:
        table = replace(table, votes=(*table.votes, vote))
        voted = Outcome(table, Voted(now, vote.voter, vote.against))
    ayes, need = tally(table, vote.against)
    return voted.then(motion) if len(ayes) >= need else voted


def _opened_this_lobby(table: Table | TableView, actor: Actor) -> bool:
    return table.status is Status.LOBBY and actor.id is not None and actor.id == table.opener


def _require(allowed: bool) -> None:
    if not allowed:
        raise Refused("not-at-this-table")
