"""Taps on the lobby, the table and the hand that are not moves."""

from bot.chat.callbacks import Callback, data_for
from bot.chat.handlers import cups, daily, pool
from bot.chat.handlers.bringing import bring_hand
from bot.chat.handlers.opening import open_table, read_rules
from bot.chat.handlers.options import options_page
from bot.chat.handlers.partners import who_is_it
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import guides, menu, questions, queue
from bot.chat.sync.display import HandPlace
from bot.table import conceding
from bot.table.action import Action
from bot.table.conceding import Concede, PlayOn
from bot.table.invitations import Invite, Withdraw
from bot.table.lobby import AddComputer, HoldSeat, RemoveComputer, SetOption
from bot.table.model import Table
from bot.table.next_match import (
    AboutThePlayers,
    GetSeat,
    JoinQueue,
    LeaveQueue,
    NextDeal,
    PairUp,
    ToTheEvent,
)
from bot.table.refusal import Refused
from bot.table.seating import ComeBack, Leave
from bot.table.votes import Ballot, EndMatch, Replace
from bot.wording.coaching import advice
from bot.wording.links import private_link
from bot.wording.options import stated
from bot.wording.pool import PLAYERS

# An answered tap may no longer let us send a hand, so its answer waits. It can for 15 s.
PLACING_SECONDS = 12

# The table's message may be some seconds behind, so a tap is told at once that it has worked.
_TOASTS: dict[type[Action], str] = {
    AddComputer: "computer-added",
    RemoveComputer: "computer-removed",
    Invite: "invited",
    Withdraw: "invitation-withdrawn",
    LeaveQueue: "you-left-queue",
    ComeBack: "seated",
    PlayOn: "playing-on",
    Ballot: "voted",
}


async def act(request: Request, callback: Callback) -> Answer:
    """Any button that carries an action. If it was on a menu, that shows what came of it."""
    action, before = callback.action(), await request.tapped_table(callback.number(0))
    recent, beat = (
        request.services.delivery.sender.recent_posts,
        request.services.actions.origin_of(before).beat,
    )
    if recent.have_just_shown(request.tapped_message, data_for(action, before.id), beat):
        raise Refused("just-appeared")
    if isinstance(action, NextDeal):
        await daily.go_on(request, request.perform(before, action))
        return Toast()
    if isinstance(action, ToTheEvent):
        cup = await request.services.organiser.cups.by_code(before.policy.part_of or "")
        return await (cups.follow if request.chat.private else cups.from_the_group)(
            request, cup, ()
        )
    if isinstance(action, AboutThePlayers):
        request.reply("players", await pool.page(request, (PLAYERS, before.code)))
        return Toast()
    if action.joins and before.among_strangers:
        request.give_way_to_groups()
    table, words = await request.perform(before, action), request.words
    scene, person = request.scene(table), request.sender
    match action:
        case GetSeat() if person.id not in table.seated:
            return Toast(scene.place_in_line(person.id, "queued"), alert=True)
        case JoinQueue() | PairUp():
            if table.is_open and scene.table.queue:
                request.change_menu(queue.whole(scene))
            return Toast(scene.place_in_line(person.id, "queued"))
        case LeaveQueue():
            request.change_menu(queue.whole(scene))
        case Leave():
            return Toast(words("left" if person.id in before.seated else "not-waiting"))
        case SetOption(key):
            request.change_menu(options_page(request, table, menu.list_of(key)))
            return Toast(stated(key, table.options.get(key), words))
        case AddComputer() | RemoveComputer() | Withdraw() if table.match is None:
            request.change_menu(options_page(request, table, "more"))
        case HoldSeat():
            request.change_menu(await who_is_it(request, table))
        case Concede(stake):
            side = conceding.require_a_side(table, person.id)
            waits = bool(conceding.agreed(table, side, stake))
            request.change_menu(questions.after_conceding(scene, person.person, stake, waits))
            return Toast(words("concede-waiting" if waits else "conceded"))
        case EndMatch():
            request.change_menu(questions.after_voting(scene, None))
            return Toast(words("voted") if table.is_open else None)
        case Replace(target):
            request.change_menu(questions.after_voting(scene, before.people.get(target)))
            pending = any(vote.against == target for vote in table.votes)
            return Toast(words("voted") if pending else None)
        case _ if action.joins:
            return _once_placed(request, table)
    return Toast(words(_TOASTS[type(action)]) if type(action) in _TOASTS else None)


async def cancel(request: Request, callback: Callback) -> Answer:
    if callback.word(0) not in ("0", str(request.sender.telegram_id)):
        raise Refused("not-yours")
    request.change_menu(guides.say("cancelled", request.words))
    return Toast()


async def new_game(request: Request, callback: Callback) -> Answer:
    await open_table(request, read_rules(callback.arguments))
    return Toast()


async def my_cards(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))
    await bring_hand(request, table, HandPlace.PRIVATE if request.chat.private else HandPlace.GROUP)
    return _once_placed(request, table, asked=True)


async def hint(request: Request, callback: Callback) -> Answer:
    table = await request.tapped_table(callback.number(0))

    async def advise() -> Toast:
        hint = await request.services.coach.hint(table, request.sender.id)
        return Toast(advice(hint, request.scene(table)), alert=True)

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
        return Toast(None if asked else request.scene(table).numbered(request.words("seated")))

    return Toast() if request.chat.private or account.id not in table.seated else toast
