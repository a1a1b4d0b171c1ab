"""Taps on the lobby, the table and the hand that are not moves."""

from collections.abc import Awaitable, Callable

from bot.ai import hints
from bot.chat.callbacks import Callback
from bot.chat.handlers.opening import is_abandoned, open_table
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, options
from bot.chat.screens.hand import hint_text
from bot.chat.screens.lobby import LOBBY_OPTIONS
from bot.chat.screens.scene import Scene, private_link
from bot.tables import authority, lobby, seating
from bot.tables.model import Place, Refused, Seat, Table
from bot.tables.options import CHOICES, Value

# An answer that depends on delivery is awaited after the chat's next update has begun.
Answer = Toast | Callable[[], Awaitable[Toast]]

PLACING_SECONDS = 2


async def tapped_table(request: Request, callback: Callback) -> Table:
    """A table's buttons work in its own chat, and in the private chats of its players."""
    table = await request.services.tables.get(callback.number(0))
    if table.chat.id != request.chat.id:
        if not request.chat.private:
            raise Refused("unknown-button")
        table.own_seat(request.sender.id)
    return table


def chosen_value(key: str, word: str, keys: tuple[str, ...]) -> Value:
    for value in CHOICES[key] if key in keys else ():
        if str(value) == word:
            return value
    raise Refused("unknown-button")


async def join(request: Request, callback: Callback) -> Answer:
    table, side = await tapped_table(request, callback), callback.optional_number(1)
    return await _sit(request, table, side)


async def _sit(request: Request, table: Table, side: int | None) -> Answer:
    person, rng = await request.enrol(), request.services.rng
    table = await request.change(
        table, lambda t: seating.sit(t, person, side, request.ticket, request.now, rng)
    )
    return _once_placed(request, table)


def _once_placed(request: Request, table: Table, asked: bool = False) -> Answer:
    """Answer when we know where the hand went. If nowhere, open the private chat."""
    services, person = request.services, request.sender.id
    if table.options.level == "expert" and any(seat.computer for seat in table.seats):
        services.thinker.prepare()

    async def toast() -> Toast:
        await services.delivery.hand_placed(table.id, person, PLACING_SECONDS)
        now = services.tables.active.get(table.id, table)
        seat = now.seat_of(person)
        places = () if seat is None else now.seats[seat].showing.places
        if not places or (asked and places[0] is Place.PRIVATE):
            return Toast(url=private_link(services.api.username, table))
        if places[0] is Place.PRIVATE:
            return Toast(request.words("seated-private"))
        return Toast(None if asked else request.words("seated"))

    return Toast() if table.chat.private or person not in table.seated else toast


async def start(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), await request.enrol()
    table = await request.change(
        table, lambda t: lobby.start(t, person, request.ticket, request.now, request.services.rng)
    )
    return _once_placed(request, table)


async def add_computer(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    await request.change(table, lambda t: lobby.add_computer(t, request.sender.id, request.now))
    return Toast(request.words("computer-added"))


async def leave(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    await request.change(table, lambda t: seating.leave(t, request.sender.id, request.now))
    return Toast(request.words("left"))


async def turn_page(request: Request, callback: Callback) -> Answer:
    table, choosing = await tapped_table(request, callback), bool(callback.number(1))
    await request.change(
        table, lambda t: lobby.turn_page(t, request.sender.id, choosing, request.now)
    )
    return Toast()


async def choose_option(request: Request, callback: Callback) -> Answer:
    table, key = await tapped_table(request, callback), callback.word(1)
    value = chosen_value(key, callback.word(2), LOBBY_OPTIONS)
    await request.change(
        table, lambda t: lobby.choose(t, request.sender.id, key, value, request.now)
    )
    return Toast(request.words("option-chosen", choice=options.label(key, value, request.words)))


async def my_cards(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), request.sender.id
    table = await request.change(
        table, lambda t: seating.show_hand(t, person, Place.GROUP, request.ticket, request.now)
    )
    return _once_placed(request, table, asked=True)


async def come_back(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), request.sender.id
    table.require_open()
    await request.change(table, lambda t: seating.come_back(t, t.own_seat(person), request.now))
    return Toast(request.words("seated"))


async def resume(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    actor = await request.actor(table.chat)
    await request.change(table, lambda t: authority.resume(t, actor, request.now))
    return Toast()


async def hint(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    seat = table.own_seat(request.sender.id)
    if not table.options.hints:
        raise Refused("hints-off")
    if table.turn != seat:
        raise Refused("not-now")
    seen = Scene(table, request.words, seat).view
    return Toast(hint_text(hints.hint(seen), request.words), alert=True)


async def vote_to_end(request: Request, callback: Callback) -> Answer:
    table = await tapped_table(request, callback)
    actor = await request.actor(table.chat)
    table = await request.change(table, lambda t: authority.end(t, actor, request.now))
    request.change_menu(guides.vote(Scene(table, request.words), None))
    return Toast()


async def vote_to_replace(request: Request, callback: Callback) -> Answer:
    table, person = await tapped_table(request, callback), callback.number(1)
    actor = await request.actor(table.chat)
    table = await request.change(table, lambda t: authority.unseat(t, actor, person, request.now))
    request.change_menu(guides.vote(Scene(table, request.words), person))
    return Toast()


async def rematch(request: Request, callback: Callback) -> Answer:
    """The first tap opens a lobby like the last one. Each tap takes the tapper's old side."""
    old = await tapped_table(request, callback)
    if old.is_open or not old.starters:
        raise Refused("not-now")
    table = await request.services.tables.at(request.chat, old.topic)
    if table is None or is_abandoned(table):
        seats = [Seat(computer=starter is None) for starter in old.starters]
        table = await open_table(request, old.topic, old.options, table, seats)
    side = None
    if request.sender.id in old.starters and table.rules == old.rules:
        side = old.rules.side_of(old.starters.index(request.sender.id))
    return await _sit(request, table, side)
