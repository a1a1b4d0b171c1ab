"""Nothing overlaps and nothing is cut, in any phase or variant, on any phone, with long names.

Set TEST_SCREENSHOTS to a folder to keep a picture of each screen.
"""

import os
from random import Random

import pytest
from msgspec import to_builtins

from bot.cups.model import Format
from bot.game.hand import Phase
from bot.locales import LANGUAGES, page_words_for
from bot.miniapp import cup_pages
from bot.miniapp.buttons import Labelled
from bot.miniapp.pictures import Renderer
from bot.table.people import Person
from bot.table.view import without_cards
from tests.support.cups import moments_of_a_cup, text_of
from tests.support.moments import moments
from tests.support.people import find_button
from tests.support.tables import PEOPLE, A, Felt, next_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = ((320, 500), (360, 560), (390, 700), (640, 340))
LONG_NAMES = {"en": "Mohammadreza Sh. {}", "fa": "محمدرضا شجریان‌پور {}"}
HINT = {
    words.language: " ".join([words("advice-play", move="10♦"), words("hint-master")])
    for words in map(page_words_for, LANGUAGES)
}
SCREENSHOTS = os.environ.get("TEST_SCREENSHOTS")

FAULTS = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const top = document.querySelector("#sheet") ?? document.querySelector("#screen:not(:empty)");
    const seen = (each) => each.offsetWidth > 1 && getComputedStyle(each).visibility === "visible";
    const all = (selector) => [...(top ?? app).querySelectorAll(selector)].filter(seen);
    const called = (each) => `${each.id || each.className} "${each.textContent.slice(0, 20)}"`;
    const things = all(`.name, .role, .avatar, .count, #last, .played, .offered, #banner, #tray,
        #news p, #toast, #prompt, #clock, .button, #trump > *, #score, #more, #hand, .row, .round`)
        .filter((each) => !each.closest(".stepper"))
        .map((each) => [each, each.getBoundingClientRect()]);
    const faults = [];
    things.forEach(([one, a], index) => {
        const room = (one.closest("#table") ?? document.documentElement).getBoundingClientRect();
        const [least, most] = top ? [-Infinity, Infinity] : [room.top, room.bottom || innerHeight];
        if (a.left < room.left - 1 || a.right > room.right + 1 || a.top < least - 1
            || a.bottom > most + 1) faults.push(`${called(one)} is cut`);
        for (const [other, b] of things.slice(index + 1)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            const allowed = one.contains(other) || [one, other].every((x) => x.matches(".played"));
            if (across > 1.5 && down > 1.5 && !allowed)
                faults.push(`${called(one)} is under ${called(other)}`);
        }
    });
    const holders = all(`.name, .count, .side, .button, #top, #notes, #banner, #sheet-scroll,
        p, th`);
    for (const each of top ? [top, ...holders] : holders) {
        const scrolls = each === top || each.id === "sheet-scroll";
        const high = !scrolls && each.scrollHeight > each.clientHeight + 3;
        if (each.scrollWidth > each.clientWidth + 1 || high) faults.push(`${called(each)} spills`);
    }
    const labels = all(".side bdi").map((each) => each.textContent);
    if (new Set(labels).size < labels.length) faults.push(`the sides read ${labels}`);
    return faults;
}"""


def a_hand_of_each_variant():
    for players in (2, 3, 4, 6):
        felt = Felt(players=players, no_trump=True, redeal=True, points=3, seed=players)
        felt.begin(*PEOPLE[: players - (players == 4)])
        rng = Random(0)
        while felt.table.is_open:
            yield felt.copy()
            felt.run(next_step(felt.table, felt.now, rng))
        yield felt


def pictures(language):
    """The wordiest of each kind, as a player sees it, and some as a watcher does."""
    words, found = page_words_for(language), {}
    for felt in (each.copy() for each in (*moments(), *a_hand_of_each_variant())):
        table, match = felt.table, felt.table.match
        if match and match.hand.phase is Phase.PLAY and len(match.hand.tricks) > 1:
            continue
        named = (Person(p.id, LONG_NAMES[language].format(p.name[-1])) for p in PEOPLE)
        felt.table = table.with_people(*named)
        for person in {table.people.get(table.awaited, A), A, PEOPLE[-1]}:
            view = felt.view(person)
            renderer = Renderer(without_cards(view), words, None, Labelled())
            picture = renderer.picture(person.id, view.seat_of(person.id), view.own)
            game, watching = picture.game, picture.you is None
            kind = len(picture.seats), game and game.phase, table.is_open, bool(picture.choices)
            kind += bool(picture.warning), game and len(game.trick.plays) == len(table.seats) - 1
            kind = (len(picture.seats), bool(game), "watching") if watching else kind
            said = (*picture.notes, *picture.result, *(each.label for each in picture.buttons))
            size = sum(map(len, said)) + 30 * len(picture.choices)
            if size >= found.get(kind, (0,))[0]:
                found[kind] = size, renderer.sheet, picture
    return [(to_builtins(sheet), to_builtins(picture)) for _, sheet, picture in found.values()]


async def speaking(venue, language):
    person = venue.people[0]
    person.user.language = language
    return await venue.open_home(person)


async def faults_at_each_size(view, name, sizes=SIZES):
    faults = []
    for width, height in sizes:
        if view.page.viewport_size != (size := {"width": width, "height": height}):
            await view.page.set_viewport_size(size)
        faults += [f"{name} at {width}: {fault}" for fault in await view.page.evaluate(FAULTS)]
        if SCREENSHOTS:
            await view.page.screenshot(path=f"{SCREENSHOTS}/{width}-{name}.png")
    return faults


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_table(venue, language):
    view, faults, frames = await speaking(venue, language), [], pictures(language)
    assert {picture["game"]["phase"] for _, picture in frames if picture["game"]} >= {
        "call", "discard", "draw", "play", "over",
    }  # fmt: skip
    smallest, *roomy, sideways = SIZES
    for size in SIZES if SCREENSHOTS else (smallest, roomy[language == "en"], sideways):
        for number, (sheet, picture) in enumerate(frames):
            await view.calls("router.js", "deliver", sheet)
            await view.calls("router.js", "deliver", picture | {"code": f"{size}{number}"})
            await view.page.locator("#more").wait_for()
            said = HINT[language] if picture["choices"] or number % 3 == 0 else ""
            await view.calls("router.js", "deliver", {"type": "refused", "id": 0, "text": said})
            faults += await faults_at_each_size(view, f"{language}-{number}", [size])
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_wordiest_lessons(venue, language):
    view, faults = await speaking(venue, language), []
    for name in ("take", "call", "win"):
        await view.calls("router.js", "go", f"lesson/{name}")
        await view.until(lambda name=name: name in (view.all("table") or [{"at": ""}])[-1]["at"])
        await view.page.locator("#news p").wait_for()
        faults += await faults_at_each_size(view, f"{language}-{name}")
    await view.page.set_viewport_size({"width": 360, "height": 560})
    for card in ("AS", "AH"):
        await view.page.locator(f"[data-card={card}][aria-disabled=false]").press("Enter")
        await view.page.keyboard.press("Enter")
    await view.sees("🎉")
    faults += await faults_at_each_size(view, f"{language}-solved")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_sheets_and_pages_and_a_score_in_text_twice_as_large(venue, language):
    a, b = venue.people[:2]
    a.user.name, b.user.name = (LONG_NAMES[language].format(letter) for letter in "AB")
    await venue.seat([b, a], "/newgame 2")
    await a.says("/concede")
    await venue.until(lambda: find_button(venue.posts(), "the match"))
    await a.taps("Give up the match")
    await venue.until(venue.finished)
    view, faults = await speaking(venue, language), []
    pages = ("home", "rules", "record", "history", "leagues", "daily", "lessons", "nowhere")
    for route in (*pages, "pool/ladder/1"):
        frames = len(view.heard)
        await view.calls("router.js", "go", route)
        await view.until(lambda frames=frames: len(view.heard) > frames)
        faults += await faults_at_each_size(view, f"{language}-{route.partition('/')[0]}")
    *_, cup = moments_of_a_cup(Format.KNOCKOUT, 21)
    text = text_of(cup, page_words_for(language))
    await view.calls("router.js", "deliver", to_builtins(cup_pages.bracket(text, 1, None)))
    assert await view.page.locator(".meeting").count() == 15
    assert await view.page.evaluate("document.querySelector('#screen').scrollWidth <= innerWidth")
    among_three = (each for each in pictures(language) if len(each[1]["seats"]) == 3)
    sheet, picture = max(among_three, key=lambda each: len(each[0]["hands"]))
    for frame in (sheet, picture):
        await view.calls("router.js", "deliver", frame)
    await view.page.locator("#score").wait_for()
    for opener in ("#score", "#more", "#last"):
        await view.page.locator(opener).dispatch_event("click")
        await view.page.get_by_role("dialog").wait_for()
        faults += await faults_at_each_size(view, f"{language}-{opener[1:]}")
        await view.page.keyboard.press("Escape")
    await view.page.locator("#more").dispatch_event("click")
    await view.taps(page_words_for(language)("page-settings"))
    faults += await faults_at_each_size(view, f"{language}-settings")
    await view.page.keyboard.press("Escape")
    await view.page.evaluate("document.documentElement.style.fontSize = '200%'")
    try:
        large = await faults_at_each_size(view, f"{language}-large", SIZES[:3])
    finally:
        await view.page.evaluate("document.documentElement.style.fontSize = ''")
    faults += [each for each in large if any(part in each for part in ("top", "score", "side"))]
    assert not faults, "\n".join(faults)
