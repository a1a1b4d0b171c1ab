"""A hand's review. It is only ever shown in the private chat of the person who asked."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens import history
from bot.chat.screens.scene import Scene, trump_name
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.table.view import PastHand
from bot.wording.coaching import Remark


def verdict(scene: Scene, hand: PastHand, remarks: Sequence[Remark]) -> Screen:
    words = scene.words
    series = scene.table.series
    key = "review-title-deal" if series else "review-title"
    heading = [words(key, number=series.number if series else hand.number)]
    if hand.trump:
        heading.append(words("review-trump", trump=trump_name(hand.trump, words)))
    tricks = sorted({remark.trick for remark in remarks if remark.trick})
    seeing = [
        Button(words("button-see-trick", trick=n), _page(scene, hand.number, n)) for n in tricks
    ]
    near = [n for n in (hand.number - 1, hand.number + 1) if 1 <= n <= len(scene.results)]
    others = [Button(words("button-other-hand", number=n), _page(scene, n)) for n in near]
    rows = [
        *in_rows(seeing, 3),
        [Button(words("button-all-cards"), _page(scene, hand.number, 0))],
        *in_rows(others, 2),
    ]
    first, *rest = (remark.lines for remark in remarks)
    text = words.blocks([words.side_by_side(*heading), *first], *rest, [words("review-fair")])
    return Screen(text, [row[::-1] if words.rtl else row for row in rows])


def trick(scene: Scene, hand: PastHand, step: int, remarks: Sequence[Remark]) -> Screen:
    words = scene.words
    said = (remark.lines for remark in remarks if remark.trick == step)
    takers = [
        scene.rules.side_of(t.best)
        for t in hand.tricks[:step]
        if t.best is not None and len(t.plays) == scene.rules.players
    ]
    taken = scene.by_side([takers.count(side) for side in range(scene.rules.sides)])
    tally = [words("review-tricks", tricks=taken)] if step else []
    text = words.blocks(history.all_cards_up(scene, hand, step), tally, *said).rstrip()
    turning = history.steps(scene, hand, step, lambda to: _page(scene, hand.number, to))
    return Screen(text, [turning, [Button(words("button-back"), _page(scene, hand.number))]])


def while_playing(screen: Screen, scene: Scene, table_id: int, cards_are_here: bool) -> Screen:
    """For a player in a match, whose cards the review may have pushed up the chat."""
    words = scene.words
    back = Button(words("button-back-to-table"), data(Code.WHICH, table_id, "table"))
    text = f"{screen.text}\n\n{words.lines(words('review-meanwhile'))}"
    return Screen(text, [*screen.keyboard, [back]] if cards_are_here else screen.keyboard)


def _page(scene: Scene, *where: int) -> str:
    return data(Code.REVIEW_PAGE, scene.table.code, *where)
