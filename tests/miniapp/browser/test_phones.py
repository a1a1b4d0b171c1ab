"""Each of Telegram's apps, a finger that slips, and the ways to play faster."""

import pytest

from bot.sandbox.launching import BRIDGE, THEMES

pytestmark = pytest.mark.asyncio(loop_scope="session")


def as_an_app(platform):
    return f"""{BRIDGE.read_text()}
        window.posted = [];
        window.tell = bridgeTo(window, "{platform}", (name) => posted.push(name));"""


@pytest.mark.parametrize("platform", ["android", "ios"])
async def test_the_page_hears_each_app_and_loses_no_start_up_event(venue, platform):
    view = await venue.open_home(venue.people[0], before=as_an_app(platform))
    page = view.page
    await page.locator("#screen header").wait_for()
    await page.clock.run_for(100)
    assert {"web_app_ready", "web_app_expand"} <= set(await page.evaluate("posted"))
    await page.evaluate("theme_params => tell('theme_changed', {theme_params})", THEMES["dark"])
    await page.evaluate("tell('safe_area_changed', {top: 30})")
    assert await page.get_attribute("html", "data-theme") == "dark"
    assert (await page.locator("#screen header").bounding_box())["y"] == 30
    await view.taps("Daily deals")
    await view.sees("same four deals")
    await page.evaluate("tell('back_button_pressed')")
    await view.sees("With computers")
    await page.evaluate("tell('visibility_changed', {is_visible: false})")
    await view.until(lambda: {"type": "visible", "visible": False} in view.sent)


async def test_write_access_is_asked_for_once_a_nudge_could_need_it(venue):
    a, b = venue.people[:2]
    await venue.seat([a, b], "/newgame 2", private=False)
    view = await venue.open_home(a, before=as_an_app("ios"))
    await view.sees("Back to your table")
    assert "web_app_request_write_access" not in await view.page.evaluate("posted")
    await view.taps("Back to your table")
    await view.button("Menu").wait_for()
    assert (await view.page.evaluate("posted")).count("web_app_request_write_access") == 1


async def test_invite_opens_the_share_sheet(venue):
    view = await venue.open_home(venue.people[0], before=as_an_app("ios"))
    await view.taps("With friends")
    await view.taps("Invite")
    await view.page.wait_for_function("() => posted.includes('web_app_send_prepared_message')")
    assert "web_app_open_tg_link" not in await view.page.evaluate("posted")


async def test_a_phone_that_cannot_start_the_page_is_pointed_to_the_chat(venue):
    view = await venue.new_view(venue.people[0], test_clock=True)
    await view.page.add_init_script("delete window.EventTarget")  # It came with iOS 14.
    await view.load(venue.settings["web_app_url"])
    await view.sees("buttons in the chat")
    view.stop_recording()
    venue.views.remove(view)
    await view.page.context.close()


@pytest.mark.parametrize("height", [500, 844])
async def test_a_double_tap_gives_up_nothing_and_the_question_outlasts_a_card(venue, height):
    venue.stack(4, ["KH"])
    a, b = venue.people[:2]
    await venue.seat(venue.people[:4])
    view = await venue.open_app(b)
    await view.page.set_viewport_size({"width": 360, "height": height})
    await view.taps("Menu")
    await view.button("Give up the match").scroll_into_view_if_needed()
    box = await view.button("Give up the match").bounding_box()
    for _ in range(3):
        await view.page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + 20)
    await a.taps("♠", a.hand)
    await venue.play_until(lambda: view.to_move)
    await view.sees("Your turn: back to the table")
    assert await view.page.get_by_role("dialog").get_by_role("timer").count()
    assert not [frame for frame in view.sent if frame["type"] == "act"]
    await view.taps("Yes")
    await view.sees("Agreed: 1 of 2")


async def test_a_button_that_has_only_just_appeared_takes_no_tap(venue):
    view = await venue.open_home(venue.people[0], test_clock=True)
    await view.sees("With computers")
    await view.page.clock.pause_at((await view.page.evaluate("Date.now()")) / 1000 + 1)
    await view.calls("steady.js", "setBeat", 1)
    await view.taps("Your record")
    await view.sees("not finished a match")
    await view.taps("With computers")
    await view.page.clock.run_for(500)
    assert not [frame for frame in view.sent if frame["type"] == "act"]
    await view.taps("With computers")
    await view.until(lambda: view.all("done"))


@pytest.mark.parametrize(("card", "played"), [("2H", True), ("AC", False)])
async def test_a_card_chosen_before_the_turn_is_played_if_it_may_be(venue, card, played):
    venue.stack(4, ["KH", "2H AC"])
    a, b = venue.people[:2]
    await venue.seat(venue.people[:4])
    view = await venue.open_app(b)
    await a.taps("♠", a.hand)
    await view.card(card).wait_for()
    await view.taps_twice(card)
    await view.sees("is played on your turn")
    await venue.until(lambda: len(a.cards) == 13)
    await a.taps("K♥", a.hand)
    await (view.on_the_table(card).wait_for() if played else view.sees("cannot be played now"))
    assert [frame["move"] for frame in view.sent if frame["type"] == "move"] == [card] * played


async def test_settings_change_the_table_at_once_and_cards_make_a_sound(venue):
    venue.stack(4, ["KH 2C"])
    await venue.seat(venue.people[:4])
    view = await venue.open_app(venue.people[0])
    await view.plays("S")
    page = view.page
    await page.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () {
            window.heard = true;
            start.call(this);
        };
    }""")
    await view.taps("Menu")
    await view.taps("Settings")
    for name in ("One tap plays", "Four-colour suits", "Large cards"):
        await page.get_by_role("group", name=name).get_by_role("button", name="on").tap()
    await view.taps("فارسی")
    await view.sees("تنظیمات")
    await page.keyboard.press("Escape")
    await view.sees("نوبت شماست")
    await view.card("2C").locator(".large").wait_for()
    colour = await view.card("2C").locator("svg").evaluate("card => getComputedStyle(card).color")
    assert colour == "rgb(20, 117, 58)"
    await view.card("KH").tap()
    await view.on_the_table("KH").wait_for()
    assert await page.evaluate("window.heard")
