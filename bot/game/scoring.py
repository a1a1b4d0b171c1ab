"""When a hand is over and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.rules import TRICKS_TO_WIN, Rules


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None  # A side. None when a revoke among three rewards both others.
    points: tuple[int, ...]  # By side.
    hakem_stays: bool
    kot: bool = False
    bam: bool = False
    revoker: int | None = None  # A seat.


def count_tricks(rules: Rules, takers: Sequence[int]) -> tuple[int, ...]:
    """Tricks by side, from the side that took each trick."""
    return tuple(takers.count(side) for side in range(rules.sides))


def first_to_seven(rules: Rules, takers: Sequence[int]) -> int | None:
    tricks = [0] * rules.sides
    for side in takers:
        tricks[side] += 1
        if tricks[side] == TRICKS_TO_WIN:
            return side
    return None


def settle(rules: Rules, hakem: int, takers: Sequence[int]) -> Result | None:
    """The result after these tricks, or None while play goes on."""
    played_out = len(takers) == rules.variant.tricks
    winner = first_to_seven(rules, takers)
    if winner is None:
        if not played_out:
            return None
        # Only 6-6-5 gets here: the tied players cancel out.
        tricks = count_tricks(rules, takers)
        return _won(rules, hakem, tricks.index(min(tricks)), kot=False)

    taken = takers.count(winner)
    sweeping = rules.bam and taken == len(takers)
    if not played_out and (rules.all_tricks or sweeping):
        return None
    return _won(
        rules,
        hakem,
        winner,
        kot=set(takers[:TRICKS_TO_WIN]) == {winner},
        overtricks=taken - TRICKS_TO_WIN if rules.all_tricks else 0,
        bam=sweeping,
    )


def forfeit(rules: Rules, hakem: int, takers: Sequence[int], revoker: int) -> Result:
    offenders = rules.side_of(revoker)
    others = [side for side in range(rules.sides) if side != offenders]
    winner = others[0] if len(others) == 1 else None
    earned = None
    leader = first_to_seven(rules, takers)
    if leader is not None and leader != offenders:
        # The hand is already won, so a revoke could only dodge overtricks or a bam.
        # It concedes the remaining tricks instead.
        winner = leader
        earned = settle(rules, hakem, [*takers, *[leader] * (rules.variant.tricks - len(takers))])
    elif winner is not None:
        earned = _won(rules, hakem, winner, kot=offenders not in takers)
    return Result(
        winner=winner,
        points=tuple(
            max(int(side in others), earned.points[side] if earned else 0)
            for side in range(rules.sides)
        ),
        hakem_stays=offenders != rules.side_of(hakem),
        kot=bool(earned and earned.kot),
        bam=bool(earned and earned.bam),
        revoker=revoker,
    )


def _won(
    rules: Rules, hakem: int, winner: int, *, kot: bool, overtricks: int = 0, bam: bool = False
) -> Result:
    by_hakem = winner == rules.side_of(hakem)
    value = ((2 if by_hakem else 3) if kot else 1) + overtricks
    points = tuple(value if side == winner else 0 for side in range(rules.sides))
    return Result(winner, points, hakem_stays=by_hakem, kot=kot, bam=bam)
