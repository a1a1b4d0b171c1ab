"""/stats, /top, /history and /forgetme."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.commands import BEST_SHOWN
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, history, score
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Screen
from bot.game.view import finished_hands
from bot.tables.model import Refused

MATCHES_SHOWN = 6


async def stats(request: Request, _: str) -> None:
    person = request.sender
    standing, partner = await request.services.records.standing(request.chat, person)
    screen = score.stats(person, standing, partner, request.words)
    request.reply(("stats", person.telegram_id), screen)


async def top(request: Request, _: str) -> None:
    ranking = await request.services.records.best(request.chat, BEST_SHOWN, rated=True)
    request.reply("top", score.top(ranking, request.words))


async def show_history(request: Request, _: str) -> None:
    request.reply("history", await _recent(request))


async def step(request: Request, callback: Callback) -> Toast:
    if callback.number(0) == 0:
        request.change_menu(await _recent(request))
        return Toast()
    table = await request.services.tables.get(callback.number(0))
    if table.chat.id != request.chat.id or table.match is None:
        raise Refused("unknown-button")
    scene, hands = Scene(table, request.words), finished_hands(table.match)
    number = callback.optional_number(1)
    if number is None:
        request.change_menu(history.hands(scene))
    elif 1 <= number <= len(hands):
        request.change_menu(history.trick(scene, hands[number - 1], number, callback.number(2)))
    else:
        raise Refused("unknown-button")
    return Toast()


async def forgetme(request: Request, _: str) -> None:
    user = request.sender.telegram_id or 0
    request.reply(("forget", user), guides.confirm_forgetting(user, request.words))


async def confirm_forgetting(request: Request, callback: Callback) -> Toast:
    if callback.word(0) != str(request.sender.telegram_id):
        raise Refused("not-yours")
    if confirmed := callback.number(1):
        await request.services.directory.forget(request.sender)
    key = "forget-done" if confirmed else "forget-cancelled"
    request.change_menu(guides.say(key, request.words))
    return Toast(request.words(key))


async def _recent(request: Request) -> Screen:
    tables = await request.services.records.latest(request.chat, MATCHES_SHOWN)
    current = await request.services.tables.at(request.chat, request.topic)
    scenes = [Scene(table, request.words) for table in [*filter(None, [current]), *tables]]
    return history.recent([s for s in scenes if s.results or s.table.booked], request.words)
