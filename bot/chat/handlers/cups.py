"""/cup, and the buttons and links of a cup. All but an admin's pages open in the private chat."""

from msgspec import to_builtins
from msgspec.structs import replace

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers import cup_words, reviews
from bot.chat.handlers.bringing import bring
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import cups as screens
from bot.chat.screens import guides
from bot.chat.screens.cups import CLOSE, ENTER_IN_PRIVATE
from bot.chat.screens.screen import Screen
from bot.chat.sync.cup_plan import CupDisplay
from bot.cups import deeds, terms
from bot.cups.deeds import Deed, Enter
from bot.cups.model import Cup, Stage
from bot.table.people import NOT_STORED, Actor, Role
from bot.table.refusal import Refused
from bot.table.seating import Sit
from bot.wording import links
from bot.wording.cups import refereeing, routes
from bot.wording.cups.menu import BRACKET, TABLE
from bot.wording.cups.text import CupText
from bot.wording.menu import DO, Choice, Route, number, route

ENTER = route(DO, "enter")


async def command(request: Request, said: str) -> None:
    cups = request.services.organiser.cups
    if request.chat.private:
        own = cups.of_person(request.sender.id)
        if not own:
            raise Refused("cups-in-groups")
        for each in own:
            await follow(request, each, ())
        return
    cup, actor = cups.open_in(request.chat.id), await request.actor_in_chat()
    request.from_an_admin = actor.role is Role.REFEREE
    if (said or cup is None) and not request.from_an_admin:
        raise actor.not_admin("cup-admins")
    request.expect_taps_in_a_closed_group(Code.CUP)
    chosen = cup_words.reader(said, request.calendar_now, request.chat.preferences.calendar.zone)
    if cup is None:
        opener = replace(actor, person=await request.enrol()) if request.account else actor
        display = to_builtins(CupDisplay(*request.message.thread))
        await cups.open(
            request.chat.id, opener, chosen(terms.usual(request.league.defaults)), display
        )
        return
    if said:

        def amend(cup: Cup) -> Cup:
            if cup.stage is not Stage.ENTERING:
                raise Refused("one-cup")
            return replace(cup, terms=chosen(cup.terms))

        cup = await cups.change(cup.id, amend)
    await bring_the_board(request, cup)
    if request.from_an_admin and cup.stage is Stage.PLAYING:
        request.reply("referee", await _page(request, cup, actor, route("referee", 0)))


async def bring_the_board(request: Request, cup: Cup) -> None:
    services, message = request.services, request.message
    if services.delivery.replies.may_repeat(message.chat.id, "cup") or request.from_an_admin:
        await services.cup_sync.bring_down(cup, message.thread)


async def tap(request: Request, callback: Callback) -> Answer:
    cup = await request.services.organiser.cups.get(callback.number(0))
    if request.chat.private:
        return await follow(request, cup, callback.arguments[1:], in_place=True)
    return await from_the_group(request, cup, callback.arguments[1:])


async def follow_link(request: Request, payload: str) -> None:
    """Anyone can make a link, so it does nothing but enter its reader."""
    code, *to = payload.split("-")
    cup = await request.services.organiser.cups.by_code(code)
    harmless = to[:1] != [DO] or tuple(to) == ENTER
    await follow(request, cup, tuple(to) if harmless else ())


async def from_the_group(request: Request, cup: Cup, to: Route) -> Answer:
    services = request.services
    if cup.league != request.chat.id:
        raise Refused("unknown-button")
    if routes.is_for_admins(to) or to == CLOSE:
        return await _for_an_admin(request, cup, to)
    assert request.sender.telegram_id
    services.cup_sync.vouched(cup).add(request.sender.telegram_id)
    linked = ENTER if to == ENTER_IN_PRIVATE else to
    in_private = Toast(url=links.to_a_cup(services.api.username, cup.code, linked))
    if to != ENTER:
        return in_private
    if request.sender.id in cup.people:
        return Toast(request.words("cup-already-in"))
    await request.enrol()
    actor = await services.organiser.admit(cup, await request.actor(), Enter())

    async def once_reached() -> Toast:
        async with services.cup_sync.reaching(cup, request.sender) as reached:
            if not reached:
                return in_private
            await services.organiser.do(cup, actor, Enter())
        return Toast(request.words("cup-now-in"))

    return once_reached


