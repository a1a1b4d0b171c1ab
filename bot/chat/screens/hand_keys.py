"""A hand's keyboard.

A chat hangs from its last line, so the cards are always the last rows. Whatever comes and goes is
above them, where it moves none, and where the second half of a double tap cannot land on it.
"""

from itertools import groupby

from bot.chat.callbacks import Code, data, data_for, slots
from bot.chat.screens import buttons
from bot.chat.screens.buttons import Rows
from bot.chat.screens.scene import SUIT_SIGNS, Scene, card_face
from bot.chat.screens.screen import Button, in_rows
from bot.game.cards import places_in_a_hand, suit_of
from bot.game.hand import KEEP, PASS, REDEAL, Phase
from bot.table.invitations import Withdraw
from bot.table.play import Move, PutBack

WIDEST_ROW = 5  # With more, a narrow phone cuts the labels.
PLAYABLE = "▸"  # Older apps ignore a button's colour.


def keyboard(scene: Scene, pressing: Rows, confirming: bool, app: Button | None) -> Rows:
    table, own, rows = scene.table, scene.own, list(pressing)
    if table.invitation and any(seat.computer for seat in table.seats):
        rows.append([buttons.button(scene, Withdraw())])
    if own.picked:
        rows.append(_yes_or_no(scene))
    else:
        may_ask = table.hints and own.moves and table.awaited is not None
        hint = [scene.button("button-hint", Code.HINT)] if may_ask else []
        rows.append([*hint, app] if app else hint)
    if scene.match.phase in (Phase.CALL, Phase.DRAW):
        choices = [_choice(scene, move) for move in own.moves]
        rows += [choices[:4], choices[4:7], choices[7:]]
    if scene.match.trump and scene.match.phase is not Phase.OVER:
        rows += _cards(scene, confirming)
    return [row for row in rows if row]


def _position(scene: Scene) -> tuple[int, int, int]:
    own = scene.own
    return scene.match.deal_number, own.seat, len(own.received) - len(own.held)


def _yes_or_no(scene: Scene) -> list[Button]:
    own, position = scene.own, _position(scene)
    slot = next(slot for slot, card in slots(own) if card == own.picked)
    if own.forfeit:
        yes = scene.button("button-revoke", Code.REVOKE, *position, slot, style="danger")
    else:
        code = Code.DISCARD if scene.match.phase is Phase.DISCARD else Code.PLAY
        yes = scene.button("button-confirm", code, *position, slot, style="success")
    return [yes, Button(scene.words("button-cancel"), data_for(PutBack(), scene.table.id))]


def _choice(scene: Scene, move: str) -> Button:
    words, card = scene.words, scene.own.offered
    if move == KEEP and card:
        label = words("button-keep-card", card=scene.card(card))
    elif move in SUIT_SIGNS:
        label = words(f"button-call-{move}")
    else:
        label = words(f"button-{move}" if move in (PASS, REDEAL) else f"call-{move}")
    tap = data_for(Move(scene.match.move_number, move), scene.table.id)
    return Button(label, tap, style="primary")


def _cards(scene: Scene, ask_first: bool) -> Rows:
    if scene.match.phase is Phase.DISCARD:
        code = Code.PICK_DISCARD if ask_first else Code.DISCARD
    else:
        code = Code.PICK if ask_first else Code.PLAY
    return card_rows(scene, data(code, scene.table.id, *_position(scene)))


def card_rows(scene: Scene, prefix: str) -> Rows:
    """A row for each suit. A button's data is the prefix and its card's slot."""
    own, rows = scene.own, []
    places = places_in_a_hand(scene.match.trump)
    held = sorted(slots(own), key=lambda entry: places[entry[1]])
    for _, suit in groupby(held, key=lambda entry: suit_of(entry[1])):
        row = []
        for slot, card in suit:
            face, tap = card_face(card, scene.words), f"{prefix}:{slot}"
            playable = card in own.moves
            row.append(
                Button(PLAYABLE + face, tap, style="primary") if playable else Button(face, tap)
            )
        rows += in_rows(row, WIDEST_ROW)
    return rows
