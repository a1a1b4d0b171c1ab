import pytest

from tests.support.browser import CHROMIUM, demo_page


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH: install it, or set TEST_CHROMIUM")
async def test_a_newcomer_plays_a_hand(tmp_path):
    async with demo_page(tmp_path, 1000, 900) as page:
        assert "not Telegram" in await page.inner_text("header")
        await page.fill("#name", "<b>Me</b>")
        await page.fill("#group input", "/newgame to 1")
        await page.press("#group input", "Enter")
        await page.get_by_role("button", name="Start").click()

        # In one step, because the page redraws a hand whenever a computer plays.
        tap_a_move = """() => {
            const buttons = [...document.querySelectorAll(".row button:enabled")];
            if (buttons.some((button) => button.textContent === "Rematch")) return "over";
            const move = buttons.find((button) => /^(▸|♠)/.test(button.textContent));
            move?.click();
            return move && "played";
        }"""
        played = 0
        while await (await page.wait_for_function(tap_a_move)).json_value() == "played":
            played += 1
        assert played >= 7
        assert "<b>Me</b>" in await page.inner_text("#group .messages")

        await page.select_option("#person", label="Player B")
        await page.fill("#private input", "/start")
        await page.press("#private input", "Enter")
        await page.get_by_text("Who do you want to play with").wait_for()
    assert not list(tmp_path.iterdir())
