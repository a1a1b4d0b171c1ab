"""Finding the table, topics, upgrades, and losing the right to post."""

import pytest

from tests.support.people import plain


def count_calls(club):
    calls = []
    club.stand_in.on_exchange = lambda each: each.method != "getUpdates" and calls.append(each)
    return calls


async def test_table_brings_it_down_and_removes_the_old_one(club):
    a, *_ = await club.deal()
    before = club.table
    assert await a.says("/table") == before
    assert len(club.posts()) == 1


async def test_a_deleted_table_or_hand_is_posted_again(club):
    a, b, *_ = await club.deal("KH")
    club.world.remove(club.table_message())
    club.world.remove(b.hand)
    await a.taps("K♥")
    assert "K♥" in club.table
    assert b.offered()


async def test_repeated_commands_cannot_starve_the_game(paced):
    await paced.deal()
    await paced.wait(5)
    for turn in range(10):
        for person in paced.people:
            paced.world.say(
                person.user, paced.group, ["/score", "/table", "/help", "/stats"][turn % 4]
            )
        before = paced.table
        await paced.play(1)
        await paced.until(lambda before=before: paced.table != before, within=12)
    assert paced.world.flood.refusals == 0
    assert any("Score" in post.text for post in paced.posts())


@pytest.mark.slow
async def test_topics_have_their_own_tables_and_share_the_budget(paced):
    forum = paced.add_group("Forum", paced.people, forum=True)
    await paced.seat(paced.people[:2], "/newgame to 1", forum, topic=11)
    await paced.people[2].says("/newgame to 1", forum, topic=12)
    await paced.until(lambda: paced.posts(forum, 12))
    await paced.people[2].taps("Start", paced.posts(forum, 12)[0])
    await paced.play_until(lambda: sum("🏆" in post.text for post in paced.posts(forum)) == 2)
    assert "Player C" not in "".join(post.text for post in paced.posts(forum, 11))
    assert not paced.posts(forum, 0)
    assert paced.world.flood.refusals == 0


async def test_admins_can_keep_hokm_to_one_topic(club):
    forum, admin = club.add_group("Forum", club.people, forum=True), club.people[0]
    await club.prefer("One topic only", chat=forum, topic=11)
    assert "another topic" in await admin.says("/newgame", forum)
    assert "Tap Join" in await admin.says("/newgame", forum, topic=11)


@pytest.mark.parametrize("told", [True, False], ids=["service message", "error only"])
async def test_a_group_that_becomes_a_supergroup_keeps_everything(club, told):
    admin = club.people[0]
    club.group.type = "group"
    await club.prefer("Marks to win: 1")
    await club.seat(club.people[:4])
    await club.fast_forward()
    await club.deal("KH")

    club.group = club.world.upgrade(club.group, admin.user, tell_bot=told)
    club.groups.append(club.group)
    await admin.taps("K♥")
    assert "K♥" in club.table
    await club.fast_forward()
    assert "Matches here: 2" in await admin.says("/score")
    assert "to 1" in await admin.says("/newgame")


@pytest.mark.parametrize("told", [True, False])
async def test_being_removed_closes_the_table(club, told):
    a, b, *_ = await club.deal("KH")
    if told:
        club.world.set_bot_status(club.group, a.user, "kicked")
    else:
        club.group.members[club.world.bot.id] = "kicked"
    await a.taps("K♥")
    assert "no longer in its group" in b.sees(b.private)[-1].text
    calls = count_calls(club)
    await club.wait(600)
    assert not calls
    assert not club.server.tables.active


@pytest.mark.parametrize("obstacle", ["muted", "closed topic"])
async def test_losing_the_right_to_post_pauses_without_retries(club, obstacle):
    forum = club.add_group("Forum", club.people, forum=True)
    a, b, *_ = await club.deal("KH", chat=forum, topic=11)
    forum.muted, forum.closed_topics = obstacle == "muted", {11} if obstacle != "muted" else set()
    await a.taps("K♥")
    assert "I cannot post at the table" in b.hand.text
    calls = count_calls(club)
    await club.wait(600)
    assert not calls

    forum.muted, forum.closed_topics = False, set()
    await b.taps("Resume", b.hand)
    assert "👉 🔴 Player B" in plain(club.table_message(forum).text)


async def test_a_lone_player_who_blocks_the_bot_pauses_their_match(club):
    a = club.people[0]
    await a.says("/newgame", a.private)
    await a.taps("Start")
    a.private.blocked = True
    await club.wait(100)
    calls = count_calls(club)
    await club.wait(600)
    assert not calls
    a.private.blocked = False
    await a.says("/resume", a.private)
    await club.until(a.offered)


async def test_a_paused_table_comes_down_no_more_often_than_a_live_one(paced):
    a, *_ = await paced.deal()
    await a.says("/pause")
    await paced.wait(30)
    assert "Paused" in await a.says("/table")
    await paced.wait(5)
    assert await a.says("/table") is None
