"""Someone who has never played learns by playing."""

import pytest

from bot.lessons import LESSONS
from tests.support.people import LETTERS, cards_in, labels, plain
from tests.support.phone import SMALL_SCREENFUL, height

SIGNS = {letter: sign for sign, letter in LETTERS.items()}


def face(move):
    return move[:-1].replace("T", "10") + SIGNS[move[-1]]


async def test_a_wrong_card_is_explained_and_tried_again(club):
    a = club.people[0]
    await a.opens_the_bot()
    await a.turns(lesson := a.hand, "Learn")
    asked = lesson.text
    assert "lower than the jack" in await a.taps("2♥", lesson)
    assert "you still have some" in await a.taps("9♠", lesson)
    assert lesson.text == asked
    await a.turns(lesson, "K♥")
    assert "K♥ You ✓ took it" in plain(lesson.text) and labels(lesson)[-1] == "Next ▶"
    assert not club.server.tables.active


@pytest.mark.parametrize("language", ["en", "fa"])
async def test_every_lesson_leads_to_the_next_and_fits_a_small_phone(club, language):
    a = club.people[0]
    a.user.language = language
    await a.says("/learn", a.private)
    screen = a.hand
    for lesson in LESSONS:
        for step in lesson.steps:
            assert height(screen) <= SMALL_SCREENFUL, screen.text
            assert not set(cards_in(screen.text)) & set(step.then.split())
            await a.turns(screen, face(step.right.split()[-1]))
        await a.presses(screen, screen.keyboard[-1][0])
    assert len(club.server.tables.active) == 1  # The last button opens a table.


async def test_a_groups_tips_lead_to_the_private_chat(club):
    a = club.people[0]
    await a.says("/tips")
    await a.taps("Try each")
    assert "Tip 1 of 8" in a.hand.text and a.hand.chat is a.private
    await a.turns(a.hand, "Lessons")
    await a.turns(a.hand, "🎓6")
    assert "Win a hand" in a.hand.text


async def test_a_forged_answer_is_refused(club):
    a = club.people[0]
    await a.says("/learn", a.private)
    for data in ("ln:none", "ln:take:13", "ln:take:0:0", "ln:win:2", "ln:call:4", "ln:take:x"):
        assert "not one of mine" in await a.presses(a.hand, {"callback_data": data})
