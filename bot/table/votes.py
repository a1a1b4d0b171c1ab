"""What the players decide together, and a referee alone: ending, replacing and pausing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.table import lifecycle, majority, seating
from bot.table.action import IN_A_MATCH, Action, Context, Whom
from bot.table.events import Adjusted, Deed, Departure, Ruled, SaidNo, Voted
from bot.table.model import Command, Outcome, Table, Vote
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.table.view import TableView

PAUSES_EACH = 2  # In a match with other people.


class _Motion(Action, frozen=True):
    role = Role.REFEREE
    asks_a_referee = True
    wakes = True

    def grave(self, table: TableView) -> bool:
        return True


class EndMatch(_Motion, frozen=True, tag="agree-end"):
    """Whoever opened a lobby may close it."""

    role = Role.WATCHER  # The opener need not have sat down, so `needs` has the rule.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        opened = table.allows_votes and _opened_this_lobby(table, actor)
        if opened or actor.role is Role.REFEREE or _may_propose(table, seat, None):
            yield cls()

    def needs(self, table: Table, actor: Actor) -> Role:
        has_a_say = actor.id in table.seated or _opened_this_lobby(table, actor)
        return Role.WATCHER if has_a_say else Role.REFEREE

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        now = context.now

        def close(table: Table) -> Outcome:
            return lifecycle.close(table, Reason.ENDED, now)

        if table.policy.votes and _opened_this_lobby(table, actor):
            return close(table)
        if actor.role is Role.REFEREE:
            return _as_referee(table, actor, Deed.END, close, now)
        return _vote(table, Vote(actor.named.id), now)


class Replace(_Motion, frozen=True, tag="agree-replace"):
    """Put someone out of the match, for good."""

    person: Whom

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        for person in table.seated:
            may = actor.role is Role.REFEREE or _may_propose(table, seat, person)
            if may and person != actor.id and not table.series:
                yield cls(person)

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person, now = self.person, context.now
        if person not in table.seated:
            raise Refused("player-gone")
        if actor.id == person:
            return seating.leave(table, person, Departure.LEFT, now)
        if actor.role is Role.REFEREE:
            return put_out(table, actor, person, now)
        if seating.is_overdue(table, person, actor):  # That is enough, and spoils nothing.
            return seating.CallTime(table.move_number).apply(table, actor, context)
        return _vote(table, Vote(actor.named.id, person), now)


class Ballot(Action, frozen=True, tag="ballot"):
    """One vote on a motion that is open, a referee's too. A motion that cannot carry is dropped."""

    wakes = True

    aye: bool
    person: Whom | None = None  # None is the motion to end the match.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        for motion in table.motions if seat is not None and actor.id in table.voices else ():
            if motion.awaits(actor.id) and _may_propose(table, seat, motion.target):
                yield cls(True, motion.target)
            if actor.id not in (*motion.nays, motion.target):
                yield cls(False, motion.target)

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        asked = [motion.target for motion in table.motions if motion.awaits(actor.id)]
        return [each for each in cls.offers(table, actor, seat) if each.person in asked]

    def grave(self, table: TableView) -> bool:
        return self.aye

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        voter, seat = actor.named.id, table.own_seat(actor.id)
        if not majority.voters(table, self.person, aye=True):
            raise Refused("moved-on")
        if voter == self.person:
            raise Refused("about-you")
        if self.aye:
            return _vote(table, Vote(voter, self.person), context.now)
        if not table.gives_a_say_to(voter):
            raise Refused("no-say")
        table = _cast(table, Vote(voter, self.person, aye=False))
        if not majority.has_failed(table, self.person):
            return Outcome(table, Adjusted())
        no = SaidNo(context.now, seat, voter)
        return Outcome(table.with_news(no), no).then(lambda t: seating.settle_votes(t, context.now))


class Pause(Action, frozen=True, tag="pause"):
    when = IN_A_MATCH
    role = Role.REFEREE

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        may = table.allows_pauses and table.status is Status.PLAYING
        if may and (seat is None or table.seats[seat].may_pause):
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        _require(table.policy.pauses)
        if table.status is Status.PAUSED:
            raise Refused("paused")

        def pause(table: Table) -> Outcome:
            return lifecycle.pause(table, Reason.ASKED, context.now)

        if actor.id not in table.seated:
            return _as_referee(table, actor, Deed.PAUSE, pause, context.now)
        person, past = actor.named.id, table.attendance
        if not may_pause(table, person):
            raise Refused("no-pauses-left")
        if len(table.seated) > 1:
            past = replace(past, pauses={**past.pauses, person: past.pauses.get(person, 0) + 1})
        return pause(replace(table, attendance=past))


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

        def resume(table: Table) -> Outcome:
            return lifecycle.resume(table, context.now)

        if actor.id in table.seated:
            return seating.come_back(table, actor.named.id, context.now).then(resume)
        if not table.playing:
            raise Refused("nobody-playing")
        return _as_referee(table, actor, Deed.RESUME, resume, context.now)


def put_out(table: Table, referee: Actor, person: PersonId, now: float) -> Outcome:
    def remove(table: Table) -> Outcome:
        return seating.leave(table, person, Departure.REMOVED, now)

    return _as_referee(table, referee, Deed.REPLACE, remove, now, person)


def may_pause(table: Table, person: PersonId) -> bool:
    return table.attendance.pauses.get(person, 0) < PAUSES_EACH or len(table.seated) < 2


def _vote(table: Table, vote: Vote, now: float) -> Outcome:
    _require(table.policy.votes)
    if not table.gives_a_say_to(vote.voter):
        raise Refused("no-say")
    if not majority.could_carry(table, table.voices, vote.against):
        raise Refused("cannot-replace" if vote.against else "cannot-end")
    voted = Outcome(table)
    if vote not in table.votes:
        voted = Outcome(_cast(table.asked_anew(), vote), Voted(now, vote.voter, vote.against))
    return voted.then(lambda table: seating.settle_votes(table, now))


def _cast(table: Table, vote: Vote) -> Table:
    """Anyone may change their mind."""
    others = (each for each in table.votes if replace(each, aye=vote.aye) != vote)
    return replace(table, votes=(*others, vote))


def _may_propose(table: TableView, seat: int | None, against: PersonId | None) -> bool:
    sitter = None if seat is None else table.seats[seat]
    if not (table.allows_votes and sitter and sitter.person and sitter.say):
        return False
    return majority.could_carry(table, {*table.voices, sitter.person.id}, against)


def _as_referee(
    table: Table,
    actor: Actor,
    deed: Deed,
    command: Command,
    now: float,
    person: PersonId | None = None,
) -> Outcome:
    """It is announced, unless it concerns nobody else."""
    done = command(table)
    if table.players <= {actor.id}:
        return done
    ruled = Ruled(now, deed, actor.id or None, person)
    referee = [actor.person] if actor.person else []
    return Outcome(
        done.table.with_news(ruled, *table.people.values(), *referee), *done.events, ruled
    )


def _opened_this_lobby(table: Table | TableView, actor: Actor) -> bool:
    return table.status is Status.LOBBY and actor.id is not None and actor.id == table.opener


def _require(allowed: bool) -> None:
    if not allowed:
        raise Refused("not-at-this-table")
