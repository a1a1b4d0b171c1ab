"""When a hand is over and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.rules import TRICKS_TO_WIN, Rules


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None  # A side. None when a revoke among three rewards both others.
    points: tuple[int, ...]  # By side.
    hakem_stays: bool
    kot: bool = False
    bam: bool = False
    revoker: int | None = None  # A seat.
    conceded_by: int | None = None  # A side.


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
    winner = _sure_winner(rules, takers)
    if winner is None:
        return None

    taken = takers.count(winner)
    sweeping = rules.bam and taken == len(takers)
    if len(takers) < rules.variant.tricks and (rules.all_tricks or sweeping):
        return None
    return _won(
        rules,
        hakem,
        winner,
        kot=_is_kot(takers),
        overtricks=max(0, taken - TRICKS_TO_WIN) if rules.all_tricks else 0,
        bam=sweeping,
    )


def forfeit(rules: Rules, hakem: int, takers: Sequence[int], revoker: int) -> Result:
    offenders = rules.side_of(revoker)
    others = [side for side in range(rules.sides) if side != offenders]
    earned: dict[int, Result] = {}
    for side in others:
        # A revoke could dodge the overtricks or the bam of a side that has seven tricks,
        # so that side scores as if it took all the rest.
        if takers.count(side) >= TRICKS_TO_WIN:
            rest = [side] * (rules.variant.tricks - len(takers))
            result = settle(rules, hakem, [*takers, *rest])
            if result and result.winner == side:
                earned[side] = result
    if not earned and len(others) == 1:
        earned[others[0]] = _won(rules, hakem, others[0], kot=offenders not in takers)
    return Result(
        winner=next(iter(earned)) if len(earned) == 1 else None,
        points=tuple(
            earned[side].points[side] if side in earned else int(side in others)
            for side in range(rules.sides)
        ),
        hakem_stays=offenders != rules.side_of(hakem),
        kot=any(result.kot for result in earned.values()),
        bam=any(result.bam for result in earned.values()),
        revoker=revoker,
    )


def concession(rules: Rules, hakem: int, takers: Sequence[int], side: int) -> Result:
    """As if the other of two sides took every remaining trick, so that conceding never pays."""
    rest = [1 - side] * (rules.variant.tricks - len(takers))
    result = settle(rules, hakem, [*takers, *rest])
    assert result
    return replace(result, conceded_by=side)


def _is_kot(takers: Sequence[int]) -> bool:
    return len(takers) >= TRICKS_TO_WIN and len(set(takers[:TRICKS_TO_WIN])) == 1


def _sure_winner(rules: Rules, takers: Sequence[int]) -> int | None:
    """The side that has won the hand, whether or not a house rule keeps play going."""
    left = rules.variant.tricks - len(takers)
    if rules.plays_until_unbeatable and not _is_kot(takers):
        tricks = count_tricks(rules, takers)
        _, second, most = sorted(tricks)
        winner = tricks.index(most) if most > second + left else None
    else:
        winner = first_to_seven(rules, takers)
    if winner is None and left == 0:
        # Two of three players tie for most, and cancel out.
        tricks = count_tricks(rules, takers)
        return tricks.index(min(tricks))
    return winner


def _won(
    rules: Rules, hakem: int, winner: int, *, kot: bool, overtricks: int = 0, bam: bool = False
) -> Result:
    by_hakem = winner == rules.side_of(hakem)
    value = ((2 if by_hakem else 3) if kot else 1) + overtricks
    points = tuple(value if side == winner else 0 for side in range(rules.sides))
    return Result(winner, points, hakem_stays=by_hakem, kot=kot, bam=bam)
