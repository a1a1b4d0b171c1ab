"""What a release left behind: its database, the chats as they stood, and the answers it gave.

`tests/fixtures/make.py` writes these, in a folder named after the release's commit.
"""

import io
import itertools
import json
import sqlite3
from contextlib import closing, redirect_stdout
from copy import deepcopy
from dataclasses import MISSING, fields, replace
from pathlib import Path

from sqlalchemy import make_url

from bot.sandbox.model import Chat, Message, User
from bot.server import upkeep
from tests.support.databases import session
from tests.support.people import Person

FIXTURES = Path(__file__).parent.parent / "fixtures"
UPGRADE_SECONDS = 60  # How long the bot is down between the release and this version.


def engine_of(url):
    return make_url(url).get_backend_name()


async def load_dump(path, url):
    dump = path.read_text(encoding="utf-8")
    if engine_of(url) == "sqlite":
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")  # The bot's mode, which a dump omits.
            connection.executescript(dump)
        return
    async with session(url) as connection:
        await connection.execute(dump)


async def printed_by(job, url):
    with redirect_stdout(io.StringIO()) as output:
        await job(url)
    return output.getvalue()


async def export(url):
    return [json.loads(line) for line in (await printed_by(upkeep.export, url)).splitlines()]


def visit(club, scenario):
    """Make a scenario's chat the club's group, and its members the club's people."""
    club.group = club.world.chats[scenario["chat"]]
    club.groups = [] if club.group.type == "private" else [club.group]
    club.people = [Person(club, club.world.users[user]) for user in scenario["people"]]
    return club.people


def chat_of(person):
    """Friends at a private table each have their own."""
    return person.club.group if person.club.groups else person.private


async def stats_and_top(club):
    """What each of the club's people gets for /stats, and then what /top says."""
    answers = [await person.says("/stats", chat_of(person)) for person in club.people]
    return [*answers, await club.people[0].says("/top")]


def messages_in(world):
    chats = world.chats.values()
    return [m for chat in chats for m in (*chat.messages.values(), *chat.ephemeral.values())]


def save_world(club):
    world = club.world
    messages = [
        _fields(
            message,
            chat=message.chat.id,
            sender=message.sender.id,
            receiver=message.receiver and message.receiver.id,
            photo=message.photo and "a picture",
        )
        for message in messages_in(world)
    ]
    chats = [
        _fields(chat, members=list(chat.members.items()), messages={}, ephemeral={}, last_bot=None)
        for chat in world.chats.values()
    ]
    saved = {
        "now": club.clock.now(),
        "next_update_id": next(world._update_ids),
        "next_serial": next(world._serial),
        "users": [_fields(user) for user in world.users.values()],
        "chats": chats,
        "messages": messages,
    }
    return deepcopy(saved)


def restore_world(club, saved):
    world = club.world
    club.clock._now = saved["now"] + UPGRADE_SECONDS
    world._update_ids = itertools.count(saved["next_update_id"])
    world._serial = itertools.count(saved["next_serial"])
    world.users = {user["id"]: User(**user) for user in saved["users"]}
    world.chats = {
        chat["id"]: Chat(**chat | {"members": dict(chat["members"])}) for chat in saved["chats"]
    }
    users = world.users | {world.bot.id: world.bot}
    for stored in saved["messages"]:
        chat = world.chats[stored["chat"]]
        message = Message(**stored | {"chat": chat, "sender": users[stored["sender"]]})
        if "photo" in stored:
            message.photo = stored["photo"].encode()
        if "receiver" in stored:
            message.receiver = users[stored["receiver"]]
            chat.ephemeral[message.receiver.id, message.id] = message
        else:
            chat.messages[message.id] = message


def _fields(value, **changed):
    """A dataclass's fields, less those that hold their defaults."""
    found = {}
    for field in fields(value):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        held = changed.get(field.name, getattr(value, field.name))
        if held != default:
            found[field.name] = held
    return found


class Release:
    """A club, not yet started, whose database and chats are as a release left them."""

    def __init__(self, club, saved):
        self.club = club
        self.scenarios = saved["scenarios"]
        self.scenario = None  # The one last visited.
        self.most_old_cards = 6  # How many a story plays from the old hands of one table.
        self.export = saved["export"]
        self.rebuilt = saved["rebuilt"]
        restore_world(club, saved)
        # Each of the bot's messages, to a copy that its later edits do not reach.
        self.stored = {
            message: replace(message, keyboard=deepcopy(message.keyboard))
            for message in messages_in(club.world)
            if message.sender is club.world.bot
        }

    @classmethod
    async def load(cls, commit, club):
        url = club.settings.database_url
        await load_dump(FIXTURES / commit / f"{engine_of(url)}.sql", url)
        saved = (FIXTURES / commit / f"{engine_of(url)}.json").read_text(encoding="utf-8")
        return cls(club, json.loads(saved))

    def visit(self, scenario):
        print("Scenario:", scenario)  # A failing test's output then ends with where it was.
        self.scenario = scenario
        return visit(self.club, self.scenarios[scenario])

    def seen_by(self, person):
        """The messages that were on this person's screen, as they were, oldest first."""
        chats = person.private, chat_of(person)
        seen = [
            message
            for message in self.stored.values()
            if message.chat in chats and message.receiver in (None, person.user)
        ]
        return sorted(seen, key=lambda message: message.order)
