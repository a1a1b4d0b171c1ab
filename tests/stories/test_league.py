"""Tonight, this week and all time; what is rated; and words in place of commands."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import delete, select

from bot.ratings.calendar import Calendar
from bot.ratings.records import Records
from bot.storage import schema
from tests.support.people import plain

HOUR, DAY = 3600, 24 * 3600
# A story begins on Friday 15 January 2027, at 08:00 UTC and 11:30 in Tehran.


async def beat(club, winners, losers, **how):
    seats = [person for pair in zip(winners, losers, strict=True) for person in pair]
    await club.seat(seats, f"/newgame {len(seats)}", **how)
    await club.concede(*losers)


async def ranked(person, arguments):
    lines = (await person.says(f"/top {arguments}")).splitlines()[1:]
    return [line.replace("Player ", "").split(". ")[1] for line in lines if line[:1].isdigit()]


async def test_tonight_this_week_and_all_time_for_people_and_pairs(club):
    a, b, c, d, *_ = club.people
    await beat(club, [b, d], [a, c])
    await club.restart(down_for=3 * DAY)  # Monday.
    await beat(club, [a, b], [c, d])
    await club.restart(down_for=DAY + 14 * HOUR)  # Tuesday night.
    await beat(club, [a, c], [b, d])
    await club.restart(down_for=4 * HOUR)
    assert (await ranked(a, "tonight"))[:2] == ["A · won 1 of 1", "C · won 1 of 1"]
    assert (await ranked(a, "this week"))[:2] == ["A · won 2 of 2", "B · won 1 of 2"]
    assert len(await ranked(a, "week pairs")) == 4
    assert await ranked(a, "pairs") == [
        "B, A · won 1 of 1",
        "B, D · won 1 of 2",
        "A, C · won 1 of 2",
        "D, C · won 0 of 1",
    ]
    await a.taps("Tonight", club.posts()[-1])
    assert plain(club.posts()[-1].text).splitlines()[:3] == [
        "🏆 Best pairs · tonight",
        "Rated matches only: no computers, no hints",
        "1. Player A, Player C · won 1 of 1",
    ]
    await club.restart(down_for=5 * HOUR)
    assert await ranked(a, "امشب") == []

    database, everything = club.server.database, select(schema.tallies)
    before = await database.read(everything.order_by(*schema.tallies.primary_key))
    await database.execute(delete(schema.tallies).where(schema.tallies.c.pair))
    await Records(club.server.tables).rebuild(pytest.fail)
    assert await database.read(everything.order_by(*schema.tallies.primary_key)) == before


async def test_the_list_has_pages_and_always_your_own_place(club):
    people = club.grow_to(13)
    for first in (0, 6):
        await beat(club, people[first : first + 3], people[first + 3 : first + 6])
    page = await people[11].says("/top week")
    assert page.endswith("\n\n7. Player L · won 0 of 1") and "Player K" not in page
    await people[0].taps("Lower")
    assert plain(club.posts()[-1].text).splitlines()[2:] == [
        "7. Player K · won 0 of 1",
        "7. Player L · won 0 of 1",
        "",
        "1. Player A · won 1 of 1",
    ]
    assert "Player M is not on this list" in await people[12].says("/top ۹۹")


async def test_an_argument_that_means_nothing_gets_the_usage_line(club):
    for arguments in ("month", "week tonight", "0", "1 2", "9" * 30, "-", "this"):
        assert "Try /top" in await club.people[0].says(f"/top {arguments}")
    assert "nothing after it" in await club.people[0].says("/stats week")


async def test_a_persian_groups_week_ends_on_friday_in_tehran_until_its_admins_say_otherwise(club):
    a, b, *_ = club.people
    await beat(club, [a], [b])
    await club.restart(down_for=13 * HOUR)  # Friday still in London, and Saturday in Tehran.
    assert len(await ranked(a, "week")) == 2
    await a.says("/language fa")
    assert "کسی رتبه نگرفته" in await a.says("/top هفته")
    assert "مدیرهای گروه" in await b.says("/timezone london")
    assert "Europe/London" in await a.says("/timezone london")
    assert "نمی‌شناسم" in await a.says("/timezone ../Mars")
    assert a.name in await a.says("/top هفته")


def test_a_week_with_a_change_of_clocks_still_ends_at_midnight():
    zone = ZoneInfo("Europe/Berlin")
    week = Calendar(zone, "saturday").week(datetime(2027, 3, 29, tzinfo=zone).timestamp())
    assert [f"{datetime.fromtimestamp(t, zone):%d %H}" for t in week] == ["27 00", "03 00"]


async def test_the_champion_is_announced_once_and_only_if_asked_for(club):
    a, b, c, d, *_ = club.people
    quiet = club.add_group("Quiet", club.people)
    await club.prefer("Weekly champion", "Week begins: Sunday")
    await beat(club, [a, b], [c, d])
    await beat(club, [a], [b])
    await beat(club, [a], [b], chat=quiet)

    def announced(chat=None):
        return [plain(post.text) for post in club.posts(chat) if "Last week" in post.text]

    for days, count in ((1, 0), (1, 1), (0, 1), (7, 1)):
        await club.restart(down_for=days * DAY)
        await club.wait(61)
        assert len(announced()) == count
    assert "Player A · won 2 of 2\n🤝 Best pair: Player A, Player B" in announced()[0]
    assert not announced(quiet)


async def test_stats_in_private_add_up_every_chat(club):
    a, b, *_ = club.people
    await beat(club, [a], [b])
    await beat(club, [b], [a], chat=club.add_group("Other", club.people))
    assert "Matches: won 1 of 2" in await a.says("/stats", a.private)
    assert "Matches: won 1 of 1" in await a.says("/stats")


async def test_turning_hints_on_makes_the_match_unrated_and_the_lobby_says_so(club):
    a, b, *_ = club.people
    await beat(club, [a], [b], rules=["Hints"])
    assert "Nobody is ranked" in await a.says("/top")
    assert "Matches: won 1 of 1" in await a.says("/stats")
    await a.taps("Rematch")
    assert "Hints are on, so this match is unrated" in club.table


async def test_in_private_a_word_is_a_command(club):
    for a, word in zip(club.people, ["حکم", "حكم", " حُکم\u200f", "حـکـم", "ﺣﻜﻢ"], strict=False):
        assert "Tap Start" in await a.says(word, a.private)


async def test_in_a_group_words_wait_for_an_admin_and_no_talk_is_stored(club):
    a, b, *_ = club.people
    club.world.set_bot_status(club.group, a.user, "administrator")
    await a.says("/help")
    stored = await club.server.database.read(select(schema.inbox))
    assert await b.says("حکم") is None
    assert await club.server.database.read(select(schema.inbox)) == stored
    await club.prefer("Words as commands")
    assert await b.says("حکم بزنیم؟") is None
    assert "No match" in await b.says("امتياز")
    assert "Tap Join" in await b.says("حکم")
    assert "Tap Join" in await b.says("ميز")
