from random import Random

import pytest

from bot.ai import levels
from bot.ai.manners import lowest_equal
from bot.ai.position import Position
from bot.ai.review import A_TRICK
from bot.game.cards import PACK
from bot.game.view import view
from bot.lessons import LESSONS, Exercise
from bot.locales import LANGUAGES, words_for
from bot.sandbox.content import units


def questions(lesson):
    at = Exercise(lesson)
    while not at.solved:
        yield at
        at = at.after(at.right[0])


QUESTIONS = [at for lesson in LESSONS for at in questions(lesson)]
each_question = pytest.mark.parametrize(
    "at", QUESTIONS, ids=lambda at: f"{at.lesson.name}-{len(at.answers) + 1}"
)


@each_question
def test_it_is_the_learners_turn_in_a_real_deal_and_every_right_answer_plays_on(at):
    assert sorted(" ".join(at.lesson.deal).split()) == sorted(PACK)
    own = at.view("Learner").own
    assert set(at.right) < set(own.moves)
    for move in at.right:
        assert not at.after(move).table().match.hand.trick or not at.after(move).solved


@pytest.mark.expert
@each_question
def test_the_expert_confirms_the_answer(at):
    seen, rng = view(at.table().match, 0), Random(0)
    position, chosen = Position(seen), levels.player("expert")(seen, rng, 2)
    assert chosen in (lowest_equal(position, move) if seen.trump else move for move in at.right)
    values = levels.evaluator()(seen, seen.moves, rng, 3, evenly=True)
    worth = {move: value.marks + A_TRICK * value.tricks for move, value in values.items()}
    wrong = [worth[move] for move in seen.moves if move not in at.right]
    assert min(worth[move] for move in at.right) > max(wrong)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tip_has_a_lesson_and_every_correction_fits_an_alert(language):
    words = words_for(language)
    tips = words("tips").count("•")
    assert sum(lesson.part == "tips" for lesson in LESSONS) == tips + 1  # One tip says two things.
    for at in QUESTIONS:
        why = words(f"lesson-{at.lesson.name}-{len(at.answers) + 1}-wrong")
        assert units(words("lesson-try-again", why=why)) <= 200 and "<" not in why
