"""Admins whom Telegram does not vouch for at the first asking."""

import pytest

from bot.sandbox.methods import Methods
from bot.sandbox.model import bad_request
from bot.sandbox.server import SILENCE
from tests.support.people import plain

ASKING = ("getChatMember", "getChatAdministrators")


async def test_one_failed_call_does_not_demote_the_owner(club):
    failures = iter(["server-error"])
    club.stand_in.fault = lambda method, call: method in ASKING and next(failures, None)
    assert "Settings" in await club.people[0].says("/settings")


async def test_not_knowing_is_not_no(club):
    owner = club.people[0]
    await club.seat(club.people[1:3])
    await club.prefer("Admins only")
    club.stand_in.fault = lambda method, call: method in ASKING and "server-error"
    for command in ("/settings", "/language fa", "/endgame", "/pause", "/newgame"):
        assert "could not check" in await owner.says(command)


async def test_a_player_needs_no_word_from_telegram_to_pause(club):
    _, b, *_ = await club.deal()
    club.stand_in.fault = lambda method, call: method in ASKING and "server-error"
    assert "Paused" in await b.says("/pause")


async def test_an_anonymous_admin_can_tap_the_menu_that_they_opened(club):
    owner, member, outsider = club.people[:3]
    club.group.hidden_admins.add(owner.user.id)
    del club.group.members[outsider.user.id]
    menu = await owner.opens(owner.says("/settings", anonymously=True))
    assert "Only an admin" in await member.taps("Marks to win")
    assert await owner.sets(menu, "Marks to win: 3") == "🏁 Marks to win: 3"
    assert "could not check" in await outsider.taps("Marks to win")
    await club.wait(240)
    await owner.sets(menu, "Players: 6")
    lobby = await member.says("/newgame")
    assert "first to 3" in lobby and lobby.count("(free)") == 6

    await club.wait(90)
    assert "send the command again" in await owner.taps("Marks to win")


async def test_an_anonymous_admins_menu_gives_no_other_power(club):
    outsider = club.people[6]
    del club.group.members[outsider.user.id]
    a, *_ = await club.deal()
    await a.says("/replace")
    await a.says("/settings", anonymously=True)
    assert "could not check" in await outsider.taps("Player B")
    assert "Only the players or an admin" in await outsider.says("/endgame")


async def test_a_failed_call_does_not_make_a_member_the_anonymous_admin(club):
    await club.people[0].says("/settings", anonymously=True)
    club.stand_in.fault = lambda method, call: method == "getChatMember" and "server-error"
    assert "could not check" in await club.people[1].taps("Marks to win")


@pytest.mark.parametrize(
    ("command", "label", "result"),
    [("/language", "فارسی", "فارسی"), ("/replace", "Player C", "An admin took Player C off")],
)
async def test_an_anonymous_admin_can_use_the_other_menus(club, command, label, result):
    owner = club.people[0]
    club.group.hidden_admins.add(owner.user.id)
    await club.seat(club.people[1:3])
    await owner.says(command, anonymously=True)
    menu = club.posts()[-1]
    await owner.taps(label, menu)
    assert result in menu.text


async def test_a_refused_lookup_does_not_make_a_member_an_admin(club, monkeypatch):
    def refuse(self, call):
        raise bad_request("CHAT_ADMIN_REQUIRED")

    a, *_, d = await club.deal()
    monkeypatch.setattr(Methods, "getChatMember", refuse)
    await a.says("/replace", anonymously=True)  # The owner, whom getChatAdministrators does list.
    menu = club.posts()[-1]
    await d.taps("Player B", menu)
    assert "replaced by a computer" not in plain(menu.text)


async def test_a_passer_by_among_the_comments_cannot_unseat_a_player(club):
    outsider, post = club.people[6], club.world.publish(club.group, "Hokm?")
    del club.group.members[outsider.user.id]
    a, *_ = await club.deal(reply_to=post)
    await a.says("/replace", anonymously=True, reply_to=post)
    assert "could not check" in await outsider.taps("Player B")


async def test_a_check_that_hangs_is_given_up_in_seconds(club):
    club.stand_in.fault = lambda method, call: method in ASKING and SILENCE
    await club.people[0].says("/settings")
    await club.until(club.posts, within=5)
    assert "could not check" in club.posts()[-1].text


async def test_a_channel_cannot_use_up_an_anonymous_admins_allowance(open_club):
    club = await open_club(private_messages_per_minute=60)
    await club.seat(club.people[1:3])
    for _ in range(27):
        message = club.world.post(club.group, club.people[5].user)
        message.text = "/pause"
        channel = {"sender_chat": {"id": -5, "type": "channel"}}
        club.world.push({"message": message.wire() | channel})
    await club.settle()
    assert "ended early" in await club.people[0].says("/endgame", anonymously=True)
