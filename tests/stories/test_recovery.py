"""Whatever the bot does about a failure leaves things no worse than the failure did."""

import itertools
from contextlib import contextmanager

import pytest
from sqlalchemy import event, select, update

from benchmarks.crowd import Crowd
from bot.server import upkeep
from bot.storage import schema
from tests.support.people import plain

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
TABLE_ONE = schema.tables.c.id == 1


def fail_sends(club, faults):
    faults = iter(faults)
    club.stand_in.fault = lambda method, _: next(faults, None) if method == "sendMessage" else None


@contextmanager
def refusing_writes(club):
    def full(connection):
        raise OSError("database or disk is full")

    engine = club.server.database.engine.sync_engine
    event.listen(engine, "commit", full)
    yield
    event.remove(engine, "commit", full)


async def rewrite_state(club, change):
    """Change table 1's stored state behind the bot's back, and restart it."""
    database = club.server.database
    [row] = await database.read(select(schema.tables).where(TABLE_ONE))
    await database.execute(
        update(schema.tables).where(TABLE_ONE).values(state=change(row["state"]))
    )
    await club.restart()
    return row["state"]


@pytest.mark.parametrize("fault", ["server-error", "lost-reply"])
async def test_a_failed_send_costs_no_older_message(club, fault):
    a, *_ = await club.deal(SPADES, command="/newgame to 1")
    await club.fast_forward()
    await club.wait(200)
    before = [(post, post.text) for post in club.posts()]
    fail_sends(club, [fault])
    await a.taps("Rematch")
    await club.wait(60)
    assert [(post, post.text) for post in club.posts()][:2] == before
    assert "Player A" in club.table


async def test_a_twin_of_the_table_is_left_alone_and_its_buttons_work(club):
    a, *_ = await club.deal("KH")
    fail_sends(club, ["lost-reply"])
    await a.says("/table")
    await club.wait(5)
    twin, table = club.posts()
    await a.taps("My cards", twin)
    await a.taps("K♥")
    assert club.posts() == [twin, table]
    assert "K♥" in plain(table.text)


async def test_a_reply_that_is_never_acknowledged_is_dropped_after_three_tries(club):
    fail_sends(club, itertools.repeat("lost-reply"))
    await club.people[0].says("/help")
    await club.wait(600)
    assert len(club.posts()) == 3


async def test_a_table_that_is_never_acknowledged_is_sent_less_and_less_often(club, caplog):
    a, *_ = await club.deal(people=1)
    await a.says("/pause")
    flicker = itertools.cycle(["lost-reply", None])  # Nor may a flickering link lift the limit.
    faults = {"sendMessage": itertools.repeat("lost-reply"), "getMe": flicker}
    club.stand_in.fault = lambda method, _: method in faults and next(faults[method])
    await a.says("/table")
    await club.wait(600)
    assert len(club.posts()) == 1 + 3 + 5
    assert "sends get no reply" in caplog.text
    club.stand_in.fault = lambda method, call: None
    await club.wait(600)
    await a.taps("Resume", club.posts()[-1])
    assert "Paused" not in club.table


async def test_keys_from_a_later_version_are_passed_over(club):
    def with_unknown_keys(state):
        rules = state["options"]["rules"] | {"jokers": 2}
        return state | {"weather": "fine", "options": state["options"] | {"rules": rules, "x": 1}}

    a, *_ = await club.deal("KH")
    later = {"language": "en", "defaults": {"jokers": 2}, "colour": "green"}
    await club.server.database.execute(update(schema.chats).values(preferences=later))
    await rewrite_state(club, with_unknown_keys)
    assert "Hand 1" in await a.says("/score")
    assert await a.taps("K♥") == ""


