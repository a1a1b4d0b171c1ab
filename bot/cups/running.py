"""What a cup does by itself: the draw, calling each fixture, seating it, and moving on."""

import math
import secrets
from collections.abc import Mapping
from random import Random
from statistics import fmean
from typing import Protocol

from msgspec.structs import replace

from bot.cups import knockout, same_cards
from bot.cups.model import READY_SECONDS, Cup, Fixture, Game, Spot, Stage, Verdict
from bot.ratings.standings import FIRST_RATING
from bot.table.people import PersonId


class System(Protocol):
    """What differs between the formats."""

    def rounds_for(self, entries: int) -> int: ...
    def drawn(self, cup: Cup, now: float) -> Cup: ...
    def advanced(self, cup: Cup, now: float) -> Cup: ...
    def is_over(self, cup: Cup) -> bool: ...
    def is_depended_on(self, cup: Cup, spot: Spot) -> bool: ...
    def places(self, cup: Cup) -> dict[int, int]: ...


def system(cup: Cup) -> System:
    if cup.terms.same_cards:
        return same_cards
    return knockout


def entries_so_far(cup: Cup) -> int:
    return len(cup.entries) or len(cup.entrants) // (1 + cup.terms.pairs)


def drawn(cup: Cup, ratings: Mapping[PersonId, float], rng: Random, now: float) -> Cup:
    """Of an odd number who have no partner, the last to enter is the reserve."""
    alone = [person for person in cup.entrants if cup.partner_of(person) is None]
    entries: list[tuple[PersonId, ...]] = [(person,) for person in alone]
    reserves = []
    if cup.terms.pairs:
        reserves = [alone.pop()] if len(alone) % 2 else []
        rng.shuffle(alone)
        entries = [(p, other) for p in cup.entrants if (other := cup.partner_of(p)) and p < other]
        entries += zip(alone[::2], alone[1::2], strict=True)
    rng.shuffle(entries)
    entries.sort(key=lambda entry: -fmean(ratings.get(person, FIRST_RATING) for person in entry))
    cup = replace(cup, stage=Stage.PLAYING, entrants=(), chosen={}, asked=())
    cup = replace(cup, entries=tuple(entries), reserves=dict.fromkeys(reserves))
    return system(cup).drawn(cup, now)


def settled(cup: Cup, now: float, in_touch_since: float = math.inf) -> Cup:
    """Take every step that is due. A call runs out only while people can reach us."""
    while cup.stage is Stage.PLAYING:
        before = cup
        for spot, fixture in before.fixtures():
            if fixture.sides and not fixture.verdict:
                cup = _stepped(cup, spot, now, now >= deadline(fixture, in_touch_since))
        cup = system(cup).advanced(cup, now)
        if cup is before:
            return replace(cup, stage=Stage.FINISHED) if system(cup).is_over(cup) else cup
    return cup


def deadline(called: Fixture, in_touch_since: float) -> float:
    return max(called.since, in_touch_since) + READY_SECONDS + called.extra


def reported(cup: Cup, spot: Spot, game: Game, winning_side: int) -> Cup:
    """A table has come to its end."""
    fixture = cup[spot]
    fixture = replace(fixture, games=(*fixture.games[:-1], game))
    if not cup.terms.same_cards:
        fixture = replace(fixture, verdict=Verdict.PLAYED, winner=fixture.sides[winning_side])
    return cup.with_fixture(spot, fixture)


def broken_off(cup: Cup, spot: Spot, now: float) -> Cup:
    """A table has come to no result. Its sides are called again, if they have more to play."""
    fixture = cup[spot]
    if cup.terms.same_cards and len(fixture.games) == cup.terms.hands:
        return cup.with_fixture(spot, replace(fixture, verdict=Verdict.PLAYED))
    return cup.with_fixture(spot, fixture.called(now))


def free_reserves(cup: Cup, entry: int) -> list[PersonId]:
    """For its present or next fixture. Each has one seat a round, so sees no other's cards."""
    *_, (spot, latest) = (each for each in cup.fixtures() if entry in each[1].sides)
    index = spot.round + (latest.verdict is not None)
    busy = {person for _, each in cup.fixtures() if each.is_playing for person in each.lineup}
    ready = (p for p, since in cup.reserves.items() if since is not None and since <= index)
    return [person for person in ready if person not in busy]


def seated(cup: Cup, spot: Spot, seat: int, person: PersonId | None) -> Cup:
    lineup = list(cup[spot].lineup)
    lineup[seat] = person
    if person in cup.reserves:
        cup = replace(cup, reserves={**cup.reserves, person: spot.round + 1})
    return cup.with_fixture(spot, replace(cup[spot], lineup=tuple(lineup)))


def _stepped(cup: Cup, spot: Spot, now: float, time_is_up: bool) -> Cup:
    fixture = cup[spot]
    present = [cup.remaining(entry) for entry in fixture.sides]
    if fixture.is_called and all(present):
        if not (time_is_up or {*present[0], *present[1]} <= {*fixture.ready}):
            return cup
        present = [[person for person in side if person in fixture.ready] for side in present]
    if not all(present):
        winner = next((e for e, here in zip(fixture.sides, present, strict=True) if here), None)
        verdict = Verdict.BYE if None in fixture.sides else Verdict.FORFEIT
        return cup.with_fixture(spot, replace(fixture, verdict=verdict, winner=winner))
    if fixture.game:
        return cup
    if cup.terms.same_cards and len(fixture.games) == cup.terms.hands:
        return cup.with_fixture(spot, replace(fixture, verdict=Verdict.PLAYED))
    cup = cup if fixture.lineup else _begun(cup, spot, now)
    games = (*fixture.games, Game(secrets.token_urlsafe(9)))
    return cup.with_fixture(spot, replace(cup[spot], games=games))


def _begun(cup: Cup, spot: Spot, now: float) -> Cup:
    """A reserve takes the seat of anyone who is missing. Failing that, it waits for them."""
    fixture = cup[spot]
    sides = (cup.entries[entry] for entry in fixture.entries)
    by_seat = [person for two in zip(*sides, strict=True) for person in two]
    lineup = tuple(None if person in cup.gone else person for person in by_seat)
    cup = cup.with_fixture(spot, replace(fixture, lineup=lineup, since=now, extra=0))
    empty = (seat for seat, person in enumerate(lineup) if person not in fixture.ready)
    for seat, reserve in zip(empty, free_reserves(cup, fixture.entries[0]), strict=False):
        cup = seated(cup, spot, seat, reserve)
    return cup
