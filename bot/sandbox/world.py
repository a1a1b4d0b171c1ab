"""The chats, and what people do in them. Each action becomes an update for the bot."""

import asyncio
import itertools
import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.sandbox import launching
from bot.sandbox.commands import command_entities, opening_command
from bot.sandbox.content import parse_result
from bot.sandbox.flood import Budgets, FloodControl
from bot.sandbox.model import Chat, Json, Message, Tap, User

TAP_LIFE_SECONDS = 150
MESSAGE_LIFE_SECONDS = 24 * 3600
ANONYMOUS = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
TELEGRAM = User(777000, "Telegram")
_RIGHTS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos "
    "can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages "
    "can_add_web_page_previews can_react_to_messages can_edit_tag can_change_info "
    "can_invite_users can_pin_messages can_manage_topics"
)
_ADMIN_RIGHTS = (
    "can_be_edited is_anonymous can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
    "can_delete_stories can_send_welcome_messages"
)


@dataclass
class Ephemeral:
    """What is not published about ephemeral messages, so a test may choose."""

    mode: str = "shown"  # Or "refused", or "ignored": an old server posts them to everyone.
    counted: bool = False  # Toward the group's budget.
    lose: Callable[[], bool] = lambda: False
    answered_taps_serve: bool = True  # As the ticket for a send.


def member_wire(user: User, status: str) -> Json:
    more: dict[str, Json] = {
        "creator": {"is_anonymous": False},
        "administrator": dict.fromkeys(_ADMIN_RIGHTS.split(), False) | {"can_manage_chat": True},
        "kicked": {"until_date": 0},
        "restricted": {"is_member": True, "until_date": 0, **dict.fromkeys(_RIGHTS.split(), False)},
    }
    return {"status": status, "user": user.wire(), **more.get(status, {})}


