"""/partner: holding a seat in a lobby, and saying whom it is for."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import lobby
from bot.chat.screens.screen import Screen
from bot.directory import Account
from bot.table.lobby import HoldSeat
from bot.table.model import Table
from bot.table.people import Person
from bot.table.refusal import Refused

PARTNERS_SHOWN = 6


async def partner(request: Request, _: str) -> None:
    if request.chat.private:
        raise Refused("groups-only")
    table, services = await request.own_table(), request.services
    if (user := request.message.answers) and not user.is_bot:
        account = await services.directory.account(user.id, user.name, None)
        # Nobody is stored for a naming that would be refused.
        await services.actions.rehearse(table, await request.actor(table), HoldSeat(account.person))
        await _hold_for(request, table, await services.directory.enrol(account))
    else:
        table = await request.perform(table, HoldSeat())
        services.tasks.spawn(request.open_menu(await who_is_it(request, table), table))


async def who_is_it(request: Request, table: Table) -> Screen:
    likely = await _likely_partners(request)
    return lobby.ask_for_a_partner(request.scene(table), request.sender.person, likely)


async def name_a_partner(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))
    if callback.number(1) != request.sender.id:
        raise Refused("not-yours")
    named = [each.id for each in await _likely_partners(request) if each.id == callback.number(2)]
    if not named:
        raise Refused("partner-has-a-seat")
    await _hold_for(request, table, *await request.services.directory.accounts_of(named))
    await request.close_menu(table)
    return Toast()


async def _hold_for(request: Request, table: Table, named: Account) -> None:
    if any(t.league == table.league for t in await request.services.tables.of_person(named.id)):
        raise Refused("partner-has-a-seat")
    table = await request.perform(table, HoldSeat(named.person))
    request.reply_to_all(
        "partner", lobby.call_a_partner(request.scene(table, request.chat_words), named)
    )


async def _likely_partners(request: Request) -> list[Person]:
    taken = {p for table in await request.tables_here() for p in (*table.seated, *table.expected)}
    return [each for each in await request.lately_here() if each.id not in taken][:PARTNERS_SHOWN]
