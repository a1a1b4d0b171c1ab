"""Databases that a release wrote, opened by this version among the release's own messages.

Opening one takes longer than most stories, so they share a start. Each has a chat of its own.
"""

import itertools
import re
from inspect import isasyncgen

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text

from bot.runtime import repository
from bot.server import upkeep
from bot.storage import copying, directory, migrate, schema
from tests.support.people import CARD, cards_in, find_button, moves_on, plain
from tests.support.released import (
    FIXTURES,
    Release,
    engine_of,
    export,
    load_dump,
    messages_in,
    printed_by,
    stats_and_top,
)
from tests.support.stacked_hokm import the_higher_the_better

COMMITS = sorted(path.parent.name for path in FIXTURES.glob("*/sqlite.sql"))
SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
MID_TRICK = (
    "two_players", "three_players", "four_players", "six_players", "hands_in_the_group",
    "picture_table", "forum_topic", "solo", "invited_match",
)  # fmt: skip
ENDED = (
    "with_computers", "finished_by_three", "walked_out", "ended_by_agreement", "forgotten",
    "finished_by_friends",
)  # fmt: skip
HOLDS = ("held_for_the_next", "held_for_a_rematch", "held_for_a_partner")
STORIES = []


@pytest.fixture(params=COMMITS)
async def release(request, open_club):
    return await Release.load(request.param, await open_club(start=False))


def story(*scenarios):
    """A story taps a scenario's old buttons, in each release that has that scenario.

    If it yields, its matches are then played out, and it is sent the last one's record.
    """

    def add(steps):
        STORIES.extend((scenario, steps) for scenario in scenarios)
        return steps

    return add


def facts(club, text):
    """The names, cards and numbers in a text, in order. The words around them may change."""
    names = [re.escape(user.name) for user in club.world.users.values()]
    pattern = "|".join([*names, CARD.pattern, r"\d+"])
    return [found[0] for found in re.finditer(pattern, plain(text))]


