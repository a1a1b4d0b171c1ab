"""One player's hand. It repeats the trick, so that nobody must switch chats to decide."""

from collections.abc import Sequence
from itertools import groupby

from bot.ai.hints import Hint
from bot.chat.callbacks import Action, data, slots
from bot.chat.screens import names
from bot.chat.screens import table as public
from bot.chat.screens.scene import SUIT_SIGNS, Scene, card_face, card_faces, trump_sign
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import PACK, in_order, of_suit, suit_of
from bot.game.hand import KEEP, PASS, REDEAL, Phase
from bot.locales import Words
from bot.tables.status import Status

WIDEST_ROW = 5  # With more, a narrow phone cuts the labels.
PLAYABLE = "▸"  # Older apps ignore a button's colour.


def placeholder(words: Words) -> Screen:
    """Holds no cards, because an old server would show it to the whole group."""
    return Screen(words.lines(words("hand-coming")))


def hand(scene: Scene, group: str | None) -> Screen:
    """`group` is the title of the table's chat, for a hand that is shown outside it."""
    words, heading = scene.words, []
    if group is not None:
        title = names.clean(group, 28) or words("unnamed-group")
        heading = [words("hand-of", group=names.marked_up(title, words))]
    if scene.table.match is None:
        text = words("hand-coming" if scene.table.status.is_open else "refused-table-closed")
        return Screen(words.lines(*heading, text))
    if not scene.table.status.is_open:
        return Screen(words.lines(*heading, *public.ending_lines(scene)))

    match = scene.match
    if match.phase is Phase.OVER:
        lines = [*public.pause_line(scene), *public.result_lines(scene, match.hand_number)]
        return Screen(words.lines(*heading, *lines), _controls(scene))
    lines = _prompt(scene)
    if match.trump:
        trump = trump_sign(match.trump, words)
        lines += [words("hand-trump", trump=trump, name=scene.names[match.hakem])]
        lines += public.order_line(scene)
    if match.phase is Phase.PLAY:
        tricks = words("hand-tricks", tricks=scene.by_side(match.tricks_won))
        side = words("hand-your-side", side=scene.side_sign(scene.own.seat))
        lines += [words.side_by_side(tricks, side)]
        if trick := [public.seat_line(scene, play.seat) for play in match.trick.plays]:
            lines += ["", *trick]
        # In the group, a shorter hand leaves the table itself in sight.
        if (heading or not trick) and (last := public.last_trick(scene)):
            lines += ["", *last]
    return Screen(words.lines(*heading, *lines), _keyboard(scene))


def with_table(table: Screen, scene: Scene) -> Screen:
    """In a player's own chat, the table and the hand are one message."""
    prompt = [line for line in _prompt(scene) if line not in public.pause_line(scene)]
    text = table.text + "\n\n" + scene.words.lines(*prompt) if prompt else table.text
    return Screen(text, _keyboard(scene), table.picture)


def hint_text(hint: Hint, words: Words) -> str:
    if hint.move in PACK:
        move = card_face(hint.move, words)
    elif hint.move in (KEEP, PASS, REDEAL):
        move = words(f"button-{hint.move}")
    else:
        move = trump_sign(hint.move, words)
    return words("hint", move=move, reason=words(f"hint-{hint.reason}"))


def _prompt(scene: Scene) -> list[str]:
    words, match, own = scene.words, scene.match, scene.own
    lines = public.pause_line(scene)
    if scene.table.seats[own.seat].away:
        lines.append(words("hand-away"))
    elif scene.turn == own.seat:
        lines.append(_your_turn(scene))
        if scene.table.nudged:
            lines.append(words("hand-hurry"))
    elif scene.turn is not None:
        key = "hand-waiting-call" if match.phase is Phase.CALL else "hand-waiting"
        lines.append(words(key, name=scene.names[scene.turn]))
    if match.phase is Phase.CALL and own.held:
        lines.append(card_faces(in_order(own.held, None), words))
    if len(own.received) > 5 and own.discarded and not (match.trick.plays or match.last_trick):
        kept, thrown = card_face(own.received[-1], words), card_face(own.discarded[-1], words)
        lines.append(words("hand-drew", kept=kept, thrown=thrown))
    return lines


def _your_turn(scene: Scene) -> str:
    words, match, own = scene.words, scene.match, scene.own
    if own.revoking:
        return words("hand-revoke", card=card_face(own.revoking, words))
    if match.phase is Phase.CALL:
        return words("hand-your-call")
    if match.phase is Phase.DISCARD:
        return words("hand-your-discard", count=own.discards_owed)
    if own.offered:
        return words("hand-your-draw", card=card_face(own.offered, words))
    if not match.trick.plays:
        return words("hand-your-lead")
    led = suit_of(match.trick.plays[0].card)
    if of_suit(own.held, led):
        return words("hand-your-follow", suit=SUIT_SIGNS[led])
    return words("hand-your-free")


def _keyboard(scene: Scene) -> list[Sequence[Button]]:
    words, match, own = scene.words, scene.match, scene.own
    position = (match.deal_number, own.seat, len(own.received) - len(own.held))
    rows: list[Sequence[Button]] = []
    if match.phase is Phase.CALL:
        calls = [
            Button(
                words("button-redeal") if move == REDEAL else trump_sign(move, words),
                data(Action.CHOOSE, scene.table.id, match.move_number, move),
            )
            for move in own.moves
        ]
        rows += [row for row in (calls[:4], calls[4:7], calls[7:]) if row]
    elif match.trump:
        if match.phase is Phase.DRAW and own.moves:
            rows.append(
                [
                    scene.button(f"button-{m}", Action.CHOOSE, match.move_number, m)
                    for m in own.moves
                ]
            )
        rows += _card_rows(scene, position)
    if own.revoking:
        slot = next(slot for slot, card in slots(own) if card == own.revoking)
        # Below the cards, where the second half of a double tap cannot land on it.
        confirm = scene.button("button-revoke", Action.REVOKE, *position, slot, style="danger")
        rows.append([confirm, scene.button("button-cancel", Action.TAKE_BACK)])
    elif own.moves and scene.table.options.hints:
        rows.append([scene.button("button-hint", Action.HINT)])
    return rows + _controls(scene)


def _card_rows(scene: Scene, position: tuple[int, int, int]) -> list[Sequence[Button]]:
    own, rows = scene.own, []
    action = Action.DISCARD if scene.match.phase is Phase.DISCARD else Action.PLAY
    prefix = data(action, scene.table.id, *position)
    order = in_order(own.held, scene.match.trump)
    held = sorted(slots(own), key=lambda entry: order.index(entry[1]))
    for _, suit in groupby(held, key=lambda entry: suit_of(entry[1])):
        buttons = []
        for slot, card in suit:
            face, tap = card_face(card, scene.words), f"{prefix}:{slot}"
            playable = card in own.moves
            buttons.append(
                Button(PLAYABLE + face, tap, style="primary") if playable else Button(face, tap)
            )
        rows += in_rows(buttons, WIDEST_ROW)
    return rows


def _controls(scene: Scene) -> list[Sequence[Button]]:
    if scene.table.seats[scene.own.seat].away:
        return [[scene.button("button-come-back", Action.COME_BACK, style="success")]]
    if scene.table.status is Status.PAUSED:
        return [[scene.button("button-resume", Action.RESUME)]]
    return []
