"""/tellme."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.storage import reminders
from bot.table.refusal import Refused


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


async def _remind(request: Request) -> None:
    if request.chat.private:
        raise Refused("groups-only")
    person, tables = await request.enrol(), request.services.tables
    newest = max((table.id for table in await tables.of_league(request.chat.id)), default=0)
    await reminders.add(tables.database, request.chat.id, person.id, newest)
