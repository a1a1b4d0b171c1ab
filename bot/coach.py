"""Hints, and reviews of finished hands. A review is made on request, once, in spare time."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import DecodeError, json, to_builtins

from bot.ai import hints
from bot.ai.review import Review, judge, moments
from bot.ai.thinker import NoExpert, Thinker
from bot.concurrency import Locks
from bot.game.match import Match
from bot.game.view import finished_hands, remembering
from bot.runtime.tables import Tables
from bot.storage import reviews
from bot.storage.database import StorageError
from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.refusal import Refused

log = logging.getLogger(__name__)

HINTS_KEPT = 1000
REVIEWS_AN_HOUR = 30  # New ones for one person. Those that are kept cost nothing.
MOST_WAITING, MOST_WAITING_A_PERSON = 40, 3
PATIENCE_SECONDS = 120


class Coach:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._database = tables.database
        self._clock = tables.clock
        self._thinker = thinker
        self._hints: OrderedDict[tuple[int, int], hints.Hint] = OrderedDict()
        self._made_for: dict[Hashable, list[float]] = {}
        self._waiting: list[Hashable] = []
        self._hinting = Locks()
        self._one_at_a_time = asyncio.Lock()

    async def hint(self, table: Table, person: PersonId) -> hints.Hint:
        """Asking twice gives the same answer, and costs no second search."""
        seat, key = table.own_seat(person), (table.id, table.move_number)
        if not table.hints:
            raise Refused("hints-off")
        if table.match is None or table.turn != seat:
            raise Refused("not-now")
        async with self._hinting(key):
            if key not in self._hints:
                seen = remembering(table.match, seat)
                self._hints[key] = hints.hint(seen, await self._thinker.choose(seen, "expert"))
                if len(self._hints) > HINTS_KEPT:
                    self._hints.popitem(last=False)
            return self._hints[key]

    async def review(self, table: Table, number: int, asker: Hashable) -> Review:
        """Of this hand, counted from 1. It may take seconds, or be refused after them."""
        if not (table.match and 1 <= number <= len(finished_hands(table.match))):
            raise Refused("hand-in-play")
        if kept := await self._kept(table, number):
            return kept
        if self._waiting.count(asker) >= MOST_WAITING_A_PERSON:
            raise Refused("review-waiting")
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("coach-busy")
        self._waiting.append(asker)
        try:
            async with self._clock.within(PATIENCE_SECONDS):
                await self._one_at_a_time.acquire()
            try:
                # One that has begun has its own time, or a long queue would finish none.
                async with self._clock.within(PATIENCE_SECONDS):
                    return await self._kept(table, number) or await self._make(table, number, asker)
            finally:
                self._one_at_a_time.release()
        except TimeoutError:
            raise Refused("coach-busy") from None
        except NoExpert:
            raise Refused("no-coach") from None
        finally:
            self._waiting.remove(asker)

    def tidy(self) -> None:
        self._made_for = {asker: made for asker in self._made_for if (made := self._lately(asker))}

    def _lately(self, asker: Hashable) -> list[float]:
        return [at for at in self._made_for.get(asker, ()) if at > self._clock.now() - 3600]

    async def _kept(self, table: Table, number: int) -> Review | None:
        with suppress(DecodeError):  # One that is missing or unreadable is made afresh.
            return json.decode(await reviews.find(self._database, table.id, number), type=Review)
        return None

    async def _make(self, table: Table, number: int, asker: Hashable) -> Review:
        assert table.match
        if len(self._lately(asker)) >= REVIEWS_AN_HOUR:
            raise Refused("enough-reviews")
        plays = _move_numbers_of_plays(table.match, number)
        stood_in = await reviews.computers_moves(self._database, table.id, plays)
        # A card at a time, so that a table that needs the core has it within a search.
        findings = [
            await self._thinker.at_leisure(partial(judge, moment))
            for moment in moments(table.match, number - 1)
        ]
        review = replace(Review.of(findings), by_computer=tuple(map(plays.index, stood_in)))
        self._made_for[asker] = [*self._lately(asker), self._clock.now()]
        try:
            await reviews.save(self._database, table.id, number, to_builtins(review))
        except StorageError as error:
            log.warning("A review could not be kept: %s", error)
        return review


def _move_numbers_of_plays(match: Match, number: int) -> list[int]:
    first = end = 0
    for hand in match.hands[:number]:
        assert hand.result
        # A draw is one move, and throws one card away.
        first = end + bool(hand.thrown_in) + bool(hand.trump) + sum(map(len, hand.discarded))
        end = first + len(hand.plays) + (hand.result.conceded_by is not None)
        end += sum(moves for _, moves in hand.undone)
    return [
        first + play + sum(moves for kept, moves in hand.undone if kept <= play)
        for play in range(len(hand.plays))
    ]
