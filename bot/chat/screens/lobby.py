"""The lobby, and its rules page."""

from collections.abc import Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens import news, options
from bot.chat.screens.scene import SIDES, Scene, private_link
from bot.chat.screens.screen import Button, Screen
from bot.tables.lobby import OPTIONS
from bot.tables.status import Reason
from bot.wording.options import applies


def lobby(scene: Scene, bot: str, rules_page: bool, private: bool) -> Screen:
    table, words, rules = scene.table, scene.words, scene.rules
    if not table.status.is_open:
        expired = table.reason in (Reason.EXPIRED, Reason.IDLE)
        return Screen(words.lines(words("lobby-expired" if expired else "lobby-ended")))

    shown = [
        name if seat.person else f"🤖 {name}" if seat.computer else words("free-seat")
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
    rows: list[Sequence[Button]] = [] if private else [joins]
    if rules_page:
        keys = [key for key in OPTIONS if applies(key, table.options)]
        notes, choices = options.page(
            table.options, keys, words, lambda k, v: data(Action.OPTION, table.id, k, v)
        )
        rows += [*choices, [scene.button("button-back", Action.PAGE, 0), start]]
    else:
        notes = [*options.differences(table.options, words), words("lobby-help")]
        if not private:
            row = [scene.button("button-add-computer", Action.ADD_COMPUTER)]
            if any(seat.computer for seat in table.seats):
                row.append(scene.button("button-remove-computer", Action.REMOVE_COMPUTER))
            rows.append([*row, scene.button("button-leave", Action.LEAVE)])
        rows.append([scene.button("button-rules", Action.PAGE, 1), start])
    if unreached := scene.unreached("lobby-unreached"):
        rows.append([Button(words("button-in-private"), url=private_link(bot, table.code))])
    notes += news.lines(scene)
    rows += news.vote_buttons(scene)
    title = words("lobby-title", players=rules.players, points=rules.points)
    return Screen(words.lines(title, "", *seats, "", *notes, *unreached), rows)
