"""The router and the sheets."""

import pytest

from bot.sandbox import launching

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_TABLE = "There is no table to show"
RECORD_BACK_BUTTON = """window.TelegramWebviewProxy = {postEvent(name, data) {
    if (name === "web_app_setup_back_button") window.backButton = JSON.parse(data).is_visible;
}}"""


async def calls(view, function, argument):
    await view.calls("router.js", function, argument)


def routes_asked_for(view):
    return [frame["route"] for frame in view.sent if frame["type"] == "hello"]


async def test_a_page_opens_at_home_and_keeps_its_place_from_then_on(venue, relay):
    venue.stack(4, ["KH"])
    await venue.seat(venue.people[:4], "/newgame to 1")
    player, stranger = await venue.open_app(venue.people[0]), venue.people[5]
    table = f"table/{player.picture['code']}"
    data = launching.launch_data(venue.world.token, stranger.user, venue.world.now())
    view = await venue.new_view(stranger, test_clock=True)
    await view.load(launching.address(f"http://127.0.0.1:{relay.port}/", data, "light"))
    notice, menu = view.page.get_by_role("alert").get_by_text(NO_TABLE), view.button("Menu")
    await view.sees("With computers")
    for pongs in (1, 2, 3):  # Past the time that a socket has to bring a screen.
        await view.page.clock.fast_forward(8000)
        await view.until(lambda pongs=pongs: len(view.all("pong")) >= pongs)
        await view.drawn()
    assert view.sockets == 1

    await calls(view, "go", table)
    await menu.wait_for()
    assert not await notice.count()
    await view.page.reload()
    await menu.tap()

    view.may_lose_link = True
    relay.reset()
    await view.sees("Reconnecting")
    await calls(view, "go", "nowhere")
    relay.mend()
    await notice.wait_for()
    assert not await menu.count() and await view.button("Home").count()
    assert routes_asked_for(view) == ["", table, "nowhere"]

    # A player's cards go with the table, and come back with it.
    await calls(player, "go", "nowhere")
    await player.sees(NO_TABLE)
    assert await player.cards() == []
    await player.taps("Home")
    await player.taps("Back to your table")
    await player.card("KH").wait_for()
    await player.page.reload()
    await player.plays("S")
    assert routes_asked_for(player) == ["", table]


async def test_a_sheet_closes_in_four_ways_and_gives_the_focus_back(venue):
    await venue.people[0].says("/newgame")
    view = await venue.open_app(venue.people[0])
    page = view.page
    await page.evaluate(RECORD_BACK_BUTTON)
    for close in (
        lambda: view.taps("Close"),
        lambda: page.keyboard.press("Escape"),
        lambda: page.touchscreen.tap(5, 5),
        lambda: page.evaluate("Telegram.WebView.receiveEvent('back_button_pressed')"),
    ):
        await view.button("Menu").press("Enter")
        await page.get_by_role("dialog", name="Menu").locator("#close:focus").wait_for()
        assert await page.evaluate("backButton")
        await close()
        await page.locator("#more:focus").wait_for()
        assert not await page.evaluate("backButton")


async def test_a_rule_is_chosen_on_its_sheet_which_goes_when_the_match_starts(venue):
    venue.stack(4, ["KH"])
    await venue.people[0].says("/newgame")
    view = await venue.open_app(venue.people[0])
    await view.taps("Join")
    await view.taps("Options")
    marks = view.page.get_by_role("group", name="Marks to win")
    await marks.get_by_role("button", name="3").tap()
    await marks.get_by_role("button", name="3", pressed=True).wait_for()
    await venue.people[0].taps("Start", venue.table_message())
    await view.page.get_by_role("dialog").wait_for(state="hidden")


async def test_a_long_menu_scrolls_on_a_small_phone(venue):
    await venue.people[0].says("/newgame")
    view = await venue.open_app(venue.people[5])
    await view.page.set_viewport_size({"width": 360, "height": 560})
    menu = [
        {"label": "W" * 40 + str(n), "do": f"nothing:{n}", "caution": "Well?", "yes": "Sure"}
        for n in range(10)
    ]
    await calls(view, "deliver", view.picture | {"menu": menu})
    await view.taps("Menu")
    assert await view.page.get_by_role("dialog").evaluate("(it) => it.scrollWidth") == 360
    await view.taps("W9")
    await view.taps("Sure")
    await view.until(lambda: view.all("refused"))
    assert [frame["do"] for frame in view.sent if frame["type"] == "act"] == ["nothing:9"]
    assert not await view.page.get_by_role("dialog").count()
