"""What a match adds to each player's statistics and rating."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from openskill.models import PlackettLuce

from bot.game.view import summaries
from bot.tables.model import Table

_MODEL = PlackettLuce()


@dataclass(frozen=True, slots=True)
class Standing:
    matches: int = 0
    wins: int = 0
    hands: int = 0
    hands_won: int = 0
    kots_for: int = 0
    kots_against: int = 0
    hakem_hands: int = 0
    hakem_won: int = 0
    rated: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    # A partner's id, then the matches played and won together.
    partners: Mapping[str, list[int]] = field(default_factory=dict)

    @property
    def rating(self) -> float | None:
        """OpenSkill's cautious estimate, stretched so that a newcomer has 1000."""
        return 1000 + 20 * (self.mu - 3 * self.sigma) if self.rated else None

    @property
    def best_partner(self) -> tuple[int, int, int] | None:
        """The partner with the most wins together: id, played, won."""
        records = [(int(key), played, won) for key, (played, won) in self.partners.items()]
        return max(records, key=lambda record: (record[2], -record[1]), default=None)


def between_people(table: Table) -> bool:
    return bool(table.starters) and None not in table.starters


def winners(table: Table) -> set[int]:
    """The sides that won. Empty for a table that leaves no result."""
    if table.is_open or table.match is None:
        return set()
    if table.match.winner is not None:
        return {table.match.winner}
    if not (between_people(table) and table.walkers):
        return set()
    # Cut short after a walk-out: the first side to go loses, unless it was ahead.
    losers, score = table.rules.side_of(table.walkers[0]), table.match.score
    others = set(range(table.rules.sides)) - {losers}
    return set() if all(score[losers] > score[side] for side in others) else others


def awaits_booking(table: Table) -> bool:
    return table.booked is None and bool(winners(table))


def after_match(table: Table, before: Mapping[int, Standing]) -> dict[int, Standing]:
    """The new standings of those who began the match, whoever finished it in their seats."""
    assert table.match
    rules, won, hands = table.rules, winners(table), summaries(table.match)
    seats = {person: seat for seat, person in enumerate(table.starters) if person is not None}
    sides = [
        [person for person, seat in seats.items() if rules.side_of(seat) == side]
        for side in range(rules.sides)
    ]
    after: dict[int, Standing] = {}
    for person, seat in seats.items():
        old, side = before.get(person, Standing()), rules.side_of(seat)
        taken = [hand for hand in hands if hand.result.points[side]]
        partners = dict(old.partners)
        for partner in sides[side]:
            if partner != person:
                played, wins = partners.get(str(partner), (0, 0))
                partners[str(partner)] = [played + 1, wins + (side in won)]
        kots = sum(hand.result.kot for hand in taken if hand.result.winner == side)
        after[person] = replace(
            old,
            matches=old.matches + 1,
            wins=old.wins + (side in won),
            hands=old.hands + len(hands),
            hands_won=old.hands_won + len(taken),
            kots_for=old.kots_for + kots,
            kots_against=old.kots_against + sum(hand.result.kot for hand in hands) - kots,
            hakem_hands=old.hakem_hands + sum(hand.hakem == seat for hand in hands),
            hakem_won=old.hakem_won + sum(hand.hakem == seat for hand in taken),
            partners=partners,
        )
    if between_people(table):
        teams = [[_MODEL.rating(after[p].mu, after[p].sigma) for p in side] for side in sides]
        rated = _MODEL.rate(teams, ranks=[float(side not in won) for side in range(rules.sides)])
        for people, ratings in zip(sides, rated, strict=True):
            for person, rating in zip(people, ratings, strict=True):
                old = after[person]
                after[person] = replace(old, rated=old.rated + 1, mu=rating.mu, sigma=rating.sigma)
    return after
