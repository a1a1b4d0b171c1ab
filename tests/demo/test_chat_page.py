"""The page as a chat app, on a phone. No bot runs: the tests post in its place."""

from io import BytesIO

import pytest
import pytest_asyncio
from PIL import Image

from bot.demo.page import Page
from bot.sandbox.flood import Budgets
from bot.sandbox.world import World
from bot.server.web import listening
from tests.support.browser import CHROMIUM, chromium

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM, reason="no Chromium on PATH: install it, or set TEST_CHROMIUM"
    ),
    pytest.mark.asyncio(loop_scope="module"),
]

# After two frames, the browser has told the page of every scroll and change of size.
GAP_BELOW = """async (scroller) => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
}"""


class Phone:
    def __init__(self, world, page):
        self.world = world
        self.page = page
        self.people = list(world.users.values())
        self.group = next(chat for chat in world.chats.values() if chat.type != "private")
        self.unread = page.locator("#group .unread")

    def post(self, text, chat=None, receiver=None):
        message = self.world.post(chat or self.group, self.world.bot, receiver)
        self.edit(message, text=text)
        return message

    def edit(self, message, **fields):
        vars(message).update(fields)
        self.world.announce(message)

    async def fill(self, count=60, chat=None):
        messages = [self.post(f"line {n}", chat) for n in range(count)]
        await self.text(f"line {count - 1}").wait_for(state="attached")
        return messages

    def text(self, words):
        return self.page.locator(f'.text span:text-is("{words}")')

    async def sees(self, words):
        await self.text(words).wait_for()

    async def say(self, words):
        await self.page.fill("#group input", words)
        await self.page.press("#group input", "Enter")
        await self.sees(words)

    async def at_bottom(self, chat="group"):
        return await self.page.locator(f"#{chat} .scroller").evaluate(GAP_BELOW) <= 1

    async def scroll_to(self, top):
        await self.page.locator("#group .scroller").evaluate("(s, top) => s.scrollTop = top", top)
        await self.at_bottom()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def phone(browser):
    world, errors = World(Budgets(20, 60, 30)), []
    async with listening(Page(world).app, "127.0.0.1", 0, "--port") as port:
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(f"http://127.0.0.1:{port}/")
        await page.locator("#person option").first.wait_for(state="attached")
        yield Phone(world, page)
        await page.close()
    assert not errors


async def test_a_reload_keeps_the_person_and_the_chat(phone):
    phone.post("for C", phone.world.chats[phone.people[2].id])
    await phone.page.select_option("#person", label="Player C")
    await phone.page.click("[data-show=private]")
    await phone.page.reload()
    await phone.sees("for C")
    assert await phone.page.input_value("#name") == "Player C"
    assert not await phone.page.is_visible("#group")


async def test_the_chat_stays_at_the_bottom_whatever_happens_to_its_messages(phone):
    first, *_, last = await phone.fill()
    assert await phone.at_bottom()
    for message in (last, first):
        phone.edit(message, text="grown" + "\n." * 30)
        await phone.page.get_by_text("grown").wait_for()
        assert await phone.at_bottom()
        phone.edit(message, text=f"shrunk {message.id}")
        await phone.sees(f"shrunk {message.id}")
        assert await phone.at_bottom()

    phone.world.remove(last)
    picture = BytesIO()
    Image.new("RGB", (720, 800)).save(picture, "JPEG")
    phone.edit(phone.post("a picture"), photo=picture.getvalue())
    await phone.page.wait_for_function("document.querySelector('img')?.naturalHeight")
    assert not await phone.text(f"shrunk {last.id}").count()
    assert await phone.at_bottom()

    await phone.page.set_viewport_size({"width": 390, "height": 500})
    assert await phone.at_bottom()
    assert not await phone.unread.is_visible()


async def test_another_tab_or_person_opens_at_the_bottom(phone):
    await phone.fill(70, phone.world.chats[phone.people[0].id])
    await phone.page.click("[data-show=private]")
    assert await phone.at_bottom("private")
    await phone.fill(80)
    await phone.page.click("[data-show=group]")
    assert await phone.at_bottom()

    await phone.scroll_to(100)
    phone.post("for B", receiver=phone.people[1])
    await phone.page.select_option("#person", label="Player B")
    await phone.sees("for B")
    assert await phone.at_bottom()


async def test_a_reader_who_scrolled_up_is_told_of_a_new_message_and_not_moved(phone):
    first, *_ = await phone.fill()
    await phone.scroll_to(1000)
    place = await phone.text("line 25").bounding_box()
    phone.edit(first, text="grown" + "\n." * 10)
    await phone.page.get_by_text("grown").wait_for()
    assert not await phone.unread.is_visible()

    phone.post("news")
    await phone.unread.wait_for()
    assert await phone.text("line 25").bounding_box() == pytest.approx(place, abs=1)
    await phone.unread.click()
    assert await phone.at_bottom()
    assert not await phone.unread.is_visible()

    await phone.scroll_to(1000)
    phone.post("more news")
    await phone.unread.wait_for()
    await phone.scroll_to(100_000)
    assert not await phone.unread.is_visible()


async def test_talk_takes_its_writer_to_the_bottom_and_reaches_everyone(phone):
    await phone.fill()
    await phone.scroll_to(0)
    await phone.say("anyone for a game?")
    assert await phone.at_bottom()

    await phone.page.select_option("#person", label="Player F")
    theirs = phone.page.locator(".message:not(.mine)", has_text="anyone for a game?")
    assert await theirs.locator(".sender").inner_text() == "Player A"


async def test_a_long_history_is_kept_and_can_be_edited(phone):
    first, *_ = await phone.fill(2000)
    assert await phone.page.locator("#group .message").count() == 2000

    phone.edit(first, text="edited")
    await phone.sees("edited")


async def test_the_owner_makes_the_bot_an_admin_whoever_ticks_the_box(phone):
    await phone.page.select_option("#person", label="Player B")
    for status in ("administrator", "member"):
        async with phone.page.expect_response("**/admin"):
            await phone.page.get_by_label("bot is admin").click()
        change = phone.world.pending()[-1]["my_chat_member"]
        assert change["new_chat_member"]["status"] == status
        assert change["from"]["id"] == phone.people[0].id

        await phone.page.reload()
        await phone.page.locator("#person option").first.wait_for(state="attached")
        assert await phone.page.is_checked("#admin") == (status == "administrator")


async def test_the_header_and_tabs_take_no_more_room_than_telegrams(phone):
    await phone.page.fill("#name", "A very long name " * 5)
    await phone.page.press("#name", "Enter")
    await phone.page.locator("option", has_text="A very long").wait_for(state="attached")
    assert (await phone.page.locator("#group .scroller").bounding_box())["y"] <= 95
    assert await phone.page.evaluate("document.documentElement.scrollWidth") == 390
