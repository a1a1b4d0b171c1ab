"""Commands about the table."""

from bot.chat.callbacks import Action
from bot.chat.handlers import reviews
from bot.chat.handlers.request import Request
from bot.chat.screens import guides, score
from bot.chat.screens.app import ASKS_FOR_THE_APP
from bot.chat.sync.display import Display, HandPlace, Place
from bot.table import seating, votes
from bot.table.events import Departure
from bot.table.model import Table
from bot.table.refusal import Refused
from bot.table.status import Reason, Status
from bot.wording.links import INVITES

BEST_SHOWN = 10
MATCHES_SHOWN = 6


async def start(request: Request, payload: str) -> None:
    if not request.chat.private:
        request.reply("welcome", guides.offer_a_table("welcome-group", request.words))
        return
    if await _offer_the_app(request, payload):
        return
    if link := reviews.LINK.fullmatch(payload):
        await reviews.follow_link(request, link)
        return
    if payload.startswith(INVITES):
        await _accept_invitation(request, payload.removeprefix(INVITES))
        return
    tables = await request.seated_at()
    # Links that are still in chats may name a table by its number.
    asked_for = [table for table in tables if payload in (table.code, f"t{table.id}")] or tables
    for table in asked_for:
        await _bring(request, table)
    if not asked_for:
        request.reply("welcome", guides.welcome(request.services.api.username, request.words))


async def _offer_the_app(request: Request, payload: str) -> bool:
    """Without a main Mini App, only a button in a private chat can open it."""
    app, table = request.services.delivery.app, None
    if app and payload.startswith(ASKS_FOR_THE_APP):
        table = await request.services.tables.by_code(payload.removeprefix(ASKS_FOR_THE_APP))
    if app and table:
        offer = guides.say("open-table", request.words)
        request.reply("app", app.added_to(offer, table.code, True, request.words))
    return table is not None


async def _accept_invitation(request: Request, invitation: str) -> None:
    lobbies = request.services.lobbies
    table = await lobbies.invited_to(invitation)
    if request.sits_at(table):
        await _bring(request, table)
        return
    person, topic = await request.enrol(), request.message.thread.topic
    table = await lobbies.sit_as_guest(table, person, invitation)
    if topic:
        await request.arrange(table, lambda shown: shown.with_private_topic(person.id, topic))


async def table(request: Request, _: str) -> None:
    await _bring(request, await request.table())


async def _bring(request: Request, table: Table) -> None:
    """Post afresh whichever of the table's messages belongs in this chat."""
    if table.league != request.chat.id:
        person, topic = request.sender.id, request.message.thread.topic
        await request.arrange(table, lambda shown: shown.with_private_topic(person, topic))
        await bring_hand(request, table, HandPlace.PRIVATE)
    elif not (request.sits_at(table) and await _move_here(request, table)):
        if request.chat.private and len(table.seated) > 1:  # The guests' stay where they are.
            await bring_hand(request, table, HandPlace.PRIVATE)
        elif request.services.delivery.replies.may_repeat(
            request.message.chat.id, ("table", table.id)
        ):
            await request.arrange(table, Display.brought_down)
        await _point_elsewhere(request, table)


async def _move_here(request: Request, table: Table) -> bool:
    """Show the table in the thread of the asking. False if it stays where it is."""
    if table.league != request.chat.id:
        return False
    asked, shown = request.message.thread, await request.services.delivery.thread_of(table)
    if request.chat.private:
        moves = asked != shown
    elif request.in_forum:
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
    if request.in_forum and asked.topic != shown.topic:
        request.reply("elsewhere", guides.say("table-in-other-topic", request.words))
    elif request.message.surely_a_comment and asked.post != shown.post:
        request.reply("elsewhere", guides.say("table-outside-comments", request.words))


async def bring_hand(request: Request, table: Table, spot: HandPlace) -> None:
    """Asking for one's cards is also coming back."""
    person = request.sender.id
    await request.change(table, lambda t: seating.come_back(t, person, request.now))
    await request.arrange(table, lambda display: display.with_fresh_hand(person, spot))
    request.services.delivery.note_tap(table.id, person)


async def show_score(request: Request, _: str) -> None:
    table, records, words = await request.find_table(), request.services.records, request.words
    if table and table.status is not Status.LOBBY:
        request.reply(("score", table.id), score.score(request.scene(table)))
        return
    latest = await records.latest(request.chat.id, MATCHES_SHOWN, 1, request.chat_owner)
    if not (latest.total or latest.tables):
        request.reply("score", guides.no_results(request.chat.private, words))
        return
    best = await records.best(request.chat.id, BEST_SHOWN, rated=False)
    last = request.scene(latest.tables[0]) if latest.tables else None
    notes = score.unreadable_lines(latest.unreadable, words)
    request.reply("score", score.totals(last, latest.total, best, notes, words))


async def show_help(request: Request, _: str) -> None:
    request.reply("help", guides.help_page(request.chat.private, request.words))


async def rules(request: Request, _: str) -> None:
    table = await request.find_table()
    options = table.options if table else request.league.defaults
    request.reply("rules", guides.rules(options, request.words))


async def leave(request: Request, _: str) -> None:
    person, now = request.sender.id, request.now
    if await request.services.lobbies.queues.leave(person, request.chat.id):
        request.reply(
            ("left", person),
            guides.about_a_person("left-queue", request.sender.person, request.words),
        )
        return
    holding = [table for table in await request.tables_here() if person in table.expected]
    table = holding[0] if holding else await request.own_table()
    name = request.scene(table).name_of(request.sender.person)
    table = await request.change(table, lambda t: seating.leave(t, person, Departure.LEFT, now))
    key = "left-match" if table.is_open and table.status is not Status.LOBBY else "left-table"
    request.reply(("left", person), guides.say(key, request.words, name=name))


async def resume_too_late(request: Request, _: str) -> None:
    request.reply("late-resume", guides.say("late-resume", request.words))


async def pause(request: Request, _: str) -> None:
    table = await request.table()
    actor = await request.player_or_admin(table)
    await request.change(table, lambda t: votes.pause(t, actor, request.now))
    await request.arrange(table, Display.brought_down)


async def resume(request: Request, _: str) -> None:
    table = await request.table()
    actor = await request.player_or_admin(table)
    votes.resume(table, actor, request.now)  # Only someone who may resume it can move it.
    # It moves first, or it would be paused again by the topic that it was shut out of.
    moved = await _move_here(request, table)
    await request.change(table, lambda t: votes.resume(t, actor, request.now))
    if not moved:
        await request.arrange(table, Display.brought_down)


async def endgame(request: Request, _: str) -> None:
    table = await request.table()
    actor = await request.actor(table)
    table = await request.change(
        table, lambda t: votes.end(t, actor, request.now, request.in_touch_since)
    )
    if table.is_open or not table.starters:  # An ended match announces itself.
        request.reply(("endgame", table.id), guides.vote(request.scene(table), None))


async def replace_player(request: Request, _: str) -> None:
    table = await request.table()
    if not table.seated:
        raise Refused("nobody-playing")
    request.expect_taps_in_a_closed_group(Action.REPLACE)
    request.reply(("replace", table.id), guides.whom_to_replace(request.scene(table)))
