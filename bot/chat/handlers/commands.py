"""Commands about the table."""

from bot.chat.handlers.request import Request
from bot.chat.screens import guides, score
from bot.chat.screens.scene import Scene
from bot.tables import authority, seating
from bot.tables.model import Place, Refused, Status, Table

BEST_SHOWN = 10


async def start(request: Request, payload: str) -> None:
    if not request.chat.private:
        request.reply("welcome", guides.say("welcome-group", request.words))
        return
    tables = await request.seated_at()
    asked_for = [table for table in tables if payload == f"t{table.id}"] or tables
    for table in asked_for:
        await _bring(request, table)
    if not asked_for:
        request.reply("welcome", guides.welcome(request.services.api.username, request.words))


async def table(request: Request, _: str) -> None:
    await _bring(request, await request.table())


async def _bring(request: Request, table: Table) -> None:
    """Post afresh whichever of the table's messages belongs in this chat."""
    if table.chat.id != request.chat.id:
        person, now = request.sender.id, request.now
        await request.change(
            table, lambda t: seating.show_hand(t, person, Place.PRIVATE, None, now)
        )
    elif request.services.delivery.may_move_down(table):
        await request.change(table, seating.bring_down)


async def show_score(request: Request, _: str) -> None:
    table, records = await request.find_table(), request.services.records
    if table and table.status is not Status.LOBBY:
        screen = score.score(Scene(table, request.words))
    elif last := await records.latest(request.chat, 1):
        best = await records.best(request.chat, BEST_SHOWN, rated=False)
        screen = score.totals(Scene(last[0], request.words), last[0].booked or 0, best)
    else:
        screen = guides.say("no-results", request.words)
    request.reply("score", screen)


async def rules(request: Request, _: str) -> None:
    table = await request.find_table()
    request.reply(
        "rules", guides.rules(table.options if table else request.defaults, request.words)
    )


async def leave(request: Request, _: str) -> None:
    table, person, now = await request.table(), request.sender.id, request.now
    name = Scene(table, request.words).names[table.own_seat(person)]
    table = await request.change(table, lambda t: seating.leave(t, person, now))
    key = "left-match" if table.is_open and table.status is not Status.LOBBY else "left-table"
    request.reply(("left", person), guides.say(key, request.words, name=name))


async def pause(request: Request, _: str) -> None:
    table = await request.table()
    actor = await request.actor(table.chat)
    await request.change(
        table, lambda t: seating.bring_down(authority.pause(t, actor, request.now))
    )


async def resume(request: Request, _: str) -> None:
    table = await request.table()
    actor, now = await request.actor(table.chat), request.now
    await request.change(table, lambda t: seating.bring_down(authority.resume(t, actor, now)))


async def endgame(request: Request, _: str) -> None:
    table = await request.table()
    actor = await request.actor(table.chat)
    table = await request.change(table, lambda t: authority.end(t, actor, request.now))
    if table.is_open or not table.starters:  # An ended match announces itself.
        request.reply("endgame", guides.vote(Scene(table, request.words), None))


async def replace_player(request: Request, _: str) -> None:
    table = await request.table()
    if not table.seated:
        raise Refused("nobody-playing")
    request.reply("replace", guides.whom_to_replace(Scene(table, request.words)))
