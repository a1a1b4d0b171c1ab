"""Who is who: the one place where Telegram's people and chats get our ids.

Someone who only looks on is not stored.
"""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NewType
from zoneinfo import ZoneInfoNotFoundError

from msgspec import Meta, ValidationError, convert, to_builtins

from bot.concurrency import Channel
from bot.locales import words_for
from bot.pool.origin import Pool
from bot.ratings.calendar import DAYS, Calendar
from bot.ratings.zones import zone_named
from bot.rooms.league import GROUP, MOST_TABLES_A_PERSON, PRIVATE, League
from bot.runtime.repository import Row
from bot.runtime.tables import Tables
from bot.storage import directory as rows
from bot.table import lifecycle
from bot.table.model import Command, Table
from bot.table.options import Options, Value
from bot.table.people import NOT_STORED, LeagueId, Person, PersonId
from bot.table.refusal import Refused
from bot.table.status import Reason

log = logging.getLogger(__name__)

TelegramId = NewType("TelegramId", int)  # A person's is also their private chat's.

UNSAVED = LeagueId(0)
FIRST_MATCH: Mapping[str, Value] = {"points": 3, "level": "normal", "turn_seconds": 0}
_PERSONAL = ("name", "app_language", "language", "confirms_cards", "first_name", "nickname")


@dataclass(frozen=True, slots=True)
class Taste:
    """How a person likes the Mini App. A stored format."""

    sound: bool = True
    speed: Literal["calm", "normal", "brisk"] = "normal"
    one_tap: bool = False
    four_colours: bool = False
    large_cards: bool = False


USUAL_TASTE = Taste()


@dataclass(frozen=True, slots=True)
class Account:
    id: PersonId
    telegram_id: TelegramId | None  # None once forgotten.
    name: str
    app_language: str | None = None
    language: str | None = None  # Chosen with /language.
    confirms_cards: bool = False
    first_name: str | None = None  # As strangers may see it, once they have asked to meet any.
    nickname: str | None = None  # Strangers see this instead.
    taste: Taste = USUAL_TASTE

    @property
    def person(self) -> Person:
        alias = self.nickname or self.first_name or ""
        return Person(self.id, self.name, self.telegram_id is None, alias)


@dataclass(frozen=True, slots=True)
class Preferences:
    """A stored format."""

    language: str = "en"
    defaults: Mapping[str, Value] = field(default_factory=dict)  # Only what admins have set.
    alone: Mapping[str, Value] = field(default_factory=dict)  # Chosen for matches with computers.
    pictures: bool = False
    admins_only: bool = False
    only_topic: int | None = None
    most_tables: Annotated[int, Meta(ge=1)] = 4
    hears_words: bool = False  # A word such as «حکم» is taken for its command.
    champion: bool = False  # The week's is announced.
    # Until an admin chooses, these two follow the language.
    timezone: str | None = None
    first_day: str | None = None

    @property
    def for_computers(self) -> Mapping[str, Value]:
        return {**FIRST_MATCH, **self.defaults, **self.alone}

    @property
    def calendar(self) -> Calendar:
        words = words_for(self.language)
        zone = zone_named(self.timezone or words("language-timezone"))
        return Calendar(zone, self.first_day or words("language-first-day"))


@dataclass(frozen=True, slots=True)
class Chat:
    id: LeagueId  # Each chat has a league of its own, whose rooms are its topics.
    telegram_id: TelegramId | None
    private: bool
    title: str
    preferences: Preferences
    forum: bool = False

    def league(self, standard: Options) -> League:
        chosen = self.preferences
        defaults = standard.with_values(chosen.defaults)
        if self.private:  # Guests play on at a table that its host has left.
            return League(self.id, defaults, most_tables=MOST_TABLES_A_PERSON, origin=PRIVATE)
        only_room = chosen.only_topic if self.forum else None
        return League(self.id, defaults, chosen.admins_only, only_room, chosen.most_tables, GROUP)