async def test_a_table_that_cannot_be_read_is_set_aside_whole_and_taken_up_later(club, caplog):
    damage = {"format": 4}
    a, *_ = await club.deal("KH")
    await club.seat(club.people[4:5], chat=club.add_group("Other", club.people))
    whole = await rewrite_state(club, lambda state: state | damage)
    assert "table 1 cannot be read" in caplog.text
    assert "set it aside" in await a.taps("K♥")
    assert "No match" in await a.says("/score")
    other_hand, [move, *_] = club.people[4].offered()
    assert await club.people[4].presses(other_hand, move) == ""

    assert "Tap Join" in await a.says("/newgame")
    assert await rewrite_state(club, lambda _: whole) == whole | damage
    assert "set it aside" in await a.taps("K♥")
    await a.says("/endgame")
    await club.wait(61)
    assert await a.taps("K♥") == ""
    caplog.clear()


async def test_a_display_that_cannot_be_read_is_made_afresh(club, caplog):
    a, b, *_ = await club.deal("KH")
    await club.server.database.execute(update(schema.displays).values(state={"places": 7}))
    await club.restart()
    await a.taps("K♥")
    await b.taps("My cards")
    await club.restart()
    assert "K♥" in club.table
    assert b.hand.receiver is b.user
    assert caplog.text.count("display cannot be read") == 1
    caplog.clear()


async def test_a_finished_match_with_a_corrupt_move_is_skipped_and_named(club, caplog, capsys):
    for _ in range(2):
        a, *_ = await club.deal(SPADES, command="/newgame to 1")
        await club.fast_forward()
    moves = schema.moves
    corrupt = update(moves).where(moves.c.table_id == 2, moves.c.number == 5).values(move="ZZ")
    await club.server.database.execute(corrupt)
    for command in ("/history", "/score"):
        said = await a.says(command)
        assert "Match 2 cannot be read" in said
        assert "Player A, Player C" in said

    await club.stop()
    await upkeep.rebuild(club.settings.database_url)
    printed = capsys.readouterr()
    assert "from 1 match" in printed.out
    assert "table 2 cannot be read" in printed.err and "move 5" in printed.err
    caplog.clear()


@pytest.mark.parametrize("restart", [False, True], ids=["same run", "after a restart"])
async def test_someone_who_leaves_while_the_database_refuses_writes_loses_their_seat(club, restart):
    a, b, *_ = await club.deal()
    with refusing_writes(club):
        club.world.leave(b.user, club.group)
        await club.wait(5)
        await a.says("/pause")
        await club.wait(5)
        assert sum("could not save" in post.text for post in club.posts()) == 1
        assert "🔴 Player B" in club.table
        if restart:
            await club.stop()
    if restart:
        await club.start()
    await club.wait(5)
    assert "🔴 Player B" not in club.table
    assert not club.world.updates


async def test_a_leaving_that_was_stored_but_could_not_be_handled_is_handled_later(club):
    _, b, *_ = await club.deal()

    def refuse(connection, cursor, statement, *_):
        if statement.startswith("UPDATE tables"):
            raise OSError("database or disk is full")

    engine = club.server.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", refuse)
    club.world.leave(b.user, club.group)
    await club.wait(5)
    assert "🔴 Player B" in club.table
    event.remove(engine, "before_cursor_execute", refuse)
    await club.wait(2)
    assert "🔴 Player B" not in club.table


@pytest.mark.slow
async def test_many_tables_that_start_at_once_do_not_make_the_bot_full(paced):
    crowd = Crowd(paced, paced.clock, pace=5)
    await crowd.seat(25)
    await paced.wait(3)  # By now their first messages are running late.
    await paced.people[0].says("/newgame")
    await paced.until(paced.posts)
    assert "Tap Join" in paced.table


async def test_a_lasting_overload_turns_new_tables_away_until_it_passes(open_club):
    club = await open_club(messages_per_second=1)
    for number in range(60):
        user = club.world.add_user("Someone")
        club.world.say(user, club.world.add_group(f"Group {number}", [user]), "/help")
    await club.wait(50)
    await club.people[0].says("/newgame")
    await club.until(club.posts)
    assert "try again in a few minutes" in club.posts()[-1].text
    await club.wait(30)
    assert "Tap Join" in await club.people[0].says("/newgame")
    assert club.world.flood.refusals == 0
