"""Databases that a release wrote, opened by this version among the release's own messages."""

import itertools
import re

import pytest
from sqlalchemy import func, select, update

from bot.ratings.records import Records
from bot.runtime.tables import Tables
from bot.server import upkeep
from bot.storage import copying, migrate, schema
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

COMMITS = sorted(path.parent.name for path in FIXTURES.glob("*/sqlite.sql"))
SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.fixture(params=COMMITS)
async def release(request, open_club):
    return await Release.load(request.param, await open_club(start=False))


@pytest.fixture
async def club(release):
    await release.club.start()
    return release.club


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
    while (person := club.mover) not in played:
        hand, moves = person.offered()
        old, [card], held = release.stored[hand], cards_in(moves[0]["text"]), person.cards
        button = next(b for row in old.keyboard for b in row if cards_in(b["text"]) == [card])
        assert await person.presses(old, button) == ""
        held.remove(card)
        await club.until(lambda: club.mover)
        assert person.cards == held
        played.append(person)


async def play_to_the_end(release):
    """Returns the match's record, as exported."""
    club = release.club
    await club.play_to_the_end()
    old, names = {record["id"] for record in release.export}, {p.name for p in club.people}
    [record] = [
        record
        for record in await export(club.settings.database_url)
        if record["id"] not in old and names & set(names_in(record))
    ]
    return record


async def matches_played(person):
    _name, _won, played, *_ = facts(person.club, await person.says("/stats"))
    return int(played)


def still_said(answer):
    """Someone that you have never won with is no longer called your best partner."""
    return re.sub("\nBest partner: .*, won 0 of .*", "", answer)


def names_in(record):
    return [seat["name"] for seat in record["seats"]]


async def test_the_old_messages_stay_in_place_even_one_whose_send_was_never_answered(release, club):
    await club.wait(5)
    release.visit("stray")
    assert sum(old.chat is club.group for old in release.stored.values()) == 2
    twin, table = club.posts()
    assert twin.text == release.stored[twin].text
    assert table is club.table_message() and table not in release.stored

    kept = {message: old for message, old in release.stored.items() if old.chat is not club.group}
    now = [m for m in messages_in(club.world) if m.sender is club.world.bot]
    assert {message for message in now if message.chat is not club.group} == set(kept)
    for message, old in kept.items():
        assert set(cards_in(old.text)) <= set(cards_in(message.text)), old.text
        assert cards_in(" ".join(message.labels)) == cards_in(" ".join(old.labels)), old.text
        assert len(moves_on(message)) == len(moves_on(old)), old.text
        assert bool(message.keyboard) == bool(old.keyboard), old.text


async def test_matches_in_mid_trick_play_on_from_their_old_buttons(release, club):
    for scenario in (
        "two_players", "three_players", "four_players", "six_players", "hands_in_the_group",
        "picture_table", "forum_topic", "solo",
    ):  # fmt: skip
        people = release.visit(scenario)
        table, hands = club.table_message(), [person.hand for person in people]
        await play_old_cards(release)
        assert club.table_message() is table
        if scenario != "hands_in_the_group":  # There, each card brings a fresh one.
            assert [person.hand for person in people] == hands
        assert table.text != release.stored[table].text
        assert bool(table.photo) == (scenario == "picture_table")

        names = names_in(await play_to_the_end(release))
        assert [name for name in names if name != "Computer"] == [p.name for p in people]
        assert {post.topic for post in club.posts()} == {release.stored[table].topic}


async def test_matches_caught_at_awkward_moments_play_on(release, club):
    """The stories share one start, which takes longer than most of them."""
    await the_old_nudge_goes_once_its_player_moves(release, club)
    await a_paused_match_waits_for_its_old_resume_button(release, club)
    await an_away_player_comes_back(release, club)
    await the_draw_goes_on(release, club)
    await a_revoke_still_awaits_its_confirmation(release, club)
    await an_open_vote_needs_only_its_last_voice(release, club)
    await a_substitute_plays_on_and_the_result_is_the_starters(release, club)
    await a_strays_buttons_still_work(release, club)
    await a_match_in_its_second_hand_keeps_its_marks_and_deals_a_third(release, club)


async def the_old_nudge_goes_once_its_player_moves(release, club):
    release.visit("nudged")
    slow = club.mover
    nudge = slow.sees()[-1]
    assert "⏰" in release.stored[nudge].text
    await play_old_cards(release)
    assert nudge not in slow.sees()
    await play_to_the_end(release)


async def a_paused_match_waits_for_its_old_resume_button(release, club):
    a, *_ = release.visit("paused")
    table = club.table_message()
    assert not club.mover
    await taps_old(release, a, "Resume")
    await play_old_cards(release)
    assert club.table_message() is table
    await play_to_the_end(release)


async def an_away_player_comes_back(release, club):
    a, *_ = release.visit("away")
    assert "💤" in club.table
    await taps_old(release, a, "I'm back")
    assert "💤" not in club.table
    await play_old_cards(release)
    await play_to_the_end(release)


async def the_draw_goes_on(release, club):
    release.visit("two_in_the_draw")
    drawer = club.mover
    held, [offered, *_] = drawer.cards, cards_in(release.stored[drawer.hand].text)
    assert await taps_old(release, drawer, "Keep it") == ""
    assert sorted(drawer.cards) == sorted([*held, offered])
    await play_to_the_end(release)


