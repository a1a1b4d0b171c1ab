"""Fingers and keys on the page, and what it makes of a refusal or a strange name."""

from dataclasses import replace

import pytest

from tests.support.web_view import MOVES

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def leading(venue, *hands, port=None):
    """The hakem's page, once spades are called."""
    venue.stack(4, hands)
    await venue.seat(venue.people[:4], "/newgame to 1")
    view = await venue.open_app(venue.people[0], port)
    await view.plays("S")
    return view


async def drag(view, card, pixels):
    """With a finger, which the browser would take for scrolling unless the page forbids it."""
    x, y = await view.middle_of(card)
    devtools = await view.page.context.new_cdp_session(view.page)
    for step in range(5):
        point = {"x": x, "y": y - pixels * step / 4}
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        await devtools.send("Input.dispatchTouchEvent", touch)
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def press_until_focused(view, key, selector):
    for _ in range(30):
        if await view.page.locator(f":is({selector}):focus").count():
            return
        await view.page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {selector}")


async def test_a_flick_plays_a_card_and_one_tap_or_a_slip_does_not(venue):
    view = await leading(venue, "KH QD 2C")
    await view.card("QD").tap()
    await drag(view, "2C", 20)
    await drag(view, "KH", 120)
    await view.until(lambda: not view.to_move)
    assert [frame["move"] for frame in view.sent if frame["type"] == "move"] == ["S", "KH"]


async def test_a_card_shows_at_once_and_is_taken_back_with_the_reason(venue, relay):
    view = await leading(venue, "KH", port=relay.port)
    held = relay.hold("down")
    await venue.people[1].says("/pause")
    await venue.until(lambda: "Resume" in " ".join(venue.table_message().labels))
    await view.taps_twice("KH")
    await view.on_the_table("KH").wait_for()
    assert "KH" not in await view.cards()

    held.release()
    await view.until(lambda: view.all("refused"))
    reason = view.all("refused")[0]["text"]
    await view.page.get_by_role("alert").get_by_text(reason).wait_for()
    assert "KH" in await view.cards()
    assert not await view.on_the_table("KH").count()


async def test_a_card_of_the_wrong_suit_stays_and_says_why(venue):
    hakem = await leading(venue, "KH", "2H AC")
    view = await venue.open_app(venue.people[1])
    await hakem.plays("KH")
    await view.page.locator(MOVES).first.wait_for()
    assert await view.card("AC").get_attribute("aria-disabled") == "true"
    await view.card("AC").tap(force=True)
    await view.page.get_by_role("alert").get_by_text("hearts").wait_for()
    assert "AC" in await view.cards()


async def test_a_hand_is_played_with_keys_alone(venue):
    venue.stack(4, ["AS KS QS JS TS 9S 8S 7S"])
    await venue.seat(venue.people[:4], "/newgame to 1")
    view = await venue.open_app(venue.people[0])
    keys = view.page.keyboard
    await press_until_focused(view, "Tab", "button[data-move=S]")
    await keys.press("Enter")
    await view.card("7S").wait_for()
    await press_until_focused(view, "Tab", "button[data-card]")
    order = ["KS", "7S"]
    for number, card in enumerate(order):
        await venue.play_until(lambda: view.to_move)
        await view.page.locator(MOVES).first.wait_for()
        await keys.press("Home")
        await press_until_focused(view, "ArrowRight", f'button[data-card="{card}"]')
        for _ in range(2):
            await keys.press("Space" if number % 2 else "Enter")
        await view.until(lambda: not view.to_move)
    await venue.concede_the_hand(*venue.people[1:4:2])
    await view.button("Rematch").wait_for()
    assert [m["move"] for m in (await venue.history()).moves if m["seat"] == 0] == ["S", *order]
    await press_until_focused(view, "Tab", "button[data-do=rematch]")


async def test_a_name_full_of_markup_stays_text(venue):
    name = venue.people[0].user.name = "<img src=x><u>A"
    view = await leading(venue, "KH")
    watcher = await venue.open_app(venue.people[5])
    await view.plays("KH")
    await venue.play_until(lambda: watcher.picture["game"]["last_trick"])
    await watcher.page.locator("#seats").get_by_text(name).wait_for()
    for sheet in ("last", "score"):
        await watcher.page.locator(f"button[data-open={sheet}]").first.tap()
        await watcher.page.get_by_role("dialog").get_by_text(name).first.wait_for()
        assert not await watcher.page.locator("img[src=x], u").count()
        await watcher.page.keyboard.press("Escape")


async def test_the_audit_finds_a_card_that_its_reader_may_not_know(venue):
    a, b, *_, watcher = venue.people
    view = await leading(venue, "KH QH JH TH 9H 8H", "2C")
    held = set(await view.cards())
    await view.plays("KH")
    pictures = [each for each in view.heard if each.frame["type"] == "table"]
    calling, led = pictures[0], pictures[-1]

    def with_note(heard, text):
        return [replace(heard, frame=heard.frame | {"notes": [text]})]

    assert await venue.leaks(a, view.heard) == set()
    assert await venue.leaks(b, view.heard) == held
    assert await venue.leaks(watcher, [led]) == held - {"KH"}
    assert await venue.leaks(watcher, [replace(led, at=calling.at)]) == held
    assert await venue.leaks(a, with_note(calling, "8H")) == {"8H"}  # The sixth, before the call.
    assert await venue.leaks(a, with_note(led, "B holds 2♣")) == {"2C"}
    assert await venue.leaks(a, [led, replace(led, frame={"type": "done", "move": "2C"})]) == {"2C"}
