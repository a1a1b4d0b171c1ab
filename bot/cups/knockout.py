"""The bracket. Each later fixture's sides follow from the two before it, and from nothing else."""

from msgspec.structs import replace

from bot.cups.model import Cup, Fixture, Spot


def rounds_for(entries: int) -> int:
    return (entries - 1).bit_length()


def drawn(cup: Cup, now: float) -> Cup:
    """The best seeds get the byes, and meet as late as can be."""
    count, order = len(cup.entries), [0]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    seeds = [seed if seed < count else None for seed in order]
    first = tuple(Fixture(two).called(now) for two in zip(seeds[::2], seeds[1::2], strict=True))
    later = ((Fixture(),) * (len(first) >> index) for index in range(1, rounds_for(count)))
    return replace(cup, rounds=(first, *later))


def advanced(cup: Cup, now: float) -> Cup:
    for spot, fixture in cup.fixtures():
        if spot.round:
            before = feeders(cup, spot)
            sides = tuple(each.winner for each in before) if all(f.verdict for f in before) else ()
            if sides != fixture.sides:
                cup = cup.with_fixture(spot, Fixture(sides, fixture.calls).called(now))
    return cup


def feeders(cup: Cup, spot: Spot) -> tuple[Fixture, ...]:
    return cup.rounds[spot.round - 1][2 * spot.number : 2 * spot.number + 2]


def is_over(cup: Cup) -> bool:
    return cup.rounds[-1][0].verdict is not None


def is_depended_on(cup: Cup, spot: Spot) -> bool:
    later = enumerate(cup.rounds[spot.round + 1 :], 1)
    return any(fixtures[spot.number >> steps].games for steps, fixtures in later)


def places(cup: Cup) -> dict[int, int]:
    """Of the entries that have one by now. Those who lose in the same round share it."""
    found = {}
    for spot, fixture in cup.fixtures():
        for entry in fixture.sides if fixture.verdict else ():
            if entry is not None and entry != fixture.winner:
                found[entry] = len(cup.rounds[spot.round]) + 1
    champion = cup.rounds[-1][0].winner
    return found if champion is None else {**found, champion: 1}
