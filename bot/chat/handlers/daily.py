"""/daily, and its buttons."""

from collections.abc import Awaitable

from bot.chat.callbacks import Callback
from bot.chat.handlers.bringing import bring
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import daily
from bot.chat.screens.daily import DailyWay
from bot.chat.screens.screen import Screen
from bot.table.model import Table
from bot.wording.links import PLAY_DAILY, private_link


async def show(request: Request, _: str = "") -> None:
    if request.chat.private:
        request.reply("daily", await page(request))
        return
    standings, account, words = request.services.daily.standings, request.account, request.words
    reader = await request.enrol() if account else None
    if reader:
        await standings.join(request.chat.id, reader.id)
    places, days = await standings.of_group(request.chat.id), standings.days
    date = words.date(days.moment(await days.today()), days.zone)
    request.reply("daily", daily.of_a_group(places, reader, date, words))


async def tap(request: Request, callback: Callback) -> Toast:
    services, way = request.services, callback.word(0)
    if not request.chat.private:
        await services.daily.standings.join(request.chat.id, (await request.enrol()).id)
        return Toast(url=private_link(services.api.username, PLAY_DAILY))
    if way == DailyWay.PLAY:
        await play(request)
        return Toast()
    if way in (DailyWay.REMIND, DailyWay.QUIET):
        person = await request.enrol()
        await services.daily.standings.set_reminder(person.id, way == DailyWay.REMIND)
    request.change_menu(await page(request))
    return Toast()


async def play(request: Request) -> None:
    await request.enrol()
    await go_on(request, request.services.daily.deals.play(await request.actor()))


async def go_on(request: Request, asking: Awaitable[Table | None]) -> None:
    """A new deal shows itself. One that was open is brought down, and with none the day is."""
    were_open = [table.id for table in await request.seated_at()]
    table = await asking
    if table is None or not table.is_open:
        await show(request)
    elif table.id in were_open:
        await bring(request, table)


async def page(request: Request) -> Screen:
    services = request.services
    day = await services.daily.standings.own(await request.actor())
    zone = services.daily.standings.days.zone
    return daily.own_day(day, zone, services.api.username, request.words)
