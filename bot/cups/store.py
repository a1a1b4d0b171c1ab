"""Keeps cups: each change is made on the latest version, and is durable before anyone hears of it.

Every worker has in memory those that are on, or have only just ended.
"""

import logging
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from bot.concurrency import Channel, Locks
from bot.cups import deeds, running, same_cards
from bot.cups.deeds import Moment
from bot.cups.model import Cup, Stage, Terms
from bot.runtime.repository import Row, person_of
from bot.runtime.tables import Change, Tables
from bot.storage import cups as rows
from bot.storage import directory
from bot.storage.database import Conflict
from bot.table.people import Actor, LeagueId, Person, PersonId
from bot.table.refusal import Refused

log = logging.getLogger(__name__)

CODE = re.compile("[0-9a-f]{12}")
PAST_CUPS = 3  # In a history.
_ATTEMPTS = 20
_IN_COLUMNS = ("id", "code", "league", "version")


class Scores:
    """They are worked out once for a version of a cup, however many are looking."""

    def __init__(self, cup: Cup) -> None:
        self.cup = cup

    @cached_property
    def standings(self) -> list[same_cards.Standing]:
        return same_cards.standings(self.cup)

    @cached_property
    def places(self) -> dict[int, int]:
        return running.system(self.cup).places(self.cup)


class CupView(NamedTuple):
    """All that a screen of a cup is made from. It has no cards."""

    cup: Cup
    scores: Scores
    people: Mapping[PersonId, Person]
    marks: Mapping[str, Sequence[int]]  # In each match of a knockout that is on, by its code.


