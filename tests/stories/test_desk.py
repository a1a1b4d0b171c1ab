"""/owner, and what players send there."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.storage import schema
from tests.support.people import cards_in, find_button, plain
from tests.support.pool import plays_now


@pytest.fixture
async def club(open_club):
    club = await open_club(start=False, pause_seconds=0.001)
    club.owner = club.people[-1]
    club.settings = replace(club.settings, owner_ids=(club.owner.user.id,))
    await club.start()
    return club


@pytest.fixture
def hokm_apart(club, hokm_here):
    """Beside the running bot. Returns what it prints."""

    async def run(*arguments):
        url = club.settings.database_url
        _, out, errors = await asyncio.to_thread(hokm_here, *arguments, database_url=url)
        return out + errors

    return run


async def desk(club):
    await club.owner.says("/owner", club.owner.private)
    return club.owner.sees(club.owner.private)[-1]


async def test_nobody_else_can_tell_that_it_exists(club):
    a = club.people[0]
    assert await a.says("/owner", a.private) == await a.says("/nonsense", a.private)
    assert await club.owner.says("/owner") is None
    for data in ("ow", "ow:drain:1", "ow:notice", "nonsense"):
        assert "not one of mine" in await a.presses(a.sees()[-1], {"callback_data": data})
    assert "owner" not in json.dumps([club.world.menus, club.world.group_menus])


async def test_the_figures_count_people_groups_matches_and_who_came_back(club):
    a, b, c, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.concede(b)
    await club.restart(down_for=24 * 3600)
    await club.seat([a, c], "/newgame 2", by_taps=True)
    await plays_now(b)
    await club.wait(16)
    text = plain((await desk(club)).text)
    assert "People today: 3, of whom 2 came back\nGroups: 1 · Matches: 2" in text
    assert "In play: 2" in text and club.owner.sees(club.owner.private)[-2].photo
    assert [day[1:] for day in await club.server.desk.usage.days(2)] == [(2, 0, 1, 1), (3, 2, 1, 2)]
    club.clock.calendar_error = 91 * 24 * 3600
    await club.server.desk.usage.prune()
    assert not await club.server.database.read(schema.activity.select())


async def test_feedback_stays_text_is_limited_and_goes_with_its_sender(club):
    a, owner, text = club.people[0], club.owner, "<b>x</b> &amp; می\u200cشود\n<a href='y'>z"
    await a.says("/help", a.private)
    await a.taps("Feedback")
    assert "the limit is 1000" in await a.says("x" * 1001, a.private)
    assert "Thank you" in await a.says(text, a.private)
    assert "Thank you" not in await a.says("only talk", a.private)
    answers = [await a.says(f"/feedback {n}", a.private) for n in range(5)]
    assert ["Thank you" in each for each in answers] == [True] * 4 + [False]
    assert "private chat" in await a.says("/feedback x")

    await owner.turns(menu := await desk(club), "feedback: 5")
    assert plain(menu.text).endswith(text) and [e["type"] for e in menu.entities] == ["code"]
    await owner.turns(menu, "Done")
    await owner.turns(menu, "Later")
    assert menu.text.endswith("1")
    await a.says("/forgetme", a.private)
    await a.presses(a.sees()[-1], a.sees()[-1].keyboard[0][0])
    assert find_button([await desk(club)], "feedback: 0")


async def test_a_report_comes_with_its_match_and_a_block_outlasts_being_forgotten(club):
    a, b, *_ = club.people
    owner = club.owner
    await b.says("/nickname Pest", b.private)
    for person in club.people[:4]:
        await plays_now(person)
    menu = await desk(club)
    for data in ("ow:match:1", "h:1:1:0", "rv:1:1", "m:1"):
        assert await owner.presses(menu, {"callback_data": data})
    assert not cards_in("".join(m.text for m in owner.sees(owner.private)))
    await club.fast_forward()
    await a.taps("Avoid or report")
    await a.turns(a.sees()[-1], "Report Pest")

    await owner.turns(menu, "feedback: 0")
    assert f"Reports Player B {b.user.id}, who played as Pest" in plain(menu.text)
    await owner.taps("The match", menu)
    await owner.turns(owner.sees()[-1], "1")
    assert len(cards_in(owner.sees()[-1].text)) == 52
    await b.says("/forgetme", b.private)
    await b.presses(b.sees()[-1], b.sees()[-1].keyboard[0][0])
    stored = str(
        [await club.server.database.read(t.select()) for t in schema.metadata.sorted_tables]
    )
    assert "Pest" not in stored and "Player B" not in stored and str(b.user.id) not in stored

    await plays_now(b)
    await owner.turns(menu, "Block reported")
    assert not any(table.is_open for table in club.server.tables.active.values())
    assert "has blocked you" in await b.says("/start", b.private)
    assert "What I store" in await b.says("/privacy", b.private)
    _, lift = find_button([menu], "↩ Unnamed")
    await owner.presses(menu, lift)
    assert "Who do you want" in await b.says("/start", b.private)
    await club.server.desk.switches.block(a.user.id)
    assert "not blocked" in await owner.presses(menu, lift)


async def test_a_blocked_persons_table_goes_on_with_a_computer(club):
    _, b, *_ = await club.deal()
    await club.owner.turns(menu := await desk(club), "Blocked")
    await club.owner.taps("Block by id", menu)
    for typed, answer in (
        ("@b", "not a Telegram id"),
        ("7", "No person"),
        (b.user.id, "are blocked"),
    ):
        assert answer in await club.owner.says(str(typed), club.owner.private)
    await club.until(lambda: "Player B was replaced by a computer" in club.table)
    assert "has blocked you" in await b.taps("Get a seat", club.table_message())
    await club.play(4)


async def test_a_blocked_group_loses_its_tables_until_it_is_let_back_in(club):
    a, *_ = await club.deal()
    menu = await desk(club)
    for label in ("Groups", "Friday Hokm", "Yes, block"):
        await club.owner.turns(menu, label)
    await club.until(lambda: not club.server.tables.active)
    await club.restart()
    assert "blocked this group" in await a.says("/newgame")
    await club.owner.turns(menu, "Friday Hokm")
    assert "Tap Join" in await a.says("/newgame")


async def test_a_notice_shows_on_home_and_in_lobbies(club):
    a, owner = club.people[0], club.owner
    await a.says("/newgame")
    await owner.taps("Set a notice", await desk(club))
    await owner.says("Back <soon>", owner.private)
    assert "📣 Back <soon>" in club.table and "📣 Back <soon>" in await a.says("/start", a.private)
    await owner.taps("Remove it")
    assert "📣" not in club.table


async def test_before_an_upgrade_matches_finish_and_no_table_opens(club):
    a, b, c, *_ = club.people
    await club.seat([a, b], "/newgame 2")
    await club.owner.turns(menu := await desk(club), "Open no more tables")
    await club.restart()
    await club.play(2)
    await club.concede(b)
    await c.says("/daily", c.private)
    refusals = [await c.taps("Play"), await plays_now(c), await a.taps("Rematch")]
    refusals += [await a.says(command) for command in ("/newgame", "/cup")]
    assert all("about to be upgraded" in each for each in refusals)
    await club.owner.turns(menu, "Allow new tables")
    await a.taps("Rematch")
    assert "held for Player B" in club.table


async def test_the_command_line_has_the_figures_the_letters_and_blocking(club, hokm_apart):
    a, b, *_ = await club.deal()
    await a.says("/feedback سلام\x1b[2J", a.private)
    assert json.loads(await hokm_apart("letters"))["text"] == "سلام\x1b[2J"
    heading, *days = (await hokm_apart("figures", "--days", "3")).splitlines()
    assert (
        heading.split() == ["date", "people", "came_back", "groups", "matches"] and len(days) == 3
    )
    for whom, news in ((b.user.id, "Player B was replaced"), (club.group.id, "ended early")):
        assert await hokm_apart("block", str(whom)) == f"{whom} is blocked.\n"
        await club.server.desk.switches.catch_up()
        await club.settle()
        assert news in plain(club.posts()[-1].text)
    assert not club.server.tables.active and len((await hokm_apart("block")).splitlines()) == 2
    await hokm_apart("unblock", str(b.user.id))
    assert await hokm_apart("unblock", str(b.user.id)) == "They are not blocked."
