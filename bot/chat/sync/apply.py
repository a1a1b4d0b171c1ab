"""Does one chore for a board."""

import logging
from collections.abc import Callable

from bot.chat.outbox.groups import TALL
from bot.chat.outbox.sender import Courier, PictureFailed, Posted
from bot.chat.sync.diff import PROMPT_SENDS, UNTRIED, Attempts, Deed
from bot.chat.sync.keys import Key, LitterKey, NudgeKey, OfferKey, SummonsKey, TableKey
from bot.chat.sync.message_state import Board
from bot.chat.sync.plan import Wanted
from bot.chat.sync.refusals import Refusals, drop_pictures, try_elsewhere
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure
from bot.directory import Directory
from bot.runtime.tables import Tables

log = logging.getLogger(__name__)

_PASSING = NudgeKey | SummonsKey | OfferKey  # These soon go again.


class Errands:
    def __init__(
        self,
        courier: Courier,
        tables: Tables,
        directory: Directory,
        id_reused: Callable[[Posted], None],
    ) -> None:
        """`id_reused` is told of each new ephemeral message, before any board records it."""
        self._courier = courier
        self._tables = tables
        self._refusals = Refusals(courier, tables, directory)
        self._id_reused = id_reused

    async def run(self, board: Board, key: Key, deed: Deed) -> None:
        """Raises what is worth trying again: a passing ApiError, or a StorageError."""
        if deed in (Deed.DELETE, Deed.LEAVE):
            if deed is Deed.DELETE:
                await self._courier.delete(board.posted[key])
            board.record(key, None)
            return
        want = board.wanted[key]
        if deed is Deed.RENEW:
            await self._renew(board, key, want)
            return
        try:
            if deed is Deed.EDIT:
                await self._edit(board, key, want)
            elif want.receiver is not None:
                await self._post_ephemeral(board, key, want)
            else:
                await self._post(board, key, want)
        except PictureFailed:
            drop_pictures(board, key, want)
        except ApiError as error:
            if error.failure is Failure.UNCERTAIN and deed is Deed.POST:
                self._count_unanswered(board, key, want)
            if error.passing:
                raise
            await self._refusals.act_on(board, key, want, error)

    async def _edit(self, board: Board, key: Key, want: Wanted) -> None:
        shown = board.attempts.get(key, UNTRIED).shown
        if shown != want.screen:
            # What it shows is unknown, should the call time out. A blank hand still counts as one.
            board.attempts[key] = Attempts(shown) if shown == want.placeholder else UNTRIED
            await self._courier.edit(board.posted[key], want.screen)
        board.attempts[key] = Attempts(want.screen, want.move_number)

    async def _post(self, board: Board, key: Key, want: Wanted) -> None:
        quiet = isinstance(key, TableKey) and any(
            isinstance(k, TableKey) and k.chat == key.chat for k in board.posted
        )
        quiet |= isinstance(key, SummonsKey)
        depth = 0 if isinstance(key, _PASSING) else TALL
        sent = await self._courier.send(key.chat, want.thread, want.screen, depth, quiet)
        if want.becomes:
            key = want.becomes
            board.discard(key)
            board.arrange(lambda display: display.with_nudge(want.move_number))
        self._note_depth(board, key, want)
        board.record(key, Posted(key.chat, sent), Attempts(want.screen, want.move_number))

    async def _post_ephemeral(self, board: Board, key: Key, want: Wanted) -> None:
        assert want.receiver and want.placeholder and want.request
        posted = await self._courier.open_ephemeral(
            key.chat, want.thread, want.receiver, want.placeholder
        )
        if posted.receiver is None:
            board.record(LitterKey(key.chat, posted.message_id), posted)
            try_elsewhere(board, want)
        else:
            board.renewing.discard(want.request.person)
            self._id_reused(posted)
            board.discard(key)
            board.record(key, posted, Attempts(shown=want.placeholder))
            self._note_depth(board, key, want)

    async def _renew(self, board: Board, key: Key, want: Wanted) -> None:
        """It is tried once, since the old hand still serves."""
        assert want.request
        self._note_depth(board, key, want)
        try:
            await self._post_ephemeral(board, key, want)
        except ApiError as error:
            if error.passing:
                raise
            self._refusals.report_group_hand(board, key, want, error)
        finally:
            board.renewing.discard(want.request.person)

    def _note_depth(self, board: Board, key: Key, want: Wanted) -> None:
        board.depths[key] = self._courier.groups.depth(key.chat, want.thread.topic)

    def _count_unanswered(self, board: Board, key: Key, want: Wanted) -> None:
        count = board.attempts.get(key, UNTRIED).unanswered_sends + 1
        board.attempts[key] = Attempts(
            unanswered_sends=count, last_sent_at=self._tables.clock.now()
        )
        if count == PROMPT_SENDS:
            log.warning("Table %d's sends get no reply, so it tries less often", board.table.id)
            if isinstance(key, _PASSING):  # Play can go on without it.
                board.attempts[key] = Attempts.refusing(want)
