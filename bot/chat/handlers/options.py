"""What one person opens from a lobby: its options, and the choice of a partner."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import guides, lobby, menu, options
from bot.chat.screens.scene import hand_words
from bot.chat.screens.screen import Screen
from bot.table.lobby import Browse, HoldSeat
from bot.table.model import Table
from bot.table.people import Person
from bot.table.refusal import Refused

PARTNERS_SHOWN = 6


async def turn_page(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))
    if not callback.number(1):
        await request.arrange(table, lambda shown: shown.without_menu(request.tapped_message))
        return Toast()
    table = await request.perform(table, Browse())
    if len(callback.arguments) > 2:
        request.change_menu(page(request, table, callback.word(2)))
        return Toast()

    async def open_them() -> Toast:
        """An answered tap may no longer let us write to one member."""
        await request.open_menu(page(request, table, menu.FRONT), table)
        return Toast()

    return open_them


def page(request: Request, table: Table, name: str) -> Screen:
    request.words = hand_words(request.sender, request.chat.preferences.language)
    return options.of_a_lobby(name, request.scene(table), request.sender)


async def partner(request: Request, _: str) -> None:
    if request.chat.private:
        raise Refused("groups-only")
    table, directory = await request.own_table(), request.services.directory
    if (user := request.message.answers) and not user.is_bot:
        await request.services.actions.rehearse(table, await request.actor(table), HoldSeat())
        account = await directory.enrol(await directory.account(user.id, user.name, None))
        request.reply("partner", await _hold_for(request, table, account.person))
    else:
        table = await request.perform(table, HoldSeat())
        question = await who_is_it(request, table)
        request.services.tasks.spawn(request.open_menu(question, table))


async def who_is_it(request: Request, table: Table) -> Screen:
    likely = await _likely_partners(request)
    return lobby.ask_for_a_partner(request.scene(table), request.sender.person, likely)


async def name_a_partner(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))
    if callback.number(1) != request.sender.id:
        raise Refused("not-yours")
    named = [each for each in await _likely_partners(request) if each.id == callback.number(2)]
    if not named:
        raise Refused("partner-has-a-seat")
    request.change_menu(await _hold_for(request, table, named[0]))
    return Toast()


async def _hold_for(request: Request, table: Table, person: Person) -> Screen:
    await request.perform(table, HoldSeat(person))
    return guides.about_a_person("partner-named", person, request.words)


async def _likely_partners(request: Request) -> list[Person]:
    taken = {p for table in await request.tables_here() for p in (*table.seated, *table.expected)}
    return [each for each in await request.lately_here() if each.id not in taken][:PARTNERS_SHOWN]
