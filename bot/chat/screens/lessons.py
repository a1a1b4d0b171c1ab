"""A lesson, which looks like a hand, and the list of them."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens import hand_keys, tricks
from bot.chat.screens.home import Way
from bot.chat.screens.scene import Scene, card_faces, trump_name
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import SUITS, in_order
from bot.game.hand import Move, Phase
from bot.lessons import LESSONS, PARTS, Exercise, Lesson
from bot.locales import Words
from bot.wording import lessons

SIGNS = {"basics": "🎓", "tips": "💡"}


def choices(scene: Scene) -> Sequence[Move]:
    """A button names its move by its place among these."""
    return SUITS if scene.match.phase is Phase.CALL else scene.own.received


def exercise(at: Exercise, taps: Sequence[int], scene: Scene) -> Screen:
    """`taps` gave the answers so far."""
    words, match, lesson = scene.words, scene.match, at.lesson
    top = [f"🎓 <b>{words(f'lesson-{lesson.name}')}</b>", lessons.title(lesson, words)]
    table = [words("hand-trump", trump=trump_name(match.trump, words))] if match.trump else []
    if sum(match.tricks_won) > 2:
        table += scene.counts(match.score, match.tricks_won, named=True)
    table += tricks.so_far(scene) or tricks.last(scene, match.last_trick)
    if match.phase is Phase.CALL:
        table.append(card_faces(in_order(scene.own.held, None), words))
    text = words.blocks([words.side_by_side(*top)], table, [lessons.task(at, words)])
    every = Button(words("button-lessons"), data(Code.LESSON))
    if at.solved:
        return Screen(text, [[every], *([each] for each in _ways_on(lesson, words))])
    prefix = data(Code.LESSON, lesson.name, *taps)
    if match.phase is Phase.CALL:
        suits = [
            Button(words(f"button-call-{suit}"), f"{prefix}:{place}", style="primary")
            for place, suit in enumerate(SUITS)
        ]
        return Screen(text, [[every], suits])
    return Screen(text, [[every], *hand_keys.card_rows(scene, prefix)])


def contents(words: Words) -> Screen:
    blocks, rows = [], []
    for part in PARTS:
        own = [each for each in LESSONS if each.part == part]
        listed = (
            words("queue-place", place=place, names=words(f"lesson-{each.name}"))
            for place, each in enumerate(own, 1)
        )
        blocks.append([f"{SIGNS[part]} <b>{words(f'lessons-{part}')}</b>", *listed])
        buttons = [
            Button(SIGNS[part] + words.number(place), data(Code.LESSON, each.name))
            for place, each in enumerate(own, 1)
        ]
        rows += [row[::-1] if words.rtl else row for row in in_rows(buttons, 6)]
    rules = Button(words("button-home-rules"), data(Code.HOME, Way.RULES))
    rows.append([rules, Button(words("button-home"), data(Code.HOME))])
    return Screen(words.blocks(*blocks), rows)


def _ways_on(lesson: Lesson, words: Words) -> list[Button]:
    following, ways = lesson.following, []
    if following is None or following.part != lesson.part:
        ways.append(Button(words("button-home-computers"), data(Code.HOME, Way.COMPUTERS)))
    if following:
        label = lessons.next_label(following, words)
        ways.append(Button(label, data(Code.LESSON, following.name), style="primary"))
    return ways
