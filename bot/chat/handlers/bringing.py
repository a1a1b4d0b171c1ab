"""Bringing a table or a hand to where someone has asked for it."""

from bot.chat.handlers.request import Request
from bot.chat.screens import guides
from bot.chat.sync.display import Display, HandPlace, Place
from bot.table.model import Table
from bot.table.seating import ComeBack
from bot.table.status import Reason, Status


async def bring(request: Request, table: Table) -> None:
    """Post afresh whichever of the table's messages belongs in this chat."""
    if table.league != request.chat.id:
        person, topic = request.sender.id, request.message.thread.topic
        await request.arrange(table, lambda shown: shown.with_private_topic(person, topic))
        await bring_hand(request, table, HandPlace.PRIVATE)
    elif not (request.sits_at(table) and await move_here(request, table)):
        if request.chat.private and request.sits_at(table):  # Any guests' stay where they are.
            await bring_hand(request, table, HandPlace.PRIVATE)
        elif request.services.delivery.replies.may_repeat(
            request.message.chat.id,
            ("table", table.id, request.account and request.account.telegram_id),
        ):
            await request.arrange(table, Display.brought_down)
        await _point_elsewhere(request, table)


async def move_here(request: Request, table: Table) -> bool:
    """Show the table in the thread of the asking. False if it stays where it is."""
    if table.league != request.chat.id:
        return False
    asked, shown = request.message.thread, await request.services.delivery.thread_of(table)
    if request.chat.private:
        moves = asked != shown
    elif request.chat.forum:
        # A move costs the players their hands in the group, so not while they are playing.
        welcome = request.league.only_room in (None, asked.topic)
        paused = table.reason is Reason.UNREACHABLE or (table.status is Status.PAUSED and welcome)
        moves = paused and asked.topic != shown.topic
    else:  # The main chat sees all comments, but those of one post do not see another's.
        moves = request.message.surely_a_comment and asked.post != shown.post
    if moves:
        await request.arrange(table, lambda display: display.moved_to(Place(table.league, *asked)))
    return moves


async def _point_elsewhere(request: Request, table: Table) -> None:
    asked, shown = request.message.thread, await request.services.delivery.thread_of(table)
    if request.chat.forum and asked.topic != shown.topic:
        request.reply("elsewhere", guides.say("table-in-other-topic", request.words))
    elif request.message.surely_a_comment and asked.post != shown.post:
        request.reply("elsewhere", guides.say("table-outside-comments", request.words))


async def bring_hand(request: Request, table: Table, spot: HandPlace) -> None:
    """Asking for one's cards is also coming back, for someone who has had any here."""
    person = request.sender.id
    if not any(seat.person == person and seat.joining for seat in table.seats):
        await request.perform(table, ComeBack())
    await request.arrange(table, lambda display: display.with_fresh_hand(person, spot))
    request.services.delivery.note_tap(table.id, person)
