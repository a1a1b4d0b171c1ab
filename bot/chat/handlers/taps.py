"""Taps on the lobby, the table and the hand that are not moves."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot.chat.callbacks import Callback
from bot.chat.handlers.commands import bring_hand
from bot.chat.handlers.opening import open_table, opening_for
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.chat.screens.hand import hint_text
from bot.chat.screens.scene import hand_words, private_link
from bot.chat.sync.display import HandPlace
from bot.table import invitations, lobby, seating, votes
from bot.table.events import Departure
from bot.table.model import Table
from bot.table.options import chosen_value
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording.options import label

# An answer that must wait is worked out after the chat's next update has begun.
Answer = Toast | Callable[[], Awaitable[Toast]]

# An answered tap may no longer let us send a hand, so its answer waits. It can for 15 s.
PLACING_SECONDS = 12


async def tapped_table(request: Request, callback: Callback) -> Table:
    """A table's buttons work in its own chat, and in the private chats of its players."""
    table = await request.services.tables.get(callback.number(0))
    if table.league != request.chat.id:
        if not request.chat.private:
            raise Refused("unknown-button")
        if table.host is None or request.sender.id not in table.expected:
            table.own_seat(request.sender.id)
        if table.host is None:
            home = await request.services.directory.chat_of_league(table.league)
            request.words = hand_words(request.sender, home.preferences.language)
    return table


async def new_game(request: Request, callback: Callback) -> Answer:
    keys, words = callback.arguments[::2], callback.arguments[1::2]
    chosen = {k: chosen_value(k, w, lobby.OPTIONS) for k, w in zip(keys, words, strict=False)}
    await open_table(request, chosen)
    return Toast()


async def join(request: Request, callback: Callback) -> Answer:
    table, side = await tapped_table(request, callback), callback.optional_number(1)
    table = await request.services.lobbies.sit(table, await request.enrol(), side)
    return once_placed(request, table)


def once_placed(request: Request, table: Table, asked: bool = False) -> Answer:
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

    return Toast() if table.host is not None or account.id not in table.seated else toast


async def start(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), await request.enrol()
    return once_placed(request, await request.services.lobbies.start(table, person))


async def add_computer(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    await request.change(table, lambda t: lobby.add_computer(t, request.sender.id, request.now))
    return Toast(request.words("computer-added"))


async def remove_computer(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    await request.change(table, lambda t: lobby.remove_computer(t, request.sender.id, request.now))
    return Toast(request.words("computer-removed"))


async def invite(request: Request, callback: Callback) -> Answer:
    table, on = await tapped_table(request, callback), callback.number(1)
    act = invitations.invite if on else invitations.withdraw
    await request.change(table, lambda t: act(t, request.sender.id, request.now))
    return Toast(request.words("invited" if on else "invitation-withdrawn"))


async def leave(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), request.sender.id
    queues = request.services.lobbies.queues
    if person not in table.seated and await queues.leave(person, table.league):
        return Toast(request.words("you-left-queue"))
    await request.change(table, lambda t: seating.leave(t, person, Departure.LEFT, request.now))
    return Toast(request.words("left"))


async def turn_page(request: Request, callback: Callback) -> Answer:
    table, rules_page = await tapped_table(request, callback), bool(callback.number(1))
    await request.change(table, lambda t: lobby.attend(t, request.sender.id, request.now))
    await request.arrange(table, lambda display: display.with_page(rules_page))
    return Toast()


async def choose_option(request: Request, callback: Callback) -> Answer:
    table, key = await tapped_table(request, callback), callback.word(1)
    value = chosen_value(key, callback.word(2), lobby.OPTIONS)
    await request.change(
        table, lambda t: lobby.choose(t, request.sender.id, key, value, request.now)
    )
    return Toast(request.words("option-chosen", choice=label(key, value, request.words)))


async def my_cards(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    if request.chat.private:
        await bring_hand(request, table, HandPlace.PRIVATE)
        return Toast()
    await bring_hand(request, table, HandPlace.GROUP)
    return once_placed(request, table, asked=True)


async def come_back(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), request.sender.id
    await request.change(table, lambda t: seating.come_back(t, person, request.now))
    return Toast(request.words("seated"))


async def resume(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    actor = await request.player_or_admin(table)
    await request.change(table, lambda t: votes.resume(t, actor, request.now))
    return Toast()


async def hint(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)

    async def advise() -> Toast:
        advice = await request.services.coach.hint(table, request.sender.id)
        return Toast(hint_text(advice, request.words), alert=True)

    return advise


async def vote_to_end(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    actor = await request.actor(table)
    table = await request.change(
        table, lambda t: votes.end(t, actor, request.now, request.in_touch_since)
    )
    request.change_menu(guides.vote(request.scene(table), None))
    return Toast(request.words("voted") if table.is_open else None)


async def vote_to_replace(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), PersonId(callback.number(1))
    actor = await request.actor(table)
    target = table.people.get(person)
    table = await request.change(
        table, lambda t: votes.unseat(t, actor, person, request.now, request.in_touch_since)
    )
    request.change_menu(guides.vote(request.scene(table), target))
    return Toast(request.words("voted") if person in table.seated else None)


async def rematch(request: Request, callback: Callback) -> Answer:
    old = await tapped_table(request, callback)
    if old.league != request.chat.id and old.host is None:
        raise Refused("unknown-button")
    if not request.message.date and old.room:  # A message that we cannot read names no topic.
        request.message = replace(
            request.message, is_topic_message=True, message_thread_id=old.room
        )
    table = await request.services.lobbies.rematch(await opening_for(request), old)
    return once_placed(request, table)
