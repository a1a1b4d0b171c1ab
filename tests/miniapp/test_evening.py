"""The queue, conceding and invitations, over the socket."""

from urllib.parse import parse_qs, urlsplit

from tests.support.app import with_the_app
from tests.support.people import find_button


async def test_a_watcher_queues_and_is_brought_to_the_seat_that_comes_free(club, open_app):
    a, b, c, d, e, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.seat([c, d], "/newgame 2", rules=["Winners stay"])
    watcher = await open_app(e, club.table_of(a))
    winner, loser = [await open_app(person, club.table_of(c)) for person in (c, d)]
    assert await watcher.taps("I'm next") == "You are number 1 in line."
    assert "✋ Next: Player E" in watcher.picture["notes"] and watcher.labels == ["Leave the queue"]

    await loser.taps("Give up the match")
    assert "🏳 Player D conceded the match." in loser.picture["result"]
    assert watcher.picture["title"].startswith("Table 2") and watcher.labels == ["Join"]
    await watcher.taps("Join")
    assert watcher.picture["status"] == "lobby"
    await winner.taps("Rematch")
    assert watcher.picture["status"] == winner.picture["status"] == "playing"
    assert watcher.picture["code"] == winner.picture["code"] == loser.picture["code"]
    assert loser.picture["you"] is None


async def test_a_watcher_who_is_still_waiting_follows_the_table(club, open_app):
    a, b, c, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    watcher, loser = await open_app(c), await open_app(b)
    await watcher.taps("I'm next")
    await loser.taps("Give up the match")
    assert watcher.picture["status"] == "lobby" and watcher.labels == ["Leave the queue"]


async def test_partners_hold_a_seat_and_concede_a_hand_together(club, open_app):
    a, b, *_ = club.people
    await a.says("/newgame")
    first, second = await open_app(a), await open_app(b)
    await first.taps("Join")
    await first.taps("Hold a seat")
    await second.taps("Player A's partner")
    await first.taps("Start")
    await first.taps("Give up this hand")
    assert "Agreed: 1 of 2" in second.picture["notes"][-1]
    assert "I agree" not in first.labels
    assert "marks to the other side" in second.picture["buttons"][0]["caution"]
    await second.taps("I agree")
    assert "conceded" in second.all("sheet")[-1]["hands"][0]["about"]


async def test_a_host_invites_and_a_guest_asks_for_the_rematch(club, open_app):
    a, b, c, *_ = club.people
    await a.says("/newgame 2", a.private)
    lobby = a.hand
    host, stranger = await open_app(a, lobby), await open_app(c, lobby)
    await host.taps("Invite")
    [link] = parse_qs(urlsplit(host.all("done")[-1]["link"]).query)["url"]
    assert "Only the person" in await stranger.does("invite")
    assert link[-18:] not in str(stranger.frames)
    club.world.follow_link(b.user, link)
    await club.settle()
    guest = await open_app(b, b.hand)
    await guest.taps("Give up the match")
    assert "can watch" in await stranger.does("rematch")
    await guest.taps("Rematch")
    await host.taps("Rematch")
    assert host.picture["status"] == guest.picture["status"] == "playing"


async def test_a_rematch_from_the_app_opens_among_the_same_comments(club, open_app):
    a, b, *_ = club.people
    post = club.world.publish(club.group, "Hokm?")
    await club.seat([a, b], "/newgame 2", reply_to=post)
    app = await open_app(a)
    await app.taps("Give up the match")
    await club.wait(120)
    await app.taps("Rematch")
    assert find_button(club.posts()[-1:], "Start") and club.posts()[-1].thread == post.id


async def test_a_vote_is_begun_in_the_app(club, open_app):
    _, b, c, d = await club.deal()
    first, second = await open_app(c), await open_app(d)
    await b.says("/leave")
    await first.taps("End the match")
    assert "End the match? Votes: 1 of the 2" in club.table
    assert (first.labels, second.labels) == ([], ["I agree: end it", "No"])
    await second.taps("I agree")
    assert first.picture["result"] == ["The match was ended early.", "It counts for nothing."]


async def test_a_deserted_match_is_claimed_in_the_app_and_the_walk_out_is_named(club, open_app):
    _, b, c, d = await club.deal()
    app = await open_app(c)
    for person in (b, d):
        await person.says("/leave")
    await app.taps("Claim")
    assert app.picture["result"][0] == "🏆 You won the match!"
    assert "It counts as a loss for Player B, Player D, after a walk-out." in app.picture["result"]


async def test_four_sockets_share_one_persons_throttle(open_club, open_app):
    club = await open_club(private_messages_per_minute=60, **with_the_app())
    await club.seat(club.people[:2], "/newgame 2")
    apps, asked = [await open_app(club.people[5]) for _ in range(4)], []
    club.stand_in.on_exchange = lambda e: e.method == "getChatMember" and asked.append(e)
    answers = [await app.does("sit") for app in apps * 10]
    assert len(asked) <= 13 and "Wait a moment" in answers[-1]


async def test_a_player_is_not_taken_from_their_match_by_a_queue_in_another_topic(club, open_app):
    club.group.forum = True
    a, b, c, d, *_ = club.people
    await club.seat([a, b], "/newgame 2", topic=11)
    await club.seat([c, d], "/newgame 2", topic=12, rules=["Winners stay"])
    player, loser = await open_app(a, club.table_of(a)), await open_app(d, club.table_of(d))
    await a.says("/next", topic=12)
    await loser.taps("Give up the match")
    assert "you are next" in club.posts()[-1].text
    assert player.picture["status"] == "playing"