def without_new_keys(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_new_keys(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [without_new_keys(*pair) for pair in zip(new, old, strict=True)]
    return new


async def taps_old(release, person, label):
    """Taps a button as the release drew it, whatever its message shows now."""
    found = find_button(release.seen_by(person), label)
    assert found, f"the release showed {person.name} no {label!r}"
    return await person.presses(*found)


async def play_old_cards(release):
    """Each person in turn plays from the hand that the release drew, until one is due again."""
    club, played = release.club, []
    await club.until(lambda: club.mover)
    while (person := club.mover) not in played and len(played) < release.most_old_cards:
        hand, moves = person.offered()
        old, [card], held = release.stored[hand], cards_in(moves[0]["text"]), person.cards
        button = next(b for row in old.keyboard for b in row if cards_in(b["text"]) == [card])
        assert await person.presses(old, button) == ""
        held.remove(card)
        await club.until(lambda: club.mover)
        assert person.cards == held
        played.append(person)


async def matches_played(person):
    _name, _won, played, *_ = facts(person.club, await person.says("/stats"))
    return int(played)


def still_said(answer):
    """Someone that you have never won with is no longer called your best partner."""
    return re.sub("\nBest partner: .*, won 0 of .*", "", answer)


def names_in(record):
    return [seat["name"] for seat in record["seats"]]


def names(*people):
    return [person.name for person in people]


def stack_the_next_hand(club):
    club.stack(SPADES)
    del club.rng.tops[0]  # Only the first hand has a draw for the hakem.


async def names_spades(hakem):
    await hakem.club.until(hakem.offered)
    await hakem.taps("♠", hakem.hand)


def called(club):
    """The names in the message that calls the next in line."""
    [call] = [post for post in club.posts() if "you are next" in post.text]
    return facts(club, call.text)


def queueing(club):
    return facts(club, club.table.partition("Next:")[2])


# The first stories are those whose clocks run out soonest.


@story("nudged")
async def the_old_nudge_goes_once_its_player_moves(release, club):
    slow = club.mover
    nudge = slow.sees(slow.private)[-1]
    assert "⏰" in release.stored[nudge].text
    await play_old_cards(release)
    assert not any("⏰" in message.text for message in slow.sees())
    assert nudge is slow.hand or nudge not in slow.sees()
    yield


@story("held_for_the_next")
async def those_who_were_called_take_their_seats(release, club):
    a, b, c, _, e, f, g, h = club.people
    assert called(club) == names(e, f) and queueing(club) == names(g, h)
    for person in (b, g):
        assert "held for others" in await taps_old(release, person, "Join 🔴")
    club.stack(SPADES)
    await taps_old(release, e, "Join")
    await taps_old(release, f, "Join")
    await names_spades(a)
    assert queueing(club) == names(g, h)
    assert not any("you are next" in post.text for post in club.posts())
    record = yield
    assert names_in(record) == names(a, e, c, f)
    assert called(club) == names(g, h)


@story("held_for_a_rematch")
async def the_last_players_take_their_seats_again(release, club):
    a, b, c, d, onlooker = club.people
    assert "held for others" in await taps_old(release, onlooker, "Join 🔵")
    club.stack(SPADES)
    for person, label in ((d, "Join 🔴"), (c, "Rematch"), (a, "Join 🔵")):
        await taps_old(release, person, label)
    await names_spades(a)
    assert names_in((yield)) == names(a, b, c, d)


@story("held_for_a_partner")
async def a_partner_takes_the_seat_that_was_held(release, club):
    a, b, c, d = club.people
    assert "held for someone" in await taps_old(release, b, "Join 🔵")
    club.stack(SPADES)
    for person, label in ((c, "partner"), (b, "Join 🔴"), (d, "Join 🔴")):
        await taps_old(release, person, label)
    await names_spades(a)
    assert names_in((yield)) == names(a, b, c, d)


@story("queue")
async def the_queue_keeps_its_order_its_pair_and_its_wish_for_a_partner(release, club):
    *_, e, f, g, h, i = club.people
    assert f"Next: {e.name}, {f.name} + {g.name}, {h.name} (needs a partner)" in club.table
    assert "number 3" in await taps_old(release, i, "Pair up")
    assert f"Next: {e.name}, {f.name} + {g.name}, {h.name} + {i.name}" in club.table
    await play_old_cards(release)
    yield
    assert called(club) == names(e) and queueing(club) == names(f, g, h, i)


@story(*MID_TRICK)
async def a_match_in_mid_trick_plays_on_in_the_same_messages(release, club):
    table, hands = club.table_message(), [person.hand for person in club.people]
    await play_old_cards(release)
    assert club.table_message() is table
    if release.scenario != "hands_in_the_group":  # There, each card brings a fresh one.
        assert [person.hand for person in club.people] == hands
    assert table.text != release.stored[table].text
    assert bool(table.photo) == (release.scenario == "picture_table")
    record = yield
    assert [name for name in names_in(record) if name != "Computer"] == names(*club.people)
    assert {post.topic for post in club.posts()} == {release.stored[table].topic}
    if release.scenario == "two_players":  # The first release gave everyone hints, and rated them.
        assert club.people[0].name in await club.people[0].says("/top")


@story("two_tables")
async def two_tables_in_a_group_keep_their_numbers_and_their_players(release, club):
    a, b, c, d = everyone = club.people
    for number, club.people in enumerate(([a, b], [c, d]), 1):
        table = club.table_of(club.people[0])
        await play_old_cards(release)
        assert table.text != release.stored[table].text
        assert plain(table.text).startswith(f"Table {number}")
    yield
    assert [await matches_played(person) for person in everyone] == [1, 1, 1, 1]


@story("paused")
async def a_paused_match_waits_for_its_old_resume_button(release, club):
    table = club.table_message()
    assert not club.mover
    await taps_old(release, club.people[0], "Resume")
    await play_old_cards(release)
    assert club.table_message() is table
    yield


@story("away")
async def an_away_player_comes_back(release, club):
    assert "💤" in club.table
    await taps_old(release, club.people[0], "I'm back")
    assert "💤" not in club.table
    await play_old_cards(release)
    yield


@story("two_in_the_draw")
async def the_draw_goes_on(release, club):
    drawer = club.mover
    held, [offered, *_] = drawer.cards, cards_in(release.stored[drawer.hand].text)
    assert await taps_old(release, drawer, "Keep it") == ""
    assert sorted(drawer.cards) == sorted([*held, offered])
    yield


@story("revoking")
async def a_revoke_still_awaits_its_confirmation(release, club):
    assert await taps_old(release, club.people[1], "Play it and forfeit") == ""
    assert club.finished()
    assert (yield)["hands"][0]["revoker"] == 1


@story("open_vote")
async def an_open_vote_needs_only_its_last_voice(release, club):
    _, b, _, d = club.people
    await taps_old(release, b, "I agree")  # A second vote from the same person adds nothing.
    await play_old_cards(release)
    await taps_old(release, d, "I agree")
    assert find_button(club.posts(), "Rematch")
    assert not d.cards


@story("conceding_the_match")
async def a_match_half_given_up_needs_only_the_partner(release, club):
    a, *_, d = club.people
    assert "other side's choice" in await taps_old(release, a, "I agree")
    await taps_old(release, d, "I agree")
    assert club.finished()
    assert (yield)["conceded_by"] == 1


@story("conceding_a_hand")
async def a_hand_half_given_up_needs_only_the_partner(release, club):
    a, *_, d = club.people
    stack_the_next_hand(club)
    await taps_old(release, d, "I agree")
    assert "Hand 2" in club.table and "🔵 2 marks" in club.table
    await names_spades(a)
    assert [hand["points_by_side"] for hand in (yield)["hands"]] == [[2, 0], [2, 0]]


@story("substitute")
async def a_substitute_plays_on_and_the_result_is_the_starters(release, club):
    a, b, c, d, substitute = club.people
    await play_old_cards(release)
    assert names_in((yield)) == names(a, b, c, d)
    assert await matches_played(b) == 1
    assert facts(club, await substitute.says("/stats")) == [substitute.name]


@story("stray")
async def a_strays_buttons_still_work(release, club):
    a = club.people[0]
    await play_old_cards(release)
    await taps_old(release, a, "My cards")
    assert a.hand.receiver is a.user
    yield


@story("second_hand")
async def a_match_in_its_second_hand_keeps_its_marks_and_deals_a_third(release, club):
    b = club.people[1]
    stack_the_next_hand(club)
    await play_old_cards(release)
    await club.play_until(lambda: b.offered() and not b.cards)
    await names_spades(b)
    assert [hand["points_by_side"] for hand in (yield)["hands"]] == [[2, 0], [0, 1], [0, 2]]


@story("hints_on")
async def a_match_with_hints_gives_them_and_is_unrated(release, club):
    assert (await taps_old(release, club.mover, "Hint")).startswith("💡")
    await play_old_cards(release)
    yield
    assert "Nobody is ranked" in await club.people[0].says("/top")
    assert await matches_played(club.people[0]) == 1


@story("lobby")
async def a_lobby_keeps_its_seats(release, club):
    a, b, c, d = club.people
    club.stack(SPADES)
    await taps_old(release, d, "Join 🔴")
    await names_spades(a)
    assert names_in((yield)) == names(a, b, c, d)


@story("rules_page")
async def a_lobby_keeps_its_rules(release, club):
    a, b = club.people
    club.stack(SPADES)
    await taps_old(release, a, "to 1")
    await taps_old(release, b, "Join 🔴")
    await taps_old(release, a, "Start")
    await club.until(a.offered)
    assert find_button([a.hand], "Nars")
    await names_spades(a)
    record = yield
    assert names_in(record) == [a.name, b.name, "Computer", "Computer"]
    assert record["score"] == [2, 0]


@story("invited_lobby")
async def an_old_invitation_still_seats_a_friend(release, club):
    host, guest, late = club.people
    club.world.follow_link(late.user, re.search(r"https://\S+", release.stored[host.hand].text)[0])
    await club.settle()
    club.stack(SPADES)
    await taps_old(release, host, "Start")
    await names_spades(host)
    assert len(guest.cards) == len(late.cards) == 13
    assert names_in((yield)) == [*names(host, guest, late), "Computer"]


@story(*ENDED)
async def rematch_on_an_old_ending_seats_the_same_people(release, club):
    for person in club.people:
        await taps_old(release, person, "Rematch")
    await club.play(1)
    shown_to_all = club.people[club.group.type == "private" :]  # A chat's owner is "You".
    assert all(person.name in club.table for person in shown_to_all)
    assert ("🤖" in club.table) == (release.scenario == "with_computers")


@story("rated")
async def a_rematch_adds_to_the_old_standings(release, club):
    _, b, _, d = club.people
    for person in (b, d):
        await taps_old(release, person, "Rematch")
    await club.until(lambda: club.mover)
    await b.says("/concede")
    await b.taps("Give up the match")
    assert [await matches_played(person) for person in club.people] == [2, 4, 2, 4]


@story("reviewed")
async def a_review_from_before_tricks_were_counted_is_made_again(release, club):
    *_, asker, another = club.people
    review = asker.sees(asker.private)[-1]
    club.evaluator = lambda: the_higher_the_better
    await taps_old(release, another, "🎓")
    assert "Accuracy" in another.sees(another.private)[-1].text
    await taps_old(release, asker, "Trick")
    assert review.text != release.stored[review].text and "Tricks so far" in review.text


@story("wishes")
async def whoever_still_wishes_it_is_told_of_the_next_lobby(release, club):
    a, b, c = club.people
    await taps_old(release, c, "Don't tell me")
    await a.says("/newgame")
    told = [person for person in (b, c) if "has opened" in person.sees(person.private)[-1].text]
    assert told == [b]


async def tap_the_old_buttons(release):
    """Returns the stories that wait for their matches to end, by scenario."""
    assert set(release.scenarios) <= {scenario for scenario, _ in STORIES}
    waiting = {}
    for scenario, steps in STORIES:
        if scenario in release.scenarios:
            release.visit(scenario)
            if isasyncgen(told := steps(release, release.club)):
                waiting[scenario] = told
                await anext(told)
            else:
                await told
    return waiting


def check_the_old_messages(release, club):
    """They stay in place, even one whose send was never answered."""
    release.visit("stray")
    assert sum(old.chat is club.group for old in release.stored.values()) == 2
    twin, table = club.posts()
    assert twin.text == release.stored[twin].text
    assert table is club.table_message() and table not in release.stored

    kept = {message: old for message, old in release.stored.items() if old.chat is not club.group}
    now = [m for m in messages_in(club.world) if m.sender is club.world.bot]
    assert {message for message in now if message.chat is not club.group} == set(kept)
    for message, old in kept.items():
        # A waiting hand may have been behind, and among six the last trick may now be in brief.
        if "Waiting for" not in old.text and "took it, " not in message.text:
            assert set(cards_in(old.text)) <= set(cards_in(message.text)), old.text
        held = (label for label in message.labels if not label.startswith("Keep"))
        assert cards_in(" ".join(held)) == cards_in(" ".join(old.labels)), old.text
        assert len(moves_on(message)) == len(moves_on(old)), old.text
        assert bool(message.keyboard) == bool(old.keyboard), old.text


async def check_the_answers(release, *scenarios):
    club = release.club
    for name in scenarios:
        release.visit(name)
        *stats, top = await stats_and_top(club)
        *old_stats, old_top = release.scenarios[name]["answers"]
        for answer, old in zip(stats, old_stats, strict=True):
            lines = [facts(club, line) for line in answer.splitlines()]
            assert all(facts(club, line) in lines for line in still_said(old).splitlines()), answer
        if club.groups:  # In private, /top now lists rivals.
            assert ratings(club, top) == ratings(club, old_top)


def ratings(club, top):
    """Each line's name and rating. Its place and its count of matches have been corrected."""
    return [facts(club, line)[1:3] for line in top.splitlines() if re.match(r"\W*\d", line)]


async def test_the_old_messages_stay_and_their_buttons_work(release):
    release.most_old_cards = 1
    await release.club.start()
    await release.club.wait(5)
    check_the_old_messages(release, release.club)
    await check_the_answers(release, "rated")
    for steps in (await tap_the_old_buttons(release)).values():
        await steps.aclose()


@pytest.mark.slow
async def test_every_match_plays_to_its_end_and_counts_as_in_a_rebuild(release, database_url):
    club = release.club
    await club.start()
    waiting = await tap_the_old_buttons(release)
    for scenario in waiting:
        release.visit(scenario)
        while club.mover:
            await club.move()

    old = {record["id"] for record in release.export}
    records = [record for record in await export(database_url) if record["id"] not in old]
    for scenario, steps in waiting.items():
        people = set(names(*release.visit(scenario)))
        own = [record for record in records if people & set(names_in(record))]
        with pytest.raises(StopAsyncIteration):
            await steps.asend(own[-1])

    release.visit("rated")
    answers = await stats_and_top(club)
    await club.stop()
    await upkeep.rebuild(database_url)
    await club.start()
    assert await stats_and_top(club) == answers


@pytest.mark.slow
@pytest.mark.parametrize("rebuild", [False, True], ids=["as stored", "rebuilt"])
async def test_export_stats_and_top_say_what_the_release_said(release, database_url, rebuild):
    club = release.club
    if rebuild:
        said = await printed_by(upkeep.rebuild, database_url)
        assert facts(club, said) == facts(club, release.rebuilt)
    assert without_new_keys(await export(database_url), release.export) == release.export
    await club.start()
    with_results = ("rated", "reviewed", "second_hand", *ENDED)
    await check_the_answers(release, *(each for each in with_results if each in release.scenarios))


@pytest.mark.slow
@pytest.mark.parametrize("release", ["62894cc"], indirect=True)
async def test_a_held_seat_has_its_time_after_the_upgrade_and_then_comes_free(release):
    club = release.club
    await club.start()
    await club.wait(55)
    for scenario, held in zip(HOLDS, (2, 3, 1), strict=True):
        release.visit(scenario)
        assert club.table.count("⏳ held for") == held
    *_, e, f, g, h = release.visit("held_for_the_next")
    assert called(club) == names(e, f)
    await club.wait(10)
    assert called(club) == names(g, h) and e.name not in club.table
    release.visit("held_for_a_rematch")
    assert "held for" not in club.table


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.sql")), ids=lambda path: path.stem)
async def test_a_released_database_opens_and_its_match_goes_on(
    fixture, tmp_path, open_club, open_database, database_url
):
    """On PostgreSQL this is also the move from SQLite."""
    await load_dump(fixture, f"sqlite:///{tmp_path}/old.db")
    source = open_database(f"sqlite:///{tmp_path}/old.db")
    await migrate.migrate(source)
    await copying.copy(source, open_database(database_url))

    club = await open_club(start=False)
    club.world._update_ids = itertools.count(900_000_000)
    for chat in (club.group, *(person.private for person in club.people)):
        chat.started, chat.last_id = True, 100  # The old messages are gone, so new ones are posted.
    await club.start()
    assert "K♥ 🔵 Player A 👑\nA♥ 🔴 Player B (winning)\n👉 🔵 Player C" in club.table
    await club.play_to_the_end()
    assert "of 2" in await club.people[0].says("/stats")
    first, second = await export(database_url)
    assert first["score"] == [2, 0]
    assert second["hands"][0]["plays"][:2] == ["KH", "AH"]
    assert "Tap Join" in await club.people[5].says("/newgame")


async def test_backup_export_and_copy_leave_an_older_database_as_its_release_can_open_it(
    tmp_path, database_url, open_database
):
    await load_dump(FIXTURES / "78f6af2" / f"{engine_of(database_url)}.sql", database_url)
    live, backup = open_database(database_url), tmp_path / "backup.db"
    with copying.sole_user(live):  # The older bot is still running.
        await upkeep.backup(database_url, backup)
        matches = await export(database_url)
    await upkeep.copy(f"sqlite:///{backup}", f"sqlite:///{tmp_path}/restored.db")
    assert matches and await export(f"sqlite:///{tmp_path}/restored.db") == matches
    for database in (live, open_database(f"sqlite:///{backup}")):
        assert await migrate.stored_revision(database) == "0001"


async def test_the_migration_adds_up_the_league_as_a_rebuild_does(release, open_database):
    database = open_database(release.club.settings.database_url)

    async def books():
        kept = schema.tallies, schema.ranks, schema.rivals
        return [await database.read(select(each).order_by(*each.primary_key)) for each in kept]

    # The first release left no result in a private chat, so its first group stands in for one.
    first = "SELECT min(chat_id) FROM tables WHERE booked > 0"
    await database.execute(text(f"UPDATE chats SET private = true WHERE id = ({first})"))
    await migrate.migrate(database)
    migrated = await books()
    assert all(migrated) and await database.read(select(schema.played))
    await upkeep.rebuild(release.club.settings.database_url)
    assert await books() == migrated


@pytest.mark.parametrize("release", ["62894cc"], indirect=True)
async def test_a_match_that_someone_was_put_out_of_stays_unrated(release, open_database):
    database, rows = open_database(release.club.settings.database_url), schema.tables
    playing = await database.read(select(rows.c.id, rows.c.state).where(rows.c.status == "playing"))
    first, second, *_ = [row for row in playing if None not in row["state"]["starters"]]
    for row, removed in ((first, True), (second, False)):
        state = row["state"] | {"absences": [{"seat": 1, "removed": removed}]}
        await database.execute(rows.update().where(rows.c.id == row["id"]).values(state=state))
    await migrate.migrate(database)
    tables = [(await repository.load(database, row["id"])).table for row in (first, second)]
    assert [table.rated for table in tables] == [False, True]


async def test_a_migrated_database_has_the_schema_that_the_code_expects(release, open_database):
    database = open_database(release.club.settings.database_url)
    await migrate.migrate(database)
    async with database.connect() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
    assert differences == []
    newest = max(row["id"] for row in await database.read(select(schema.chats)))
    assert await directory.add_league(database, "cups") > newest
