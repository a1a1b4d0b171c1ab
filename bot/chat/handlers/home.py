"""/start, with the links that lead to it, and the buttons of a person's home."""

from collections.abc import Awaitable, Callable

from bot.chat.callbacks import Callback
from bot.chat.handlers import cups, daily, desk, lessons, pool, records, reviews
from bot.chat.handlers.bringing import bring
from bot.chat.handlers.opening import open_table
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, help
from bot.chat.screens.app import ASKS_FOR_THE_APP
from bot.chat.screens.home import Way, home, with_a_way_home
from bot.chat.screens.screen import Screen
from bot.rooms.space import RoomTaken
from bot.table.invitations import AcceptInvitation, Invite
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.wording.links import (
    DAILY,
    FEEDBACK,
    INVITES,
    LEARN,
    NICKNAME,
    PAIRS,
    PLAY_DAILY,
    TIPS,
    TO_A_CUP,
)

_LINKS: dict[str, Callable[[Request], Awaitable[None]]] = {
    DAILY: daily.show,
    PLAY_DAILY: daily.play,
    LEARN: lessons.learn,
    TIPS: lessons.try_the_tips,
    FEEDBACK: lambda request: desk.feedback(request, ""),
    NICKNAME: lambda request: pool.nickname(request, ""),
}


async def start(request: Request, payload: str) -> None:
    if not request.chat.private:
        request.reply("welcome", guides.offer_a_table("welcome-group", request.words))
        return
    if await _offer_the_app(request, payload):
        return
    if payload in _LINKS:
        await _LINKS[payload](request)
        return
    if link := reviews.LINK.fullmatch(payload):
        await reviews.follow_link(request, link)
        return
    if cup := TO_A_CUP.fullmatch(payload):
        await cups.follow_link(request, cup[1])
        return
    if payload.startswith(INVITES):
        await _accept_invitation(request, payload.removeprefix(INVITES))
        return
    if payload.startswith(PAIRS):
        await pool.join_as_a_partner(request, payload.removeprefix(PAIRS))
        return
    tables = await request.seated_at()
    # Links that are still in chats may name a table by its number.
    asked_for = [table for table in tables if payload in (table.code, f"t{table.id}")]
    if not tables:
        request.reply("home", await _home(request))
    elif not asked_for:  # It must be there first, or it would land under their hand.
        await request.open_menu(await _home(request))
    for table in asked_for or tables:
        await bring(request, table)


async def go(request: Request, callback: Callback) -> Toast:
    if not request.chat.private:
        raise Refused("unknown-button")
    words = request.words
    match callback.arguments:
        case [Way.COMPUTERS | Way.FRIENDS as way]:
            return await _open(request, with_friends=way == Way.FRIENDS)
        case [Way.TABLE] if tables := await request.seated_at():
            for table in tables:
                await bring(request, table)
        case [Way.LEARN]:
            request.change_menu(lessons.first(request))
        case [Way.RULES]:
            request.change_menu(with_a_way_home(help.rules(request.league.defaults, words), words))
        case [Way.RECORD]:
            _, record = await records.record(request)
            request.change_menu(with_a_way_home(record, words))
        case [Way.FEEDBACK]:
            await desk.feedback(request, "")
        case _:
            request.change_menu(await _home(request))
    return Toast()


async def _home(request: Request) -> Screen:
    services, seated = request.services, bool(await request.seated_at())
    streak = await services.daily.standings.streak(request.sender.id)
    has_a_pool, notice = services.pool.is_on, services.tables.door.notice
    return home(services.api.username, seated, has_a_pool, streak, notice, request.words)


async def _open(request: Request, with_friends: bool) -> Toast:
    try:
        chosen = {} if with_friends else request.chat.preferences.for_computers
        table, toast = await open_table(request, chosen), Toast()
    except RoomTaken as taken:
        table, toast = taken.table, Toast(request.words("home-table-open"))
        await bring(request, table)
    if with_friends and table.status is Status.LOBBY:
        await request.perform(table, Invite())
        return Toast()
    return toast


async def _offer_the_app(request: Request, payload: str) -> bool:
    """Without a main Mini App, only a button in a private chat can open it."""
    app, table = request.services.delivery.app, None
    if app and payload.startswith(ASKS_FOR_THE_APP):
        table = await request.services.tables.by_code(payload.removeprefix(ASKS_FOR_THE_APP))
    if app and table:
        offer = guides.say("open-table", request.words)
        button = app.button(table.code, True, request.words)
        request.reply("app", offer._replace(keyboard=[[button]]))
    return table is not None


async def _accept_invitation(request: Request, invitation: str) -> None:
    table = await request.services.lobbies.invited_to(invitation)
    if request.sits_at(table):
        await bring(request, table)
        return
    table = await request.perform(table, AcceptInvitation(invitation))
    if topic := request.message.thread.topic:
        await request.arrange(
            table, lambda shown: shown.with_private_topic(request.sender.id, topic)
        )
