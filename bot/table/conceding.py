"""Giving up a hand or the match, which takes all the people of a side."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.game.match import CONCEDE_HAND, CONCEDE_MATCH
from bot.table import play
from bot.table.action import IN_A_MATCH, Action, Context, Number
from bot.table.events import Adjusted, Agent, Conceded, Stake
from bot.table.model import Consent, Outcome, Table
from bot.table.people import Actor, PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView


class Concede(Action, frozen=True, tag="concede"):
    when = IN_A_MATCH

    stake: Stake
    deal: Number  # The one that the person was asked in.
    side: Number | None = None

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is None or table.match is None or table.rules.sides != 2:
            return
        given = [wish.stake for wish in table.concessions if actor.id in wish.agreed]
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
        if stake is Stake.HAND and table.status is Status.PAUSED:
            raise Refused("paused")
        consents = dict.fromkeys((*table.consents, Consent(person, stake)))
        table = replace(table, consents=tuple(consents))
        if len(agreed(table, side, stake)) < len(people_of(table, side)):
            return Outcome(table, Adjusted())
        move = CONCEDE_HAND if stake is Stake.HAND else CONCEDE_MATCH
        return Outcome(replace(table, consents=()), Conceded(now, side, stake)).then(
            lambda table: play.move_for(table, table.own_seat(person), move, Agent.PERSON, now)
        )


class PlayOn(Action, frozen=True, tag="play-on"):
    """One no is enough."""

    prominent = True
    when = IN_A_MATCH

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if seat is not None and any(w.side == table.rules.side_of(seat) for w in table.concessions):
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        people = people_of(table, require_a_side(table, actor.named.id))
        others = tuple(each for each in table.consents if each.person not in people)
        if others == table.consents:
            return Outcome(table)
        return Outcome(replace(table, consents=others), Adjusted())


def require_a_side(table: Table, person: PersonId) -> int:
    """The side that this person could concede for."""
    seat = table.own_seat(person)
    if table.match is None:
        raise Refused("not-started")
    if table.rules.sides != 2:
        raise Refused("three-cannot-concede")
    return table.rules.side_of(seat)


def agreed(table: Table, side: int, stake: Stake) -> tuple[PersonId, ...]:
    return tuple(each for each in people_of(table, side) if Consent(each, stake) in table.consents)


def people_of(table: Table, side: int) -> list[PersonId]:
    return [person for person in table.lineup[side :: table.rules.sides] if person is not None]