class Directory:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._upgrading = asyncio.Lock()
        # Those that tables in memory need, so that a card costs no look-up.
        self.accounts: dict[PersonId, Account] = {}
        self.chats: dict[LeagueId, Chat] = {}
        self.changed: Channel[Account | Chat] = Channel()

    async def remember(self, people: Collection[PersonId], chats: Collection[LeagueId]) -> None:
        """Put these into `accounts` and `chats`."""
        new_people = [person for person in people if person not in self.accounts]
        new_chats = [chat for chat in chats if chat not in self.chats]
        for row in await rows.people_by_id(self._database, new_people):
            self.accounts.setdefault(row["id"], _account_of(row))
        for row in await rows.chats_by_id(self._database, new_chats):
            self.chats.setdefault(row["id"], _chat_of(row))

    async def accounts_of(self, people: Collection[PersonId]) -> list[Account]:
        known = [self.accounts[person] for person in people if person in self.accounts]
        missing = [person for person in people if person not in self.accounts]
        return [*known, *map(_account_of, await rows.people_by_id(self._database, missing))]

    def keep_only(self, people: Collection[PersonId], chats: Collection[LeagueId]) -> None:
        self.accounts = {key: known for key, known in self.accounts.items() if key in people}
        self.chats = {key: known for key, known in self.chats.items() if key in chats}

    def seated_account(self, table: Table, user: TelegramId) -> Account | None:
        """From memory alone, so None does not prove that the user has no seat."""
        known = (self.accounts.get(person) for person in table.seated)
        return next((each for each in known if each and each.telegram_id == user), None)

    async def find_account(self, user: TelegramId) -> Account | None:
        row = await rows.find(self._database, rows.PEOPLE, user)
        return _account_of(row) if row else None

    async def account(self, user: TelegramId, name: str, app_language: str | None) -> Account:
        """The person as Telegram shows them now, or a stranger."""
        known = await self.find_account(user)
        if known is None:
            return Account(NOT_STORED, user, name, app_language)
        current = replace(known, name=name, app_language=app_language or known.app_language)
        return known if current == known else await self.save_account(current)

    async def save_account(self, account: Account) -> Account:
        assert account.telegram_id
        columns = {key: getattr(account, key) for key in _PERSONAL}
        columns["taste"] = None if account.taste == USUAL_TASTE else to_builtins(account.taste)
        if account.id == NOT_STORED:
            added = await rows.add(self._database, rows.PEOPLE, account.telegram_id, **columns)
            return replace(account, id=PersonId(added))
        await rows.change(self._database, rows.PEOPLE, account.id, **columns)
        self._account_changed(account)
        return account

    async def enrol(self, account: Account) -> Account:
        """Store someone, now that they do more than look on."""
        return await self.save_account(account) if account.id == NOT_STORED else account

    async def introduce(self, account: Account, first_name: str, pool: Pool) -> Account:
        """Store the name that strangers may see. At their table it stays, or it would be talk."""
        pool.require_on()
        if account.first_name == first_name or await pool.table_of(account.id):
            return account
        account = await self.enrol(account)
        await rows.change(self._database, rows.PEOPLE, account.id, first_name=first_name)
        return replace(account, first_name=first_name)  # No table shows it yet, so none is told.

    async def forget(self, account: Account) -> None:
        assert account.telegram_id
        seats, now = await self._tables.of_person(account.id), self._tables.clock.now()
        if not all(table.policy.solitaire for table in seats):
            raise Refused("forget-seated")
        for table in seats:  # These cannot be left, and keep nobody waiting.
            await self._tables.change(table.id, lambda t: lifecycle.close(t, Reason.GONE, now))
        own_chat = await self.find_chat(account.telegram_id)
        await rows.forget(self._database, account.telegram_id)
        self._account_changed(Account(account.id, None, ""))
        if own_chat:
            self._chat_changed(replace(own_chat, telegram_id=None))

    async def find_chat(self, telegram_id: TelegramId) -> Chat | None:
        row = await rows.find(self._database, rows.CHATS, telegram_id)
        return _chat_of(row) if row else None

    async def chat_of_league(self, league: LeagueId) -> Chat | None:
        return next(iter(await self.chats_of([league])), None)

    async def chats_of(self, leagues: Sequence[LeagueId]) -> list[Chat]:
        """In this order, without any league that is not a chat's."""
        chats = map(_chat_of, await rows.chats_by_id(self._database, leagues))
        return sorted(chats, key=lambda chat: leagues.index(chat.id))

    async def chat(
        self, telegram_id: TelegramId, private: bool, title: str, language: str, forum: bool = False
    ) -> Chat:
        """The chat as Telegram shows it now. A new group starts in this language."""
        known = await self.find_chat(telegram_id)
        if known is None:
            chat = Chat(UNSAVED, telegram_id, private, title, Preferences(language), forum)
            return chat if private else await self.save_chat(chat)
        current = replace(known, title=title, forum=forum)
        if private:
            current = replace(current, preferences=replace(known.preferences, language=language))
        return known if current == known else await self.save_chat(current)

    async def save_chat(self, chat: Chat) -> Chat:
        assert chat.telegram_id
        columns = {
            "private": chat.private,
            "title": chat.title,
            "forum": chat.forum,
            "preferences": to_builtins(chat.preferences),
        }
        if chat.id == UNSAVED:
            added = await rows.add(self._database, rows.CHATS, chat.telegram_id, **columns)
            return replace(chat, id=LeagueId(added))
        await rows.change(self._database, rows.CHATS, chat.id, **columns)
        self._chat_changed(chat)
        return chat

    async def prefer(self, chat: Chat, preferences: Preferences) -> Chat:
        """Change a chat's settings, and with them when its champion is next due."""
        old, chat = chat.preferences, await self.save_chat(replace(chat, preferences=preferences))
        if (old.champion, old.calendar) != (preferences.champion, preferences.calendar):
            week = preferences.calendar.week(self._tables.clock.calendar_now())
            due = week.end if preferences.champion else None
            await rows.change(self._database, rows.CHATS, chat.id, champion_at=due)
        return chat

    async def group_upgraded(self, old_id: TelegramId, new_id: TelegramId) -> None:
        async with self._upgrading:  # Both chats announce it, at the same moment.
            chat = await self.find_chat(old_id)
            if chat is None:
                return
            await self.chat_gone(new_id)
            await rows.move_chat(self._database, chat.id, new_id)
            self._chat_changed(replace(chat, telegram_id=new_id))

    async def change_tables(self, telegram_id: TelegramId, command: Command) -> None:
        """Apply a command to every open table of a chat's league."""
        if chat := await self.find_chat(telegram_id):
            await self._tables.change_all(chat.id, command)

    async def chat_gone(self, telegram_id: TelegramId) -> None:
        now = self._tables.clock.now()
        await self.change_tables(telegram_id, lambda t: lifecycle.close(t, Reason.GONE, now))

    def _account_changed(self, account: Account) -> None:
        self.accounts[account.id] = account
        self._tables.person_changed(account.person)
        self.changed.publish(account)

    def _chat_changed(self, chat: Chat) -> None:
        self.chats[chat.id] = chat
        self.changed.publish(chat)


def _account_of(row: Row) -> Account:
    account = Account(row["id"], row["telegram_id"], *(row[key] for key in _PERSONAL))
    if row["taste"]:
        with suppress(ValidationError):
            return replace(account, taste=convert(row["taste"], Taste))
    return account


def _chat_of(row: Row) -> Chat:
    try:
        preferences = convert(row["preferences"], Preferences)
        Options().with_values(preferences.defaults).with_values(preferences.alone)
        if preferences.calendar.first_day not in DAYS:
            raise ValueError("its week begins on no known day")
    except (ValidationError, ValueError, ZoneInfoNotFoundError) as error:
        log.warning("Chat %d uses the standard settings, not its own: %s", row["id"], error)
        preferences = Preferences()
    return Chat(
        row["id"], row["telegram_id"], row["private"], row["title"], preferences, row["forum"]
    )
