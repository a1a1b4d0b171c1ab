"""What a match adds to each player's statistics and rating."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from openskill.models import PlackettLuce

from bot.table.people import PersonId
from bot.table.result import Result

COUNTS = (
    "matches", "wins", "hands", "hands_won", "hakem_hands", "hakem_won", "kots_for", "kots_against",
    "walk_outs",
)  # fmt: skip

FIRST_RATING = 1000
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
    walk_outs: int = 0
    rated: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    # For each partner, the matches played and won together.
    partners: Mapping[PersonId, tuple[int, int]] = field(default_factory=dict)

    @property
    def rating(self) -> float | None:
        """OpenSkill's cautious estimate, stretched so that a newcomer has 1000."""
        return FIRST_RATING + 20 * (self.mu - 3 * self.sigma) if self.rated else None

    @property
    def best_partner(self) -> tuple[PersonId, int, int] | None:
        """The partner with the most wins together, if any: id, played, won."""
        records = [(partner, played, won) for partner, (played, won) in self.partners.items()]
        records = [record for record in records if record[2]]
        return max(records, key=lambda record: (record[2], -record[1]), default=None)


_NEWCOMER = Standing()


def after_match(result: Result, before: Mapping[PersonId, Standing]) -> dict[PersonId, Standing]:
    """The new standings of those who began the match, whoever finished it in their seats."""
    after: dict[PersonId, Standing] = {}
    teams, hands = result.teams, result.hands
    for side, team in enumerate(teams):
        taken = [hand for hand in hands if hand.points[side]]
        kots = sum(hand.kot for hand in taken if hand.winner == side)
        for person in team:
            old, seat = before.get(person, _NEWCOMER), result.counts_for.index(person)
            partners = dict(old.partners)
            for partner in team:
                if partner != person and not result.among_strangers:
                    played, wins = partners.get(partner, (0, 0))
                    partners[partner] = played + 1, wins + result.won_by(person)
            after[person] = replace(
                old,
                matches=old.matches + 1,
                wins=old.wins + result.won_by(person),
                walk_outs=old.walk_outs + (person in result.walked_out),
                hands=old.hands + len(hands),
                hands_won=old.hands_won + len(taken),
                kots_for=old.kots_for + kots,
                kots_against=old.kots_against + sum(hand.kot for hand in hands) - kots,
                hakem_hands=old.hakem_hands + sum(hand.hakem == seat for hand in hands),
                hakem_won=old.hakem_won + sum(hand.hakem == seat for hand in taken),
                partners=partners,
            )
    if result.rated:
        ratings = [[_MODEL.rating(after[p].mu, after[p].sigma) for p in team] for team in teams]
        ranks = [float(side not in result.winners) for side in range(result.sides)]
        rated = chain(*_MODEL.rate(ratings, ranks=ranks))
        for person, rating in zip(chain(*teams), rated, strict=True):
            if result.ranks(person):
                old = after[person]
                after[person] = replace(old, rated=old.rated + 1, mu=rating.mu, sigma=rating.sigma)
    return after


def summed(standings: Collection[Standing]) -> Standing:
    """One person's figures over several leagues. Ratings cannot be added, so it has none."""
    partners: dict[PersonId, tuple[int, int]] = {}
    for standing in standings:
        for partner, (played, won) in standing.partners.items():
            before = partners.get(partner, (0, 0))
            partners[partner] = before[0] + played, before[1] + won
    counts = {key: sum(getattr(each, key) for each in standings) for key in COUNTS}
    return Standing(**counts, partners=partners)
