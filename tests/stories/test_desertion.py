"""Nobody can keep a match from ending by stalling, or by going away."""

import re

import pytest

from tests.stories.test_invitations import invite, opens
from tests.support.people import find_button, plain


async def two(club):
    """The first is to move, and a win by now would count."""
    a, b = club.people[:2]
    await club.seat([a, b], "/newgame 2")
    await club.fast_forward(lambda table: len(table.match.hand.tricks) == 5)
    return (a, b) if club.mover is a else (b, a)


async def pauses(person):
    await person.says("/pause")
    await person.says("/resume")


async def restarts(person):
    await person.club.restart(down_for=30)


async def picks_a_card_and_puts_it_back(person):
    await person.presses(person.offered()[0], person.offered()[1][0])
    await person.taps("Cancel", person.hand)


async def deletes_their_hand(person):
    person.club.world.remove(person.hand)
    await person.says("/start", person.private)


async def blocks_the_bot_for_a_moment(person):
    for blocked in (True, False):
        person.club.world.set_blocked(person.user, blocked)
        await person.club.settle()


@pytest.mark.parametrize(
    "stall",
    [
        pauses,
        restarts,
        picks_a_card_and_puts_it_back,
        deletes_their_hand,
        blocks_the_bot_for_a_moment,
    ],
)
async def test_only_a_move_gives_a_fresh_clock(club, stall):
    for person in club.people[:2]:
        await person.says("/confirm", person.private)
        await person.taps("Ask me")
    staller, _ = await two(club)

    def moves():
        [table] = club.server.tables.active.values()
        return table.move_number

    before = moves()
    for _ in range(2):
        await club.wait(25)
        await stall(staller)
    await club.wait(5)
    assert moves() == before
    await club.wait(12)
    assert moves() == before + 1


async def test_a_deserted_match_is_claimed_after_two_minutes(open_club):
    club = await open_club(pause_seconds=1, turn_seconds=300)
    stayer, leaver = await two(club)
    await leaver.says("/leave")
    await club.wait(115)
    assert not find_button(stayer.sees(), "Claim")
    await club.wait(10)
    assert f"{stayer.name} may claim" in club.table
    await stayer.taps("Claim", stayer.hand)
    await club.wait(5)
    assert any("It was claimed" in post.text for post in club.posts())
    assert re.search(f"1. {stayer.name} .* won 1 of 1", await stayer.says("/top"))


async def test_with_the_clock_off_the_other_player_can_call_time(open_club):
    club = await open_club(turn_seconds=0)
    sleeper, other = await two(club)
    await club.wait(115)
    assert not find_button(other.sees(), "Computer plays")
    await club.wait(10)
    await other.taps(f"Computer plays for {sleeper.name}", other.hand)
    assert "away" in club.table and other.offered()


@pytest.mark.parametrize("forgotten", [False, True])
async def test_guests_play_on_without_their_host(club, forgotten):
    host, b, c, *_ = club.people
    link = await invite(host, "/newgame 3 to 1")
    for guest in (b, c):
        await opens(guest, link)
    await host.says("/leave", host.private)
    if forgotten:
        await host.says("/forgetme", host.private)
        await host.taps("Yes")
    await club.restart()
    await club.play_until(lambda: all(find_button(g.sees(), "Rematch") for g in (b, c)))
    assert "of 1" in await b.says("/stats", b.private)
    assert not any("🏆" in plain(message.text) for message in host.sees())


async def test_a_friend_of_the_opponent_cannot_keep_a_leaver_out(club):
    (leaver, _), friend = await two(club), club.people[4]
    await leaver.says("/leave")
    await friend.taps("Get a seat")
    await leaver.taps("Get a seat")
    assert leaver.cards and not friend.hands


async def test_a_deserter_cannot_have_the_match_cleared_away(club):
    await club.prefer("Tables at once: 1")
    _, leaver = await two(club)
    await leaver.says("/leave")
    await club.wait(600)
    assert "all the tables it may" in await leaver.says("/newgame")
    await club.people[4].says("/newgame")
    assert find_button(club.people[4].sees(), "Join")


async def test_being_removed_by_a_bot_is_leaving_and_by_an_admin_is_announced(club):
    admin, *players = club.people[:5]
    await club.seat(players)
    club.world.leave(players[0].user, club.group, by=club.world.add_bot("moderator_bot"))
    await club.settle()
    [table] = club.server.tables.active.values()
    assert table.rated and players[0].name + " left" in club.table
    club.world.leave(players[1].user, club.group, by=admin.user)
    await club.settle()
    assert "Player A took Player C off the table" in club.table
