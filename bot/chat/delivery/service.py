"""Delivery as a whole: a board for each table in memory, and a lane for each chat in use."""

import asyncio
import logging
from collections.abc import Callable, Hashable

from bot.chat.api import Api
from bot.chat.delivery import replies
from bot.chat.delivery.board import Board
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.gate import Gate
from bot.chat.delivery.lane import Lane, Limits
from bot.chat.delivery.plan import Kind
from bot.chat.screens.screen import Screen
from bot.concurrency import Tasks
from bot.storage.database import StorageError, until_it_works
from bot.storage.messages import MessageStore
from bot.tables.directory import Directory
from bot.tables.model import Table
from bot.tables.service import Tables

log = logging.getLogger(__name__)

# About as many tables as Telegram's overall limit can keep every hand up to date for.
TABLES_FOLLOWED_LIVE = 25
LONGEST_WAITING_DELAY = 20


class Delivery:
    def __init__(
        self,
        api: Api,
        tables: Tables,
        directory: Directory,
        limits: Limits,
        ephemeral: bool,
        turn_visible: Callable[[int, bool], None],
    ) -> None:
        self.tables = tables
        self.directory = directory
        self.clock = tables.clock
        self.bot_name = api.username
        self.courier = Courier(api, self.clock, ephemeral)
        self.store = MessageStore(tables.database)
        self.gate = Gate(limits.per_second, self.clock)
        self.turn_visible = turn_visible
        self.boards: dict[int, Board] = {}
        self.lanes: dict[int, Lane] = {}
        self._limits = limits
        self._tasks = Tasks()
        self._loading: set[int] = set()
        self._retiring: set[int] = set()
        self._watchers: dict[int, list[tuple[int, asyncio.Event]]] = {}
        self._stopped = False

    @property
    def waiting_delay(self) -> float:
        """The more tables, the more cards a waiting player's hand skips between edits."""
        return min(max(0, len(self.boards) / TABLES_FOLLOWED_LIVE - 1), LONGEST_WAITING_DELAY)

    def table_changed(self, table: Table) -> None:
        if board := self.boards.get(table.id):
            board.show(table)
        elif table.id not in self._loading:
            self._loading.add(table.id)
            self._tasks.spawn(self._load(table.id))

    def reply(
        self, chat: int, topic: int, subject: Hashable, screen: Screen, reply_to: int | None = None
    ) -> None:
        replies.reply(self.lane(chat), self.courier, self.clock, topic, subject, screen, reply_to)

    def change_menu(self, chat: int, message_id: int, screen: Screen) -> None:
        replies.change_menu(self.lane(chat), self.courier, message_id, screen)

    def saw_message(self, chat: int, message_id: int) -> None:
        lane = self.lane(chat)
        lane.newest_id = max(lane.newest_id, message_id)

    def table_message(self, table: Table) -> int | None:
        posted = self.boards[table.id].posted if table.id in self.boards else {}
        ids = [
            p.message_id for key, p in posted.items() if key.startswith((Kind.LOBBY, Kind.TABLE))
        ]
        return max(filter(None, ids), default=None)

    def may_move_down(self, table: Table) -> bool:
        """/table is honoured no more often than any other repeated command."""
        board, now = self.boards.get(table.id), self.clock.now()
        if board is None or table.chat.private:
            return True
        stride = self.lane(table.chat.telegram_id or 0).stride
        if now < board.moved_down_at + replies.REPEAT_STRIDES * stride:
            return False
        board.moved_down_at = now
        return True

    async def hand_placed(self, table_id: int, person: int, seconds: float) -> None:
        """Wait until the person's hand is posted or has nowhere to go, but not for long."""
        board = self.boards.get(table_id)
        if board and board.has_hand(person):
            return
        watcher = person, asyncio.Event()
        watchers = self._watchers.setdefault(table_id, [])
        watchers.append(watcher)
        try:
            await self.clock.wait(watcher[1], seconds)
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[table_id]

    def tidy(self) -> None:
        self.lanes = {chat: lane for chat, lane in self.lanes.items() if not lane.forgettable}
        for board in self.boards.values():
            self.board_moved(board)

    async def stop(self, grace: float) -> None:
        for lane in self.lanes.values():
            lane.close()
        await self._tasks.stop(grace)
        self._stopped = True
        self.courier.close()

    def lane(self, chat: int) -> Lane:
        if chat not in self.lanes:
            self.lanes[chat] = Lane(
                chat, self._limits, self.gate, self.clock, self._tasks, self._hold_changed
            )
        return self.lanes[chat]

    def held(self, chat: int) -> bool:
        return chat in self.lanes and self.lanes[chat].held

    def boards_in(self, chat: int) -> list[Board]:
        return list(self.lanes[chat].boards) if chat in self.lanes else []

    def game_messages(self, chat: int) -> set[int]:
        posted = [each for board in self.boards_in(chat) for each in board.posted.values()]
        return {p.message_id for p in posted if p.chat == chat and p.message_id and not p.receiver}

    def own_ids(self, chat: int) -> set[int]:
        """Our ordinary messages in a chat, as far as we know them."""
        return {*self.game_messages(chat), *self.lane(chat).own_ids}

    def board_moved(self, board: Board) -> None:
        table_id = board.table.id
        for person, placed in self._watchers.get(table_id, ()):
            if board.has_hand(person):
                placed.set()
        if board.at_rest and table_id not in self._retiring:
            self._retiring.add(table_id)
            self._tasks.spawn(self._retire(board))

    def _hold_changed(self, chat: int) -> None:
        for board in [] if self._stopped else self.boards_in(chat):
            board.report_turn()

    async def _load(self, table_id: int) -> None:
        try:
            posted = await until_it_works(lambda: self.store.of_table(table_id), self.clock)
        finally:
            self._loading.discard(table_id)
        if table := self.tables.active.get(table_id):
            self.boards[table_id] = Board(self, table, posted)
            self.boards[table_id].show(table)

    async def _retire(self, board: Board) -> None:
        table = board.table
        try:
            if board.at_rest and await self.tables.retire(table):
                del self.boards[table.id]
                board.leave_lanes()
                return
        except StorageError as error:
            log.warning("Table %d stays in memory for now: %s", table.id, error)
            return
        finally:
            self._retiring.discard(table.id)
        if board.table is not table:
            self.board_moved(board)
