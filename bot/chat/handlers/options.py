"""A lobby's options, which each person opens for themselves."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import menu, options
from bot.chat.screens.screen import Screen
from bot.table.lobby import Browse
from bot.table.model import Table


async def turn_page(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))
    if not callback.number(1):
        await request.close_menu(table)
        return Toast()
    table = await request.perform(table, Browse())
    if len(callback.arguments) > 2:
        request.change_menu(options_page(request, table, callback.word(2)))
        return Toast()

    async def open_them() -> Toast:
        """An answered tap may no longer let us write to one member."""
        await request.open_menu(options_page(request, table, menu.FRONT), table)
        return Toast()

    return open_them


def options_page(request: Request, table: Table, name: str) -> Screen:
    scene = request.scene(table, request.own_words)
    return options.of_a_lobby(name, scene, request.sender)
