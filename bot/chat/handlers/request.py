"""One command or tap: who sent it, where, and the services that its handler may use."""

from collections.abc import Hashable
from dataclasses import dataclass
from random import Random

from bot.ai.thinker import Thinker
from bot.chat.api import Api, ApiError
from bot.chat.delivery.service import Delivery
from bot.chat.screens.scene import own_words
from bot.chat.screens.screen import Screen
from bot.chat.updates import Json, full_name, storable
from bot.locales import DEFAULT, Words, supported, words_for
from bot.tables.authority import Actor
from bot.tables.directory import Directory
from bot.tables.model import STRANGER, Chat, Person, Refused, Table
from bot.tables.options import Options
from bot.tables.records import Records
from bot.tables.service import Command, Tables


@dataclass(frozen=True, slots=True)
class Services:
    api: Api
    tables: Tables
    directory: Directory
    records: Records
    delivery: Delivery
    thinker: Thinker
    rng: Random
    turn_seconds: float


def is_private(chat: Json) -> bool:
    return bool(chat["type"] == "private")


def on_own_screen(message: Json) -> bool:
    """Only one person sees this message, so it is in their language and not the group's."""
    return is_private(message["chat"]) or "ephemeral_message_id" in message


@dataclass(slots=True)
class Request:
    services: Services
    message: Json
    chat: Chat
    person: Person | None  # None for an anonymous admin or a channel.
    words: Words
    ticket: str | None = None  # A tap's id.

    @classmethod
    async def read(
        cls, services: Services, message: Json, user: Json | None, ticket: str | None = None
    ) -> "Request":
        directory, source = services.directory, message["chat"]
        person, language = None, DEFAULT
        if user:
            app_language = supported(user.get("language_code"))
            person = await directory.person(user["id"], full_name(user), app_language)
            language = own_words(person, DEFAULT).language
        title = storable(source.get("title", ""))
        chat = await directory.chat(source["id"], is_private(source), title, language)
        words = words_for(chat.preferences.language)
        if person and on_own_screen(message):
            words = own_words(person, words.language)
        return cls(services, message, chat, person, words, ticket)

    @property
    def now(self) -> float:
        return self.services.tables.clock.now()

    @property
    def topic(self) -> int:
        # A chain of replies has a thread id too, and is no topic.
        in_topic = self.message.get("is_topic_message") and not self.chat.private
        return int(self.message.get("message_thread_id", 0)) if in_topic else 0

    @property
    def sender(self) -> Person:
        if self.person is None:
            raise Refused("anonymous")
        return self.person

    @property
    def defaults(self) -> Options:
        options = Options(turn_seconds=self.services.turn_seconds)
        return options.with_values(self.chat.preferences.defaults)

    async def enrol(self) -> Person:
        """Store the sender, now that they do more than look on."""
        if self.sender.id == STRANGER:
            self.person = await self.services.directory.save_person(self.sender)
        return self.sender

    async def actor(self, chat: Chat | None = None) -> Actor:
        chat = chat or self.chat
        if self.person is None:
            return Actor(None, self.message.get("sender_chat", {}).get("id") == chat.telegram_id)
        if chat.private:
            return Actor(self.person.id, chat.telegram_id == self.person.telegram_id)
        try:
            member = await self.services.api.call(
                "getChatMember", chat_id=chat.telegram_id, user_id=self.person.telegram_id
            )
        except ApiError:
            return Actor(self.person.id, admin=False)
        return Actor(self.person.id, member["status"] in ("creator", "administrator"))

    async def require_admin(self) -> None:
        if not (await self.actor()).admin:
            raise Refused("admins")

    async def seated_at(self) -> list[Table]:
        """The open tables where the sender sits, the newest first."""
        tables = self.services.tables
        found = [await tables.get(n) for n in sorted(await tables.of_person(self.sender))]
        return [table for table in reversed(found) if self.sender.id in table.seated]

    async def find_table(self) -> Table | None:
        """The table here. In a private chat without one, the group table where the sender sits."""
        table = await self.services.tables.at(self.chat, self.topic)
        if table is None and self.chat.private:
            return next(iter(await self.seated_at()), None)
        return table

    async def table(self) -> Table:
        table = await self.find_table()
        if table is None:
            raise Refused("no-table")
        return table

    async def change(self, table: Table, command: Command) -> Table:
        return await self.services.tables.change(table.id, command)

    def reply(self, subject: Hashable, screen: Screen, to: int | None = None) -> None:
        self.services.delivery.reply(self.message["chat"]["id"], self.topic, subject, screen, to)

    def change_menu(self, screen: Screen) -> None:
        """Change the message that was tapped, unless it is a table's: data can be forged."""
        chat, message_id = self.message["chat"]["id"], self.message["message_id"]
        if message_id and message_id not in self.services.delivery.game_messages(chat):
            self.services.delivery.change_menu(chat, message_id, screen)
