"""Commands as they are really sent, and whether they arrive."""

import re

import pytest

from bot.chat.screens.help import COMMANDS
from bot.sandbox.commands import command_entities
from tests.support.people import find_button, plain


def lobbies(club, chat=None):
    return [post for post in club.posts(chat) if find_button([post], "⚙")]


def another_bot_talks(club):
    club.world.say(club.world.add_bot("weather_bot"), club.group, "Rain tomorrow.")


async def test_the_welcome_opens_a_table_where_a_bare_command_would_not_arrive(club):
    a, b = club.people[:2]
    club.world.set_bot_status(club.group, a.user, "member", was="left")
    await club.settle()
    another_bot_talks(club)
    assert await a.says("/newgame") is None
    await a.taps("New game")
    assert "There is a table here already" in await b.taps("New game")
    assert len(lobbies(club)) == 1


@pytest.mark.parametrize("language", ["en", "fa"])
async def test_every_command_that_a_group_is_shown_names_the_bot(club, language):
    a, b = club.people[:2]
    await a.says(f"/language {language}")
    for command in ("/start", "/help", "/privacy", "/table", "/newgame 99", "/newgame", "/endgame"):
        await a.says(command)
    await club.deal(private=False)
    await b.says("/newgame")
    await a.says("/pause")
    tap = club.world.tap(b.user, b.hand, "nonsense")
    await club.settle()

    texts = [tap.answer["text"], *(message.text for message in b.sees(club.group))]
    await b.says("/help")
    page = club.posts()[-1]
    for button in [button for row in page.keyboard for button in row]:
        await b.presses(page, button)
        texts.append(page.text)
    shown = [found for text in texts for found in re.findall(r"/[a-z]+[@\w]*", text, re.ASCII)]
    assert {f"/{name}@hokm_stand_in_bot" for name in {*COMMANDS} - {"start"}} == set(shown)
    assert sum(len(command_entities(text)) for text in texts) == len(shown)
    assert "@" not in await a.says("/help", a.private)


AS_TYPED = (
    "\u200f/newgame 3",
    "\u200e \u2066/newgame\u2069\u200f ۳\u200c",
    "/NewGame@Hokm_Stand_In_Bot\u00a0٣",
    "\ufeff/newgame\n\u202b۳\u202c",
    "/newgame ۳ نفره",
    "/newgame 3.",
    "/newgame ۳ نفره، تا ۷؟",
    "/newgame ۳ \u200fتـا۷",
    "@hokm_stand_in_bot /newgame 3",
)


async def test_what_keyboards_add_to_a_command_is_passed_over(club):
    club.world.privacy_mode = False
    for text in AS_TYPED:
        lobby = await club.people[0].says(text, club.add_group(text, club.people))
        assert lobby.count("(free)") == 3


async def test_a_language_can_be_named_in_its_own_letters(club):
    assert "فارسی" in await club.people[0].says("/language \u200fفارسي")


async def test_talk_about_a_command_is_not_one(club):
    a, *_ = await club.deal()
    club.world.privacy_mode = False
    for text in ("😀 try /endgame", "/endgame/now", "/endgameها", "/endgame@other_bot"):
        assert await a.says(text) is None
    as_code = club.world.post(club.group, a.user)
    as_code.text, as_code.entities = "/endgame", [{"type": "code", "offset": 0, "length": 8}]
    club.world.push({"message": as_code.wire()})
    await club.settle()
    assert a.offered()


@pytest.mark.parametrize(("down_for", "opens"), [(120, True), (3 * 3600, False)])
async def test_a_newgame_from_hours_ago_only_offers_a_table(club, down_for, opens):
    await club.stop()
    for person in club.people[:3]:
        club.world.say(person.user, club.group, "/newgame 3 to 5")
    await club.wait(down_for)
    await club.start()
    assert bool(lobbies(club)) == opens
    if not opens:
        offer = club.posts()[-1]
        await club.people[0].taps("New game", offer)
        assert "first to 5 marks\n\n• (free)\n• (free)\n• (free)\n\n" in lobbies(club)[0].text


async def test_a_resume_from_hours_ago_does_not_start_the_clock(club):
    a, *_ = await club.deal()
    await a.says("/pause")
    await club.stop()
    club.world.say(a.user, club.group, "/resume")
    await club.wait(3 * 3600)
    await club.start()
    assert "I was away" in club.posts()[-1].text
    assert "Paused" in club.table


async def test_personal_answers_cost_the_group_nothing(paced):
    await paced.deal()
    await paced.wait(5)
    posts, answers = paced.posts(), {"help": "/score", "rules": "hakem", "concede": "not playing"}
    for person in paced.people[4:]:
        for name, word in answers.items():
            paced.world.pick_command(person.user, paced.group, name)
            await paced.wait(2)
            answer = person.sees(paced.group)[-1]
            assert answer.receiver is person.user
            assert word in answer.text
    await person.taps("Records")
    assert any("/top" in message.text for message in person.sees())
    assert paced.posts() == posts
    assert paced.world.flood.refusals == 0


@pytest.mark.parametrize("mode", ["ignored", "refused"])
async def test_without_ephemeral_commands_the_group_gets_the_answer(club, mode):
    club.world.ephemeral.mode = mode
    club.world.pick_command(club.people[0].user, club.group, "rules")
    await club.settle()
    assert "hakem" in plain(club.posts()[-1].text)


async def test_an_unseen_question_that_comes_too_late_is_not_answered_aloud(club):
    await club.stop()
    club.world.pick_command(club.people[0].user, club.group, "help")
    await club.wait(30)
    await club.start()
    assert not club.posts()


async def test_a_command_without_entities_from_a_program_is_read(club):
    for text in ("/newgame\n3", "/newgame۳", "/newgame\u200f 3"):
        group = club.add_group(text, club.people)
        message = club.world.post(group, club.people[0].user)
        message.text = text
        club.world.push({"message": message.wire()})
        await club.settle()
        assert club.posts(group)[-1].text.count("(free)") == 3