async def a_revoke_still_awaits_its_confirmation(release, club):
    _, b, *_ = release.visit("revoking")
    assert await taps_old(release, b, "Play it and forfeit") == ""
    assert club.finished()
    assert (await play_to_the_end(release))["hands"][0]["revoker"] == 1


async def an_open_vote_needs_only_its_last_voice(release, club):
    _, b, _, d = release.visit("open_vote")
    await taps_old(release, b, "I agree")  # A second vote from the same person adds nothing.
    await play_old_cards(release)
    await taps_old(release, d, "I agree")
    assert find_button(club.posts(), "Rematch")
    assert not d.hands


async def a_substitute_plays_on_and_the_result_is_the_starters(release, club):
    a, b, c, d, substitute = release.visit("substitute")
    await play_old_cards(release)
    assert names_in(await play_to_the_end(release)) == [a.name, b.name, c.name, d.name]
    assert await matches_played(b) == 1
    assert facts(club, await substitute.says("/stats")) == [substitute.name]


async def a_strays_buttons_still_work(release, club):
    a, *_ = release.visit("stray")
    await play_old_cards(release)
    await taps_old(release, a, "My cards")
    assert a.hand.receiver is a.user
    await play_to_the_end(release)


async def a_match_in_its_second_hand_keeps_its_marks_and_deals_a_third(release, club):
    _, b, *_ = release.visit("second_hand")
    club.stack(SPADES)
    del club.rng.tops[0]  # Only the first hand has a draw for the hakem.
    await play_old_cards(release)
    await club.play_until(lambda: b.offered() and not b.cards)
    await b.taps("♠", b.hand)
    record = await play_to_the_end(release)
    assert [hand["points_by_side"] for hand in record["hands"]] == [[2, 0], [0, 1], [0, 2]]


async def test_lobbies_keep_their_seats_and_their_rules(release, club):
    a, b, c, d = release.visit("lobby")
    club.stack(SPADES)
    await taps_old(release, d, "Join 🔴")
    await club.until(a.offered)
    await a.taps("♠", a.hand)
    assert names_in(await play_to_the_end(release)) == [a.name, b.name, c.name, d.name]

    a, b = release.visit("rules_page")
    club.stack(SPADES)
    await taps_old(release, a, "to 1")
    await taps_old(release, b, "Join 🔴")
    await taps_old(release, a, "Start")
    await club.until(a.offered)
    assert find_button([a.hand], "Nars")
    await a.taps("♠", a.hand)
    record = await play_to_the_end(release)
    assert names_in(record) == [a.name, b.name, "Computer", "Computer"]
    assert record["score"] == [2, 0]


async def test_rematch_on_an_old_ending_seats_the_same_people(release, club):
    for scenario in (
        "with_computers", "finished_by_three", "walked_out", "ended_by_agreement", "forgotten",
    ):  # fmt: skip
        people = release.visit(scenario)
        for person in people:
            await taps_old(release, person, "Rematch")
        await club.play(2)
        assert all(person.name in club.table for person in people)
        assert ("🤖" in club.table) == (scenario == "with_computers")


async def test_a_rematch_adds_to_the_old_standings_as_a_rebuild_would(release, club, database_url):
    _, b, _, d = release.visit("rated")
    for person in (b, d):
        await taps_old(release, person, "Rematch")
    await club.until(lambda: club.mover)
    assert sorted(names_in(await play_to_the_end(release))) == [b.name, d.name]
    answers = await stats_and_top(club)

    await club.stop()
    await upkeep.rebuild(database_url)
    await club.start()
    assert await stats_and_top(club) == answers
    assert await matches_played(b) == 4


@pytest.mark.parametrize("rebuild", [False, True], ids=["as stored", "rebuilt"])
async def test_export_stats_and_top_say_what_the_release_said(release, database_url, rebuild):
    club = release.club
    if rebuild:
        said = await printed_by(upkeep.rebuild, database_url)
        assert facts(club, said) == facts(club, release.rebuilt)
    assert without_new_keys(await export(database_url), release.export) == release.export

    await club.start()
    for name, scenario in release.scenarios.items():
        release.visit(name)
        answers = [facts(club, answer) for answer in await stats_and_top(club)]
        assert answers == [facts(club, still_said(answer)) for answer in scenario["answers"]], name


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
    assert "K♥ 🔵 Player A 👑\nA♥ 🔴 Player B ◀\n⏳ 🔵 Player C" in club.table
    await club.play_to_the_end()
    assert "of 2" in await club.people[0].says("/stats")
    first, second = await export(database_url)
    assert first["score"] == [2, 0]
    assert second["hands"][0]["plays"][:2] == ["KH", "AH"]
    assert "4 players" in await club.people[5].says("/newgame")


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

    async def stored():
        tables = schema.tallies, schema.private_matches
        return [await database.read(select(each).order_by(*each.primary_key)) for each in tables]

    # The release left no result in a private chat, so its first group stands in for one.
    first = select(func.min(schema.tables.c.chat_id)).where(schema.tables.c.booked > 0)
    chosen = update(schema.chats).where(schema.chats.c.id == first.scalar_subquery())
    await database.execute(chosen.values(private=True))
    await migrate.migrate(database)
    migrated = await stored()
    assert all(migrated)
    await Records(Tables(database, release.club.clock)).rebuild(pytest.fail)
    assert await stored() == migrated


async def test_a_match_begun_with_hints_before_they_unrated_it_is_still_rated(release, club):
    tables = [table for table in club.server.tables.active.values() if table.match]
    assert tables and all(table.hints and not table.aided for table in tables)
