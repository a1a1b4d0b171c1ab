"""/help, /rules and /privacy."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import guides, help
from bot.table.refusal import Refused


async def show_help(request: Request, _: str) -> None:
    request.reply("help", help.page(help.FRONT, request.chat.private, request.words))


async def rules(request: Request, _: str) -> None:
    meant = await request.tables_meant()
    options = meant[0].options if len(meant) == 1 else request.league.defaults
    request.reply("rules", help.rules(options, request.words))


async def privacy(request: Request, _: str) -> None:
    request.reply("privacy", guides.say("privacy", request.words))


async def turn_page(request: Request, callback: Callback) -> Answer:
    if callback.word(0) not in help.PAGES:
        raise Refused("unknown-button")
    request.change_menu(help.page(callback.word(0), request.chat.private, request.words))
    return Toast()
