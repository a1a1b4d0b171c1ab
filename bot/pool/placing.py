"""Which table each of some arrivals goes to. It is worked out on values, and committed later."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from random import Random

from bot.pool import seats
from bot.table.model import Outcome, Table
from bot.table.people import Actor, PersonId
from bot.table.refusal import Refused

REMATCH_SECONDS = 120  # After this, no seat is held for the others.


@dataclass(eq=False, slots=True)
class Arrival:
    party: Sequence[Actor]
    after: Table | None  # Where they tapped Rematch.
    may_open_a_rematch: bool
    table: Table | None = None  # Once they are seated.

    @property
    def ids(self) -> list[PersonId]:
        return [actor.named.id for actor in self.party]

    def seated_at(self, table: Table, now: float, rng: Random) -> Outcome:
        if not (ways := seats.places_for(table, self.ids, now)):
            raise Refused("moved-on")
        return seats.seated(table, [actor.named for actor in self.party], rng.choice(ways), now)


@dataclass(eq=False, slots=True)
class Plan:
    """For one table. A new one has no id yet."""

    before: Table
    table: Table
    arrivals: list[Arrival] = field(default_factory=list)

    def carried_out(self, table: Table, ratings: seats.Ratings, now: float, rng: Random) -> Outcome:
        """Someone who has sat down since may be avoided, so that is refused."""
        if not {*table.seated} <= {*self.before.seated}:
            raise Refused("moved-on")
        done = Outcome(table)
        for arrival in self.arrivals:
            done = done.then(partial(arrival.seated_at, now=now, rng=rng))
        if None in done.table.lineup:
            return done
        return done.then(lambda full: seats.begin(full, ratings, now, rng))


class Placing:
    def __init__(
        self,
        tables: Sequence[Table],
        avoiding: Collection[tuple[PersonId, PersonId]],
        ratings: seats.Ratings,
        playing: Collection[int],
        lobbies_wanted: int,
        now: float,
    ) -> None:
        """`playing` are those who have a seat among strangers."""
        self.plans = [Plan(table, table) for table in tables]
        self._avoiding = avoiding
        self._ratings = ratings
        self._playing = {*playing, *(person for table in tables for person in table.seated)}
        self._lobbies_wanted = lobbies_wanted
        self._now = now

    def place(self, arrival: Arrival, new_lobby: Callable[[float], Table], rng: Random) -> None:
        """With those who stay together, or with anyone who waits, or in a match, or else alone."""
        ids, now = arrival.ids, self._now
        if self._playing.intersection(ids):
            return  # They have tapped twice.
        table = self._rematch(arrival) or self._with_others(ids) or new_lobby(now)
        plan = next((each for each in self.plans if each.table is table), None)
        if plan is None:
            self.plans.append(plan := Plan(table, table))
        plan.table = arrival.seated_at(table, now, rng).table
        plan.arrivals.append(arrival)
        self._playing.update(ids)

    def _rematch(self, arrival: Arrival) -> Table | None:
        if (old := arrival.after) is None:
            return None
        for plan in self.plans:
            if plan.table.source.rematch_of == old.id:
                return plan.table if self._suits(plan.table, arrival.ids) else None
        there = (seat.person for seat in old.seats if seat.present or seat.joining)
        # One is held even for someone who avoids them, or they could tell.
        gone = {*self._playing, *arrival.ids, *(b for a, b in self._avoiding if a in arrival.ids)}
        staying = [person for person in there if person and person not in gone]
        if staying and arrival.may_open_a_rematch and self._now - old.since < REMATCH_SECONDS:
            return seats.rematch_lobby(old, staying[: len(old.seats) - 1], self._now)
        return None

    def _with_others(self, party: Sequence[PersonId]) -> Table | None:
        """A lobby whose seats are held is for its own people."""
        tables = [p.table for p in self.plans if not p.table.holds and self._suits(p.table, party)]
        if lobbies := [table for table in tables if table.match is None]:
            return seats.best_lobby(lobbies, party, self._ratings, self._lobbies_wanted, self._now)
        return seats.soonest_to_deal(tables)

    def _suits(self, table: Table, party: Sequence[PersonId]) -> bool:
        meetings = permutations((*table.seated, *party), 2)
        at_odds = any(
            (a in party) != (b in party) and (a, b) in self._avoiding for a, b in meetings
        )
        return not at_odds and bool(seats.places_for(table, party, self._now))
