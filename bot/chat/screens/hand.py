"""One player's hand. It repeats the trick, so that nobody must switch chats to decide."""

from collections.abc import Sequence
from itertools import groupby

from bot.ai.hints import Hint
from bot.chat.callbacks import Code, data, data_for, slots
from bot.chat.screens import buttons, news, results, tricks
from bot.chat.screens.scene import (
    SIDES,
    SUIT_SIGNS,
    Scene,
    card_face,
    card_faces,
    trump_name,
    trump_sign,
)
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import PACK, in_order, places_in_a_hand, suit_of
from bot.game.hand import KEEP, PASS, REDEAL, Phase
from bot.locales import Words
from bot.table.invitations import Withdraw
from bot.table.play import Move, PutBack
from bot.wording import names
from bot.wording.options import house_line

WIDEST_ROW = 5  # With more, a narrow phone cuts the labels.
PLAYABLE = "▸"  # Older apps ignore a button's colour.


def placeholder(words: Words, dealt: bool) -> Screen:
    """Holds no cards, because an old server would show it to the whole group."""
    return Screen(words.lines(words("hand-blank" if dealt else "hand-coming")))


def hand(scene: Scene, group: str | None, confirming: bool) -> Screen:
    """`group` is the title of the table's chat, for a hand that is shown outside it."""
    words, heading = scene.words, []
    if group is not None:
        title = names.clean(group, 28) or words("unnamed-group")
        heading = [words("hand-of", group=names.marked_up(title, words))]
    if scene.table.match is None:
        text = words("hand-coming" if scene.table.status.is_open else "refused-table-closed")
        return Screen(words.lines(*heading, text))
    if not scene.table.status.is_open:
        return Screen(words.lines(*heading, *results.ending_lines(scene)))

    match = scene.match
    if match.phase is Phase.OVER:
        verdict, *rest = results.result_blocks(scene, match.hand_number)
        top = [
            *heading,
            *news.pause_line(scene),
            *_how_it_went(scene),
            *scene.missed_turn(scene.own.seat),
            *verdict,
        ]
        return Screen(words.blocks(top, *rest, news.lines(scene)), _controls(scene))
    top = [*heading, *_prompt(scene), *_standing(scene)]
    told = news.lines(scene)
    if match.phase is Phase.CALL:
        told = [*_how_it_went(scene), *told]
    text = words.blocks(top, tricks.so_far(scene), tricks.last(scene, match.last_trick), told)
    return Screen(text, _keyboard(scene, confirming))


def with_table(table: Screen, scene: Scene, confirming: bool) -> Screen:
    """In a player's own chat, the table and the hand are one message."""
    prompt = [line for line in _prompt(scene) if line not in news.pause_line(scene)]
    if scene.rules.sides == 2 and scene.match.phase is Phase.PLAY:
        prompt.append(
            scene.words("hand-tricks", tricks=_us_and_them(scene, scene.match.tricks_won))
        )
    text = table.text + "\n\n" + scene.words.lines(*prompt) if prompt else table.text
    rows = _keyboard(scene, confirming)
    if scene.table.invitation and any(seat.computer for seat in scene.table.seats):
        rows.append([buttons.button(scene, Withdraw())])
    return Screen(text, rows, table.picture)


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
    lines = news.pause_line(scene)
    if scene.table.seats[own.seat].away:
        lines.append(words("hand-away"))
    elif scene.turn == own.seat:
        lines.append(_your_turn(scene))
        if scene.table.nudged:
            lines.append(words("hand-hurry"))
    elif scene.turn is not None:
        key = "hand-waiting-call" if match.phase is Phase.CALL else "hand-waiting"
        lines.append(
            words(key, name=scene.to_the_viewer(scene.table.seats[scene.turn].person, scene.turn))
        )
    lines += scene.missed_turn(own.seat)
    if match.phase is Phase.CALL and own.held:
        lines.append(card_faces(in_order(own.held, None), words))
    return lines + scene.last_draw(own)


