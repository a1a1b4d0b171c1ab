"""Giving up a hand or the match, and claiming one that the other side has deserted."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.game.hand import Phase
from bot.game.match import CONCEDE_HAND, CONCEDE_MATCH
from bot.table import lifecycle
from bot.table.action import IN_A_MATCH, Action, Context, Number
from bot.table.events import Adjusted, Agent, Conceded, SaidNo, Stake
from bot.table.model import Consent, Outcome, Table
from bot.table.people import Actor, PersonId
from bot.table.refusal import Refused
from bot.table.result import Ending
from bot.table.status import Status
from bot.table.view import TableView

CLAIM_SECONDS = 120


class Concede(Action, frozen=True, tag="concede"):
    when = IN_A_MATCH
    wakes = True

    stake: Stake
    deal: Number  # The one that the person was asked in.
    side: Number | None = None

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is None or not (table.match and table.rules.sides == 2 and table.seats[seat].say):
            return
        if table.series or (table.match.laid_down is not None and table.match.phase is Phase.PLAY):
            return
        waiting = (wish for wish in table.concessions if len(wish.agreed) < wish.need)
        given = [wish.stake for wish in waiting if actor.id in wish.agreed]
        for stake in (Stake.MATCH,) if table.turn is None else (Stake.HAND, Stake.MATCH):
            if stake not in given:
                yield cls(stake, table.match.deal_number, table.rules.side_of(seat))

    @classmethod
    def in_sight(cls, table: TableView, actor: Actor, seat: int | None) -> Iterable[Self]:
        wishes = [(wish.side, wish.stake) for wish in table.concessions]
        offers = cls.offers(table, actor, seat) if wishes else ()
        return [each for each in offers if (each.side, each.stake) in wishes]

    def grave(self, table: TableView) -> bool:
        return True

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        person, stake, now = actor.named.id, self.stake, context.now
        side = require_a_side(table, person)
        assert table.match
        if self.side not in (None, side):
            raise Refused("other-sides-choice")
        if self.deal != table.match.deals or (stake is Stake.HAND and table.match.needs_deal):
            raise Refused("concede-too-late")
        if _is_playing_itself(table):
            raise Refused("moved-on")
        if stake is Stake.HAND and table.status is Status.PAUSED:
            raise Refused("paused")
        consents = dict.fromkeys((*table.consents, Consent(person, stake)))
        agreeing = Outcome(replace(table.asked_anew(), consents=tuple(consents)), Adjusted())
        return agreeing.then(lambda table: settle(table, now))


class PlayOn(Action, frozen=True, tag="play-on"):
    """One no is enough."""

    prominent = True
    when = IN_A_MATCH

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        asked = [wish.side for wish in table.concessions]
        if seat is not None and table.seats[seat].say and table.rules.side_of(seat) in asked:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        people = people_of(table, require_a_side(table, actor.named.id))
        others = tuple(each for each in table.consents if each.person not in people)
        if others == table.consents:
            return Outcome(table)
        no = SaidNo(context.now, table.own_seat(actor.id), actor.named.id)
        return Outcome(replace(table, consents=others).with_news(no), no)


class Claim(Action, frozen=True, tag="claim"):
    prominent = True
    when = IN_A_MATCH

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.match and actor.id in table.match.claimants:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        side, now = table.rules.side_of(table.own_seat(actor.id)), context.now
        if not (table.attendance.claimable and actor.id in left_alone(table)):
            raise Refused("no-claim")
        if table.rules.sides == 2:
            return lifecycle.move_for(table, 1 - side, CONCEDE_MATCH, Agent.COMPUTER, now)
        return lifecycle.finish(table, Ending.CLAIMED, side, now)  # Three have no such move.


def settle(table: Table, now: float) -> Outcome:
    """A side gives up once all its voices agree, as they also may when one of them goes."""
    if _is_playing_itself(table):
        return Outcome(table)
    hand_in_play = table.turn is not None
    for stake in (Stake.MATCH, Stake.HAND) if hand_in_play else (Stake.MATCH,):
        for side in range(table.rules.sides):
            if (people := people_of(table, side)) and [*agreed(table, side, stake)] == people:
                return _give_up(table, table.own_seat(people[0]), stake, now)
    return Outcome(table)


def left_alone(table: Table) -> list[PersonId]:
    """The starters who are playing, if they are all of one side, and had people against them."""
    sides = {p: table.rules.side_of(seat) for seat, p in enumerate(table.starters) if p is not None}
    playing = [person for person in table.playing if person in sides]
    return playing if len({sides[p] for p in playing}) == 1 < len(set(sides.values())) else []


def deserted_since(table: Table) -> float | None:
    """When the last of the opposing starters went, for a match that is not yet claimable."""
    claimable = table.attendance.claimable
    if claimable or table.policy.series or not (table.is_open and (left := left_alone(table))):
        return None
    side_of, gone = table.rules.side_of, table.attendance.gone_since
    own = side_of(table.starters.index(left[0]))
    others = (p for seat, p in enumerate(table.starters) if p is not None and side_of(seat) != own)
    return max(gone.get(person, 0) for person in others)


def allow_a_claim(table: Table) -> Outcome:
    return Outcome(replace(table, attendance=replace(table.attendance, claimable=True)), Adjusted())


def require_a_side(table: Table, person: PersonId) -> int:
    """The side that this person could concede for."""
    seat = table.own_seat(person)
    if table.match is None:
        raise Refused("not-started")
    if table.policy.series:
        raise Refused("deal-waits") if table.policy.solitaire else Refused("every-trick-counts")
    if table.rules.sides != 2:
        raise Refused("three-cannot-concede")
    if not table.gives_a_say_to(person):
        raise Refused("no-say")
    return table.rules.side_of(seat)


def agreed(table: Table, side: int, stake: Stake) -> tuple[PersonId, ...]:
    return tuple(each for each in people_of(table, side) if Consent(each, stake) in table.consents)


def people_of(table: Table, side: int) -> list[PersonId]:
    return [each for each in table.voices if each in table.lineup[side :: table.rules.sides]]


def _is_playing_itself(table: Table) -> bool:
    """Tricks that have been laid down are won, and giving up must not take them away."""
    return bool(table.laid_down and table.match and table.match.hand.result is None)


def _give_up(table: Table, seat: int, stake: Stake, now: float) -> Outcome:
    move = CONCEDE_HAND if stake is Stake.HAND else CONCEDE_MATCH
    conceded = Outcome(replace(table, consents=()), Conceded(now, table.rules.side_of(seat), stake))
    return conceded.then(lambda table: lifecycle.move_for(table, seat, move, Agent.PERSON, now))
