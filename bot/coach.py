"""Hints, and reviews of finished hands. A review is made on request, once, in spare time."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import NamedTuple

from msgspec import DecodeError, Struct, json, to_builtins

from bot.ai import hints
from bot.ai.review import CALL, Review, Verdict, choices, weigh
from bot.ai.thinker import NoExpert, Thinker
from bot.ai.values import Evaluate
from bot.concurrency import Locks
from bot.game.match import Match
from bot.game.view import finished_hands, remembering
from bot.runtime.tables import Tables
from bot.storage import reviews
from bot.storage.database import StorageError
from bot.table.model import Table
from bot.table.people import LeagueId, PersonId
from bot.table.refusal import Refused
from bot.table.view import PastHand
from bot.table.viewing import laid_open

log = logging.getLogger(__name__)

HINTS_KEPT = 1000
REVIEWS_AN_HOUR = 30  # New ones for one person. Those that are kept cost nothing.
MOST_WAITING, MOST_WAITING_A_PERSON = 40, 3
PATIENCE_SECONDS = 120
HANDS_IN_A_TREND = 10

Runner = Callable[[Callable[[Evaluate], Verdict | None]], Awaitable[Verdict | None]]


class Trend(NamedTuple):
    hands: int  # The latest that were reviewed.
    accuracy: int
    before: int | None  # In as many hands before those.


class _Kept(Struct):
    verdicts: tuple[Verdict, ...]


def plays_of(person: PersonId | None, hand: PastHand) -> set[int]:
    """Those that were made while they held the seat."""
    holders = [play.person for trick in hand.tricks for play in trick.plays]
    held = [(CALL, hand.players[hand.hakem]), *enumerate(holders)]
    return {play for play, holder in held if holder and holder.id == person}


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
        """Of people's choices in this hand, from 1. It takes seconds, and may then be refused."""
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

    async def review_now(self, table: Table, number: int) -> Review:
        """For a result that waits on it, so it is never refused. Raises NoExpert."""
        kept = await self._kept(table, number)
        return kept or await self._judge(table, number, self._thinker.in_turn)

    async def trend(self, person: PersonId, league: LeagueId | None) -> Trend | None:
        found = await reviews.latest_accuracies(
            self._database, person, league, 2 * HANDS_IN_A_TREND
        )
        if not found:
            return None
        hands = len(found) // 2 if len(found) >= 4 else len(found)
        latest, earlier = found[:hands], found[hands : 2 * hands]
        return Trend(hands, round(fmean(latest)), round(fmean(earlier)) if earlier else None)

    def tidy(self) -> None:
        self._made_for = {asker: made for asker in self._made_for if (made := self._lately(asker))}

    def _lately(self, asker: Hashable) -> list[float]:
        return [at for at in self._made_for.get(asker, ()) if at > self._clock.now() - 3600]

    async def _kept(self, table: Table, number: int) -> Review | None:
        with suppress(DecodeError):  # One that is missing or unreadable is made afresh.
            kept = json.decode(await reviews.find(self._database, table.id, number), type=_Kept)
            return Review.summing_up(kept.verdicts)
        return None

    async def _make(self, table: Table, number: int, asker: Hashable) -> Review:
        if len(self._lately(asker)) >= REVIEWS_AN_HOUR:
            raise Refused("enough-reviews")
        review = await self._judge(table, number, self._thinker.at_leisure)
        self._made_for[asker] = [*self._lately(asker), self._clock.now()]
        return review

    async def _judge(self, table: Table, number: int, run: Runner) -> Review:
        assert table.match
        moves = _move_numbers(table.match, number)
        not_chosen = await reviews.computers_moves(self._database, table.id, [*moves.values()])
        chosen = (m for m in choices(table.match, number - 1) if moves[m.play] not in not_chosen)
        # A card at a time, so that a table that needs the core has it within a search.
        review = Review.summing_up([await run(partial(weigh, moment)) for moment in chosen])
        hand, counts = laid_open(table, number), not table.match.hands[number - 1].undone
        accuracies: dict[int, int] = {
            person: accuracy
            for person, known in table.people.items()
            if counts and not known.forgotten
            if (accuracy := review.accuracy(plays_of(person, hand))) is not None
        }
        kept = to_builtins(_Kept(review.verdicts))
        try:
            await reviews.save(self._database, table.id, number, kept, table.league, accuracies)
        except StorageError as error:
            log.warning("A review could not be kept: %s", error)
        return review


def _move_numbers(match: Match, number: int) -> dict[int, int]:
    """Those of a hand's call and of each of its plays, among the match's moves."""
    call = first = end = 0
    for hand in match.hands[:number]:
        assert hand.result
        call = end + bool(hand.thrown_in)
        # A draw is one move, and throws one card away.
        first = call + bool(hand.trump) + sum(map(len, hand.discarded))
        end = first + len(hand.plays) + (hand.result.conceded_by is not None)
        end += sum(moves for _, moves in hand.undone)
    return {CALL: call} | {
        play: first + play + sum(moves for kept, moves in hand.undone if kept <= play)
        for play in range(len(hand.plays))
    }
