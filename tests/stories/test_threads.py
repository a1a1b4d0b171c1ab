"""Comments and topics, and chats that gain or lose them in mid-match."""

import pytest

from tests.support.people import plain


def watch_threads(club, chat, kind):
    """The thread or topic of everything that the bot shows in the chat from now on."""
    seen = set()
    club.world.watchers.append(
        lambda event: hasattr(event, kind) and event.chat is chat and seen.add(getattr(event, kind))
    )
    return seen


async def test_a_match_begun_among_a_posts_comments_stays_there(club):
    a = club.people[0]
    post, threads = (
        club.world.publish(club.group, "Hokm?"),
        watch_threads(club, club.group, "thread"),
    )
    await club.seat(club.people[:4], "/newgame to 1", private=False, reply_to=post)
    await club.wait(31)
    comment = await club.people[1].says("/score", reply_to=club.table_message())
    assert "Score" in comment
    assert "already" in await a.says("/newgame", reply_to=post)
    club.world.pick_command(a.user, club.group, "help", reply_to=post)
    await a.says("/table")
    await club.fast_forward()
    await a.taps("Rematch")
    assert "Join" in club.posts()[-1].labels
    assert threads == {post.id}


async def test_only_a_player_takes_the_table_to_another_posts_comments(club):
    first, second = (club.world.publish(club.group, text) for text in ("One", "Two"))
    a, *_ = await club.deal(private=False, reply_to=first)
    await club.people[5].says("/table", reply_to=second)
    [pointer] = [post for post in club.posts() if "not among these comments" in post.text]
    assert (pointer.thread, club.table_message().thread) == (second.id, first.id)
    await a.says("/table", reply_to=second)
    await a.taps("My cards")
    assert (club.table_message().thread, a.hand.thread) == (second.id, second.id)


async def test_an_ordinary_reply_does_not_tie_the_table_to_its_message(club):
    talk = club.world.say(club.people[1].user, club.group, "Cards, anyone?")
    await club.people[0].says("/newgame", reply_to=talk)
    assert club.posts()[-1].reply_to is None


async def test_a_match_outlives_its_post(club):
    post = club.world.publish(club.group, "Hokm?")
    a, *_ = await club.deal(command="/newgame to 1", private=False, reply_to=post)
    club.world.remove(post)
    await a.taps("My cards")
    assert a.hand.receiver is a.user
    await club.fast_forward()


async def test_a_private_topic_gets_its_own_answers_and_table(club):
    a = club.people[0]
    a.private.threaded, topics = True, watch_threads(club, a.private, "topic")
    await a.says("/help", a.private, topic=7)
    await club.seat([a], "/newgame to 1", a.private, topic=7)
    await club.wait(31)
    assert topics == {7}
    assert "Score" in await a.says("/score", a.private, topic=8)
    await a.says("/table", a.private, topic=8)
    assert [hand.topic for hand in a.hands if "Hand 1" in hand.text] == [8]
    club.world.stop_topics(a.private)
    await club.fast_forward()


async def test_a_hand_goes_to_the_private_topic_that_asked_for_it(club):
    a, *_ = await club.deal()
    a.private.threaded = True
    await a.says("/table", a.private, topic=7)
    assert [hand.topic for hand in a.hands] == [7]
    club.world.delete_topic(a.private, 7)
    await club.wait(31)
    assert [(hand.chat, hand.topic) for hand in a.hands] == [(a.private, 0)]


@pytest.mark.parametrize(("change", "private"), [("topics off", False), ("topic deleted", True)])
async def test_a_match_that_loses_its_topic_goes_on_in_the_main_chat(club, change, private):
    club.group.forum = True
    a, b, *_ = await club.deal(command="/newgame to 1", topic=11, private=private)
    if change == "topics off":
        club.world.stop_topics(club.group)
    else:
        club.world.delete_topic(club.group, 11)
        await club.wait(31)
    for person in club.people[:4] if not private else ():
        await person.taps("My cards", club.table_message())
    await club.play(2)
    assert "Score" in await b.says("/score")
    assert "already" in await a.says("/newgame")
    await a.says("/pause")
    await club.restart(down_for=60)
    await b.says("/resume")
    await club.fast_forward()
    await a.taps("Rematch")
    assert "already" in await b.says("/newgame")


async def test_a_match_stays_in_general_when_topics_are_turned_on(club):
    a, *_ = await club.deal(command="/newgame to 1")
    club.group.forum = True
    assert "Score" in await a.says("/score")
    assert "Score" in await a.says("/score", topic=11)
    await a.says("/table", topic=11)
    assert "in another topic" in club.posts(topic=11)[-1].text
    assert "Tap Join" in await club.people[5].says("/newgame", topic=11)
    await club.play(2)


