"""One table's messages: compares what each should show with what it last showed."""

import logging
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from bot.chat.api import ApiError, Failure
from bot.chat.delivery import strays
from bot.chat.delivery.courier import PictureFailed
from bot.chat.delivery.lane import Job, Urgency
from bot.chat.delivery.plan import Kind, Wanted, key_of, plan
from bot.chat.screens.screen import Screen
from bot.storage.database import StorageError, until_it_works
from bot.storage.messages import Posted
from bot.tables import lifecycle, seating
from bot.tables.model import Status, Table
from bot.tables.standings import awaits_booking

if TYPE_CHECKING:
    from bot.chat.delivery.service import Delivery

log = logging.getLogger(__name__)


class Board:
    def __init__(self, delivery: "Delivery", table: Table, posted: dict[str, Posted]) -> None:
        self._delivery = delivery
        self._courier = delivery.courier
        self.table = table
        self.posted = posted
        self.wanted: dict[str, Wanted] = {}
        # Not stored: after a restart every message is checked once, and the edit is harmless.
        self._shown: dict[str, Screen] = {}
        self._refused: set[str] = set()  # Not tried again until the table changes.
        self._queued: dict[str, int] = {}
        self._cleared: dict[str, set[int]] = {}
        self._chats: set[int] = set()
        self._pictures = True
        self._running: set[str] = set()
        self.moved_down_at = float("-inf")

    def show(self, table: Table) -> None:
        if (table.version, table.chat) != (self.table.version, self.table.chat):
            self._refused.clear()
        self.table = table
        self.wanted = plan(table, self.posted, self._delivery.bot_name, self._pictures)
        chats = {w.chat for w in self.wanted.values()} | {p.chat for p in self.posted.values()}
        if chats != self._chats:
            self.leave_lanes()
            self._chats = chats
            for chat in chats:
                self._delivery.lane(chat).boards.add(self)
        self._queue()

    def leave_lanes(self) -> None:
        for chat in self._chats:
            self._delivery.lane(chat).boards.discard(self)

    def has_hand(self, person: int) -> bool:
        """The person's hand has been posted, or has nowhere left to go."""
        hands = [key for key, w in self.wanted.items() if w.holder and w.holder[0] == person]
        return all(key in self.posted for key in hands)

    def report_turn(self) -> None:
        telling = {key: wanted for key, wanted in self.wanted.items() if wanted.tells_turn}
        chats = {self.table.chat.telegram_id or 0, *(wanted.chat for wanted in telling.values())}
        visible = all(map(self._matches, telling)) and not any(map(self._delivery.held, chats))
        self._delivery.turn_visible(self.table.id, visible)

    @property
    def at_rest(self) -> bool:
        resting = self.table.status not in (Status.LOBBY, Status.PLAYING)
        return resting and not (self._queued or self._running or awaits_booking(self.table))

    def _matches(self, key: str) -> bool:
        wanted = self.wanted[key]
        if key in self._refused or (wanted.last_word and key not in self.posted):
            return True
        return self._shown.get(key) == wanted.screen

    def _urgency(self, key: str) -> Urgency:
        wanted = self.wanted[key]
        if key in self.posted:
            blank = wanted.placeholder is not None and self._shown.get(key) == wanted.placeholder
            return Urgency.NEWS if blank and not wanted.tells_turn else wanted.urgency
        if wanted.receiver and not self._courier.ephemeral:
            return Urgency.FREE
        return Urgency.TICKET if wanted.kind is Kind.HAND else wanted.urgency

    def _jobs(self) -> Iterator[tuple[str, int, Urgency]]:
        """What is to be done: for which message, in which chat, and how soon."""
        posting = set()
        for key, wanted in self.wanted.items():
            still_waiting = wanted.urgency is Urgency.WAITING and self._is_queued(
                key, wanted.chat, Urgency.WAITING
            )
            if still_waiting or not self._matches(key):
                yield key, wanted.chat, self._urgency(key)
                if key not in self.posted and wanted.receiver is None:
                    posting.add(wanted.chat)
        doubtful = {posted.chat for posted in self.posted.values() if posted.message_id is None}
        for key, posted in self.posted.items():
            if key in self.wanted:
                # Its id is what keeps a search for strays away from the older messages.
                needed = posted.chat in posting or posted.chat in doubtful
                if self.wanted[key].last_word and self._matches(key) and not needed:
                    yield key, posted.chat, Urgency.FREE
            elif key.startswith((Kind.HAND, Kind.NUDGE)):
                yield key, posted.chat, Urgency.FREE
            # An old table stays until its successor is there, and a stray until we know its place.
            elif posted.chat not in posting:
                yield key, posted.chat, Urgency.FREE if posted.message_id else Urgency.REPLY

    def _is_queued(self, key: str, chat: int, urgency: Urgency) -> bool:
        job = self._delivery.lane(chat).jobs.get((self.table.id, key))
        return job is not None and job.urgency is urgency

    def _queue(self) -> None:
        jobs = {key: (chat, urgency) for key, chat, urgency in self._jobs()}
        for key in self._queued.keys() - jobs.keys():
            self._delivery.lane(self._queued[key]).jobs.pop((self.table.id, key), None)
        self._queued = {key: chat for key, (chat, _) in jobs.items()}
        for key, (chat, urgency) in jobs.items():
            if key not in self._running and not self._is_queued(key, chat, urgency):
                receiver = self.wanted[key].receiver if key in self.wanted else None
                job = Job(urgency, partial(self._work, key), receiver)
                if urgency is Urgency.WAITING:
                    job.not_before = self._delivery.clock.now() + self._delivery.waiting_delay
                self._delivery.lane(chat).put((self.table.id, key), job)
        self.report_turn()
        self._delivery.board_moved(self)

    async def _work(self, key: str) -> None:
        self._running.add(key)
        known = set(self.posted)
        try:
            await self._step(key)
        except (ApiError, StorageError):
            raise
        except Exception:
            self._refused.add(key)
            raise
        finally:
            self._running.discard(key)
            if self.posted.keys() != known:
                self.show(self.table)
            else:
                self._queue()

    async def _step(self, key: str) -> None:
        wanted, posted = self.wanted.get(key), self.posted.get(key)
        if wanted is None:
            if posted and posted.message_id is None:
                await self._sweep(key, posted)
            elif posted:
                await self._courier.delete(posted)
                await self._record({key: None})
        elif self._matches(key):
            if wanted.last_word and posted:
                await self._record({key: None})
        else:
            try:
                await (self._edit(key, wanted, posted) if posted else self._post(key, wanted))
            except PictureFailed:
                self._drop_pictures(key)
            except ApiError as error:
                if error.passing:
                    raise
                await self._failed(key, wanted, error)

    async def _edit(self, key: str, wanted: Wanted, posted: Posted) -> None:
        self._shown.pop(key, None)  # Unknown, should the call time out.
        await self._courier.edit(posted, wanted.screen)
        self._shown[key] = wanted.screen

    async def _post(self, key: str, wanted: Wanted) -> None:
        if wanted.receiver is not None:
            await self._post_ephemeral(key, wanted)
            return
        lane = self._delivery.lane(wanted.chat)
        after = max([lane.newest_id, *self._delivery.own_ids(wanted.chat)])
        stray_key = key_of(Kind.STRAY, wanted.chat, after)
        stray, doubted = Posted(wanted.chat, None, None, after), stray_key in self.posted
        await self._delivery.store.write(self.table.id, {stray_key: stray})
        resolved: dict[str, Posted | None] = {} if doubted else {stray_key: None}
        try:
            quiet = wanted.kind is Kind.TABLE and any(k.startswith(Kind.TABLE) for k in self.posted)
            sent = await self._courier.send(
                wanted.chat, wanted.topic, wanted.screen, disable_notification=quiet or None
            )
        except (ApiError, PictureFailed) as error:
            if isinstance(error, ApiError) and error.failure is Failure.UNCERTAIN:
                self.posted[stray_key] = stray
            else:
                await self._record(resolved)
            raise
        lane.own_ids.append(sent)
        self._shown[key] = wanted.screen
        await self._record({key: Posted(wanted.chat, None, sent), **resolved})

    async def _post_ephemeral(self, key: str, wanted: Wanted) -> None:
        assert wanted.receiver and wanted.placeholder and wanted.holder
        if not self._courier.ephemeral:
            await self._try_elsewhere(wanted)
            return
        posted = await self._courier.open_ephemeral(
            wanted.chat, wanted.topic, wanted.receiver, wanted.placeholder, wanted.holder[1]
        )
        if posted.receiver is None:
            # Under a key that no screen has, so it is deleted and can never be given cards.
            await self._record(
                {key_of(Kind.NUDGE, posted.chat, "public", posted.message_id): posted}
            )
            await self._try_elsewhere(wanted)
            return
        # Ids are reused: an older message with this one's id has vanished.
        for board in self._delivery.boards_in(wanted.chat):
            if twins := [old for old, known in board.posted.items() if known == posted]:
                await board._record(dict.fromkeys(twins))
        self._shown[key] = wanted.placeholder
        await self._record({key: posted})

    async def _failed(self, key: str, wanted: Wanted, error: ApiError) -> None:
        delivery, failure = self._delivery, error.failure
        if failure is Failure.MIGRATED:
            await delivery.directory.group_upgraded(wanted.chat, int(error.number))
        elif failure is Failure.GROUP_GONE:
            await delivery.directory.chat_gone(wanted.chat)
        elif key in self.posted and (failure is Failure.MESSAGE_GONE or wanted.last_word):
            await self._record({key: None})
            return
        elif wanted.receiver or (wanted.holder and failure is Failure.CANNOT_POST):
            await self._try_elsewhere(wanted)
        elif wanted.screen.picture:
            self._drop_pictures(key)
        elif failure is Failure.CANNOT_POST and wanted.chat == self.table.chat.telegram_id:
            now = delivery.clock.now()
            await delivery.tables.change(self.table.id, lambda t: lifecycle.cannot_post(t, now))
        else:
            log.warning("Telegram refused table %d's %s: %s", self.table.id, wanted.kind, error)
        if wanted.screen.picture is None or self._pictures:
            self._refused.add(key)

    async def _try_elsewhere(self, wanted: Wanted) -> None:
        assert wanted.holder
        person, showing = wanted.holder
        await self._delivery.tables.change(
            self.table.id, lambda table: seating.showing_failed(table, person, showing)
        )

    def _drop_pictures(self, key: str) -> None:
        self._pictures = False
        self.show(self.table)
        if key in self.wanted and self.wanted[key].screen.picture:
            self._refused.add(key)

    async def _sweep(self, key: str, stray: Posted) -> None:
        cleared = self._cleared.setdefault(key, set())
        known = self._delivery.own_ids(stray.chat)
        left = [n for n in strays.suspects(stray.after, known) if n not in cleared]
        if left:
            await strays.remove_if_ours(self._courier, stray.chat, left[0])
            cleared.add(left[0])
        if len(left) <= 1:
            await self._record({key: None})
            del self._cleared[key]

    async def _record(self, changes: Mapping[str, Posted | None]) -> None:
        """What has happened in Telegram cannot be undone, so this waits for the database."""
        for key, posted in changes.items():
            if posted:
                self.posted[key] = posted
            else:
                self._shown.pop(key, None)
                self.posted.pop(key, None)
        write = partial(self._delivery.store.write, self.table.id, changes)
        await until_it_works(write, self._delivery.clock)
