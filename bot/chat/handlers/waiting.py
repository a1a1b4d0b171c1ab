"""Waiting for a seat: /next, /partner and /tellme."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.taps import Answer, once_placed, tapped_table
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, queue
from bot.storage import reminders
from bot.table import reservations
from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording.waiting import place_in_line


async def next_in_line(request: Request, _: str) -> None:
    _require_a_group(request)
    table = next(iter(await request.tables_here()), None)
    if table is None:
        raise Refused("no-table")
    person, queues = await request.enrol(), request.services.lobbies.queues
    if await queues.join(table.league, table.room, person, wants_partner=None):
        table = await request.services.tables.get(table.id)
        request.reply("queue", queue.whole(request.scene(table)))


async def join_queue(request: Request, callback: Callback) -> Toast:
    table, person = await _group_table(request, callback), await request.enrol()
    queues, wants_partner = request.services.lobbies.queues, bool(callback.number(1))
    place = await queues.join(table.league, table.room, person, wants_partner)
    return Toast(place_in_line(place, wants_partner, request.words))


async def pair_up(request: Request, callback: Callback) -> Toast:
    table, person = await _group_table(request, callback), await request.enrol()
    partner = PersonId(callback.number(1))
    place = await request.services.lobbies.queues.pair(table.league, table.room, person, partner)
    return Toast(place_in_line(place, False, request.words))


async def leave_queue(request: Request, callback: Callback) -> Toast:
    table = await _group_table(request, callback)
    if not await request.services.lobbies.queues.leave(request.sender.id, table.league):
        raise Refused("not-queueing")
    return Toast(request.words("you-left-queue"))


async def partner(request: Request, _: str) -> None:
    _require_a_group(request)
    await _hold_seat(request, await request.own_table())


async def hold_seat(request: Request, callback: Callback) -> Toast:
    await _hold_seat(request, await _group_table(request, callback))
    return Toast(request.words("seat-held"))


async def join_as_partner(request: Request, callback: Callback) -> Answer:
    table, person = await _group_table(request, callback), await request.enrol()
    partner = PersonId(callback.number(1))
    return once_placed(
        request, await request.services.lobbies.sit_as_partner(table, person, partner)
    )


async def tell_me(request: Request, _: str) -> None:
    await _remind(request)
    bot = request.services.api.username
    free = any(table.has_room_for(None) for table in await request.tables_here())
    request.reply("tellme", guides.will_tell(bot, free, request.words))


async def choose_telling(request: Request, callback: Callback) -> Toast:
    if callback.number(0):
        await _remind(request)
        return Toast(request.words("will-tell"), alert=True)
    await reminders.remove(request.services.tables.database, request.chat.id, request.sender.id)
    return Toast(request.words("will-not-tell"))


async def _hold_seat(request: Request, table: Table) -> None:
    await request.change(
        table, lambda t: reservations.hold_for_partner(t, request.sender.id, request.now)
    )


async def _remind(request: Request) -> None:
    _require_a_group(request)
    person, tables = await request.enrol(), request.services.tables
    newest = max((table.id for table in await tables.of_league(request.chat.id)), default=0)
    await reminders.add(tables.database, request.chat.id, person.id, newest)


async def _group_table(request: Request, callback: Callback) -> Table:
    _require_a_group(request)
    return await tapped_table(request, callback)


def _require_a_group(request: Request) -> None:
    if request.chat.private:
        raise Refused("groups-only")
