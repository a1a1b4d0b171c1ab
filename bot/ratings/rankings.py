"""Who is ahead in a league: by rating over all time, and otherwise by rated matches won."""

from itertools import combinations
from typing import Any, NamedTuple

from bot.ratings.calendar import Span
from bot.runtime import repository
from bot.storage import directory
from bot.storage import standings as rows
from bot.storage.database import Database
from bot.table.model import Table
from bot.table.people import LeagueId, Person

QUARTER_SECONDS = 900
WHOLE_PAST = 0


class Rank(NamedTuple):
    people: tuple[Person, ...]  # One, or a pair.
    wins: int
    matches: int
    rating: float | None = None


def tallies_of(table: Table) -> list[dict[str, Any]]:
    """What a match adds to its league's tallies."""
    result, quarter, added = table.result, _quarter(table.since), []
    assert result
    for side in range(result.sides) if result.rated else ():
        people = sorted(p for p in result.counts_for[side :: result.sides] if p is not None)
        keys = [(quarter, person, person) for person in people]
        keys += [(at, *pair) for pair in combinations(people, 2) for at in (quarter, WHOLE_PAST)]
        added += [
            {
                "league_id": table.league,
                "pair": person != partner,
                "quarter": at,
                "person_id": person,
                "partner_id": partner,
                "matches": 1,
                "wins": int(side in result.winners),
            }
            for at, person, partner in keys
        ]
    return added


async def by_wins(
    database: Database, league: LeagueId, span: Span | None, pairs: bool
) -> list[Rank]:
    """Of two with as many wins, the one who needed fewer matches is first."""
    quarters = range(*map(_quarter, span)) if span else range(WHOLE_PAST, WHOLE_PAST + 1)
    found = await rows.tallied(database, league, pairs, quarters)
    ids = {row[key] for row in found for key in ("person_id", "partner_id")}
    people = {r["id"]: repository.person_of(r) for r in await directory.people_by_id(database, ids)}
    ranks = [
        Rank(
            tuple(people[each] for each in sorted({row["person_id"], row["partner_id"]})),
            row["wins"],
            row["matches"],
        )
        for row in found
    ]
    ranks = [rank for rank in ranks if not any(person.forgotten for person in rank.people)]
    return sorted(ranks, key=lambda rank: (-rank.wins, rank.matches, [p.id for p in rank.people]))


def _quarter(moment: float) -> int:
    return int(moment // QUARTER_SECONDS)
