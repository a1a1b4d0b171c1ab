"""What we can tell of a group where a table is shown: how much is said, and our own rights.

In privacy mode we hear no talk, but a supergroup numbers all its messages in one sequence. So the
gap before a message that we do see, or send, is the talk that we missed.
"""

from collections import Counter
from weakref import WeakValueDictionary

from bot.concurrency import Channel
from bot.directory import TelegramId

TALL = 6  # A table or a reply takes about as much room as this many lines of talk.
_SUPERGROUPS_BELOW = -(10**12)


class Group:
    def __init__(self, chat: TelegramId) -> None:
        self.chat = chat
        self.bot_is_admin: bool | None = None  # None until we have asked.
        self.stirred: Channel[None] = Channel()
        # By topic. It grows with all that pushes older messages up the screen.
        self.depths: Counter[int] = Counter()
        # A basic group shares its ids with other chats, and a forum's topic with other topics.
        self.gaps_are_talk = chat < _SUPERGROUPS_BELOW
        self._newest = 0

    @property
    def tables(self) -> int:
        """How many are shown here: each one listens."""
        return len(self.stirred)

    def set_admin(self, admin: bool) -> None:
        self.bot_is_admin = admin
        self.stirred.publish(None)

    def note(self, topic: int, message_id: int, depth: int) -> None:
        if topic:
            self.gaps_are_talk = False
        if not self.gaps_are_talk or not self._newest:
            self.depths[topic] += depth
        elif message_id > self._newest:  # An older one has been counted, as part of a gap.
            self.depths[topic] += message_id - self._newest - 1 + depth
        self._newest = max(self._newest, message_id)


class Groups:
    """Only a group that some table follows is remembered."""

    def __init__(self) -> None:
        self._followed: WeakValueDictionary[TelegramId, Group] = WeakValueDictionary()

    def follow(self, chat: TelegramId) -> Group:
        return self._followed.setdefault(chat, Group(chat))

    def get(self, chat: TelegramId) -> Group | None:
        return self._followed.get(chat)

    def depth(self, chat: TelegramId, topic: int) -> int:
        group = self.get(chat)
        return group.depths[topic] if group else 0

    def note(self, chat: TelegramId, topic: int, message_id: int, depth: int) -> None:
        if group := self.get(chat):
            group.note(topic, message_id, depth)


def link_to(chat: TelegramId, message_id: int | None) -> str | None:
    """It opens the message for a member. Only a supergroup's messages have one."""
    if message_id is None or chat >= _SUPERGROUPS_BELOW:
        return None
    return f"https://t.me/c/{_SUPERGROUPS_BELOW - chat}/{message_id}"
