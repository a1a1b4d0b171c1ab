"""The writes that enter a match in a league's books, or take it out again."""

from collections.abc import Iterator, Mapping
from itertools import combinations, permutations, product
from typing import Any

from msgspec import to_builtins

from bot.ratings.calendar import Period
from bot.ratings.standings import Standing
from bot.runtime.repository import Row
from bot.storage import ranks, schema
from bot.storage import standings as standing_rows
from bot.storage.database import Database, Step
from bot.storage.ranks import ListKey
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId
from bot.table.result import Result

QUARTER_SECONDS = 900
WIN = 2**20  # In a sort key. Of two with as many wins, the one who needed fewer matches is first.


class Entries:
    """The figures that are only sums, for any number of matches."""

    def __init__(self) -> None:
        self._rows: dict[Any, list[Row]] = {schema.tallies: [], schema.ranks: [], schema.rivals: []}

    def add(
        self, table: Table, league: LeagueId, spans: Mapping[ListKey, range], sign: int = 1
    ) -> "Entries":
        """`league` is the table's own, or an archive of it, which has lists only of all time."""
        result, quarter = table.result, quarter_of(table.ended_at)
        assert result
        for sides in () if result.among_strangers else permutations(result.teams, 2):
            for person, rival in product(*sides):
                figures = {"matches": sign, "wins": sign * result.won_by(person)}
                self._rows[schema.rivals].append(
                    {"person_id": person, "rival_id": rival, **figures}
                )
        for person, partner in _ranked(result):
            pair, who = person != partner, {"person_id": person, "partner_id": partner}
            tally = {**who, "matches": sign, "wins": sign * result.won_by(person)}
            if league == table.league:
                when = {"league_id": league, "pair": pair, "quarter": quarter}
                self._rows[schema.tallies].append({**when, **tally})
            if not (table.people[person].forgotten or table.people[partner].forgotten):
                keys = [key for key, span in spans.items() if key.pair == pair and quarter in span]
                keys.append(ListKey(league, Period.ALL, pair))
                self._rows[schema.ranks] += [line(key, tally) for key in keys]
        return self

    def steps(self, database: Database) -> list[Step]:
        return [step for each in self._rows.items() for step in ranks.add(database, *each)]


def save(
    database: Database, league: LeagueId, standings: Mapping[PersonId, Standing]
) -> list[Step]:
    """They go after `Entries.steps`, which makes the lines that these put in order."""
    figures = [
        {"league_id": league, "person_id": person, "figures": to_builtins(each, str_keys=True)}
        for person, each in standings.items()
    ]
    order = {p: -round(each.rating) for p, each in standings.items() if each.rating is not None}
    by_rating = ListKey(league, Period.ALL, False)
    return [standing_rows.save(database, figures), ranks.set_sort_keys(by_rating, order.items())]


def line(key: ListKey, tally: Row) -> Row:
    sort_key = 0 if is_by_rating(key) else tally["matches"] - WIN * tally["wins"]
    return {**key._asdict(), **tally, "sort_key": sort_key}


def is_by_rating(key: ListKey) -> bool:
    return key.period == Period.ALL and not key.pair


def quarter_of(moment: float) -> int:
    return int(moment // QUARTER_SECONDS)


def _ranked(result: Result) -> Iterator[tuple[PersonId, PersonId]]:
    """The pairs that it counts for, and the people, each as their own partner."""
    for team in result.teams:
        people = sorted(filter(result.ranks, team))
        yield from ((person, person) for person in people)
        yield from combinations(people, 2)
