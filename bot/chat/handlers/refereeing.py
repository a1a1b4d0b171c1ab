"""What a group's admins do to its league. Each act is announced with their name."""

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import history
from bot.chat.screens import refereeing as screens
from bot.chat.screens.refereeing import PAGE, RefereePage
from bot.chat.screens.screen import Screen
from bot.runtime.repository import person_of
from bot.storage import refereeing as rows
from bot.table.model import Table
from bot.table.people import Person, PersonId, Role
from bot.table.refusal import Refused
from bot.wording import names
from bot.wording.refusals import explain


async def turn_page(request: Request, callback: Callback) -> Toast:
    await _require_referee(request)
    if callback.word(0) not in tuple(RefereePage):
        raise Refused("unknown-button")
    request.change_menu(await _page(request, RefereePage(callback.word(0)), callback.number(1)))
    return Toast()


async def match_page(request: Request, table: Table) -> Screen:
    """It has a referee's buttons only if one has asked for it."""
    corrections, scene = request.services.records.corrections, request.scene(table)
    void = await corrections.is_void(table)
    in_the_league = (table.match_number or 0) > await corrections.closed_matches(table.league)
    if request.chat.private or not in_the_league:
        return history.hands(scene, void, ())
    request.tapped = Code.REFEREE  # The menu that an anonymous admin may have opened.
    is_referee = (await request.actor_in_chat()).role is Role.REFEREE
    return history.hands(scene, void, screens.for_a_match(scene, void) if is_referee else ())


async def void(request: Request, callback: Callback) -> Toast:
    referee, words = await _require_referee(request), request.words
    table, void = await request.table_on_record(callback.number(0)), bool(callback.number(1))
    corrections, scene = request.services.records.corrections, request.scene(table)
    await corrections.check_void(table, void)

    async def correct() -> None:
        """A long league takes seconds, for which the chat must not wait."""
        try:
            await corrections.set_void(table, void)
        except Exception as error:
            said = explain(error, words)
            request.reply(said, Screen(words.lines(said)))
            return
        starters = [seat.starter for seat in scene.table.seats if seat.starter]
        number, who = table.match_number or 0, words.joined(map(scene.name_of, starters))
        request.change_menu(history.hands(scene, void, screens.for_a_match(scene, void)))
        deed = "void" if void else "unvoid"
        request.proclaim(screens.done(deed, referee, words, number=number, names=who))

    request.services.tasks.spawn(correct())
    return Toast(words("correcting"))


async def bar(request: Request, callback: Callback) -> Toast:
    referee, services, league = await _require_referee(request), request.services, request.chat.id
    person_id, barring = PersonId(callback.number(0)), bool(callback.number(1))
    if barring and all(each.id != person_id for each in await request.lately_here()):
        raise Refused("unknown-button")
    if not (barring or await rows.lift_bar(services.tables.database, league, person_id)):
        raise Refused("already-done")
    [account] = await services.directory.accounts_of([person_id])
    if barring and account.telegram_id is None:
        raise Refused("unknown-button")
    if barring:
        await services.lobbies.bar(league, person_id, account.telegram_id)
        await services.organiser.cups.withdraw(person_id, league)
    name = names.alone(account.person, request.words)
    request.change_menu(screens.front(request.words))
    request.proclaim(screens.done("bar" if barring else "unbar", referee, request.words, name=name))
    return Toast()


async def start_afresh(request: Request, callback: Callback) -> Toast:
    referee = await _require_referee(request)
    await request.services.records.corrections.start_afresh(request.chat.id, callback.number(0))
    request.change_menu(screens.front(request.words))
    request.proclaim(screens.done("afresh", referee, request.words))
    return Toast()


async def _require_referee(request: Request) -> Person | None:
    """None for one who is anonymous."""
    if request.chat.private:
        raise Refused("unknown-button")
    request.tapped = Code.REFEREE  # All these buttons are one menu, for an anonymous admin.
    return (await request.require_admin()).person


async def _page(request: Request, page: RefereePage, number: int) -> Screen:
    services, league, words = request.services, request.chat.id, request.words
    if page is RefereePage.FRONT:
        return screens.front(words)
    if page is RefereePage.AFRESH:
        seasons = await services.records.corrections.seasons(league)
        return screens.ask_to_start_afresh(len(seasons) + 1, words)
    if page is RefereePage.BARRED:
        barred = await rows.barred(services.tables.database, league, PAGE * number, PAGE + 1)
        return screens.people(page, number, [*map(person_of, barred)], words)
    found = await request.lately_here()
    return screens.people(page, number, found[PAGE * number :], words)