async def follow(request: Request, cup: Cup, to: Route, in_place: bool = False) -> Toast:
    """In private. `in_place` is for a tap on one of the cup's own pages."""
    services, user = request.services, request.message.chat.id
    await request.speak_as_in(cup.league)
    services.watchers.look_away(user)
    role = Role.MEMBER if user in services.cup_sync.vouched(cup) else Role.WATCHER
    actor = Actor(request.sender.person, role, user)
    if to[:1] == (DO,):
        deed = deeds.decode(to[1:])
        on_own_page = services.cup_sync.is_own_page(cup, request.sender.id, request.tapped_message)
        cup = await _do(request, cup, actor, deed)
        if on_own_page and isinstance(deed, deeds.Ready):  # It is about to change by itself.
            return Toast()
        if on_own_page and isinstance(deed, deeds.Withdraw):  # Or to go.
            return Toast(request.words("refused-cup-left"), alert=True)
        actor, to = replace(actor, person=request.sender.person), refereeing.after(cup, deed)
    actor = await services.organiser.let_in(cup, actor)
    if to[:1] == (TABLE,):
        if await _visit(request, cup, to[1:]):
            return Toast()
        to = ()
    if to[:1] == (BRACKET,):
        part = number(to[1]) if to[1:] else None
        request.reply(to, screens.bracket(await _text(request, cup), actor.id, part))
    elif in_place:
        request.change_menu(await _page(request, cup, actor, to))
    elif not to and cup.is_open and actor.id in cup.people:  # A copy would go stale.
        services.cup_sync.bring_own_page(cup, request.sender.id)
    else:
        request.reply(("cup", cup.id), await _page(request, cup, actor, to))
    return Toast()


async def _for_an_admin(request: Request, cup: Cup, to: Route) -> Answer:
    actor = await request.actor_in_chat()
    if actor.role is not Role.REFEREE:
        raise actor.not_admin("cup-admins")
    request.from_an_admin = True
    on_the_board = request.services.cup_sync.is_a_board(request.tapped_message)
    if to[0] == DO:
        deed = deeds.decode(to[1:])
        cup = await _do(request, cup, actor, deed)
        to = refereeing.after(cup, deed)
    if to in ((), CLOSE):
        request.change_menu(guides.say("cup-done", request.words))
        return Toast()
    screen = await _page(request, cup, actor, to)
    if not on_the_board:
        request.change_menu(screen)
        return Toast()

    async def open_it() -> Toast:
        """An answered tap may no longer let us write to one member."""
        await request.open_menu(screen)
        return Toast()

    return open_it


async def _do(request: Request, cup: Cup, actor: Actor, deed: Deed) -> Cup:
    organiser = request.services.organiser
    actor = await organiser.admit(cup, actor, deed)
    if actor.id == NOT_STORED:
        actor = replace(actor, person=await request.enrol())
    return await organiser.do(cup, actor, deed)


async def _visit(request: Request, cup: Cup, code: Route) -> bool:
    """Their own table, one to watch, or a finished deal. False if they have no table just now."""
    services, person = request.services, request.sender.id
    own = cup.table_of(person)
    table = await services.tables.by_code(code[0] if code else own or "")
    if table is None or table.policy.part_of != cup.code:
        return False
    if table.code == own and table.is_open:
        await bring(request, await request.perform(table, Sit()))
    elif table.policy.series:
        await reviews.open_review(request, table.code, 1)
    elif request.tapped:
        again = Choice(request.words("button-cup-look-again"), route(TABLE, table.code))
        back = Choice(request.words("button-back"), route("watch", 0))
        keyboard = [[screens.button(each, cup) for each in (again, back)]]
        request.watch(table, keyboard)
    return True


async def _text(request: Request, cup: Cup) -> CupText:
    group = await request.services.directory.chat_of_league(cup.league)
    assert group
    view = await request.services.organiser.cups.view(cup)
    return CupText(view, request.words, group.preferences.calendar.zone)


async def _page(request: Request, cup: Cup, actor: Actor, to: Route) -> Screen:
    menu = routes.page(await _text(request, cup), actor, to, request.calendar_now)
    if request.chat.private:
        return screens.page(menu, cup, request.words, request.services.delivery.app)
    return screens.page(screens.in_a_group(menu, request.words), cup, request.words)