class World:
    def __init__(self, budgets: Budgets, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self.token = "7000000001:stand-in-token"
        self.bot = User(7000000001, "Hokm", username="hokm_stand_in_bot", is_bot=True)
        self.flood = FloodControl(budgets)
        self.ephemeral = Ephemeral()
        self.privacy_mode = True
        self.inline_mode = True
        self.inline_answers: dict[str, list[Json] | None] = {}  # By query. None until it comes.
        self.prepared: dict[str, tuple[User, Json]] = {}  # For the share sheet.
        self.inline_messages: dict[str, Message] = {}
        self.descriptions: dict[tuple[str, str], str] = {}  # By kind and language.
        self.menu_button: Json = {"type": "default"}
        self.main_web_app: str | None = None  # The address that BotFather has been given.
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, Tap] = {}
        self.menus: dict[str, list[Json]] = {}
        self.group_menus: dict[str, list[Json]] = {}
        self.updates: dict[int, tuple[float, Json]] = {}  # Unconfirmed, each with its expiry.
        self.webhook: Json | None = None
        self.has_updates = asyncio.Event()
        # Told of every message that the bot posts or changes, and of every answer to a tap.
        self.watchers: list[Callable[[Message | Tap], None]] = []
        self._serial = itertools.count(1)
        self._last_shared_id = 0
        self._update_ids = itertools.count(500_000_001)
        self._changed = asyncio.Event()

    def add_user(self, name: str, language: str = "en") -> User:
        user = User(5_000_000_000 + next(self._serial), name, language)  # Past 32 bits.
        self.users[user.id] = user
        self.chats[user.id] = Chat(user.id, "private", name)
        return user

    def add_group(
        self, title: str, members: list[User], forum: bool = False, type: str = "supergroup"
    ) -> Chat:
        """The first member owns the group. The bot is a plain member, in privacy mode."""
        statuses = {user.id: "member" for user in [*members, self.bot]} | {members[0].id: "creator"}
        below = 4_000_000_000 if type == "group" else 1_000_000_000_000
        chat = Chat(-below - next(self._serial), type, title, forum, statuses)
        self.chats[chat.id] = chat
        return chat

    def add_bot(self, username: str) -> User:
        """Another bot, which can `say` things in a group."""
        return User(6_000_000_000 + next(self._serial), username, username=username, is_bot=True)

    def post(self, chat: Chat, sender: User, receiver: User | None = None) -> Message:
        if receiver:
            # The lowest free id, because Telegram may reuse them.
            number = next(n for n in itertools.count(1) if (receiver.id, n) not in chat.ephemeral)
        elif chat.type == "supergroup":
            number = chat.last_id = chat.last_id + 1
        else:
            number = chat.last_id = max(chat.last_id, self._last_shared_id) + 1
            self._last_shared_id = number
        if sender.is_bot and sender is not ANONYMOUS and not receiver:
            chat.last_bot = sender
        message = Message(chat, sender, number, next(self._serial), self.now(), receiver=receiver)
        if receiver:
            chat.ephemeral[receiver.id, number] = message
        else:
            chat.messages[number] = message
        return message

    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        topic: int = 0,
        anonymously: bool = False,
        reply_to: Message | None = None,
    ) -> Message:
        if chat.blocked:
            self.set_blocked(user, False)
        message = self.post(chat, ANONYMOUS if anonymously else user)
        message.text, message.topic, chat.started = text, topic, True
        message.entities = command_entities(text)
        if reply_to:
            message.reply(reply_to)
        if self._bot_hears(message, reply_to):
            sender = {"sender_chat": chat.wire()} if anonymously else {}
            self.push({"message": message.wire() | sender})
        self.announce(None)
        return message

    def pick_command(
        self, user: User, chat: Chat, name: str, topic: int = 0, reply_to: Message | None = None
    ) -> Message:
        """Send a command from a group's menu, which may have made it ephemeral."""
        text, menu = f"/{name}@{self.bot.username}", self.group_menus.get("", [])
        ephemeral = any(each["command"] == name and each.get("is_ephemeral") for each in menu)
        if not ephemeral or self.ephemeral.mode == "ignored":
            return self.say(user, chat, text, topic, reply_to=reply_to)
        message = self.post(chat, user, receiver=user)
        message.text, message.topic, message.entities = text, topic, command_entities(text)
        if reply_to:
            message.reply(reply_to)
        self.push({"message": message.wire() | {"receiver_user": self.bot.wire()}})
        self.announce(None)
        return message

    def publish(self, discussion: Chat, text: str) -> Message:
        """A channel's post, in the group that holds its comments. They are replies to it."""
        message = self.post(discussion, TELEGRAM)
        message.text, message.channel = text, Chat(discussion.id - 10**9, "channel", "Channel")
        self.announce(None)
        return message

    def set_blocked(self, user: User, blocked: bool) -> None:
        chat, statuses = self.chats[user.id], ("member", "kicked")
        chat.blocked = blocked
        self._member_changed(chat, user, statuses[not blocked], statuses[blocked])

    def clear(self, user: User) -> None:
        """Delete one's own copy of the private chat. The bot's copy stays."""
        for message in self.chats[user.id].messages.values():
            message.lost = True
        self.announce(None)

    def delete_topic(self, chat: Chat, topic: int) -> None:
        chat.deleted_topics.add(topic)
        for message in [*chat.messages.values(), *chat.ephemeral.values()]:
            if message.topic == topic:
                self.remove(message)

    def stop_topics(self, chat: Chat) -> None:
        """Make a forum, or a threaded private chat, one stream again."""
        chat.forum = chat.threaded = False
        for message in [*chat.messages.values(), *chat.ephemeral.values()]:
            message.topic = 0

    def tap(self, user: User, message: Message, data: str) -> Tap:
        tap = Tap(str(next(self._serial)), user, message.chat, self.now())
        self.taps[tap.id] = tap
        shown = message.wire()
        if not message.receiver and message.id not in message.chat.messages:
            shown = {"chat": shown["chat"], "message_id": message.id, "date": 0}
        query = {"id": tap.id, "from": user.wire(), "chat_instance": "1", "data": data}
        where = (
            {"inline_message_id": message.inline_id} if message.inline_id else {"message": shown}
        )
        self.push({"callback_query": query | where}, TAP_LIFE_SECONDS)
        return tap

    def type_inline(self, user: User, text: str = "") -> str:
        """The bot's username and then this text, in any chat. Returns the query's id."""
        query = str(next(self._serial))
        self.inline_answers[query] = None
        if self.inline_mode:
            asked = {"id": query, "from": user.wire(), "query": text, "offset": ""}
            self.push({"inline_query": asked}, TAP_LIFE_SECONDS)
        return query

    def send_result(self, user: User, chat: Chat, result: Json) -> Message:
        """The bot need not be in that chat, and is told nothing."""
        message = self.post(chat, user)
        message.text, message.entities, message.keyboard = parse_result(result)
        message.inline_id = f"inline-{message.order}"
        self.inline_messages[message.inline_id] = message
        self.announce(message)
        return message

    def follow_link(self, user: User, url: str) -> None:
        """Open the bot's private chat from a link, and press Start."""
        if found := re.fullmatch(rf"https://t\.me/{self.bot.username}\?start=([\w-]{{1,64}})", url):
            self.say(user, self.chats[user.id], f"/start {found[1]}")

    def open_app(self, user: User, button: Json, theme: str = "light") -> str | None:
        """The address that the button opens as a Mini App, or None if it opens none."""
        page, start = button.get("web_app", {}).get("url"), None
        link = rf"https://t\.me/{self.bot.username}\?startapp=([\w-]{{1,512}})"
        if self.main_web_app and (found := re.fullmatch(link, button.get("url", ""))):
            page, start = f"{self.main_web_app}?tgWebAppStartParam={found[1]}", found[1]
        if page is None:
            return None
        data = launching.launch_data(
            self.token, user, self.now(), start, self.chats[user.id].started
        )
        return launching.address(page, data, theme)

    def remove(self, message: Message) -> None:
        if message.receiver:
            del message.chat.ephemeral[message.receiver.id, message.id]
        else:
            del message.chat.messages[message.id]
        self.announce(None)

    def leave(self, user: User, chat: Chat, by: User | None = None) -> None:
        """`by` is an admin who removes them."""
        chat.members[user.id] = "kicked" if by else "left"
        self._service(chat, by or user, left_chat_member=user.wire())

    def allow_writing(self, user: User) -> None:
        """The yes to a Mini App's request."""
        self.chats[user.id].started = True
        self._service(self.chats[user.id], user, write_access_allowed={"from_request": True})

    def set_bot_status(self, chat: Chat, by: User, status: str, was: str | None = None) -> None:
        was = was or chat.members[self.bot.id]
        chat.members[self.bot.id], chat.muted = status, status == "restricted"
        self._member_changed(chat, by, was, status)

    def upgrade(self, group: Chat, by: User, tell_bot: bool = True) -> Chat:
        supergroup = self.add_group(group.title, [by])
        supergroup.members, group.upgraded_to = dict(group.members), supergroup.id
        if tell_bot:
            self._service(group, by, migrate_to_chat_id=supergroup.id)
            self._service(supergroup, by, migrate_from_chat_id=group.id)
        return supergroup

    def push(self, update: Json, life: float = MESSAGE_LIFE_SECONDS) -> None:
        number = next(self._update_ids)
        self.updates[number] = self.now() + life, {"update_id": number, **update}
        self.has_updates.set()

    def pending(self) -> list[Json]:
        now = self.now()
        self.updates = {n: entry for n, entry in self.updates.items() if entry[0] > now}
        return [update for _, update in self.updates.values()]

    def handed_over(self, update: Json, at: float) -> None:
        match update:  # A test may have pushed one of any shape.
            case {"callback_query": {"id": str(tap_id)}}:
                tap = self.taps.get(tap_id)
                if tap and tap.fetched_at is None:
                    tap.fetched_at = at

    def announce(self, event: Message | Tap | None) -> None:
        for watcher in self.watchers if event else ():
            assert event
            watcher(event)
        self._changed.set()
        self._changed = asyncio.Event()

    async def next_change(self) -> None:
        await self._changed.wait()

    def _bot_hears(self, message: Message, reply_to: Message | None) -> bool:
        chat, sender = message.chat, message.sender
        if sender.is_bot and sender is not ANONYMOUS:
            return False
        hears_all = chat.type == "private" or not self.privacy_mode
        if hears_all or chat.members[self.bot.id] == "administrator":
            return True
        if reply_to and reply_to.sender is self.bot:
            return True
        command = opening_command(message.text)
        if command and command[1]:
            return command[1].lower() == self.bot.username
        return command is not None and chat.last_bot in (None, self.bot)

    def _member_changed(self, chat: Chat, by: User, was: str, status: str) -> None:
        change = {"chat": chat.wire(), "from": by.wire(), "date": int(self.now())}
        old, new = member_wire(self.bot, was), member_wire(self.bot, status)
        self.push({"my_chat_member": change | {"old_chat_member": old, "new_chat_member": new}})

    def _service(self, chat: Chat, user: User, **fields: object) -> None:
        message = self.post(chat, user)
        del chat.messages[message.id]
        self.push({"message": message.wire() | fields})