class Cups:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.active: dict[int, Cup] = {}
        self.changed: Channel[Cup] = Channel()  # Or something that is shown with it has.
        self._database = tables.database
        self._people: dict[PersonId, Person] = {}
        self._scores: dict[int, Scores] = {}
        self._lock = Locks()

    @property
    def moment(self) -> Moment:
        return Moment(self.tables.clock.now(), self.tables.clock.calendar_now())

    def open_in(self, league: LeagueId) -> Cup | None:
        return next((c for c in self.active.values() if c.league == league and c.is_open), None)

    def of_person(self, person: PersonId) -> list[Cup]:
        return [cup for cup in self.active.values() if cup.is_open and person in cup.people]

    def in_memory(self, code: str) -> Cup | None:
        return next((cup for cup in self.active.values() if cup.code == code), None)

    async def get(self, cup_id: int) -> Cup:
        return self.active.get(cup_id) or await self._load(id=cup_id)

    async def by_code(self, code: str) -> Cup:
        if not CODE.fullmatch(code):
            raise Refused("no-such-cup")
        return self.in_memory(code) or await self._load(code=code)

    async def view(self, cup: Cup) -> CupView:
        people = self._people
        for row in await directory.people_by_id(self._database, cup.cast - people.keys()):
            people.setdefault(row["id"], person_of(row))
        games = (each.game for _, each in cup.fixtures() if not cup.terms.same_cards)
        tables = (self.tables.in_memory(game.code) for game in games if game)
        marks = {table.code: table.match.score for table in tables if table and table.match}
        if cup.id not in self._scores or self._scores[cup.id].cup is not cup:
            self._scores[cup.id] = Scores(cup)
        return CupView(cup, self._scores[cup.id], people, marks)

    async def past(self, league: LeagueId | None, person: PersonId | None) -> list[CupView]:
        found = []
        for cup_id in await rows.finished(self._database, league, person, PAST_CUPS):
            with suppress(Refused):
                found.append(await self.view(await self.get(cup_id)))
        return found

    async def won_by(self, person: PersonId, league: LeagueId | None) -> int:
        return await rows.won_by(self._database, person, league)

    async def open(self, league: LeagueId, opener: Actor, terms: Terms, display: object) -> Cup:
        """`display` is the frontend's own state for it."""
        self.tables.door.require_open(league)
        cup = Cup(0, secrets.token_hex(6), league, opener.id, self.moment.now, terms)
        fixed = {"code": cup.code, "league_id": league, "display": display}
        try:
            cup_id = await rows.create(self._database, **fixed, **_columns(cup))
        except Conflict:
            raise Refused("one-cup") from None
        return self._publish(replace(cup, id=cup_id))

    async def withdraw(self, person: PersonId, league: LeagueId | None = None) -> None:
        """From that group's cup, or from every one."""
        for cup in self.of_person(person):
            if league in (None, cup.league):
                await self.change(cup.id, lambda c: deeds.without(c, person) if c.is_open else c)

    async def call_off(self, league: LeagueId) -> None:
        if cup := self.open_in(league):
            await self.change(
                cup.id, lambda c: replace(c, stage=Stage.CALLED_OFF) if c.is_open else c
            )

    async def change(self, cup_id: int, command: Callable[[Cup], Cup]) -> Cup:
        """Whatever then falls due goes in the same commit."""
        async with self._lock(cup_id):
            for _ in range(_ATTEMPTS):
                old, at = await self.latest(cup_id), self.moment
                cup = running.settled(command(old), at.now)
                if cup == old:
                    return old
                if not (cup.is_open or cup.ended_at):
                    cup = replace(cup, ended_at=at.calendar)
                if cup.is_open and not old.is_open and self.open_in(cup.league):
                    raise Refused("one-cup")
                steps = [rows.advance(cup.id, old.version, **_columns(cup))]
                if Stage.FINISHED in (old.stage, cup.stage):
                    steps += rows.set_places(cup.id, places_of(cup))
                with suppress(Conflict):
                    await self._database.write(*steps)
                    return self._publish(replace(cup, version=old.version + 1))
        raise Conflict("the cup keeps changing")

    async def all_closed(self) -> AsyncIterator[Cup]:
        for cup_id in await rows.closed(self._database):
            with suppress(Refused):
                yield await self.get(cup_id)

    async def rebuild(self) -> None:
        async for cup in self.all_closed():
            await self._database.write(*rows.set_places(cup.id, places_of(cup)))

    async def retire(self, cup: Cup) -> None:
        await self._database.write(rows.retire(cup.id, cup.version))
        await self.catch_up()

    async def catch_up(self) -> None:
        """Load whatever an earlier run or another worker has changed."""
        before = dict(self.active)
        versions = await rows.active_versions(self._database)
        for cup_id, cup in before.items():
            if cup_id not in versions and self.active.get(cup_id) is cup:
                del self.active[cup_id]
        for cup_id, version in versions.items():
            known = self.active.get(cup_id)
            if known is None or known.version < version:
                with suppress(Refused):
                    self._publish(await self._load(id=cup_id))

    @contextmanager
    def following(self) -> Iterator[None]:
        with (
            self.tables.subscribe(self._table_changed),
            self.tables.renamed.subscribe(self._renamed),
        ):
            yield

    def _table_changed(self, change: Change) -> None:
        """A table has opened, or has new marks."""
        table, event = change.table, change.table.policy.part_of
        if (
            event
            and (table.turn is None or not table.move_number)
            and (cup := self.in_memory(event))
        ):
            self.changed.publish(cup)

    def _renamed(self, person: Person) -> None:
        self._people[person.id] = person
        for cup in list(self.active.values()):
            if person.id in cup.cast:
                self.changed.publish(cup)

    def tidy(self) -> None:
        """Only the leader hears of a new name, so none is kept for long."""
        self._people, self._scores = {}, {}

    async def latest(self, cup_id: int) -> Cup:
        cup = await self.get(cup_id)
        behind = self._database.shared and await rows.version(self._database, cup_id) > cup.version
        return self._publish(await self._load(id=cup_id)) if behind else cup

    async def _load(self, **key: Any) -> Cup:
        row = await rows.find(self._database, **key)
        if row is None:
            raise Refused("no-such-cup")
        try:
            return _cup_of(row)
        except ValidationError as error:
            log.error("Setting aside cup %d, which cannot be read: %s", row["id"], error)
            await rows.set_aside(self._database, row["id"])
            raise Refused("no-such-cup") from None

    def _publish(self, cup: Cup) -> Cup:
        known = self.active.get(cup.id)
        if known is None or known.version < cup.version:
            self.active[cup.id] = cup
            self.changed.publish(cup)
        return cup


def places_of(cup: Cup) -> dict[PersonId, int]:
    """Whoever has withdrawn shares no title."""
    places = running.system(cup).places(cup) if cup.stage is Stage.FINISHED else {}
    return {
        person: max(place, 1 + (person in cup.gone))
        for entry, place in places.items()
        for person in cup.entries[entry]
    }


def _columns(cup: Cup) -> dict[str, Any]:
    state = {k: v for k, v in to_builtins(cup, str_keys=True).items() if k not in _IN_COLUMNS}
    return {"open_in": cup.league if cup.is_open else None, "state": state}


def _cup_of(row: Row) -> Cup:
    own = {
        "id": row["id"],
        "code": row["code"],
        "league": row["league_id"],
        "version": row["version"],
    }
    return convert({**row["state"], **own}, Cup, str_keys=True)
