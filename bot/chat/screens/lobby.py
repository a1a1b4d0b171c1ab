"""The lobby, and its rules page."""

from collections.abc import Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens import news, options, queue
from bot.chat.screens.scene import SIDES, Scene, private_link
from bot.chat.screens.screen import Button, Screen
from bot.table.status import Reason
from bot.table.waiting import HeldFor
from bot.wording import links, waiting
from bot.wording.options import as_they_stand, of_the_lobby

Rows = list[Sequence[Button]]


def lobby(scene: Scene, bot: str, rules_page: bool, as_a_guest: bool) -> Screen:
    table, words, rules = scene.table, scene.words, scene.rules
    if not table.status.is_open:
        expired = table.reason in (Reason.EXPIRED, Reason.IDLE)
        return Screen(words.lines(words("lobby-expired" if expired else "lobby-ended")))

    rows = _ways_to_sit(scene)
    if as_a_guest:
        assert table.host
        notes = options.differences(table.options, words)
        notes.append(words("lobby-guest", name=scene.name_of(table.host)))
        rows.append([scene.button("button-leave", Action.LEAVE)])
    else:
        notes, controls = _rules_page(scene) if rules_page else _front_page(scene, bot)
        rows += controls
    if table.unrated_by_hints:
        notes.append(words("lobby-unrated"))
    if unreached := [] if table.hosted else scene.unreached("lobby-unreached"):
        rows.append([Button(words("button-in-private"), url=private_link(bot, table.code))])
    notes += [*queue.line(scene), *news.lines(scene)]
    rows += news.vote_buttons(scene)
    title = scene.numbered(words("lobby-title", players=rules.players, points=rules.points))
    return Screen(words.lines(title, "", *_seats(scene), "", *notes, *unreached), rows)


def _seats(scene: Scene) -> list[str]:
    words, sides, shown = scene.words, scene.rules.sides, []
    for seat, name in zip(scene.table.seats, scene.names, strict=True):
        if seat.hold:
            shown.append(waiting.held_seat(seat.hold, scene.name_of, words))
        else:
            shown.append(
                name if seat.person else f"🤖 {name}" if seat.computer else words("free-seat")
            )
    if scene.rules.picks_sides:
        return [f"{SIDES[side]} {words.joined(shown[side::sides])}" for side in range(sides)]
    return [f"• {name}" for name in shown]


def _ways_to_sit(scene: Scene) -> Rows:
    table, rules = scene.table, scene.rules
    by_side = [
        Button(scene.words("button-join-side", side=SIDES[side]), data(Action.JOIN, table.id, side))
        for side in range(rules.sides)
    ]
    if table.hosted:  # Everyone here has a seat, but friends may want to change sides.
        friends = sum(seat.person is not None for seat in table.seats) > 1
        return [by_side] if friends and rules.picks_sides else []
    rows: Rows = [by_side if rules.picks_sides else [scene.button("button-join", Action.JOIN)]]
    for hold in table.holds:
        if hold.claim is HeldFor.PARTNER:
            rows.append(
                [queue.with_name(scene, "button-join-partner", Action.JOIN_AS_PARTNER, hold.person)]
            )
    if table.queue or any(hold.claim is HeldFor.NEXT for hold in table.holds):
        rows += queue.buttons(scene)
    return rows


def _front_page(scene: Scene, bot: str) -> tuple[list[str], Rows]:
    table, words = scene.table, scene.words
    notes = options.differences(table.options, words)
    claims = {hold.claim for hold in table.holds}
    if claims - {HeldFor.PARTNER}:
        notes.append(words("lobby-held"))
    elif claims:
        notes.append(words("lobby-held-partner"))
    if HeldFor.NEXT not in claims:
        notes.append(words("lobby-help"))
    if table.invitation:
        link = links.invitation(bot, table.invitation)
        notes += ["", words("lobby-invitation"), link]
        send = Button(words("button-send-invitation"), url=links.to_share(link, words))
        row = [send, scene.button("button-withdraw", Action.INVITE, 0)]
    elif table.hosted:
        row = [scene.button("button-invite", Action.INVITE, 1)]
    else:
        row = [scene.button("button-add-computer", Action.ADD_COMPUTER)]
        if any(seat.computer for seat in table.seats):
            row.append(scene.button("button-remove-computer", Action.REMOVE_COMPUTER))
        row.append(scene.button("button-leave", Action.LEAVE))
    return notes, [row, [scene.button("button-rules", Action.PAGE, 1), _start(scene)]]


def _rules_page(scene: Scene) -> tuple[list[str], Rows]:
    table = scene.table
    notes, rows = options.page(
        as_they_stand(table),
        of_the_lobby(table),
        scene.words,
        lambda key, value: data(Action.OPTION, table.id, key, value),
    )
    if scene.rules.picks_sides and not table.hosted:
        rows.append([scene.button("button-hold-seat", Action.HOLD_SEAT)])
    return notes, [*rows, [scene.button("button-back", Action.PAGE, 0), _start(scene)]]


def _start(scene: Scene) -> Button:
    return scene.button("button-start", Action.START, style="success")
