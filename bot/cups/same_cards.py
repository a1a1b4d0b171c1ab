"""Everyone plays every round, and is scored against the others who held the same cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from bot.cups.model import Cup, Fixture, Spot, Verdict

FEWEST_ROUNDS = 3
# What a pairing costs. Each outweighs any number of the next.
_SECOND_BYE, _REPEAT = 10**12, 10**8


class Try(NamedTuple):
    """What one entry made of one deal."""

    entry: int
    side: int
    code: str  # The table's.
    trump: str | None
    tricks: int
    against: int
    others: tuple[float, float] | None  # The means of those two, at the other tables.
    points: float


class Standing(NamedTuple):
    entry: int
    points: float
    out: bool


def rounds_for(entries: int) -> int:
    """Enough to leave one clear leader, and never so many that two must meet again."""
    return min(max(FEWEST_ROUNDS, (entries - 1).bit_length()), entries - 1 + entries % 2)


def hakem(cup: Cup, index: int, hand: int) -> int:
    """It goes round the table. A round's hands are even, so each side has it in half of them."""
    return (index * cup.terms.hands + hand) % cup.terms.options.rules.players


def rounds_over(cup: Cup) -> int:
    """Nothing is told of a round's play until then, since tricks tell of the cards."""
    rounds = cup.rounds if cup.terms.same_cards else ()
    return sum(all(each.verdict for each in fixtures) for fixtures in rounds)


def tries(cup: Cup, index: int, hand: int) -> list[Try]:
    """Each scores its margin of tricks, less the mean margin of the others with its cards."""
    assert index < rounds_over(cup)
    played = [
        (each.sides, game, game.score)
        for each in cup.rounds[index]
        if each.verdict is not Verdict.AWARDED
        for game in each.games[hand : hand + 1]
        if game.score
    ]
    totals = [sum(score[side] for *_, score in played) for side in (0, 1)]
    others, found = len(played) - 1, []
    for sides, game, score in played:
        rest = [(totals[side] - score[side]) / max(others, 1) for side in (0, 1)]
        for side, entry in enumerate(sides):
            assert entry is not None
            own, against = score[side], score[1 - side]
            points = own - against - (rest[side] - rest[1 - side])
            mean = (rest[side], rest[1 - side]) if others else None
            found.append(Try(entry, side, game.code, game.trump, own, against, mean, points))
    return found


def unplayed(cup: Cup, fixture: Fixture) -> int:
    """The deals that score a point each: those left after a forfeit, and all after an award."""
    if fixture.verdict is Verdict.FORFEIT:
        return cup.terms.hands - sum(game.score is not None for game in fixture.games)
    return cup.terms.hands if fixture.verdict is Verdict.AWARDED else 0


def points_in(cup: Cup, index: int) -> dict[int, float]:
    """Of those who had an opponent in that round."""
    points: dict[int, float] = defaultdict(float)
    for hand in range(cup.terms.hands):
        for each in tries(cup, index, hand):
            points[each.entry] += each.points
    for fixture in cup.rounds[index]:
        for entry in fixture.entries if unplayed(cup, fixture) else ():
            points[entry] += (1 if entry == fixture.winner else -1) * unplayed(cup, fixture)
    return points


def standings(cup: Cup) -> list[Standing]:
    """A bye scores one's own average. A tie goes by the opponents' points, and then by seed."""
    scored = [points_in(cup, index) for index in range(rounds_over(cup))]
    totals = [
        round(len(scored) * fmean([each[entry] for each in scored if entry in each] or [0]), 6)
        for entry in range(len(cup.entries))
    ]
    opposition, out = [0.0] * len(totals), cup.out
    for one, other in _meetings(cup.rounds[: len(scored)]):
        opposition[one] += totals[other]
        opposition[other] += totals[one]
    found = (Standing(entry, points, entry in out) for entry, points in enumerate(totals))
    return sorted(found, key=lambda each: (each.out, -each.points, -opposition[each.entry]))


def drawn(cup: Cup, now: float) -> Cup:
    return advanced(cup, now)


def advanced(cup: Cup, now: float) -> Cup:
    if rounds_over(cup) < len(cup.rounds) or is_over(cup):
        return cup
    order = [each.entry for each in standings(cup) if not each.out]
    fixtures = tuple(Fixture(sides).called(now) for sides in _paired(cup, order))
    return replace(cup, rounds=(*cup.rounds, fixtures))


def is_over(cup: Cup) -> bool:
    done, entries = rounds_over(cup), len(cup.entries)
    return done == len(cup.rounds) and (done >= rounds_for(entries) or entries - len(cup.out) < 2)


def is_depended_on(cup: Cup, spot: Spot) -> bool:
    return any(each.games for fixtures in cup.rounds[spot.round + 1 :] for each in fixtures)


def places(cup: Cup) -> dict[int, int]:
    """Whoever is out has no title, though nobody be left."""
    ranked = enumerate(standings(cup), 1)
    return {each.entry: max(place, 1 + each.out) for place, each in ranked}


def _paired(cup: Cup, order: Sequence[int]) -> list[tuple[int | None, ...]]:
    """Neighbours in the standings meet, and any bye goes to the lowest."""
    import rustworkx  # Most bots never need it, and it takes a while to load.

    met: Counter[frozenset[int | None]] = Counter(map(frozenset, _meetings(cup.rounds)))
    byes = Counter(each.sides[0] for _, each in cup.fixtures() if each.verdict is Verdict.BYE)
    field: list[int | None] = [*order, *[None] * (len(order) % 2)]

    def cost(higher: int, lower: int) -> int:
        one, other = field[higher], field[lower]
        rare = _SECOND_BYE * byes[one] if other is None else _REPEAT * met[frozenset((one, other))]
        return rare + (lower - higher) ** 2

    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    graph.add_edges_from([(*two, -cost(*two)) for two in combinations(range(len(field)), 2)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(field[higher], field[lower]) for higher, lower in sorted(map(sorted, matching))]


def _meetings(rounds: Sequence[Sequence[Fixture]]) -> Iterator[list[int]]:
    return (each.entries for fixtures in rounds for each in fixtures if None not in each.sides)
