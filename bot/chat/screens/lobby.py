"""The lobby, and its rules page.

Join, Add computer, Leave and Start keep their places even while nobody may use them, so that no
button moves under a thumb. A tap on one then says why not.
"""

from bot.chat.callbacks import Code, data_for
from bot.chat.screens import buttons, news, options
from bot.chat.screens.buttons import Rows, button
from bot.chat.screens.scene import SIDES, Scene, private_link
from bot.chat.screens.screen import Button, Screen
from bot.table.action import Action
from bot.table.invitations import Invite, Withdraw
from bot.table.lobby import (
    AddComputer,
    HoldSeat,
    RemoveComputer,
    SetOption,
    SitAsPartner,
    Start,
    option_keys,
)
from bot.table.next_match import JoinQueue, PairUp
from bot.table.policy import Seating
from bot.table.seating import Leave, Sit
from bot.table.waiting import HeldFor
from bot.wording import links
from bot.wording.options import as_they_stand

_WAYS_IN = SitAsPartner | JoinQueue | PairUp
_PLACED = Sit | AddComputer | RemoveComputer | Invite | Start | _WAYS_IN


def lobby(scene: Scene, bot: str, rules_page: bool, as_a_guest: bool) -> Screen:
    table, words, rules = scene.table, scene.words, scene.rules
    if not table.status.is_open:
        return Screen(words.lines(scene.closed_lobby()))

    everyone = buttons.everyone(scene)
    offered, in_sight = buttons.offered_to(scene, *everyone), buttons.in_sight_of(scene, *everyone)
    rows = _joins(scene)
    rows += buttons.rows(scene, (each for each in in_sight if isinstance(each, _WAYS_IN)))
    if as_a_guest and table.host:
        notes = options.differences(table.options, words)
        notes.append(words("lobby-guest", name=scene.name_of(table.host)))
        rows.append([button(scene, Leave())])
    else:
        page = _rules_page(scene, offered) if rules_page else _front_page(scene, offered, bot)
        notes, rows = page[0], rows + page[1]
    if table.unrated_by_hints:
        notes.append(words("lobby-unrated"))
    if unreached := scene.unreached("lobby-unreached") if table.seating is Seating.OPEN else []:
        rows.append([Button(words("button-in-private"), url=private_link(bot, table.code))])
    notes += [*scene.queue_line(), *news.lines(scene)]
    rows += buttons.rows(scene, (a for a in in_sight if not isinstance(a, _PLACED)), agreeing=True)
    title = scene.numbered(words("lobby-title", players=rules.players, points=rules.points))
    return Screen(words.lines(title, "", *_seats(scene), "", *notes, *unreached), rows)


def _seats(scene: Scene) -> list[str]:
    words, sides, shown = scene.words, scene.rules.sides, []
    for seat, name in zip(scene.table.seats, scene.names, strict=True):
        if hold := seat.hold:
            key = "held-for-partner" if hold.why is HeldFor.PARTNER else "held-for"
            shown.append(words(key, name=scene.name_of(hold.person)))
        else:
            shown.append(
                name if seat.person else f"🤖 {name}" if seat.computer else words("free-seat")
            )
    if scene.rules.picks_sides:
        return [f"{SIDES[side]} {words.joined(shown[side::sides])}" for side in range(sides)]
    return [f"• {name}" for name in shown]


def _joins(scene: Scene) -> Rows:
    """Those who were invited have a seat already, but friends may want to change sides."""
    table, open_to_all = scene.table, scene.table.seating is Seating.OPEN
    if scene.rules.picks_sides and (open_to_all or len(table.seated) > 1):
        return [[button(scene, Sit(side)) for side in range(scene.rules.sides)]]
    return [[button(scene, Sit())]] if open_to_all else []


def _front_page(scene: Scene, offered: list[Action], bot: str) -> tuple[list[str], Rows]:
    table, words = scene.table, scene.words
    notes = [*options.differences(table.options, words), *scene.held_seats()]
    if all(hold.why is not HeldFor.NEXT for hold in table.holds):
        notes.append(words("lobby-help"))
    if table.invitation:
        link = links.invitation(bot, table.invitation)
        notes += ["", words("lobby-invitation"), link]
        send = Button(words("button-send-invitation"), url=links.to_share(link, words))
        row = [send, button(scene, Withdraw())]
    elif Invite() in offered:
        row = [button(scene, Invite())]
    else:
        fewer = [each for each in offered if isinstance(each, RemoveComputer)]
        row = [button(scene, each) for each in (AddComputer(), *fewer, Leave())]
    return notes, [row, [scene.button("button-rules", Code.PAGE, 1), button(scene, Start())]]


def _rules_page(scene: Scene, offered: list[Action]) -> tuple[list[str], Rows]:
    table = scene.table
    notes, rows = options.page(
        as_they_stand(table),
        option_keys(table),
        scene.words,
        lambda key, value: data_for(SetOption(key, str(value)), table.id),
    )
    rows += buttons.rows(scene, (each for each in offered if isinstance(each, HoldSeat)))
    return notes, [*rows, [scene.button("button-back", Code.PAGE, 0), button(scene, Start())]]
