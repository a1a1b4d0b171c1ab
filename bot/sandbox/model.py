"""Users, chats and messages, and their shapes on the wire."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


class Rejected(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.parameters = parameters


def bad_request(description: str, **parameters: int) -> Rejected:
    return Rejected(400, f"Bad Request: {description}", **parameters)


@dataclass(eq=False)
class User:
    id: int
    name: str
    language: str = "en"
    username: str | None = None
    is_bot: bool = False
    last_name: str | None = None

    def wire(self) -> Json:
        known = {"username": self.username, "language_code": None if self.is_bot else self.language}
        known["last_name"] = self.last_name
        basics = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        return basics | {key: value for key, value in known.items() if value}


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str = ""
    forum: bool = False
    members: dict[int, str] = field(default_factory=dict)  # User id to status.
    messages: dict[int, "Message"] = field(default_factory=dict)
    ephemeral: dict[tuple[int, int], "Message"] = field(default_factory=dict)  # By receiver and id.
    last_id: int = 0
    started: bool = False  # Private chats: the person has written to the bot.
    blocked: bool = False
    muted: bool = False
    photos_allowed: bool = True
    closed_topics: set[int] = field(default_factory=set)
    upgraded_to: int | None = None
    threaded: bool = False  # Private chats: the bot's threaded mode is on, so there are topics.
    deleted_topics: set[int] = field(default_factory=set)
    hidden_admins: set[int] = field(default_factory=set)  # Anonymous, so the bot cannot find them.
    unconfirmed: set[int] = field(default_factory=set)  # Members whom getChatMember cannot place.
    last_bot: User | None = None  # The last to post.
    # The server has several wordings for each of these refusals.
    muted_error: str = "not enough rights to send text messages to the chat"
    gone_error: str = "message to edit not found"

    def wire(self) -> Json:
        if self.type == "private":
            return {"id": self.id, "type": self.type, "first_name": self.title}
        forum = {"is_forum": True} if self.forum else {}
        return {"id": self.id, "type": self.type, "title": self.title, **forum}

    def seen_by(self, user: User | None) -> list["Message"]:
        """The messages on this member's screen, oldest first. With None, those that all see."""
        own = [m for m in self.ephemeral.values() if m.receiver is user]
        seen = (message for message in (*self.messages.values(), *own) if not message.lost)
        return sorted(seen, key=lambda message: message.order)


@dataclass(eq=False)
class Message:
    chat: Chat
    sender: User
    id: int
    order: int
    date: float
    text: str = ""
    entities: list[Json] = field(default_factory=list)
    keyboard: list[list[Json]] = field(default_factory=list)
    topic: int = 0
    photo: bytes | None = None
    receiver: User | None = None  # Set on an ephemeral message, whose `id` is its ephemeral id.
    lost: bool = False  # Its one reader's app never showed it, or they deleted their own copy.
    silent: bool = False
    reply_to: int | None = None
    thread: int = 0  # The first message of its chain of replies.
    channel: Chat | None = None  # Set on a channel's post, as its discussion group shows it.
    inline_id: str | None = None  # Set on one that its sender picked from the bot's results.

    def reply(self, to: "Message") -> None:
        self.reply_to, self.thread = to.id, to.thread or to.id

    @property
    def labels(self) -> list[str]:
        return [button["text"] for row in self.keyboard for button in row]

    def wire(self) -> Json:
        quoted = self.chat.messages.get(self.reply_to or 0)
        return self._wire_alone() | ({"reply_to_message": quoted._wire_alone()} if quoted else {})

    def _wire_alone(self) -> Json:
        data: Json = {
            "message_id": 0 if self.receiver else self.id,
            "date": int(self.date),
            "chat": self.chat.wire(),
            "from": self.sender.wire(),
        }
        if self.photo is None:
            data |= {"text": self.text, "entities": self.entities}
        else:
            size = {"file_id": f"p{self.order}", "file_unique_id": f"u{self.order}"}
            data |= {"caption": self.text, "caption_entities": self.entities}
            data["photo"] = [size | {"width": 720, "height": 720}]
        if self.keyboard:
            data["reply_markup"] = {"inline_keyboard": self.keyboard}
        if self.topic and (self.chat.forum or self.chat.threaded):
            data |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.thread:
            data["message_thread_id"] = self.thread
        if self.channel:
            data |= {"sender_chat": self.channel.wire(), "is_automatic_forward": True}
        if self.receiver:
            data |= {"ephemeral_message_id": self.id, "receiver_user": self.receiver.wire()}
        return {key: value for key, value in data.items() if value not in ([], "")}


@dataclass(eq=False)
class Tap:
    id: str
    user: User
    chat: Chat
    at: float
    answer: Json | None = None
    fetched_at: float | None = None  # When the bot was first given it.
    answered_at: float | None = None
