"""One player's hand. It repeats the trick, so that nobody must switch chats to decide."""

from collections.abc import Sequence
from itertools import groupby

from bot.ai.hints import Hint
from bot.chat.callbacks import Action, data
from bot.chat.screens import names
from bot.chat.screens import table as public
from bot.chat.screens.scene import SUIT_SIGNS, Scene, card_face, card_faces, trump_sign
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import PACK, in_order, of_suit, suit_of
from bot.game.hand import KEEP, PASS, REDEAL, Phase
from bot.locales import Words
from bot.tables.model import Status
from bot.tables.play import slots

WIDEST_ROW = 5  # With more, a narrow phone cuts the labels.
PLAYABLE = "▸"  # Older apps ignore a button's colour.


def placeholder(words: Words) -> Screen:
    """Holds no cards, because an old server would show it to the whole group."""
    return Screen(words.lines(words("hand-coming")))


def hand(scene: Scene, seat: int, in_private: bool) -> Screen:
    words = scene.words
    title = names.clean(scene.table.chat.title, 28) or words("unnamed-group")
    heading = [words("hand-of", group=names.marked_up(title, words))] * in_private
    if not scene.started:
        text = words("hand-coming" if scene.table.is_open else "refused-table-closed")
        return Screen(words.lines(*heading, text))
    if not scene.table.is_open:
        return Screen(words.lines(*heading, *public.ending_lines(scene)))

    view = scene.view
    if view.phase is Phase.OVER:
        lines = [*public.pause_line(scene), *public.result_lines(scene, view.number)]
        return Screen(words.lines(*heading, *lines), _controls(scene, seat))
    lines = _prompt(scene, seat)
    if view.trump:
        trump = trump_sign(view.trump, words)
        lines += [words("hand-trump", trump=trump, name=scene.names[view.hakem])]
        lines += public.order_line(scene)
    if view.phase is Phase.PLAY:
        tricks = words("hand-tricks", tricks=scene.by_side(view.tricks_won))
        lines += [words.side_by_side(tricks, words("hand-your-side", side=scene.side_sign(seat)))]
        played = [scene.rules.seat_after(view.leader, step) for step in range(len(view.trick))]
        if trick := [public.seat_line(scene, other) for other in played]:
            lines += ["", *trick]
        # In the group, a shorter hand leaves the table itself in sight.
        if (in_private or not trick) and (last := public.last_trick(scene)):
            lines += ["", *last]
    return Screen(words.lines(*heading, *lines), _keyboard(scene, seat))


def with_table(table: Screen, scene: Scene, seat: int) -> Screen:
    """Alone in a private chat, the table and the hand are one message."""
    prompt = [line for line in _prompt(scene, seat) if line not in public.pause_line(scene)]
    text = table.text + "\n\n" + scene.words.lines(*prompt) if prompt else table.text
    return Screen(text, _keyboard(scene, seat), table.picture)


def hint_text(hint: Hint, words: Words) -> str:
    if hint.move in PACK:
        move = card_face(hint.move, words)
    elif hint.move in (KEEP, PASS, REDEAL):
        move = words(f"button-{hint.move}")
    else:
        move = trump_sign(hint.move, words)
    return words("hint", move=move, reason=words(f"hint-{hint.reason}"))


def _prompt(scene: Scene, seat: int) -> list[str]:
    words, view = scene.words, scene.view
    lines = public.pause_line(scene)
    if scene.table.seats[seat].away:
        lines.append(words("hand-away"))
    elif scene.turn == seat:
        lines += [_your_turn(scene), *[words("hand-hurry")] * scene.nudged]
    elif scene.turn is not None:
        key = "hand-waiting-call" if view.phase is Phase.CALL else "hand-waiting"
        lines.append(words(key, name=scene.names[scene.turn]))
    if view.phase is Phase.CALL and view.hand:
        lines.append(card_faces(in_order(view.hand, None), words))
    if len(view.received) > 5 and view.discarded and not view.plays:
        kept, thrown = card_face(view.received[-1], words), card_face(view.discarded[-1], words)
        lines.append(words("hand-drew", kept=kept, thrown=thrown))
    return lines


def _your_turn(scene: Scene) -> str:
    words, view = scene.words, scene.view
    if (slot := _revoking(scene)) is not None:
        return words("hand-revoke", card=card_face(view.received[slot], words))
    if view.phase is Phase.CALL:
        return words("hand-your-call")
    if view.phase is Phase.DISCARD:
        return words("hand-your-discard", count=view.discards_owed)
    if view.offered:
        return words("hand-your-draw", card=card_face(view.offered, words))
    if not view.trick:
        return words("hand-your-lead")
    led = suit_of(view.trick[0])
    if of_suit(view.hand, led):
        return words("hand-your-follow", suit=SUIT_SIGNS[led])
    return words("hand-your-free")


def _revoking(scene: Scene) -> int | None:
    moment, slot = scene.table.revoking or (None, None)
    return slot if moment == scene.moment and scene.turn == scene.view.seat else None


def _keyboard(scene: Scene, seat: int) -> list[Sequence[Button]]:
    words, view = scene.words, scene.view
    moves = view.moves if scene.turn == seat else []
    moment = (scene.deal, seat, len(view.received) - len(view.hand))
    rows: list[Sequence[Button]] = []
    if view.phase is Phase.CALL:
        calls = [
            Button(
                words("button-redeal") if move == REDEAL else trump_sign(move, words),
                data(Action.CHOOSE, scene.table.id, scene.moment, move),
            )
            for move in moves
        ]
        rows += [row for row in (calls[:4], calls[4:7], calls[7:]) if row]
    elif view.trump:
        if view.phase is Phase.DRAW and moves:
            rows.append(
                [scene.button(f"button-{m}", Action.CHOOSE, scene.moment, m) for m in moves]
            )
        action = Action.DISCARD if view.phase is Phase.DISCARD else Action.PLAY
        held = slots(view)
        order = in_order(view.hand, view.trump)
        held.sort(key=lambda entry: order.index(entry[1]))
        for _, suit in groupby(held, key=lambda entry: suit_of(entry[1])):
            buttons = [
                Button(
                    PLAYABLE * (card in moves) + card_face(card, words),
                    data(action, scene.table.id, *moment, slot),
                    style="primary" if card in moves else None,
                )
                for slot, card in suit
            ]
            rows += in_rows(buttons, WIDEST_ROW)
    if (slot := _revoking(scene)) is not None:
        # Below the cards, where the second half of a double tap cannot land on it.
        confirm = scene.button("button-revoke", Action.REVOKE, *moment, slot, style="danger")
        rows.append([confirm, scene.button("button-cancel", Action.TAKE_BACK)])
    elif moves and scene.table.options.hints:
        rows.append([scene.button("button-hint", Action.HINT)])
    return rows + _controls(scene, seat)


def _controls(scene: Scene, seat: int) -> list[Sequence[Button]]:
    if scene.table.seats[seat].away:
        return [[scene.button("button-come-back", Action.COME_BACK, style="success")]]
    if scene.table.status is Status.PAUSED:
        return [[scene.button("button-resume", Action.RESUME)]]
    return []
