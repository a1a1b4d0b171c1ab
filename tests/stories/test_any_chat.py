"""Invitations by way of inline mode, in a chat that the bot is not in."""

import pytest

from tests.support.people import plain
from tests.support.pool import last_seen


@pytest.fixture
def invite(club):
    chat = club.add_group("Family", club.people)
    chat.members[club.world.bot.id] = "left"

    async def sent(person, text=""):
        query = club.world.type_inline(person.user, text)
        await club.until(lambda: club.world.inline_answers[query])
        [result] = club.world.inline_answers[query]
        return club.world.send_result(person.user, chat, result)

    return sent


async def test_whoever_taps_is_seated_and_the_message_goes_on_to_the_result(club, invite):
    a, b, c, *_ = club.people
    b.user.name = "<b>B"
    message = await invite(a, "2 to 3")
    assert "2 players · to 3" in message.text and not club.server.tables.active
    assert await club.server.directory.find_account(a.user.id) is None
    join = message.keyboard[0][0]

    await b.presses(message, join)
    await b.presses(message, join)
    assert "• <b>B" in plain(message.text) and "• <b>B" in last_seen(b)
    await club.restart()
    await a.presses(message, join)
    await club.play(3)
    assert "Player A: 0 marks" in plain(message.text) and "Join" not in message.labels
    assert "Every seat" in await c.presses(message, join)

    await club.fast_forward()
    assert await c.presses(message, join) and "🏆" in message.text
    assert not club.posts(message.chat)


async def test_an_invitation_does_not_lay_open_a_lobby_that_its_tapper_has(club, invite):
    a = club.people[0]
    await a.says("/newgame", a.private)
    assert "of your own open" in await a.taps("Join", await invite(club.people[1]))


async def test_taps_at_one_moment_open_one_table(club, invite):
    message = await invite(club.people[0])
    for person in club.people[:5]:
        club.world.tap(person.user, message, message.keyboard[0][0]["callback_data"])
    await club.until(lambda: not club.unanswered())
    [table] = club.server.tables.active.values()
    assert table.rated


async def test_a_host_who_closes_the_table_leaves_the_invitation_as_it_was_sent(club, invite):
    a, b, *_ = club.people
    a.user.language = "fa"
    message = await invite(a)
    sent = message.text, message.keyboard
    await b.taps("پایه", message)
    join = message.keyboard[0][0]
    await b.says("/leave", b.private)
    assert (message.text, message.keyboard) == sent
    assert await a.presses(message, join) and not club.server.tables.active
    await a.taps("پایه", message)
    assert "Player A" in message.text


@pytest.mark.parametrize(
    "data", ["in", "in:en:x", "in:en:players:9", "z:1:1", "hm:computers", "p:1"]
)
async def test_a_forged_tap_opens_nothing(club, invite, data):
    message = await invite(club.people[0])
    assert await club.people[1].presses(message, {"callback_data": data})
    assert not club.server.tables.active
