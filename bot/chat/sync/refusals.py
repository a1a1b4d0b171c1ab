"""What to do about a table's message that Telegram has refused for good."""

import logging

from bot import metrics
from bot.chat.outbox.sender import Sender
from bot.chat.sync.diff import UNTRIED, Attempts
from bot.chat.sync.display import Display, HandPlace, Place
from bot.chat.sync.keys import Key, LobbyKey, TableKey
from bot.chat.sync.message_state import MessageState
from bot.chat.sync.wanted import Wanted
from bot.chat.telegram.api import ApiError
from bot.chat.telegram.failures import Failure, blames_a_person, blames_the_content
from bot.chat.telegram.threads import MAIN
from bot.directory import Directory
from bot.runtime.tables import Tables
from bot.table import lifecycle

log = logging.getLogger(__name__)


class Refusals:
    def __init__(self, sender: Sender, tables: Tables, directory: Directory) -> None:
        self._sender = sender
        self._tables = tables
        self._directory = directory

    async def act_on(self, state: MessageState, key: Key, want: Wanted, error: ApiError) -> None:
        failure, edited = error.failure, key in state.posted
        if failure is Failure.THREAD_GONE and want.thread == MAIN:
            failure = Failure.CANNOT_POST
        # A hand that was opened only just now would be refused again, however often it was posted.
        blank = want.placeholder and state.attempts.get(key, UNTRIED).shown == want.placeholder
        if edited and (want.final or (failure is Failure.MESSAGE_GONE and not blank)):
            state.record(key, None)
        elif failure is Failure.THREAD_GONE:
            self._leave_thread(state, key, want)
        elif failure is Failure.REFUSED and _blames_the_app(want, error):
            log.warning("Telegram refuses WEB_APP_URL, so a table does without it: %s", error)
            state.app_button = False
        elif want.screen.picture and failure in (Failure.CANNOT_POST, Failure.REFUSED):
            drop_pictures(state, key, want)
        elif edited and failure is Failure.REFUSED and not blank:
            _warn(state, key, error)
            # Whatever the reason, a fresh message may do better.
            if isinstance(key, LobbyKey | TableKey):
                state.arrange(Display.brought_down)
            else:
                state.discard(key)
        else:
            await self._give_up(state, key, want, error, failure)
            state.attempts[key] = Attempts.refusing(want)

    def report_group_hand(
        self, state: MessageState, key: Key, want: Wanted, error: ApiError
    ) -> None:
        assert want.receiver
        group, outcome = self._sender.groups.get(key.chat), str(error.failure)
        if "bot_not_admin" in str(error).lower():
            tap = self._sender.recent_taps.of(key.chat, want.receiver)
            if (group and group.bot_is_admin) or (tap and not tap.answered):
                outcome = "not-admin"  # Though by the reference it should have gone through.
            else:
                outcome = "answered-tap" if tap else "no-tap"
        metrics.GROUP_HANDS.labels(outcome).inc()
        log.log(
            logging.INFO if outcome in ("answered-tap", "no-tap") else logging.WARNING,
            "Telegram refused a hand in the group at table %d (%s): %s",
            state.table.id,
            outcome,
            error,
        )

    async def _give_up(
        self, state: MessageState, key: Key, want: Wanted, error: ApiError, failure: Failure
    ) -> None:
        home, table_id = self._directory.chats.get(state.table.league), state.table.id
        shut_out = home and key.chat == home.telegram_id and _shuts_out(key, want, error, failure)
        if error.new_chat_id:
            await self._directory.group_upgraded(key.chat, error.new_chat_id)
        elif failure is Failure.GROUP_GONE:
            await self._directory.chat_gone(key.chat)
        elif shut_out and (want.receiver is None or key in state.posted):
            if key in state.wanted:  # Otherwise the table has moved on during the call.
                log.info("Table %d cannot be shown in its chat: %s", table_id, error)
                now = self._tables.clock.now()
                await self._tables.change(table_id, lambda t: lifecycle.out_of_reach(t, now))
        elif want.receiver:
            self.report_group_hand(state, key, want, error)
            try_elsewhere(state, want)
        elif want.request and failure in (Failure.CANNOT_POST, Failure.REFUSED):
            log.info("A private chat does not take its hand at table %d: %s", table_id, error)
            try_elsewhere(state, want)
        else:
            _warn(state, key, error)

    def _leave_thread(self, state: MessageState, key: Key, want: Wanted) -> None:
        """The topic or the post is no more, so the main chat takes over."""
        log.info("Table %d has lost its thread, and goes on in the main chat", state.table.id)
        state.record(key, None)
        if want.request and want.receiver is None:
            state.display = state.display.with_private_topic(want.request.person, 0)
        for place in state.display.places:
            here = self._directory.chats[place.chat].telegram_id == key.chat
            if here and place.thread == want.thread:
                state.display = state.display.with_place(Place(place.chat))


def _blames_the_app(want: Wanted, error: ApiError) -> bool:
    offered = any(button.web_app for row in want.screen.keyboard for button in row)
    return offered and "button" in str(error).lower()


def _shuts_out(key: Key, want: Wanted, error: ApiError, failure: Failure) -> bool:
    """Whether the whole chat is closed to us, and not only one person or one text."""
    if want.request and want.receiver is None:
        return False
    if failure is Failure.CANNOT_POST:
        return not (want.receiver and blames_a_person(str(error)))
    unexplained = failure is Failure.REFUSED and not blames_the_content(str(error))
    return unexplained and isinstance(key, TableKey)


def try_elsewhere(state: MessageState, want: Wanted) -> None:
    request, spot = want.request, HandPlace.GROUP if want.receiver else HandPlace.PRIVATE
    assert request
    state.arrange(lambda display: display.without_spot(request, spot))


def drop_pictures(state: MessageState, key: Key, want: Wanted) -> None:
    state.pictures = False
    state.attempts[key] = Attempts.refusing(want)


def _warn(state: MessageState, key: Key, error: ApiError) -> None:
    kind = type(key).__struct_config__.tag
    log.warning("Telegram refused table %d's %s: %s", state.table.id, kind, error)
