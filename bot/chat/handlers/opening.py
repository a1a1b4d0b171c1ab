"""Asking for a table: /newgame."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot.chat.handlers.request import Request
from bot.chat.screens import queue
from bot.chat.screens.guides import offer_a_table, say
from bot.chat.sync.display import Place, show_in
from bot.directory import UNSAVED
from bot.rooms.lobbies import Opening
from bot.rooms.space import RoomTaken
from bot.runtime.repository import Unreadable
from bot.table.model import Table
from bot.table.options import CHOICES, Value, chosen_value
from bot.table.refusal import Refused

_ARGUMENTS = re.compile(r"(?:(\d) ?(?:نفره|players)?)? ?(?:(?:to|تا) ?(\d))?", re.IGNORECASE)
_PUNCTUATION = re.compile("[.,!?،؟]")


def read_arguments(text: str) -> dict[str, int] | None:
    """The rules named in `6 to 3` and its like, or None if that is not what this is."""
    found = _ARGUMENTS.fullmatch(" ".join(_PUNCTUATION.sub(" ", text).split()))
    if found is None:
        return None
    first, second = (digit and int(digit) for digit in found.groups())
    if second is None and first in (5, 7):
        first, second = None, first
    chosen = {k: int(v) for k, v in (("players", first), ("points", second)) if v is not None}
    return chosen if all(value in CHOICES[key] for key, value in chosen.items()) else None


def read_rules(arguments: Sequence[str]) -> dict[str, Value]:
    """From a button's keys and values."""
    asked = dict(zip(arguments[::2], arguments[1::2], strict=False))
    if not asked.keys() <= {"players", "points"}:
        raise Refused("unknown-button")
    return {key: chosen_value(key, word) for key, word in asked.items()}


async def newgame(request: Request, text: str) -> None:
    chosen = read_arguments(text)
    if chosen is None:
        request.reply("usage", say("newgame-usage", request.words))
        return
    try:
        await open_table(request, chosen)
    except RoomTaken as taken:
        delivery, pointer = request.services.delivery, None
        if await delivery.thread_of(taken.table) == request.message.thread:
            pointer = delivery.table_message(taken.table.id, request.message.chat.id)
        screen = say(f"refused-{taken.reason}", request.words, **taken.details)
        if taken.full and not request.chat.private:
            screen = screen._replace(keyboard=queue.ways_to_wait(request.scene(taken.table)))
        request.reply(taken.reason, screen, pointer)


async def newgame_too_late(request: Request, text: str) -> None:
    chosen = read_arguments(text) or {}
    rules = (part for key_and_value in chosen.items() for part in key_and_value)
    request.reply("late-newgame", offer_a_table("late-newgame", request.words, *rules))


async def open_table(request: Request, chosen: Mapping[str, Value]) -> Table:
    """For this chat's league, shown in this thread."""
    if request.account:
        await request.enrol()
    if request.chat.id == UNSAVED:
        request.chat = await request.services.directory.save_chat(request.chat)
    chat, league, room = request.chat, request.league, request.room
    with suppress(Unreadable):
        if here := await request.tables_here():  # They may have come here from another room.
            room = max(here, key=request.sits_at).room
    # Asking Telegram costs a call, so it is done only where the answer matters.
    opener = await (request.actor_in_chat() if league.admins_only else request.actor())
    opening = Opening(
        league,
        room,
        opener,
        request.room,
        partial(show_in, Place(chat.id, *request.message.thread)),
    )
    return await request.services.lobbies.open(opening, league.defaults.with_values(chosen))
