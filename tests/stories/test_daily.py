"""Four deals a day, the same for everyone."""

import asyncio
import json
import re
from random import Random
from urllib.parse import unquote

import pytest
from sqlalchemy import select

from bot.ratings.records import Records
from bot.server import upkeep
from bot.storage import schema
from bot.table.people import Actor
from tests.support.daily import DAY, begin_a_deal, finish_the_deal, play_the_day, to_midnight
from tests.support.people import cards_in, find_button, labels, plain
from tests.support.stacked_hokm import the_higher_the_better


@pytest.fixture
async def club(open_club):
    club = await open_club(start=False)
    club.evaluator = lambda: the_higher_the_better
    await club.start()
    await to_midnight(club, and_then=60)
    return club


async def rows_of(club, table):
    return await club.server.database.read(select(table))


async def test_a_day_is_four_deals_with_each_seat_hakem_and_ends_with_a_score(club):
    a = club.people[0]
    await a.opens_the_bot()
    await a.taps("Daily")
    await a.taps("Play")
    for number, hakem in enumerate(("You", "🤖 Rostam", "🤖 Tahmineh", "🤖 Zal"), 1):
        await club.until(a.offered)
        if number == 1:
            await a.taps("♠", a.hand)
        hand = plain(a.hand.text)
        assert f"Deal {number} of 4" in hand and f"Hakem: {hakem}" in hand and "mark" not in hand
        assert not find_button([a.hand], "Hint")
        ending = await finish_the_deal(a, by_taps=number == 1)
        assert re.search(r"(?s)the expert (won|lost).*Your accuracy.*This deal", ending.text)
        await a.taps("Next" if number < 4 else "Daily deals", ending)
    day = a.sees(a.private)[-1]
    assert re.search(r"Today: \d+%\n🔥 Streak: 1 day", day.text) and day.text.count("Deal ") == 4
    share = unquote(find_button([day], "Share")[1]["url"])
    assert re.search(r"[🟩🟨🟥]{4} \d+%", share) and not cards_in(share)
    await a.taps("Review")
    assert "Review of deal 4" in a.sees(a.private)[-1].text

    record = await a.says("/stats", a.private)
    assert "not finished a match" in record and "Accuracy" in record
    records = Records(club.server.tables)
    assert await records.rebuild(pytest.fail) == 0 == len([r async for r in records.export(None)])


async def test_the_computers_answer_everyone_alike_and_think_once(open_club):
    searched = []

    async def whimsical():
        return lambda seen, rng, effort: searched.append(seen) or Random().choice(seen.moves)

    club = await open_club(start=False)
    club.load_expert, club.evaluator = whimsical, lambda: the_higher_the_better
    await club.start()
    for person in club.people[:2]:
        await begin_a_deal(person)
        await finish_the_deal(person)
        await club.restart()
    first, second = await rows_of(club, schema.daily_tries)
    assert first["line"] == second["line"] and len(set(searched)) == len(searched) > 10
    assert "1 other player" in club.people[1].sees()[-1].text


async def test_without_the_expert_a_deal_is_still_scored(open_club):
    async def broken():
        raise ImportError("no Numba")

    club = await open_club(start=False)
    club.load_expert = broken
    await club.start()
    await begin_a_deal(club.people[0])
    assert "accuracy" not in (await finish_the_deal(club.people[0])).text


async def test_nobody_gets_a_second_try(club):
    a = club.people[0]
    await a.says("/daily", a.private)
    page = a.hand
    await a.taps("Play", page)
    await a.taps("♠", a.hand)
    await a.presses(a.hand, a.offered()[1][0])
    held = a.cards
    for way_out in ("/leave", "/concede"):
        assert "waits for you" in await a.says(way_out, a.private)
    for data in ("l:1", "cc:1:1:match:0"):
        assert "waits for you" in await a.presses(page, {"callback_data": data})
    await a.says("/table", a.private)
    assert a.sees()[-1] is a.hand and a.cards == held
    assert "first side to 7" in await a.says("/rules", a.private)
    assert "cannot be done" in await a.presses(page, {"callback_data": "e:1"})
    await club.restart(down_for=10)
    await club.wait(3700)
    assert "waits for you" in a.hand.text
    await a.taps("Play", page)
    assert a.cards == held and a.offered() and len(await rows_of(club, schema.daily_tries)) == 1

    await a.says("/forgetme", a.private)
    await a.taps("Yes, forget me")
    await begin_a_deal(a)
    assert "Deal 2 of 4" in a.hand.text


async def test_two_devices_on_two_workers_get_one_table(club):
    server, user = club.server, club.people[0].user
    account = await server.directory.enrol(await server.directory.account(user.id, "A", "en"))
    workers, actor = [server._daily_deals() for _ in range(2)], Actor(account.person, user=user.id)
    await server._chats.showing_alone(actor, None)
    one, other = await asyncio.gather(*(worker.deals.play(actor) for worker in workers))
    assert one.id == other.id and len(await rows_of(club, schema.tables)) == 1


