"""The parts of Telegram's updates that we read, and first looks at them."""

from typing import Annotated

from msgspec import Meta, Struct, field

from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import TelegramId

KINDS = ("message", "callback_query", "inline_query", "my_chat_member", "chat_member")

# What the database's columns can hold.
Number = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Id = Annotated[TelegramId, Meta(ge=-(2**62), le=2**62)]


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class User(_Part, frozen=True):
    id: Id
    first_name: str = ""
    last_name: str = ""
    language_code: str | None = None
    is_bot: bool = False

    @property
    def name(self) -> str:
        return storable(f"{self.first_name} {self.last_name}".strip())


class Chat(_Part, frozen=True):
    id: Id
    type: str
    title: str = ""
    username: str = ""  # Set if the chat is public.
    is_forum: bool = False

    @property
    def private(self) -> bool:
        return self.type == "private"


class Present(_Part, frozen=True):
    """An object of which only the presence matters."""


class Entity(_Part, frozen=True):
    type: str
    offset: Number
    length: Number


class Quoted(_Part, frozen=True):
    message_id: Number = 0
    sender: User | None = field(default=None, name="from")
    sender_chat: Present | None = None
    is_automatic_forward: bool = False  # A channel's post, in its discussion group.


class Message(_Part, frozen=True):
    chat: Chat
    message_id: Number = 0  # 0 in an ephemeral message.
    sender: User | None = field(default=None, name="from")
    sender_chat: Chat | None = None  # An anonymous admin's group, or a channel.
    date: Number = 0  # 0 in a tapped message that we may no longer read.
    text: str = ""
    entities: tuple[Entity, ...] = ()
    reply_to_message: Quoted | None = None
    forward_origin: Present | None = None
    is_topic_message: bool = False
    message_thread_id: Number = 0
    ephemeral_message_id: Number | None = None
    left_chat_member: User | None = None
    write_access_allowed: Present | None = None
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None

    @property
    def thread(self) -> Thread:
        if self.is_topic_message:
            return Thread(topic=self.message_thread_id)
        if self.chat.is_forum or self.chat.private:
            return MAIN
        # Any chain of replies has a thread id, and only a reply to its first message shows whether
        # that is a channel's post. Where we cannot tell, we stay in the chain.
        quoted, first = self.reply_to_message, self.message_thread_id
        if quoted and self.surely_a_comment:
            return Thread(post=quoted.message_id)
        return MAIN if quoted and quoted.message_id == first else Thread(post=first)

    @property
    def answers(self) -> User | None:
        """Whose message it replies to. Every message in a topic quotes the one that opened it."""
        quoted = self.reply_to_message
        if not quoted or quoted.sender_chat:
            return None
        opens_the_topic = self.is_topic_message and quoted.message_id == self.message_thread_id
        return None if opens_the_topic else quoted.sender

    @property
    def surely_a_comment(self) -> bool:
        return self.reply_to_message is not None and self.reply_to_message.is_automatic_forward

    @property
    def seen_by_one(self) -> bool:
        """Such a message is in its reader's language, and not the group's."""
        return self.chat.private or self.ephemeral_message_id is not None

    @property
    def is_notice(self) -> bool:
        """Telegram's own word: someone has left or lets us write, or the group has a new id."""
        moved = self.migrate_to_chat_id or self.migrate_from_chat_id
        return bool(self.left_chat_member or moved) or self.write_access_allowed is not None


class Tap(_Part, frozen=True):
    id: str
    sender: User = field(name="from")
    data: str = ""
    message: Message | None = None
    # Instead of `message`, on one that somebody sent by way of inline mode.
    inline_message_id: Annotated[str, Meta(pattern=r"\A[!-~]{1,256}\Z")] | None = None

    @property
    def code(self) -> str:
        return self.data.partition(":")[0]


class InlineQuery(_Part, frozen=True):
    id: str
    sender: User = field(name="from")
    query: str = ""


class Member(_Part, frozen=True):
    user: User
    status: str
    is_member: bool = True
    can_send_messages: bool = True

    @property
    def is_in(self) -> bool:
        return self.status not in ("left", "kicked") and self.is_member


class MemberChange(_Part, frozen=True):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: Member
    new_chat_member: Member


class Update(_Part, frozen=True):
    update_id: Number
    message: Message | None = None
    callback_query: Tap | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None

    @property
    def member_change(self) -> MemberChange | None:
        return self.my_chat_member or self.chat_member

    @property
    def is_fact(self) -> bool:
        """It tells us what has happened, so unlike a request it cannot be refused."""
        return self.member_change is not None or bool(self.message and self.message.is_notice)

    @property
    def place(self) -> TelegramId | str | None:
        """Its chat, or an inline message, whose chat we are not told."""
        tap = self.callback_query
        source = self.message or (tap and tap.message) or self.member_change
        return source.chat.id if source else tap.inline_message_id if tap else None


def storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


class Recent:
    """The last few thousand update ids."""

    MOST = 10_000

    def __init__(self) -> None:
        self._ids: dict[int, None] = {}

    def __contains__(self, update_id: int) -> bool:
        return update_id in self._ids

    def add(self, update_id: int) -> bool:
        """False if it was there already."""
        if update_id in self._ids:
            return False
        self._ids[update_id] = None
        if len(self._ids) > self.MOST:
            self._ids = dict.fromkeys(list(self._ids)[self.MOST // 2 :])
        return True
