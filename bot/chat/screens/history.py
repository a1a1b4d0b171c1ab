"""/history: recent matches, a match's hands, and a finished hand trick by trick."""

from collections.abc import Callable, Collection, Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens import results
from bot.chat.screens.scene import Scene, card_face, card_faces, trump_sign
from bot.chat.screens.score import score_lines
from bot.chat.screens.screen import Button, Keyboard, Screen, in_rows, packed
from bot.game.cards import in_order, without
from bot.locales import Words
from bot.table.view import PastHand, ResultView
from bot.wording.actions import NAME_IN_A_SENTENCE


def recent(
    scenes: Sequence[Scene], void: Collection[int], notes: list[str], words: Words
) -> Screen:
    lines, buttons = [words("history-title")], []
    for scene in scenes:
        result, label = scene.table.result, scene.numbered(words("history-in-play"))
        if result:
            lines += ["", *results.match_heading(scene)]
            for side, marks in enumerate(scene.match.score):
                sign = "🏆" if side in scene.winners else "▫️"
                lines.append(
                    words("side-marks", side=sign, names=scene.side_names(side), count=marks)
                )
            lines += [words("match-void")] if scene.table.id in void else scene.counts_for()
            label = _label(scene, result)
        buttons.append(Button(label, data(Code.HISTORY, scene.table.id)))
    return Screen(words.lines(*lines, *notes), packed(buttons))


def _label(scene: Scene, result: ResultView) -> str:
    if result.match_number or scene.table.host is None:
        return scene.words("button-match", number=result.match_number or 0)
    host = scene.on_a_button(scene.table.host.id, NAME_IN_A_SENTENCE)
    return scene.words("button-match-guest", name=host, score=scene.by_side(scene.match.score))


def hands(scene: Scene, void: bool, for_a_referee: Keyboard) -> Screen:
    words = scene.words
    buttons = [
        Button(words.number(number), data(Code.HISTORY, scene.table.id, number, 0))
        for number in range(1, len(scene.results) + 1)
    ]
    back = Button(words("button-back"), data(Code.HISTORY, 0))
    notes = [words("match-void")] * void + [words("history-pick")] * bool(buttons)
    rows = [*in_rows(buttons, 6), [back], *for_a_referee]
    return Screen(words.blocks(score_lines(scene), notes), rows)


def trick(scene: Scene, hand: PastHand, step: int) -> Screen:
    turning = steps(
        scene, hand, step, lambda to: data(Code.HISTORY, scene.table.id, hand.number, to)
    )
    leaving = [
        results.review_button(scene, hand.number),
        scene.button("button-back", Code.HISTORY),
    ]
    return Screen(scene.words.lines(*all_cards_up(scene, hand, step)).rstrip(), [turning, leaving])


def steps(scene: Scene, hand: PastHand, step: int, to: Callable[[int], str]) -> list[Button]:
    step, words = min(step, len(hand.tricks)), scene.words
    near = [("button-previous", step - 1), ("button-next", step + 1)]
    row = [Button(words(key), to(n)) for key, n in near if 0 <= n <= len(hand.tricks)]
    return row[::-1] if words.rtl else row


def all_cards_up(scene: Scene, hand: PastHand, step: int) -> list[str]:
    """Step 0 is the deal. Each later step shows a trick and the cards left after it."""
    words, rules, rounds, number = scene.words, scene.rules, hand.tricks, hand.number
    step = min(step, len(rounds))
    held = list(hand.deal)
    for earlier in rounds[:step]:
        for play in earlier.plays:
            held[play.seat] = without(held[play.seat], [play.card])

    trump = trump_sign(hand.trump, words)
    plays, winner = (rounds[step - 1].plays, rounds[step - 1].best) if step else ((), None)
    if step:
        lines = [words("history-trick", number=number, trump=trump, trick=step, tricks=len(rounds))]
    else:
        lines = [words("history-deal", number=number, trump=trump)]
    for place in range(rules.players):
        seat = rules.seat_after(plays[0].seat if plays else hand.hakem, place)
        parts = [scene.side_sign(seat)]
        if seat == hand.hakem:
            parts.append("👑")
        parts.append(
            scene.name(plays[place].person if place < len(plays) else hand.players[seat], seat)
        )
        if place < len(plays):
            parts.append(f" <b>{card_face(plays[place].card, words)}</b>")
        if seat == winner:
            parts.append(words("sign-took"))
        lines += ["", " ".join(parts), card_faces(in_order(held[seat], hand.trump), words)]
    return lines
