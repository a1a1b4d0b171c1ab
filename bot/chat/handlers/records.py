"""/stats, /top, /history and /forgetme."""

from contextlib import suppress

from bot.chat.callbacks import Callback
from bot.chat.handlers.commands import BEST_SHOWN, MATCHES_SHOWN
from bot.chat.handlers.request import Request
from bot.chat.handlers.taps import Answer
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, history, score
from bot.chat.screens.screen import Screen
from bot.storage.database import until_it_works
from bot.tables.refusal import Refused
from bot.tables.repository import Unreadable
from bot.tables.view import past_hand

NAMESAKES_SOUGHT = 200  # Among this many of the league.


async def stats(request: Request, _: str) -> None:
    account = request.sender
    standing, partner = await request.services.records.standing(request.chat.id, account.id)
    league = await request.services.records.best(request.chat.id, NAMESAKES_SOUGHT, rated=False)
    screen = score.stats(account.person, standing, partner, league, request.words)
    request.reply(("stats", account.telegram_id), screen)


async def top(request: Request, _: str) -> None:
    ranking = await request.services.records.best(request.chat.id, BEST_SHOWN, rated=True)
    request.reply("top", score.top(ranking, request.words))


async def show_history(request: Request, _: str) -> None:
    request.reply("history", await _recent(request))


async def step(request: Request, callback: Callback) -> Toast:
    if callback.number(0) == 0:
        request.change_menu(await _recent(request))
        return Toast()
    table = await request.services.tables.get(callback.number(0))
    if table.league != request.chat.id or table.match is None:
        raise Refused("unknown-button")
    scene, number = request.scene(table), callback.optional_number(1)
    if number is None:
        request.change_menu(history.hands(scene))
    elif hand := past_hand(table, number):
        request.change_menu(history.trick(scene, hand, callback.number(2)))
    else:
        raise Refused("unknown-button")
    return Toast()


async def forgetme(request: Request, _: str) -> None:
    user = request.sender.telegram_id or 0
    request.reply(("forget", user), guides.confirm_forgetting(user, request.words))


async def confirm_forgetting(request: Request, callback: Callback) -> Answer:
    if callback.word(0) != str(request.sender.telegram_id):
        raise Refused("not-yours")

    def say(key: str) -> Toast:
        request.change_menu(guides.say(key, request.words))
        return Toast(request.words(key))

    if not callback.number(1):
        return say("forget-cancelled")
    await request.services.directory.forget(request.sender)

    async def once_scrubbed() -> Toast:
        """This runs once the tap itself, which holds the name too, has left the inbox."""
        tables = request.services.tables
        await until_it_works(tables.database.scrub, tables.clock)
        return say("forget-done")

    return once_scrubbed


async def _recent(request: Request) -> Screen:
    latest = await request.services.records.latest(request.chat.id, MATCHES_SHOWN)
    scenes = [request.scene(table) for table in latest.tables]
    with suppress(Unreadable):
        current = await request.table_here()
        if current and (in_play := request.scene(current)).results:
            scenes.insert(0, in_play)
    notes = score.unreadable_lines(latest.unreadable, request.words)
    return history.recent(scenes, notes, request.words)
