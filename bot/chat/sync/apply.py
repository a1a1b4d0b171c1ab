"""Carries out one operation of the diff."""

import logging
from collections.abc import Callable

from bot import metrics
from bot.chat.outbox.groups import TALL
from bot.chat.outbox.sender import PictureFailed, Posted, Sender
from bot.chat.screens.screen import newly_grave
from bot.chat.sync.diff import PROMPT_SENDS, UNTRIED, Attempts, Verb
from bot.chat.sync.keys import Key, LitterKey, NudgeKey, OfferKey, SummonsKey, TableKey
from bot.chat.sync.message_state import MessageState
from bot.chat.sync.refusals import Refusals, drop_pictures, try_elsewhere
from bot.chat.sync.wanted import Wanted
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure
from bot.directory import Directory
from bot.runtime.tables import Tables

log = logging.getLogger(__name__)

_PASSING = NudgeKey | SummonsKey | OfferKey  # These soon go again.


class Applier:
    def __init__(
        self,
        sender: Sender,
        tables: Tables,
        directory: Directory,
        id_reused: Callable[[Posted], None],
    ) -> None:
        """`id_reused` is told of each new ephemeral message, before any table records it."""
        self._sender = sender
        self._tables = tables
        self._refusals = Refusals(sender, tables, directory)
        self._id_reused = id_reused

    async def run(self, state: MessageState, key: Key, verb: Verb) -> None:
        """Raises what is worth trying again: a passing ApiError, or a StorageError."""
        if verb in (Verb.DELETE, Verb.LEAVE):
            if verb is Verb.DELETE:
                await self._sender.delete(state.posted[key])
            state.record(key, None)
            return
        want = state.wanted[key]
        if verb is Verb.RENEW:
            await self._renew(state, key, want)
            return
        try:
            if verb is Verb.EDIT:
                await self._edit(state, key, want)
            elif want.receiver is not None:
                await self._post_ephemeral(state, key, want)
            else:
                await self._post(state, key, want)
        except PictureFailed:
            drop_pictures(state, key, want)
        except ApiError as error:
            if error.failure is Failure.UNCERTAIN and verb is Verb.POST:
                self._count_unanswered(state, key, want)
            if error.passing:
                raise
            await self._refusals.act_on(state, key, want, error)

    async def _edit(self, state: MessageState, key: Key, want: Wanted) -> None:
        shown = state.attempts.get(key, UNTRIED).shown
        if shown != want.screen:
            # What it shows is unknown, should the call time out. A blank hand still counts as one.
            state.attempts[key] = Attempts(shown) if shown == want.placeholder else UNTRIED
            posted = state.posted[key]
            await self._sender.edit(posted, want.screen)
            for data in newly_grave(shown, want.screen):
                self._sender.recent_posts.note_button(posted, data)
        state.attempts[key] = Attempts(want.screen, want.move_number)

    async def _post(self, state: MessageState, key: Key, want: Wanted) -> None:
        quiet = isinstance(key, TableKey) and any(
            isinstance(k, TableKey) and k.chat == key.chat for k in state.posted
        )
        quiet |= isinstance(key, SummonsKey)
        depth = 0 if isinstance(key, _PASSING) else TALL
        sent = await self._sender.send(key.chat, want.thread, want.screen, depth, quiet)
        if want.becomes:
            key = want.becomes
            state.discard(key)
            state.arrange(lambda display: display.with_nudge(want.move_number))
        self._note_depth(state, key, want)
        state.record(key, Posted(key.chat, sent), Attempts(want.screen, want.move_number))

    async def _post_ephemeral(self, state: MessageState, key: Key, want: Wanted) -> None:
        assert want.receiver and want.placeholder and want.request
        posted = await self._sender.open_ephemeral(
            key.chat, want.thread, want.receiver, want.placeholder
        )
        metrics.GROUP_HANDS.labels("placed" if posted.receiver else "old-server").inc()
        if posted.receiver is None:
            state.record(LitterKey(key.chat, posted.message_id), posted)
            try_elsewhere(state, want)
        else:
            state.renewing.discard(want.request.person)
            self._id_reused(posted)
            state.discard(key)
            state.record(key, posted, Attempts(shown=want.placeholder))
            self._note_depth(state, key, want)

    async def _renew(self, state: MessageState, key: Key, want: Wanted) -> None:
        """It is tried once, since the old hand still serves."""
        assert want.request
        state.renewed_at[key] = self._sender.groups.depth(key.chat, want.thread.topic)
        try:
            await self._post_ephemeral(state, key, want)
        except ApiError as error:
            if error.passing:
                raise
            self._refusals.report_group_hand(state, key, want, error)
        finally:
            state.renewing.discard(want.request.person)

    def _note_depth(self, state: MessageState, key: Key, want: Wanted) -> None:
        state.depths[key] = self._sender.groups.depth(key.chat, want.thread.topic)

    def _count_unanswered(self, state: MessageState, key: Key, want: Wanted) -> None:
        count = state.attempts.get(key, UNTRIED).unanswered_sends + 1
        state.attempts[key] = Attempts(
            unanswered_sends=count, last_sent_at=self._tables.clock.now()
        )
        if count == PROMPT_SENDS:
            log.warning("Table %d's sends get no reply, so it tries less often", state.table.id)
            if isinstance(key, _PASSING):  # Play can go on without it.
                state.attempts[key] = Attempts.refusing(want)
