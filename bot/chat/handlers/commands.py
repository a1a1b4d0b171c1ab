"""Commands about the table."""

from bot.chat.callbacks import SHORT_CODES
from bot.chat.handlers import cups, league
from bot.chat.handlers.bringing import bring, move_here
from bot.chat.handlers.request import Request
from bot.chat.screens import guides, questions, queue, score
from bot.chat.screens.pool import players_button
from bot.chat.sync.display import Display
from bot.table.conceding import require_a_side
from bot.table.model import Table
from bot.table.next_match import JoinQueue
from bot.table.refusal import Refused
from bot.table.seating import Leave
from bot.table.status import Status
from bot.table.votes import EndMatch, Pause, Resume
from bot.table.waiting import place_of

MATCHES_SHOWN = 6


async def table(request: Request, _: str) -> None:
    meant = await request.find_table()
    if meant is None and request.chat.private:  # They may be in the middle of a daily deal.
        meant = next(iter(await request.seated_at()), None)
    if meant is None and (cup := request.services.organiser.cups.open_in(request.chat.id)):
        await cups.bring_the_board(request, cup)
        return
    await bring(request, meant or await request.table())


async def show_score(request: Request, _: str) -> None:
    table, records, words = await request.find_table(), request.services.records, request.words
    if table and table.status is not Status.LOBBY:
        request.reply(("score", table.id), score.score(request.scene(table)))
        return
    latest = await records.latest(request.chat.id, MATCHES_SHOWN, 1, request.chat_owner)
    if not (latest.total or latest.tables):
        request.reply("score", guides.no_results(request.chat.private, words))
        return
    last = request.scene(latest.tables[0]) if latest.tables else None
    notes = score.unreadable_lines(latest.unreadable, words)
    ranking = await league.first_lines(request)
    request.reply(
        "score",
        score.totals(
            last, bool(last and last.table.id in latest.void), latest.total, ranking, notes, words
        ),
    )


async def leave(request: Request, _: str) -> None:
    """It is about the person's place here. Only if they have none does it look in other topics."""
    person, here = request.sender.person, await request.tables_here()
    seated = any(map(request.sits_at, here))
    if not (seated or request.chosen) and await _leave_a_queue(request, here):
        request.reply(
            ("left", person.id), guides.about_a_person("left-queue", person, request.words)
        )
        return
    holding = [table for table in here if person.id in table.expected and not seated]
    table = holding[0] if holding else await request.own_table()
    name = request.scene(table).name_of(person) if person.id in table.people else ""
    table = await request.perform(table, Leave())
    key = "left-match" if table.is_open and table.status is not Status.LOBBY else "left-table"
    said = guides.say(key, request.words, name=name)
    if table.among_strangers and key == "left-match":
        said = said._replace(keyboard=[[players_button(table.code, request.words)]])
    request.reply(("left", person.id), said)


async def _leave_a_queue(request: Request, here: list[Table]) -> bool:
    queues, person, league = request.services.lobbies.queues, request.sender.id, request.chat.id
    for room in dict.fromkeys([request.room, *(table.room for table in here)]):
        if await queues.leave(person, league, room):
            return True
    within = None if request.chat.private else league
    has_a_seat = any(within in (None, table.league) for table in await request.seated_for_a_match())
    expected = any(person in table.expected for table in here)
    return not (has_a_seat or expected) and await queues.leave_all(person, within)


async def next_in_line(request: Request, _: str) -> None:
    if request.chat.private:
        raise Refused("groups-only")
    here = await request.tables_here()
    if not here:
        raise Refused("no-table")
    scene = request.scene(await request.perform(max(here, key=request.sits_at), JoinQueue()))
    if place_of(request.sender.id, scene.table.queue):
        request.reply("queue", queue.whole(scene))
    else:
        request.reply(("seat", request.sender.id), queue.seat_is_free(scene, request.sender.id))


async def concede(request: Request, _: str) -> None:
    table = await request.own_table()
    side = require_a_side(table, request.sender.id)
    question = questions.ask_to_concede(request.scene(table), side, request.sender.telegram_id)
    request.reply(("concede", table.id, side), question)


async def resume_too_late(request: Request, _: str) -> None:
    request.reply("late-resume", guides.say("late-resume", request.words))


async def pause(request: Request, _: str) -> None:
    table = await request.table()
    if not request.sits_at(table):
        table = await request.table_surely_meant()
    table = await request.perform(table, Pause())
    await request.arrange(table, Display.brought_down)


async def resume(request: Request, _: str) -> None:
    table, actions = await request.table(), request.services.actions
    # It moves first, or it would be paused again by the topic that it was shut out of.
    await actions.rehearse(table, await request.actor(table), Resume())
    if not await move_here(request, table):
        await request.arrange(table, Display.brought_down)
    if request.chat.private:  # It may have been paused since we could not write here.
        await request.arrange(table, lambda shown: shown.with_private_chat(request.sender.id, True))
    await request.perform(table, Resume())


async def endgame(request: Request, _: str) -> None:
    table = await request.perform(await request.table_surely_meant(), EndMatch())
    if table.is_open or request.tapped or not table.starters:  # An ended match announces itself.
        pointer = request.services.delivery.table_message(table.id, request.message.chat.id)
        said = questions.after_voting(request.scene(table), None)
        request.reply(("endgame", table.id), said, pointer if table.is_open else None)


async def replace_player(request: Request, _: str) -> None:
    table = await request.table()
    if table.policy.part_of:
        raise Refused("not-in-a-cup")
    if table.among_strangers:
        raise Refused("not-among-strangers")
    if not table.seated:
        raise Refused("nobody-playing")
    request.expect_taps_in_a_closed_group(SHORT_CODES["agree-replace"])
    asker = request.account.telegram_id if request.account else None
    request.reply(("replace", table.id), questions.whom_to_replace(request.scene(table), asker))
