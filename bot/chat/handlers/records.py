"""/stats, /history and /forgetme."""

from contextlib import suppress

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers import league, refereeing
from bot.chat.handlers.commands import MATCHES_SHOWN
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.screens import guides, history, score
from bot.chat.screens.cups import with_past_cups
from bot.chat.screens.screen import Screen
from bot.ratings.rankings import Listing
from bot.runtime.repository import Unreadable
from bot.storage.database import until_it_works
from bot.table.people import NOT_STORED, Person
from bot.table.refusal import Refused
from bot.table.viewing import past_hand


async def stats(request: Request, text: str) -> None:
    if text:
        raise Refused("no-arguments")
    person, screen = await record(request)
    request.reply(("stats", person), screen)


async def record(request: Request) -> tuple[Person, Screen]:
    records, chat, ranking, rivals = request.services.records, request.chat, None, []
    if not chat.private and (user := request.message.answers) and not user.is_bot:
        known = await request.services.directory.find_account(user.id)
        person = Person(known.id if known else NOT_STORED, user.name)
    else:
        person = request.sender.person
    within = None if chat.private else chat.id
    standing, partner = await records.standing(within, person.id)
    trend = await request.services.coach.trend(person.id, within)
    if chat.private:
        rivals = await league.first_lines(request)
    else:
        ranking = await records.rankings.page(chat.id, Listing(), None, person.id)
    won = await request.services.organiser.cups.won_by(person.id, within)
    stats = score.stats(person, standing, partner, ranking, trend, won, rivals, request.words)
    return person, league.with_the_ladder(request, stats)


async def show_history(request: Request, text: str) -> None:
    if text:
        raise Refused("no-arguments")
    request.expect_taps_in_a_closed_group(Code.REFEREE)
    request.reply("history", await _recent(request))


async def step(request: Request, callback: Callback) -> Toast:
    if callback.number(0) == 0:
        request.change_menu(await _recent(request))
        return Toast()
    table = await request.table_on_record(callback.number(0))
    scene, number = request.scene(table), callback.optional_number(1)
    if number is None:
        request.change_menu(await refereeing.match_page(request, table))
    elif hand := past_hand(table, number):
        request.change_menu(history.trick(scene, hand, callback.number(2)))
    else:
        raise Refused("unknown-button")
    return Toast()


async def forgetme(request: Request, _: str) -> None:
    user = request.sender.telegram_id or 0
    request.reply(("forget", user), guides.confirm_forgetting(user, request.words))


async def confirm_forgetting(request: Request, callback: Callback) -> Answer:
    if callback.word(0) != str(request.sender.telegram_id):
        raise Refused("not-yours")

    def say(key: str) -> Toast:
        request.change_menu(guides.say(key, request.words))
        return Toast(request.words(key))

    if not callback.number(1):
        return say("forget-cancelled")
    if not await request.seated_for_a_match():
        await request.services.lobbies.queues.leave_all(request.sender.id)
        await request.services.organiser.cups.withdraw(request.sender.id)
    await request.services.directory.forget(request.sender)

    async def once_scrubbed() -> Toast:
        """This runs once the tap itself, which holds the name too, has left the inbox."""
        tables = request.services.tables
        await until_it_works(tables.database.scrub, tables.clock)
        return say("forget-done")

    return once_scrubbed


async def _recent(request: Request) -> Screen:
    latest = await request.services.records.latest(
        request.chat.id, MATCHES_SHOWN, of=request.chat_owner
    )
    scenes = [request.scene(table) for table in latest.tables]
    with suppress(Unreadable):
        meant = await request.tables_meant()
        here = [request.scene(table) for table in meant if request.is_home_to(table)]
        scenes[:0] = [in_play for in_play in here if in_play.results]
    notes = score.unreadable_lines(latest.unreadable, request.words)
    chat, words = request.chat, request.words
    league_id = None if chat.private else chat.id
    past = await request.services.organiser.cups.past(league_id, request.chat_owner)
    if not (scenes or notes or past):
        return guides.no_results(chat.private, words)
    matches = history.recent(scenes, latest.void, notes, words) if scenes or notes else Screen("")
    return with_past_cups(matches, past, words, chat.preferences.calendar.zone)
