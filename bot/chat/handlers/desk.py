"""/owner and its pages, and /feedback. To anyone but an owner, the first is an unknown command."""

from bot import metrics
from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import desk as screens
from bot.chat.screens import guides, history
from bot.chat.screens.desk import PAGE, Health, Named
from bot.chat.screens.screen import Screen
from bot.desk.letters import LONGEST_FEEDBACK
from bot.desk.switches import LONGEST_NOTICE, read_id
from bot.directory import TelegramId
from bot.storage import desk as rows
from bot.table.refusal import Refused
from bot.table.status import Status


async def feedback(request: Request, text: str) -> None:
    request.require_private()
    if text:
        await request.services.desk.letters.feedback((await request.enrol()).id, text)
        request.reply("feedback", guides.say("feedback-sent", request.words))
    else:
        question = guides.say("feedback-ask", request.words, most=LONGEST_FEEDBACK)
        request.ask_for_text(feedback, question)


async def owner(request: Request, _: str) -> None:
    usage = request.services.desk.usage
    request.reply("chart", screens.chart(await usage.days(), usage.zone, request.words))
    request.reply("desk", await _front(request))


async def tap(request: Request, callback: Callback) -> Toast:
    if not request.from_an_owner:
        raise Refused("unknown-button")
    words = request.words
    match callback.arguments:
        case ["notice"]:
            request.ask_for_text(_set_notice, guides.say("notice-ask", words, most=LONGEST_NOTICE))
        case ["by-id"]:
            request.ask_for_text(_block_by_id, guides.say("desk-which-id", words))
        case ["match", _]:
            scene = request.scene(await request.table_on_record(callback.number(1)))
            match = history.hands(scene, False, ())  # Its Back leads to the reader's own history.
            request.reply("match", match._replace(keyboard=match.keyboard[:-1]))
        case _:
            request.change_menu(await _do(request, callback) or await _page(request, callback))
    return Toast()


async def _do(request: Request, callback: Callback) -> Screen | None:
    """The page that shows what came of it. None if the button only turns to a page."""
    desk = request.services.desk
    match callback.arguments:
        case ["done", _]:
            await rows.close_letter(request.services.tables.database, callback.number(1))
            return await _letter(request, callback.number(1))
        case ["no-notice"]:
            await desk.switches.set_notice("")
            return await _front(request)
        case ["drain", _]:
            await desk.switches.set_draining(bool(callback.number(1)))
            return await _front(request)
        case ["block", whom]:
            await desk.switches.block(read_id(whom))
        case ["block-reported", _]:
            await desk.block_reported(callback.number(1))
        case ["lift", _]:
            await desk.switches.lift(id=callback.number(1))
        case _:
            return None
    return await _blocked(request, 0)


async def _page(request: Request, callback: Callback) -> Screen:
    services, words, database = request.services, request.words, request.services.tables.database
    match callback.arguments:
        case ["letter", _]:
            return await _letter(request, callback.number(1))
        case ["groups", _]:
            found = await rows.newest_groups(database, PAGE * callback.number(1), PAGE + 1)
            groups = [Named(row["telegram_id"], row["title"]) for row in found]
            return screens.groups(groups, callback.number(1), words)
        case ["sure", whom]:
            if group := await services.directory.find_chat(TelegramId(read_id(whom))):
                return screens.sure(Named(read_id(whom), group.title), words)
        case ["blocked", _]:
            return await _blocked(request, callback.number(1))
    return await _front(request)


async def _set_notice(request: Request, text: str) -> None:
    await request.services.desk.switches.set_notice(" ".join(text.split()))
    request.reply("desk", await _front(request))


async def _block_by_id(request: Request, text: str) -> None:
    await request.services.desk.switches.block(read_id(text))
    request.reply("desk", await _blocked(request, 0))


async def _front(request: Request) -> Screen:
    services = request.services
    statuses = [table.status for table in services.tables.active.values()]
    health = Health(
        statuses.count(Status.PLAYING),
        statuses.count(Status.LOBBY),
        round(100 * services.delivery.queues.global_limit.use),
        metrics.total(metrics.API_FAILURES),
        metrics.total(metrics.STORAGE_FAILURES),
    )
    [today] = await services.desk.usage.days(1)
    letters = await rows.count_letters(services.tables.database)
    return screens.front(today, health, services.tables.door, letters, request.words)


async def _letter(request: Request, first: int) -> Screen:
    """After the last, it goes round to any that were left for later."""
    desk, database = request.services.desk, request.services.tables.database
    found = await desk.letters.waiting(first, 2) or await desk.letters.waiting(0, 2)
    mark = found[0].about_mark if found else None
    reports = await rows.count_letters(database, mark) if mark else 0
    return screens.letter(found, reports, desk.usage.zone, request.words)


async def _blocked(request: Request, page: int) -> Screen:
    found = await rows.blocked(request.services.tables.database, PAGE * page, PAGE + 1)
    return screens.blocked([Named(row["id"], row["name"]) for row in found], page, request.words)
