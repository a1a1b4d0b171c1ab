"""The pool's tables as values: which have room, who goes to which, and how sides are drawn."""

import math
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import fmean

from bot.game.rules import Rules
from bot.ratings.standings import FIRST_RATING
from bot.table import lifecycle, seating
from bot.table.events import Event, Sat
from bot.table.model import Outcome, Seat, Table
from bot.table.options import Options
from bot.table.people import LeagueId, Lineup, Person, PersonId
from bot.table.policy import Policy, Seating, Source
from bot.table.status import Status
from bot.table.waiting import HeldFor, Hold

POOL = "pool"  # The origin's name, and its one league's.
POLICY = Policy(Seating.DRAWN, pauses=False, votes=False, waits=False)
OPTIONS = Options(Rules(points=3), level="expert", hints=False, turn_seconds=20)

WAIT_SECONDS = 15
REMATCH_WAIT_SECONDS = 19  # Its seats are held for the usual wait, and then open to anyone.
CHOOSY_SECONDS = 5  # A lobby that is older takes whoever comes next.
NEAR = 100  # In rating.
DRAW_NOISE = 60  # In rating, so that nobody can work out the sides beforehand.

Ratings = Mapping[PersonId, float]


def new_lobby(league: LeagueId, options: Options, now: float) -> Table:
    """Each has a room to itself."""
    return Table.new(Source(POOL, league, secrets.randbits(52)), POLICY, options, now)


def rematch_lobby(old: Table, staying: Collection[PersonId], now: float) -> Table:
    """It is the only one that the old table can have open. Seats are held for these people."""
    table = Table.new(Source(POOL, old.league, old.id, rematch_of=old.id), POLICY, old.options, now)
    for number, person in enumerate(staying):
        table = table.with_seat(
            number, Seat(hold=Hold(HeldFor.REMATCH, person, now + WAIT_SECONDS))
        )
    return replace(table, pairs=old.pairs).with_people(*old.people.values())


def wait_at(is_rematch: bool) -> int:
    return REMATCH_WAIT_SECONDS if is_rematch else WAIT_SECONDS


def takes_latecomers(table: Table) -> bool:
    """A rated match does not, since a latecomer could throw it for a friend."""
    if table.status is not Status.PLAYING or table.match is None or table.rated:
        return False
    nearly_over = max(table.match.score) >= table.rules.points - 1
    return not nearly_over and bool(table.playing) and any(seat.computer for seat in table.seats)


def places_for(table: Table, party: Sequence[PersonId], now: float) -> list[tuple[int, ...]]:
    """Each way to seat one person, or two partners."""
    seats = range(len(table.seats))
    if table.status is Status.LOBBY:
        own = [n for n in seats if table.seats[n].held_for in party]
        free = [n for n in seats if n not in own and _is_free(table.seats[n], now)]
        return [tuple([*own, *free][: len(party)])] * (len(own) + len(free) >= len(party))
    if not takes_latecomers(table) or table.cast.intersection(party):
        return []
    ways = permutations((n for n in seats if table.seats[n].computer), len(party))
    return [way for way in ways if len(set(map(table.rules.side_of, way))) == 1]


def best_lobby(
    lobbies: Sequence[Table], party: Sequence[PersonId], ratings: Ratings, wanted: int, now: float
) -> Table | None:
    """The nearest in rating. None is a new one, while there are fewer than are `wanted`."""

    def gap(table: Table) -> float:
        return abs(_level(table.seated, ratings) - _level(party, ratings))

    for table in lobbies:
        if now - (table.opened_at or 0) >= CHOOSY_SECONDS:
            return table
    nearest = min(lobbies, key=gap, default=None)
    return None if nearest and gap(nearest) > NEAR and len(lobbies) < wanted else nearest


def soonest_to_deal(matches: Sequence[Table]) -> Table | None:
    def tricks(table: Table) -> float:
        assert table.match
        return len(table.match.hand.tricks) if table.turn is not None else math.inf

    return max(matches, key=tricks, default=None)


def seated(table: Table, party: Sequence[Person], places: Sequence[int], now: float) -> Outcome:
    """In a lobby, or in a match from its next deal."""
    ids = tuple(person.id for person in party)
    events: list[Event] = []
    if len(ids) > 1:
        table = replace(table, pairs=(*(p for p in table.pairs if not {*p} & {*ids}), ids))
    for person, number in zip(party, places, strict=True):
        if table.match:
            step = seating.promise(table, person, number)
        else:
            sitting = table.with_seat(number, Seat(person.id)).with_people(person)
            step = Outcome(sitting, Sat(now, number, person.id))
        table = step.table
        events += step.events
    return Outcome(table, *events)


def begin(table: Table, ratings: Ratings, now: float, rng: Random) -> Outcome:
    """The most even sides that keep each pair together. Computers count as newcomers."""
    if table.status is not Status.LOBBY:
        return Outcome(table)
    guessed = {person: rng.gauss(_level([person], ratings), DRAW_NOISE) for person in table.seated}
    pairs = [pair for pair in table.pairs if {*pair} <= {*table.seated}]

    def unfairness(lineup: Lineup) -> tuple[int, float]:
        parted = sum(len({lineup.index(person) % 2 for person in pair}) - 1 for pair in pairs)
        return parted, abs(_level(lineup[::2], guessed) - _level(lineup[1::2], guessed))

    lineup = min(permutations(rng.sample(table.lineup, len(table.seats))), key=unfairness)
    return lifecycle.begin(replace(table, seats=tuple(map(Seat, lineup))), now, rng)


def _is_free(seat: Seat, now: float) -> bool:
    return seat.person is None and (seat.hold is None or seat.hold.until <= now)


def _level(people: Sequence[PersonId | None], ratings: Ratings) -> float:
    return fmean(ratings.get(each, FIRST_RATING) if each else FIRST_RATING for each in people)
