"""Friends with no group play from their own private chats."""

import re

import pytest

from tests.support.people import labels, plain


async def invite(host, command="/newgame 2 to 1"):
    await host.says(command, host.private)
    await host.taps("Invite")
    return re.search(r"https://\S+", host.sees()[-1].text)[0]


async def opens(guest, link):
    guest.club.world.follow_link(guest.user, link)
    await guest.club.settle()
    return plain(guest.sees(guest.private)[-1].text)


def all_shown(person):
    return plain(" ".join(f"{m.text} {m.labels}" for m in person.sees(person.private)))


@pytest.mark.parametrize("players", [2, pytest.param(6, marks=pytest.mark.slow)])
async def test_a_link_seats_friends_who_each_see_only_their_own_cards(club, players):
    audit = club.audit()
    host, *guests = friends = club.people[:players]
    link = await invite(host, f"/newgame {players} to 1")
    for guest in guests:
        await opens(guest, link)
    await club.play_to_the_end(*(friend.private for friend in friends))
    assert await audit.leaks(club.server.database) == []
    for friend in friends:
        assert " of 1, rated or not" in await friend.says("/stats", friend.private)
        assert host.name in await friend.says("/history", friend.private)
    assert "has closed" in await opens(club.people[6], link)


async def test_a_guest_learns_nothing_of_the_hosts_other_matches(club):
    host, guest, *_ = club.people
    await host.says("/newgame 2 to 1", host.private)
    await host.taps("Start")
    await club.fast_forward()
    await opens(guest, await invite(host))
    await club.fast_forward()
    assert "Match 2" in all_shown(host)
    for command in ("/score", "/top", "/history"):
        await guest.says(command, guest.private)
    page = guest.sees()[-1]
    assert len(page.labels) == 1
    await guest.taps(host.name, page)
    await guest.taps("1", page)
    assert "the deal" in page.text
    assert not re.search(r"Match \d|Computer|of 2", all_shown(guest))
    assert "not one of mine" in await guest.presses(page, {"callback_data": "h:1"})


async def test_a_link_can_be_withdrawn_and_only_by_the_host(club):
    host, guest, late, *_ = club.people
    link = await invite(host, "/newgame")
    assert "Player A starts the match" in await opens(guest, link)
    assert link not in all_shown(guest)
    assert "Only the person who opened" in await guest.presses(
        guest.hand, {"callback_data": "iv:1:0"}
    )
    options = await host.opens(host.taps("Options"))
    await host.finds(options, "Withdraw")
    await host.taps("Withdraw")
    await host.turns(options, "Back")
    await host.taps("Done")
    assert options not in host.sees()
    assert "withdrawn" in await opens(late, link)
    await host.taps("Invite")
    assert "withdrawn" in await opens(late, link)
    assert "withdrawn" in await opens(late, link.rpartition("--")[0])


async def test_a_late_friend_takes_a_computers_seat_and_one_who_leaves_loses_the_table(club):
    host, guest, *_ = club.people
    link = await invite(host, "/newgame")
    await host.taps("Start")
    await club.until(host.offered)
    await opens(guest, link)
    await club.play_until(guest.offered)
    await guest.says("/leave", guest.private)
    await club.play(3)
    assert not guest.hands


async def test_whoever_asks_for_a_rematch_hosts_it_and_the_others_are_asked(club):
    host, guest, *_ = club.people
    guest.user.language = "fa"
    await opens(guest, await invite(host))
    await host.says("/concede", host.private)
    await host.taps("Give up the match")
    await guest.taps("یک بازی دیگر")
    assert "Player B wants a rematch" in all_shown(host)
    await host.taps("Rematch")
    assert "Hand 1" in host.hand.text and "دور ۱" in guest.sees()[-1].text
    assert "wants a rematch" not in all_shown(host)


async def test_a_late_rematch_opens_no_rival_table(club):
    host, guest, *_ = club.people
    await opens(guest, await invite(host))
    await host.says("/concede", host.private)
    await host.taps("Give up the match")
    await host.taps("Rematch")
    await host.taps("Start")
    assert "begun without you" in await guest.taps("Rematch")
    assert "Player A: you won 1 of 1" in await guest.says("/top", guest.private)
    assert "/tellme" not in await guest.says("/help", guest.private)


async def test_a_host_cannot_void_a_match_alone_nor_a_guest_start_it(club):
    host, guest, *_ = club.people
    await opens(guest, await invite(host, "/newgame 3"))
    assert "Only the person who opened" in await guest.presses(guest.hand, {"callback_data": "s:1"})
    await host.taps("Start")
    await host.says("/endgame", host.private)
    assert "1 of the 2 needed" in guest.hand.text


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
async def test_a_friend_who_blocks_the_bot_holds_nobody_up(club, who):
    await opens(club.people[1], await invite(club.people[0]))
    gone, other = club.people[who], club.people[1 - who]
    club.world.set_blocked(gone.user, True)
    await club.settle()
    assert f"cannot write to {gone.name}" in plain(other.sees()[-1].text)
    for _ in range(30):
        if f"{gone.name} is away" not in other.sees()[-1].text:
            await (
                other.presses(other.hand, other.offered()[1][0])
                if other.offered()
                else club.wait(31)
            )
    await gone.opens_the_bot()
    assert f"{gone.name} is back" in other.sees()[-1].text and gone.cards


async def test_a_command_asks_which_of_two_private_tables(club):
    host, guest, *_ = club.people
    await guest.says("/newgame", guest.private)
    await opens(guest, await invite(host))
    assert "Which table" in await guest.says("/leave", guest.private)
    await guest.taps("Player A, Player B", guest.sees()[-1])
    assert "🤖" in host.hand.text and "Start with computers" in labels(guest.hand)