def _standing(scene: Scene) -> list[str]:
    """Trump, the tricks, the marks and who is who, from the holder's side of the table."""
    words, match, rules, own = scene.words, scene.match, scene.rules, scene.own.seat
    side, lines = rules.side_of(own), []
    hakem = scene.table.seats[match.hakem].person
    crown = words(
        "hand-hakem", name=words("you") if hakem == scene.viewer else scene.names[match.hakem]
    )
    if match.trump:
        trump = words("hand-trump", trump=trump_name(match.trump, words))
        lines += [words.side_by_side(trump, crown), *scene.order_line()]
    if rules.sides > 2:
        lines += scene.counts(match.score, match.tricks_won, named=True)
    else:
        if match.phase is Phase.PLAY:
            lines.append(words("hand-tricks", tricks=_us_and_them(scene, match.tricks_won)))
        lines.append(
            words("hand-marks", marks=_us_and_them(scene, match.score), points=rules.points)
        )
    if partners := [scene.names[n] for n in range(side, rules.players, rules.sides) if n != own]:
        lines.append(
            words(
                "hand-partner", count=len(partners), side=SIDES[side], names=words.joined(partners)
            )
        )
    return [*lines, *house_line(scene.table.options, words)]


def _us_and_them(scene: Scene, numbers: Sequence[int]) -> str:
    side = scene.rules.side_of(scene.own.seat)
    key = "us-and-them" if scene.rules.has_partners else "you-and-them"
    return scene.words(key, us=numbers[side], them=numbers[1 - side])


def _how_it_went(scene: Scene) -> list[str]:
    """The latest finished hand, in a word."""
    if not scene.results:
        return []
    won = scene.results[-1].result.points[scene.rules.side_of(scene.own.seat)]
    return [scene.words("hand-won" if won else "hand-lost", number=len(scene.results))]


def _your_turn(scene: Scene) -> str:
    words, own = scene.words, scene.own
    if own.picked:
        return scene.revoke_warning(own) or words("hand-confirm", card=scene.card(own.picked))
    task, values = scene.task(own)
    return words(f"hand-your-{task}", **values)


def _keyboard(scene: Scene, confirming: bool) -> list[Sequence[Button]]:
    match, own = scene.match, scene.own
    position = (match.deal_number, own.seat, len(own.received) - len(own.held))
    rows: list[Sequence[Button]] = []
    if match.phase in (Phase.CALL, Phase.DRAW):
        choices = [
            Button(
                _choice_label(move, scene.words),
                data_for(Move(match.move_number, move), scene.table.id),
            )
            for move in own.moves
        ]
        rows += [row for row in (choices[:4], choices[4:7], choices[7:]) if row]
    if match.trump:
        rows += _card_rows(scene, position, confirming)
    if own.picked:
        slot = next(slot for slot, card in slots(own) if card == own.picked)
        if own.forfeit:
            confirm = scene.button("button-revoke", Code.REVOKE, *position, slot, style="danger")
        else:
            action = Code.DISCARD if match.phase is Phase.DISCARD else Code.PLAY
            confirm = scene.button("button-confirm", action, *position, slot, style="success")
        # Below the cards, where the second half of a double tap cannot land on it.
        rows.append(
            [confirm, Button(scene.words("button-cancel"), data_for(PutBack(), scene.table.id))]
        )
    elif own.moves and scene.table.hints:
        rows.append([scene.button("button-hint", Code.HINT)])
    return rows + _controls(scene)


def _choice_label(move: str, words: Words) -> str:
    if move in SUIT_SIGNS:
        return words(f"button-call-{move}")
    return words(f"button-{move}" if move in (KEEP, PASS, REDEAL) else f"call-{move}")


def _card_rows(
    scene: Scene, position: tuple[int, int, int], confirming: bool
) -> list[Sequence[Button]]:
    own, rows = scene.own, []
    if scene.match.phase is Phase.DISCARD:
        action = Code.PICK_DISCARD if confirming else Code.DISCARD
    else:
        action = Code.PICK if confirming else Code.PLAY
    prefix = data(action, scene.table.id, *position)
    places = places_in_a_hand(scene.match.trump)
    held = sorted(slots(own), key=lambda entry: places[entry[1]])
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
    return buttons.rows(scene, buttons.in_sight_of(scene, scene.viewer), agreeing=True)