async def test_a_backup_has_all_of_a_day_and_forgetting_leaves_only_the_results(club, tmp_path):
    a = club.people[0]
    await a.says("/daily")
    await play_the_day(a)
    await upkeep.backup(club.settings.database_url, tmp_path / "copy.db")
    await upkeep.copy(f"sqlite:///{tmp_path}/copy.db", f"sqlite:///{tmp_path}/moved.db")
    new = [t for t in schema.metadata.sorted_tables if t.name.startswith(("daily_", "accuracies"))]
    async with upkeep.existing(tmp_path / "moved.db") as copy:
        for table in new:
            ordered = select(table).order_by(*table.primary_key)
            assert await copy.read(ordered) == await club.server.database.read(ordered) != []
    await a.says("/forgetme", a.private)
    await a.taps("Yes, forget me")
    emptied = {table.name for table in new if not await rows_of(club, table)}
    assert emptied == {"accuracies", "daily_members", "daily_players"}
    assert "New deals in" in await a.says("/start daily-play", a.private)


async def test_midnight_ends_a_deal_in_mid_hand_and_brings_other_cards(club):
    a, b = club.people[:2]
    for person in (a, b):
        await begin_a_deal(person)
        await person.taps("♠", person.hand)
    held, old = a.cards, a.offered()
    await to_midnight(club, and_then=0.5)
    assert "over" in await a.presses(old[0], old[1][0])
    await club.wait(70)
    for person in (a, b):
        assert "The day ended" in person.sees()[-1].text
    assert not await rows_of(club, schema.daily_moves)
    assert not any(row["mark"] for row in await rows_of(club, schema.daily_tries))
    await a.taps("Daily deals")
    await a.taps("Play deal 1")
    await a.taps("♠", a.hand)
    assert a.cards != held


async def test_the_day_is_the_operators_and_a_closed_one_never_returns(club):
    a = club.people[0]
    assert "Time left today: 23 h" in await a.says("/daily", a.private)
    await begin_a_deal(a)
    await to_midnight(club, and_then=70)
    await club.stop()
    await club.start(daily_timezone="UTC")  # Where it is still yesterday.
    await begin_a_deal(a)
    first, second = await rows_of(club, schema.daily_tries)
    assert (second["day"], second["deal"]) == (first["day"] + 1, 1)


async def test_no_link_or_button_shows_a_deal_to_anyone_else(club):
    a, b = club.people[:2]
    await begin_a_deal(a)
    await finish_the_deal(a)
    [table] = await rows_of(club, schema.tables)
    await b.says("/daily", b.private)
    await b.says("/daily")
    for command in (f"/start review-1-{table['code']}", f"/start {table['code']}", "/history"):
        await b.says(command, b.private)
    for message in (b.sees(b.private)[0], club.posts()[-1]):
        for data in ("rv:1:1", f"rp:{table['code']}:1:0", "h:1:1:0", "m:1", "next-deal:1"):
            assert await b.presses(message, {"callback_data": data})
    assert not any(cards_in(json.dumps([m.text, m.labels], ensure_ascii=False)) for m in b.sees())


async def test_a_group_lists_those_who_joined_in_and_each_sees_where_they_parted(club):
    a, b, c = club.people[:3]
    assert "Nobody here has played" in await a.says("/daily")
    for person, pick in ((a, 0), (b, -1)):
        await person.taps("Play", club.posts()[-1])
        await finish_the_deal(person, pick)
    await begin_a_deal(c)
    await finish_the_deal(c)
    listed = await club.people[3].says("/daily")
    assert sorted(re.findall(r"\d\. (Player .) · \d+% after 1 of 4", listed)) == [a.name, b.name]
    days = [await person.says("/daily", person.private) for person in (a, b)]
    assert any(re.search(r"You called \w+; the (best player|expert) called", day) for day in days)

    club.world.leave(a.user, club.group)
    await b.says("/forgetme", b.private)
    await b.taps("Yes, forget me")
    assert re.findall("Player .", await c.says("/daily")) == [c.name]


async def test_a_streak_grows_and_lapses_and_only_those_who_ask_are_reminded(club):
    a, b = club.people[:2]
    await b.says("/daily", b.private)
    await a.says("/daily", a.private)
    await a.taps("Remind me")

    def reminders(person):
        return [m for m in person.sees() if "waiting for you" in m.text]

    for _ in range(2):
        await play_the_day(a)
        await club.restart(down_for=DAY - 3600)
        await to_midnight(club, and_then=60)
    await a.opens_the_bot()
    assert "📅 Daily deals · 🔥 2" in labels(a.hand) and not reminders(a)
    await club.restart(down_for=19 * 3600)
    await club.wait(200)
    assert len(reminders(a)) == 1 and not reminders(b)
    await a.taps("No reminders")
    await club.restart(down_for=DAY)
    await club.wait(100)
    assert "🔥" not in await a.says("/daily", a.private) and len(reminders(a)) == 0
