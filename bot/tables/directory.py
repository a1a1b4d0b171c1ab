"""The people and chats that the bot knows. Someone who only looks on is not stored."""

import asyncio
from dataclasses import asdict, replace

from bot.storage import directory as rows
from bot.tables import lifecycle
from bot.tables.model import STRANGER, Chat, Person, Refused
from bot.tables.options import Preferences
from bot.tables.repository import chat_of, person_of
from bot.tables.service import Command, Tables


class Directory:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._upgrading = asyncio.Lock()

    async def find_person(self, telegram_id: int) -> Person | None:
        row = await rows.find(self._database, rows.PEOPLE, telegram_id)
        return person_of(dict(row)) if row else None

    async def person(self, telegram_id: int, name: str, app_language: str | None) -> Person:
        """The person as Telegram shows them now, or a stranger."""
        known = await self.find_person(telegram_id)
        if known is None:
            return Person(STRANGER, telegram_id, name, app_language)
        current = replace(known, name=name, app_language=app_language or known.app_language)
        return known if current == known else await self.save_person(current)

    async def save_person(self, person: Person) -> Person:
        columns = {key: getattr(person, key) for key in ("name", "app_language", "language")}
        if person.id == STRANGER:
            added = await rows.add(self._database, rows.PEOPLE, person.telegram_id or 0, **columns)
            return replace(person, id=added)
        await rows.change(self._database, rows.PEOPLE, person.id, **columns)
        self._tables.person_changed(person)
        return person

    async def find_chat(self, telegram_id: int) -> Chat | None:
        row = await rows.find(self._database, rows.CHATS, telegram_id)
        return chat_of(dict(row)) if row else None

    async def chat(self, telegram_id: int, private: bool, title: str, language: str) -> Chat:
        """The chat as Telegram shows it now. A new group starts in this language."""
        known = await self.find_chat(telegram_id)
        if known is None:
            chat = Chat(STRANGER, telegram_id, private, title, Preferences(language))
            return chat if private else await self.save_chat(chat)
        current = replace(known, title=title)
        if private:
            current = replace(current, preferences=replace(known.preferences, language=language))
        return known if current == known else await self.save_chat(current)

    async def save_chat(self, chat: Chat) -> Chat:
        columns = {
            "private": chat.private,
            "title": chat.title,
            "preferences": asdict(chat.preferences),
        }
        if chat.id == STRANGER:
            added = await rows.add(self._database, rows.CHATS, chat.telegram_id or 0, **columns)
            return replace(chat, id=added)
        await rows.change(self._database, rows.CHATS, chat.id, **columns)
        self._tables.chat_changed(chat)
        return chat

    async def group_upgraded(self, old_id: int, new_id: int) -> None:
        async with self._upgrading:  # Both chats announce it, at the same moment.
            chat = await self.find_chat(old_id)
            if chat is None:
                return
            await self.chat_gone(new_id)
            await rows.move_chat(self._database, chat.id, new_id)
            self._tables.chat_changed(replace(chat, telegram_id=new_id))

    async def change_tables(self, telegram_id: int, command: Command) -> None:
        """Apply a command to every open table in a chat."""
        chat = await self.find_chat(telegram_id)
        for table_id in await self._tables.in_chat(chat) if chat else []:
            await self._tables.change(table_id, command)

    async def chat_gone(self, telegram_id: int) -> None:
        now = self._tables.clock.now()
        await self.change_tables(telegram_id, lambda t: lifecycle.close(t, lifecycle.GONE, now))

    async def forget(self, person: Person) -> None:
        # As a new person they could otherwise take a second seat in the same deal.
        if await self._tables.of_person(person):
            raise Refused("forget-seated")
        await rows.forget(self._database, person.telegram_id or 0)
        self._tables.person_changed(Person(person.id, None, ""))
