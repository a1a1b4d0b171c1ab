"""What we know of one table's messages in Telegram, and what they should show."""

import math
from collections.abc import Callable, Hashable, Mapping

from msgspec import to_builtins

from bot.chat.outbox.sender import Posted
from bot.chat.sync.diff import UNTRIED, Attempts, Operation, diff, settled
from bot.chat.sync.display import Display, Place
from bot.chat.sync.keys import HandKey, Key, LobbyKey, TableKey
from bot.chat.sync.layout import Surroundings, Views
from bot.chat.sync.plan import plan
from bot.chat.sync.wanted import Wanted
from bot.directory import TelegramId
from bot.runtime.autoplay import situation
from bot.storage import displays
from bot.storage.database import Step
from bot.table.events import Agent
from bot.table.model import Table
from bot.table.people import PersonId


class MessageState:
    def __init__(self, table: Table, display: Display, version: int) -> None:
        self.table = table
        self.display = display
        self.wanted: dict[Key, Wanted] = {}
        # Not stored: after a restart every message is checked once, and the edit is harmless.
        self.attempts: dict[Key, Attempts] = {}
        self.pictures = True
        self.renewing: set[PersonId] = set()  # Whose hands in the group should be sent afresh.
        self.app_button = True  # False once Telegram has refused it.
        self.left_app: dict[PersonId, float] = {}  # And when.
        self.in_chat: set[PersonId] = set()  # They have tapped here, though they have the app open.
        self.depths: dict[Key, int] = {}  # The group's depth when each message was posted.
        self.renewed_at: dict[Key, int] = {}  # And when we last tried to bring a hand down.
        self.turn_is_shown = False  # As of the last `operations`.
        self._turn_shown: tuple[int, float] | None = None  # A move's number, and since when.
        # A turn that has once been shown. Its player cannot stop the clock by changing their hand.
        self.told: Hashable = None
        self._posted = display.messages, dict(display.messages)
        self._saved = display
        self._version = version

    @property
    def posted(self) -> Mapping[Key, Posted]:
        if self._posted[0] is not self.display.messages:
            self._posted = self.display.messages, dict(self.display.messages)
        return self._posted[1]

    @property
    def chats(self) -> set[TelegramId]:
        return {key.chat for key in (*self.wanted, *self.posted)}

    def replan(self, views: Views, around: Surroundings) -> None:
        self.display = self.display.only_for(self.table.seated)
        last = self.table.last_move
        mover = last.person if last and last.agent is Agent.PERSON else None
        if last and mover and self.left_app.get(mover, math.inf) < last.at:
            del self.left_app[mover]  # They have found their way to the chat.
        called = self.table.this_turn.nudged or self.table.awaited in self.left_app
        if self.display.nudged_for is not None and not called:
            self.display = self.display.with_nudge(None)
        self.wanted = plan(views, self.display, around)
        self._turn_the_lobby_into_a_picture()
        self.renewing &= {w.request.person for w in self.wanted.values() if w.renew and w.request}
        if not self.attempts.keys() <= self.wanted.keys():
            self.attempts = {key: self.attempts[key] for key in self.attempts.keys() & self.wanted}

    def _turn_the_lobby_into_a_picture(self) -> None:
        """A table that is to stay above the hands takes the one message that is there already."""
        for key, posted in self.display.messages:
            if isinstance(key, LobbyKey):
                successor = TableKey(key.chat, 0, key.edition, picture=True)
                if successor in self.wanted and successor not in self.posted:
                    self.record(key, None)
                    self.record(successor, posted)

    def operations(self, now: float) -> dict[Key, Operation]:
        self.turn_is_shown = self._shows_turn()
        if self.turn_is_new or self.table.awaited is None:
            self._turn_shown = (self.table.move_number, now) if self.turn_is_shown else None
        since = self._turn_shown[1] if self._turn_shown else None
        return diff(self.wanted, self.posted, self.attempts, since)

    def quietly_done(self, key: Key, want: Wanted | None) -> bool:
        """The message shows what is still wanted of it, and no other operation hangs on that."""
        if want is None or want is not self.wanted.get(key):
            return False
        plain = not (want.tells_turn or want.final or want.renew or want.placeholder)
        return plain and self.has_shown(key, want)

    def has_shown(self, key: Key, want: Wanted) -> bool:
        return self.attempts.get(key, UNTRIED).shown is want.screen

    def arrange(self, change: Callable[[Display], Display]) -> None:
        self.display = change(self.display)

    def record(self, key: Key, posted: Posted | None, attempts: Attempts = UNTRIED) -> None:
        self.display = self.display.with_message(key, posted)
        self.attempts[key] = attempts
        if posted is None:
            self.depths.pop(key, None)
            self.renewed_at.pop(key, None)

    def discard(self, key: Key) -> None:
        """Have the key's message, if it has one, deleted."""
        if key in self.posted:
            self.display = self.display.discarding(key)
            self.record(key, None)

    def forget_unanswered_sends(self) -> None:
        self.attempts = {k: a for k, a in self.attempts.items() if not a.unanswered_sends}

    def finish(self) -> Step:
        """The table has ended. Of its display, only a place that a rematch needs is kept."""
        table, [place, *_] = self.table, self.display.places
        self.display, self.wanted = Display((), ended_in=place), {}
        step = self.save()
        return displays.remove(table.id) if place == Place(table.league, table.room) else step

    @property
    def unsaved(self) -> bool:
        return self.display is not self._saved

    def save(self) -> Step:
        self._saved, self._version = self.display, self._version + 1
        return displays.save(self.table.id, self._version, to_builtins(self.display))

    @property
    def turn(self) -> Hashable:
        """Each half of a turn has a message to wait for."""
        return situation(self.table), self.table.this_turn.nudged

    @property
    def turn_is_new(self) -> bool:
        return self._turn_shown is None or self._turn_shown[0] != self.table.move_number

    def _shows_turn(self) -> bool:
        if self.table.awaited is None:
            return False
        posted, turn = self.posted, self.turn
        if self.told != turn and all(
            settled(want, posted.get(key), self.attempts.get(key, UNTRIED))
            for key, want in self.wanted.items()
            if want.tells_turn
        ):
            self.told = turn
        return self.told == turn

    def hand_chat(self, person: PersonId) -> TelegramId | None:
        """The chat in which the person's hand is, or is going. None if it has nowhere to go."""
        chats = [
            key.chat for key in self.wanted if isinstance(key, HandKey) and key.person == person
        ]
        return chats[-1] if chats else None

    def has_hand(self, person: PersonId) -> bool:
        """The person's hand has been posted, or has nowhere left to go."""
        chat = self.hand_chat(person)
        edition = self.display.hand_of(person).edition
        return chat is None or HandKey(chat, person, edition) in self.posted

    def table_message(self, chat: TelegramId) -> int | None:
        ids = [
            posted.message_id
            for key, posted in self.display.messages
            if isinstance(key, LobbyKey | TableKey) and key.chat == chat
        ]
        return max(ids, default=None)
