"""Short ways through the daily deals."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.game.view import view
from bot.table.people import Actor
from bot.table.play import Move

DAY = 24 * 3600


async def to_midnight(club, and_then):
    """In Tehran. The bot is down until just before."""
    now = datetime.fromtimestamp(club.clock.calendar_now(), ZoneInfo("Asia/Tehran"))
    left = DAY - (now - now.replace(hour=0, minute=0, second=0, microsecond=0)).total_seconds()
    await club.restart(down_for=left - 1)
    await club.wait(1 + and_then)


async def begin_a_deal(person):
    await person.says("/start daily-play", person.private)
    await person.club.until(person.offered)


async def finish_the_deal(person, pick=0, by_taps=False):
    """Always the legal move in this place. Returns the message with the result."""
    club, server = person.club, person.club.server
    account = await server.directory.find_account(person.user.id)
    [table] = await server.tables.of_person(account.id)
    while (table := await server.tables.get(table.id)).match_number is None:
        if table.awaited and by_taps:
            await club.until(person.offered)
            await person.presses(person.hand, person.offered()[1][pick])
        elif table.awaited:
            move = Move(table.move_number, view(table.match, 0).moves[pick])
            await server.actions.perform(table.id, Actor(account.person), move)
        await club.settle()
    await club.until(lambda: "This deal scores" in person.sees(person.private)[-1].text)
    return person.sees(person.private)[-1]


async def play_the_day(person):
    for _ in range(4):
        await begin_a_deal(person)
        await finish_the_deal(person)
