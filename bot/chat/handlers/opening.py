"""Opening a table: /newgame and Rematch."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.handlers.request import Request
from bot.chat.screens.guides import say
from bot.tables import authority, lifecycle, lobby
from bot.tables.authority import Actor
from bot.tables.model import STRANGER, Refused, Seat, Status, Table
from bot.tables.options import CHOICES, Options

_ARGUMENTS = re.compile(r"(\d)?\s*(?:(?:to|تا)\s*(\d))?", re.IGNORECASE)
_DIRECTION_MARKS = re.compile("[\u200c-\u200f\u2066-\u2069]")


def read_arguments(text: str) -> dict[str, int] | None:
    """The rules named in `6 to 3` and its like, or None if that is not what this is."""
    found = _ARGUMENTS.fullmatch(_DIRECTION_MARKS.sub(" ", text).strip())
    if found is None:
        return None
    first, second = (digit and int(digit) for digit in found.groups())
    if second is None and first in (5, 7):
        first, second = None, first
    chosen = {k: int(v) for k, v in (("players", first), ("points", second)) if v is not None}
    return chosen if all(value in CHOICES[key] for key, value in chosen.items()) else None


async def newgame(request: Request, text: str) -> None:
    chosen = read_arguments(text)
    if chosen is None:
        request.reply("usage", say("newgame-usage", request.words))
        return
    existing = await request.services.tables.at(request.chat, request.topic)
    if existing and not is_abandoned(existing):
        pointer = request.services.delivery.table_message(existing)
        request.reply("table-open", say("refused-table-open", request.words), pointer)
        return
    await open_table(request, request.topic, request.defaults.with_values(chosen), existing)


def is_abandoned(table: Table) -> bool:
    """Everyone has left, so the table need not keep a new one out."""
    return table.status is Status.PAUSED and not table.seated


async def open_table(
    request: Request,
    topic: int,
    options: Options,
    abandoned: Table | None,
    seats: Sequence[Seat] = (),
) -> Table:
    services, now = request.services, request.now
    restricted = request.chat.preferences.admins_only
    actor = await request.actor() if restricted else Actor(None, admin=False)
    authority.check_may_open(request.chat, topic, actor)
    if services.delivery.gate.overloaded:
        raise Refused("busy")
    if abandoned:
        await request.change(
            abandoned, lambda t: lifecycle.close(t, lifecycle.ENDED, now) if is_abandoned(t) else t
        )
    opener = await request.enrol() if request.person else None
    if request.chat.id == STRANGER:
        request.chat = await services.directory.save_chat(request.chat)
    table = lobby.new_table(request.chat, topic, options, opener.id if opener else None, now)
    table = replace(table, seats=tuple(seats) or table.seats)
    if request.chat.private and opener and not seats:
        table = lobby.join(table, opener, None, None, now, services.rng)
    return await services.tables.open(table)
