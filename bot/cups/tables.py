"""A cup's tables: what they allow, how one begins, and how it follows its fixture."""

from dataclasses import replace

from bot.cups import same_cards, terms
from bot.cups.model import MOST_PEOPLE, Cup, Fixture, Spot, Verdict
from bot.cups.store import CupView
from bot.game.dealing import Deal
from bot.game.match import CONCEDE_MATCH
from bot.table import lifecycle, seating
from bot.table.events import Adjusted, Agent, Departure
from bot.table.model import Outcome, Seat, Table
from bot.table.policy import Policy, Preset, Reveal, Seating, Series, Source
from bot.table.status import Reason

CUP = "cup"  # The origin's name.
HAND_SECONDS = 300  # A table that has taken longer than this a hand is slow.
SHORT_TURN_SECONDS = 15
_FIRST_ROOM = 2**32  # Past every topic of a forum.


def is_the_final(cup: Cup, spot: Spot) -> bool:
    return not cup.terms.same_cards and len(cup.rounds[spot.round]) == 1


def laid(view: CupView, spot: Spot, deal: Deal | None, before: Table | None, now: float) -> Table:
    """For a fixture's latest game. Whoever missed the call or the last deal begins as away."""
    cup, fixture = view.cup, view.cup[spot]
    hand = len(fixture.games) - 1
    policy = Policy(Seating.FIXED, pauses=False, votes=False, rematch=False)
    policy = replace(policy, waits=False, stand_in=terms.LEVEL, part_of=cup.code)
    if deal:
        preset = Preset(same_cards.hakem(cup, spot.round, hand), (deal,))
        series = Series(hand + 1, cup.terms.hands)
        policy = replace(
            policy, preset=preset, series=series, reveal=Reveal.ON_RELEASE, rated=False
        )
    number = MOST_PEOPLE * spot.round + spot.number + 1
    source = Source(
        CUP, cup.league, _FIRST_ROOM + cup.id, number, rematch_of=before.id if before else None
    )
    table = Table.new(source, policy, terms.options_for(cup.terms, is_the_final(cup, spot)), now)
    missing = {p for entry in fixture.entries for p in cup.entries[entry]} - {*fixture.ready}
    away = before.cast - {*before.playing} if before else missing
    seats = tuple(Seat(person, away=person in away) for person in fixture.lineup)
    people = (view.people[person] for person in fixture.lineup if person)
    return replace(table, code=fixture.games[-1].code, seats=seats).with_people(*people)


def in_step(view: CupView, table: Table, now: float) -> Outcome:
    """Close it if its fixture is done with it. Otherwise give its seats to whom they belong."""
    cup = view.cup
    fixture = cup.at_table(table.code)
    if not table.is_open:
        return Outcome(table)
    if fixture is None or not (fixture.game and cup.is_open):
        return _broken_off(table, fixture, now)

    def again(table: Table) -> Outcome:
        return in_step(view, table, now)

    for seat, (sitter, person) in enumerate(zip(table.lineup, fixture.lineup, strict=True)):
        if sitter and sitter != person:
            return seating.leave(table, sitter, Departure.LEFT, now).then(again)
        if person and person not in table.cast:
            return seating.take_over(table, view.people[person], seat, now).then(again)
    return Outcome(table)


def paced(cup: Cup, fixture: Fixture, now: float, in_touch_since: float, table: Table) -> Outcome:
    """The clock is short for as long as the table is behind."""
    assert table.match
    hands = len(fixture.games) if table.policy.series else len(table.match.hands)
    slow = now > max(fixture.since, in_touch_since) + HAND_SECONDS * hands + fixture.extra
    if slow == table.hurried or not table.is_open:
        return Outcome(table)
    usual = cup.terms.options.turn_seconds
    options = replace(table.options, turn_seconds=min(usual, SHORT_TURN_SECONDS) if slow else usual)
    return Outcome(replace(table, options=options, hurried=slow), Adjusted())


def released(table: Table) -> Outcome:
    policy = replace(table.policy, reveal=Reveal.AFTER_HAND)
    return Outcome(replace(table, policy=policy), *[Adjusted()] * (policy != table.policy))


def _broken_off(table: Table, fixture: Fixture | None, now: float) -> Outcome:
    """Withdrawing is no way out of a rated loss."""
    forfeited = fixture and fixture.verdict is Verdict.FORFEIT and not table.policy.series
    if fixture and forfeited and fixture.winner is not None:
        loser = 1 - fixture.sides.index(fixture.winner)
        return lifecycle.move_for(table, loser, CONCEDE_MATCH, Agent.COMPUTER, now)
    return lifecycle.close(table, Reason.ENDED, now)