async def test_two_topics_tables_each_keep_their_players_when_topics_are_turned_off(club):
    club.group.forum = True
    a, b = club.people[:2]
    for person, topic in ((a, 11), (b, 12)):
        await club.seat([person], topic=topic)
    club.world.stop_topics(club.group)
    for person, other in ((a, b), (b, a)):
        table = await person.says("/table")
        assert person.name in table
        assert other.name not in table


@pytest.mark.parametrize("private", [True, False], ids=["private hands", "hands in the group"])
async def test_a_match_in_a_closed_topic_can_be_resumed_in_another(club, private):
    club.group.forum = True
    a, b, *_ = await club.deal("KH", topic=11, private=private)
    assert "no table here" in await club.people[5].says("/endgame", topic=12)
    club.group.closed_topics = {11}
    await a.taps("K♥")
    await club.wait(60)
    assert "Only the players" in await club.people[5].says("/resume", topic=13)
    await b.says("/resume", topic=12)
    await b.taps("My cards", club.table_message(topic=12))
    await club.play(1)
    assert "👉 🔵 Player C" in plain(club.table_message(topic=12).text)


async def test_one_topic_only_lapses_with_the_topics(club):
    club.group.forum = True
    await club.prefer("One topic only", topic=11)
    club.world.stop_topics(club.group)
    assert "Tap Join" in await club.people[1].says("/newgame")


@pytest.mark.parametrize("change", ["deleted", "closed"])
async def test_a_paused_match_that_loses_its_topic_can_be_resumed(club, change):
    club.group.forum = True
    a, *_ = await club.deal(topic=11, private=False)
    await a.says("/pause", topic=11)
    await club.wait(20)
    if change == "deleted":
        club.world.delete_topic(club.group, 11)
    else:
        club.group.closed_topics = {11}
    await club.wait(120)
    await a.says("/resume")
    await a.taps("My cards", club.table_message(topic=0))
    await club.play(1)


async def test_an_unclocked_match_that_loses_its_topic_is_found(open_club):
    club = await open_club(turn_seconds=0)
    club.group.forum = True
    a, *_ = await club.deal(topic=11, private=False)
    await club.wait(20)
    club.world.delete_topic(club.group, 11)
    await club.wait(200)
    await a.says("/table")
    assert club.table_message(topic=0)


async def test_an_onlooker_cannot_move_a_shut_out_table(club):
    club.group.forum = True
    a, *_ = await club.deal("KH", topic=11)
    club.group.closed_topics = {11}
    await a.taps("K♥")
    await club.wait(60)
    await club.people[5].says("/table", topic=13)
    assert club.table_message(topic=13) is None


async def test_an_onlooker_cannot_pull_a_running_match_from_its_players(club):
    club.group.forum = True
    a, b, *_ = await club.deal("KH", topic=11, private=False)
    club.group.closed_topics = {11}
    await a.taps("K♥")
    await club.wait(60)
    await b.says("/resume", topic=12)
    for person in club.people[:4]:
        await person.taps("My cards", club.table_message(topic=12))
    club.group.closed_topics = set()
    await club.wait(16)
    await club.people[5].says("/table", topic=11)
    assert (club.table_message().topic, len(b.hands)) == (12, 1)


async def test_a_chain_of_replies_is_not_a_channels_post(club):
    await club.deal()
    say, (e, f) = club.world.say, club.people[4:6]
    first = say(e.user, club.group, "Lunch?")
    await e.says("/table", reply_to=say(f.user, club.group, "Yes", reply_to=first))
    tied = club.table_message().reply_to == first.id
    other = say(f.user, club.group, "Yes", reply_to=say(e.user, club.group, "Tea?"))
    answer = await f.says("/table", reply_to=other)
    assert (tied, "comments" in answer) == (False, False)


async def test_leave_is_about_your_place_in_the_topic_where_you_send_it(club):
    club.group.forum = True
    a, b, c, d, *_ = club.people
    await club.seat([a, b], "/newgame 2", topic=11)
    await club.seat([c, d], topic=12)
    for person in (a, b):
        await person.says("/next", topic=12)
    assert "a computer took over" in await a.says("/leave", topic=11)
    assert "has left the queue" in await b.says("/leave", topic=12)
    assert "Player B" in club.table_message(topic=11).text
    assert "Next: Player A\n" in plain(club.table_message(topic=12).text)
    assert "has left the queue" in await a.says("/leave", topic=13)  # It is their only place.


async def test_a_table_that_has_moved_keeps_its_queue_for_the_next_match(club):
    club.group.forum = True
    a, b, _, _, e, *_ = club.people
    await club.seat([a, b], "/newgame 2", topic=11)
    await a.says("/pause", topic=11)
    await a.says("/resume", topic=13)
    await club.prefer("One topic only", topic=13)
    await e.says("/next", topic=13)
    await club.concede(b)
    await a.taps("Rematch")
    await club.wait(61)
    assert "Player E: you are next" in plain(club.posts(topic=13)[-1].text)
    assert "has left the queue" in await e.says("/leave", e.private)
