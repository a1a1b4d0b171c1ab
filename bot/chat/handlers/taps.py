"""Taps on the lobby, the table and the hand that are not moves."""

from collections.abc import Awaitable, Callable

from bot.chat.callbacks import Callback
from bot.chat.handlers.commands import bring_hand
from bot.chat.handlers.opening import open_table
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.chat.screens.hand import hint_text
from bot.chat.screens.scene import private_link
from bot.chat.sync.display import HandPlace
from bot.table import conceding
from bot.table.action import Action
from bot.table.conceding import Concede, PlayOn
from bot.table.invitations import Invite, Withdraw
from bot.table.lobby import OPTIONS, AddComputer, Browse, HoldSeat, RemoveComputer, SetOption
from bot.table.model import Table
from bot.table.next_match import JoinQueue, LeaveQueue, PairUp
from bot.table.options import chosen_value
from bot.table.refusal import Refused
from bot.table.seating import ComeBack, Leave
from bot.table.votes import EndMatch, Replace
from bot.wording.actions import label

# An answer that must wait is worked out after the chat's next update has begun.
Answer = Toast | Callable[[], Awaitable[Toast]]

# An answered tap may no longer let us send a hand, so its answer waits. It can for 15 s.
PLACING_SECONDS = 12

# The table's message may be some seconds behind, so a tap is told at once that it has worked.
_TOASTS: dict[type[Action], str] = {
    AddComputer: "computer-added",
    RemoveComputer: "computer-removed",
    HoldSeat: "seat-held",
    Invite: "invited",
    Withdraw: "invitation-withdrawn",
    LeaveQueue: "you-left-queue",
    ComeBack: "seated",
    PlayOn: "playing-on",
}


async def tapped_table(request: Request, callback: Callback) -> Table:
    """A table's buttons work in its own chat, and in the private chats of its players."""
    table = await request.services.tables.get(callback.number(0))
    if table.league != request.chat.id:
        if not request.chat.private:
            raise Refused("unknown-button")
        if request.sender.id not in table.expected:
            table.own_seat(request.sender.id)
        await request.speak_as(table)
    return table


async def act(request: Request, callback: Callback) -> Answer:
    """Any button that carries an action."""
    action, before = callback.action(), await tapped_table(request, callback)
    table, words = await request.perform(before, action), request.words
    match action:
        case JoinQueue() | PairUp():
            return Toast(request.scene(table).place_in_line(request.sender.id, "queued"))
        case Leave():
            had_a_seat = request.sender.id in before.seated
            return Toast(words("left" if had_a_seat else "not-waiting"))
        case SetOption():
            return Toast(words("option-chosen", choice=label(action, request.scene(table))))
        case Concede(stake):
            waiting = conceding.agreed(
                table, conceding.require_a_side(table, request.sender.id), stake
            )
            return Toast(words("concede-waiting" if waiting else "conceded"))
        case EndMatch():
            request.change_menu(guides.vote(request.scene(table), None))
            return Toast(words("voted") if table.is_open else None)
        case Replace(person):
            request.change_menu(guides.vote(request.scene(table), before.people.get(person)))
            pending = any(vote.against == person for vote in table.votes)
            return Toast(words("voted") if pending else None)
        case _ if action.joins:
            return _once_placed(request, table)
    return Toast(words(_TOASTS[type(action)]) if type(action) in _TOASTS else None)


async def new_game(request: Request, callback: Callback) -> Answer:
    keys, words = callback.arguments[::2], callback.arguments[1::2]
    chosen = {k: chosen_value(k, w, OPTIONS) for k, w in zip(keys, words, strict=False)}
    await open_table(request, chosen)
    return Toast()


async def turn_page(request: Request, callback: Callback) -> Answer:
    table, rules_page = await tapped_table(request, callback), bool(callback.number(1))
    await request.perform(table, Browse())
    await request.arrange(table, lambda display: display.with_page(rules_page))
    return Toast()


async def my_cards(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    await bring_hand(request, table, HandPlace.PRIVATE if request.chat.private else HandPlace.GROUP)
    return _once_placed(request, table, asked=True)


async def hint(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)

    async def advise() -> Toast:
        advice = await request.services.coach.hint(table, request.sender.id)
        return Toast(hint_text(advice, request.words), alert=True)

    return advise


def _once_placed(request: Request, table: Table, asked: bool = False) -> Answer:
    """Answer when we know where the hand went. If nowhere, open the private chat."""
    services, account = request.services, request.sender

    async def toast() -> Toast:
        chat = await services.delivery.hand_placed(table.id, account.id, PLACING_SECONDS)
        in_private = chat == account.telegram_id
        if chat is None or (asked and in_private):
            return Toast(url=private_link(services.api.username, table.code))
        if in_private:
            return Toast(request.words("seated-private"))
        return Toast(None if asked else request.words("seated"))

    return Toast() if request.chat.private or account.id not in table.seated else toast
