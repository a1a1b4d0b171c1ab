"""Giving up a hand or the match, which takes all the people of a side."""

from dataclasses import replace

from bot.game.match import CONCEDE_HAND, CONCEDE_MATCH
from bot.table import play
from bot.table.events import Adjusted, Agent, Conceded, Stake
from bot.table.model import Consent, Outcome, Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status


def require_a_side(table: Table, person: PersonId) -> int:
    """The side that this person could concede for."""
    table.require_open()
    seat = table.own_seat(person)
    if table.match is None:
        raise Refused("not-started")
    if table.rules.sides != 2:
        raise Refused("three-cannot-concede")
    return table.rules.side_of(seat)


def agree(table: Table, person: PersonId, stake: Stake, deal: int, now: float) -> Outcome:
    """`deal` is the one that the person was asked in."""
    side = require_a_side(table, person)
    assert table.match
    if deal != table.match.deals or (stake is Stake.HAND and table.match.needs_deal):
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


def play_on(table: Table, person: PersonId) -> Outcome:
    """One no is enough."""
    people = people_of(table, require_a_side(table, person))
    others = tuple(each for each in table.consents if each.person not in people)
    if others == table.consents:
        return Outcome(table)
    return Outcome(replace(table, consents=others), Adjusted())


def agreed(table: Table, side: int, stake: Stake) -> tuple[PersonId, ...]:
    return tuple(each for each in people_of(table, side) if Consent(each, stake) in table.consents)


def people_of(table: Table, side: int) -> list[PersonId]:
    return [person for person in table.lineup[side :: table.rules.sides] if person is not None]
