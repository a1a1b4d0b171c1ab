"""What a lesson says, in either frontend."""

from bot.game.cards import PACK, suit_of
from bot.game.hand import Move
from bot.lessons import Exercise, Lesson
from bot.locales import Words
from bot.wording.table import TableText


def title(lesson: Lesson, words: Words) -> str:
    return words(f"lessons-{lesson.part}-at", number=lesson.series.number, of=lesson.series.of)


def task(exercise: Exercise, words: Words) -> str:
    """Or, once it is solved, what it has shown."""
    name, step = exercise.lesson.name, len(exercise.answers) + 1
    return words(f"lesson-{name}-done" if exercise.solved else f"lesson-{name}-{step}")


def why_not(exercise: Exercise, move: Move, text: TableText) -> str:
    words, own, match = text.words, text.table.own, text.table.match
    assert own and match
    if move in PACK and move not in own.moves:
        led = text.suit(suit_of(match.trick.plays[0].card))
        why = words("lesson-revoke", suit=led)
    else:
        why = words(f"lesson-{exercise.lesson.name}-{len(exercise.answers) + 1}-wrong")
    return words("lesson-try-again", why=why)


def next_label(following: Lesson, words: Words) -> str:
    return words("button-lesson-next" if following.series.number > 1 else "button-lesson-tips")
