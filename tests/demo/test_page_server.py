"""What the demo's page is sent, and what it may ask. No bot runs: the tests post in its place."""

import asyncio

import pytest

from bot.demo.page import Feed, Page
from bot.locales import words_for
from bot.sandbox.flood import LIFTED
from bot.sandbox.world import World
from bot.server.web import listening
from bot.wording import links
from tests.support.demo import demo_user


@pytest.fixture
def world():
    return World(LIFTED)


@pytest.fixture
async def user(world):
    """Player B."""
    async with (
        listening(Page(world).app, "127.0.0.1", 0, "--port") as port,
        demo_user(f"http://127.0.0.1:{port}", person=1) as user,
    ):
        yield user


def post(world, **fields):
    group = next(chat for chat in world.chats.values() if chat.type != "private")
    message = world.post(group, world.bot, None)
    vars(message).update(fields)
    world.announce(message)
    return message


def test_a_page_is_sent_only_what_has_changed(world):
    person = world.add_user("Player A")
    feed = Feed(world.add_group("Group", [person]), person)
    first, second, _ = (post(world, text=text) for text in "abc")
    assert len(feed.changes()["changed"]) == 3
    first.text = "edited"
    world.remove(second)
    changes = feed.changes()
    assert [message["text"] for message in changes["changed"]] == ["edited"]
    assert changes["removed"] == [second.order]


async def test_talk_comes_back_as_the_writers_own_under_their_new_name(user):
    await user.posts("/profile", name="Bita", language="fa")
    await user.posts("/say", chat="group", text="anyone for a game?")
    [said] = (await user.until(lambda: user.chats["group"])).values()
    assert (said["sender"], said["mine"], said["text"]) == ("Bita", True, "anyone for a game?")


async def test_the_owner_makes_the_bot_an_admin_whoever_asks(world, user):
    await user.posts("/admin", admin=True)
    await user.until(lambda: user.news and user.news["admin"])
    assert world.pending()[-1]["my_chat_member"]["from"]["first_name"] == "Player A"


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_tap_waits_for_the_bots_answer(world, user, replaced):
    message = post(world, keyboard=[[{"text": "Join", "callback_data": "j"}]])
    found = await user.until(lambda: user.button("group", "Join"))
    if replaced:
        world.remove(message)
    tapping = asyncio.create_task(user.taps("group", *found))
    while not world.taps:
        world.has_updates.clear()
        await world.has_updates.wait()
    [tap] = world.taps.values()
    tap.answer = {"text": "Seated"}
    world.announce(tap)
    assert await tapping == {"toast": "Seated", "shows": None}


async def test_an_invitation_is_shared_to_the_group_and_its_link_opens_the_bot(world, user):
    link = links.invitation(world.bot.username, "secret")
    share = {"url": links.to_share(link, words_for("en"))}
    assert (await user.posts("/tap", button=share))["shows"] == "group"
    [shared] = (await user.until(lambda: user.chats["group"])).values()
    assert shared["text"].startswith(link)
    assert (await user.posts("/tap", button={"url": link}))["shows"] == "private"
    assert world.pending()[-1]["message"]["text"] == "/start join-secret"


async def test_the_page_and_its_pictures_are_served(world, user):
    post(world, photo=b"a picture")
    [shown] = (await user.until(lambda: user.chats["group"])).values()
    assert await (await user.session.get(shown["photo"])).read() == b"a picture"
    assert "not Telegram" in await (await user.session.get("/")).text()


async def test_another_sites_form_is_refused(user):
    assert (await user.session.post("/say", data="{}")).status == 415


async def test_a_request_that_makes_no_sense_is_refused_as_such(user):
    assert (await user.session.post("/say", json={"person": 99})).status == 400
