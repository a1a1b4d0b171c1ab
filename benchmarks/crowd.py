"""Many tables of people who play whatever their hand offers, and a percentile."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from bot.clock import Clock
from bot.sandbox.model import Chat, Message, Tap, User
from tests.support.club import Room
from tests.support.people import Person, cards_in, moves_on

PATIENCE_SECONDS = 3


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


@dataclass
class Attempt:
    tap: Tap
    data: str
    card: str | None

    @property
    def acknowledged(self) -> bool:
        return self.tap.answer is not None and "text" not in self.tap.answer


class Crowd:
    """A table's next card comes `pace` seconds after its last, once the turn is showing."""

    def __init__(self, room: Room, clock: Clock, pace: float, seed: int = 1) -> None:
        self.room, self.world, self.clock, self.pace = room, room.world, clock, pace
        self.groups: list[Chat] = []
        self.attempts: list[Attempt] = []
        self.cards: Counter[Chat] = Counter()
        self.turn_waits: list[float] = []
        self.playing = False
        self.patience: float = (
            PATIENCE_SECONDS  # After this, a tap with no visible effect is repeated.
        )
        self._rng = Random(seed)
        self.group_of: dict[int, Chat] = {}
        self._last_tap: dict[Chat, float] = {}
        self._planned: set[Message] = set()
        self._tapped: dict[Message, tuple[object, float]] = {}
        self.world.watchers.append(self._saw)

    def members(self, group: Chat) -> list[User]:
        return [self.world.users[user] for user in group.members if user in self.world.users]

    async def seat(self, tables: int, command: str = "/newgame", at_once: int = 50) -> None:
        for done in range(0, tables, at_once):
            groups = [self._add_group() for _ in range(min(at_once, tables - done))]
            for group in groups:
                self.world.say(self.members(group)[0], group, command)
            for group in groups:
                await self.room.until(lambda group=group: self.room.posts(group))
            taps = [
                self.world.tap(user, lobby, lobby.keyboard[0][number % 2]["callback_data"])
                for lobby in [self.room.posts(group)[-1] for group in groups]
                for number, user in enumerate(self.members(lobby.chat))
            ]
            for tap in taps:
                await self.room.until(lambda tap=tap: tap.answer)

    def begin(self) -> None:
        """Start every table, spread over one pace."""
        self.playing = True
        for group in self.groups:
            self._last_tap[group] = self.clock.now() - self._rng.uniform(0, self.pace)
            for user in self.members(group):
                for message in self.world.chats[user.id].messages.values():
                    self._saw(message)

    def forget_figures(self) -> None:
        self.attempts, self.turn_waits = [], []
        self.cards.clear()

    def _add_group(self) -> Chat:
        users = [self.world.add_user(f"Player {letter}") for letter in "ABCD"]
        group = self.world.add_group(f"Group {len(self.groups)}", users)
        self.groups.append(group)
        for user in users:
            Person(self.room, user).private.started = True
            self.group_of[user.id] = group
        return group

    def _saw(self, event: Message | Tap) -> None:
        if not (self.playing and isinstance(event, Message) and event.chat.id in self.group_of):
            return
        if event not in self._planned and moves_on(event):
            group, now = self.group_of[event.chat.id], self.clock.now()
            if "Your turn" in event.text and event.keyboard != self._tapped.get(event, (0, 0))[0]:
                self.turn_waits.append(now - self._last_tap[group])
            self._planned.add(event)
            self.clock.call_later(self._last_tap[group] + self.pace - now, lambda: self._tap(event))

    def _tap(self, hand: Message) -> None:
        self._planned.discard(hand)
        moves, now = moves_on(hand), self.clock.now()
        keyboard, tapped_at = self._tapped.get(hand, (None, 0))
        # Like a person, play from the newest hand, and not from a twin above it.
        hands = [message for message in hand.chat.messages.values() if message.keyboard]
        if not (self.playing and moves) or hands[-1:] != [hand]:
            return
        if keyboard == hand.keyboard and now - tapped_at < self.patience + self.pace - 0.01:
            return
        button, group = self._rng.choice(moves), self.group_of[hand.chat.id]
        tap = self.world.tap(self.world.users[hand.chat.id], hand, button["callback_data"])
        card = next(iter(cards_in(button["text"])), None)
        self.attempts.append(Attempt(tap, button["callback_data"], card))
        if keyboard != hand.keyboard:
            self._last_tap[group] = now
            self.cards[group] += 1
        self._tapped[hand] = hand.keyboard, now
        # Like a person, tap again if nothing seems to happen.
        same = hand.keyboard
        self.clock.call_later(
            self.patience + self.pace, lambda: hand.keyboard == same and self._tap(hand)
        )
