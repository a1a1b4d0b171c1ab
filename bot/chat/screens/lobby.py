"""The lobby, and its rules page."""

from collections.abc import Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens import options
from bot.chat.screens.scene import SIDES, Scene, private_link
from bot.chat.screens.screen import Button, Screen
from bot.tables import lifecycle
from bot.tables.options import CHOICES

# The turn clock is the admins' to set.
LOBBY_OPTIONS = tuple(key for key in CHOICES if key != "turn_seconds")


def lobby(scene: Scene, bot: str) -> Screen:
    table, words, rules = scene.table, scene.words, scene.rules
    if not table.is_open:
        expired = table.reason == lifecycle.EXPIRED
        return Screen(words.lines(words("lobby-expired" if expired else "lobby-ended")))

    shown = [
        words("free-seat") if seat.free else f"🤖 {name}" if seat.computer else name
        for seat, name in zip(table.seats, scene.names, strict=True)
    ]
    picks_sides = rules.has_partners and rules.partners == "choose"
    if picks_sides:
        seats = [f"{SIDES[s]} {words.joined(shown[s :: rules.sides])}" for s in range(rules.sides)]
        joins = [
            Button(words("button-join-side", side=SIDES[side]), data(Action.JOIN, table.id, side))
            for side in range(rules.sides)
        ]
    else:
        seats = [f"• {name}" for name in shown]
        joins = [scene.button("button-join", Action.JOIN)]

    start = scene.button("button-start", Action.START, style="success")
    rows: list[Sequence[Button]] = [] if table.chat.private else [joins]
    if table.choosing:
        notes, choices = options.page(
            table.options, LOBBY_OPTIONS, words, lambda k, v: data(Action.OPTION, table.id, k, v)
        )
        rows += [*choices, [scene.button("button-back", Action.PAGE, 0), start]]
    else:
        notes = [*options.differences(table.options, words), words("lobby-help")]
        if not table.chat.private:
            add = scene.button("button-add-computer", Action.ADD_COMPUTER)
            rows.append([add, scene.button("button-leave", Action.LEAVE)])
        rows.append([scene.button("button-rules", Action.PAGE, 1), start])
    if unreached := scene.unreached("lobby-unreached"):
        rows.append([Button(words("button-in-private"), url=private_link(bot, table))])
    title = words("lobby-title", players=rules.players, points=rules.points)
    return Screen(words.lines(title, "", *seats, "", *notes, *unreached), rows)
