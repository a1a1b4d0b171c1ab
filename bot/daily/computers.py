"""The same computers for everyone. A position is searched once, and its move is stored."""

from functools import partial

from bot import metrics
from bot.ai.manners import sensible_cards
from bot.ai.position import Position
from bot.ai.review import Review, choices, weigh
from bot.ai.thinker import NoExpert, Thinker
from bot.concurrency import Locks
from bot.daily.days import RULES, SEAT
from bot.daily.scores import Merit, line_of, margin_of
from bot.game import match as matches
from bot.game.hand import Move, Phase
from bot.game.match import Match
from bot.game.view import view
from bot.storage import daily as rows
from bot.storage.database import Database
from bot.table.policy import Preset

EFFORT = 0.25  # Of a full search. It cannot shrink with the load, so it must bear the heaviest.


class Computers:
    def __init__(self, database: Database, thinker: Thinker) -> None:
        self._database = database
        self._thinker = thinker
        self._lock = Locks()

    async def move(self, day: int, deal: int, match: Match) -> Move:
        seen = view(match, match.hand.turn)
        if seen.phase is Phase.PLAY:
            only, *others = sensible_cards(Position(seen), high_throws=True)
            if not others:
                return only
        key = {"day": day, "deal": deal, "line": line_of(match.hand)}
        async with self._lock(tuple(key.values())):
            found = await rows.find(self._database, rows.MOVES, **key)
            metrics.DAILY_SEARCHES.labels("shared" if found else "made").inc()
            if found is None:
                move = await self._thinker.choose_alike(seen, EFFORT)
                found = await self._database.keep_first(rows.MOVES, **key, move=move)
        return str(found["move"])

    async def par(self, day: int, deal: int, preset: Preset) -> Merit:
        """What the expert makes of the person's cards."""
        key = {"day": day, "deal": deal}
        async with self._lock((day, deal)):
            found = await rows.find(self._database, rows.PARS, **key)
            if found is None:
                match = matches.begin(RULES, preset.hakem, preset.deals[0])
                while (seat := match.hand.turn) is not None:
                    match = matches.apply(match, seat, await self.move(day, deal, match))
                par = (await self.merit_of(match))._asdict() | {"line": line_of(match.hand)}
                found = await self._database.keep_first(rows.PARS, **key, **par)
        return Merit.of(found)

    async def merit_of(self, match: Match) -> Merit:
        own = {moment.play: moment for moment in choices(match, 0) if moment.view.seat == SEAT}
        try:
            verdicts = [await self._thinker.in_turn(partial(weigh, each)) for each in own.values()]
        except NoExpert:
            verdicts = []
        accuracy = Review.summing_up(verdicts).accuracy(own)
        return Merit(margin_of(match.hand), Merit.counted(accuracy))
