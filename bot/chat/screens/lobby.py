"""The lobby: who has sat down, what to do, and at most three rows of buttons."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.chat.callbacks import Code, data
from bot.chat.screens import buttons, questions
from bot.chat.screens.buttons import button
from bot.chat.screens.scene import SIDES, Scene, mention
from bot.chat.screens.screen import Button, Screen, packed
from bot.directory import Account
from bot.table.action import Action
from bot.table.invitations import Invite
from bot.table.lobby import Browse, SitAsPartner, Start, option_keys
from bot.table.options import Options, Value
from bot.table.people import Person
from bot.table.policy import Seating
from bot.table.seating import Leave, Sit
from bot.table.waiting import HeldFor
from bot.wording import links, names
from bot.wording.links import private_link
from bot.wording.options import stated

MOST_BUTTONS = 6


def lobby(
    scene: Scene, bot: str, owner: Person | None, usual: Mapping[str, Value], app: Button | None
) -> Screen:
    """`owner` is whose private chat it is in, and `usual` what its group's admins have set."""
    table, words = scene.table, scene.words
    if not table.status.is_open:
        return Screen(words.lines(scene.numbered(scene.closed_lobby())))

    readers = [owner] if owner else [buttons.ONLOOKER, *buttons.players(scene)]
    offered = buttons.offered_to(scene, *readers)
    question = questions.first(scene, buttons.in_sight_of(scene, *readers))
    first = _for_friends(scene, offered, bot) if table.host else _ways_in(scene, offered)
    second = _start(scene, offered)
    last = [scene.button("button-options", Code.OPTIONS, 1)] * (Browse() in offered)
    last += [button(scene, Leave())] * (Leave() in offered)
    if app and len(first) + len(second) + len(last) < MOST_BUTTONS:
        last.append(app)

    title = scene.numbered(words("lobby-title", count=scene.rules.points))
    notes = [*scene.notice(), *_unusual(scene, usual), *scene.queue_line(), *scene.news(None)]
    notes += question.lines
    if table.seating is Seating.OPEN:
        notes += scene.unreached("lobby-unreached", link=private_link(bot, table.code))
    text = words.blocks([title], seats(scene), notes, _what_to_do(scene, owner, bot))
    return Screen(text, [row for row in (first, second, question.answers or last) if row])


def ask_for_a_partner(scene: Scene, holder: Person, likely: Sequence[Person]) -> Screen:
    words = scene.words
    choices = [
        Button(
            names.isolated(name, words),
            data(Code.PARTNER, scene.table.id, holder.id, person.id),
        )
        for person, name in zip(likely, names.of_people(likely, words), strict=True)
    ]
    lines = [words("partner-held", name=scene.name_of(holder))]
    lines.append(words("partner-who" if choices else "partner-by-reply"))
    return Screen(words.lines(*lines), packed(choices))


def call_a_partner(scene: Scene, named: Account) -> Screen:
    name = mention(scene.name_of(named.person), named.telegram_id)
    text = scene.numbered(scene.words("partner-named", name=name))
    return Screen(scene.words.lines(text), [[button(scene, Sit())]])


def seats(scene: Scene) -> list[str]:
    words, sides, shown = scene.words, scene.rules.sides, []
    for seat, name in zip(scene.table.seats, scene.names, strict=True):
        if hold := seat.hold:
            key = "held-for-partner" if hold.why is HeldFor.PARTNER else "held-for"
            shown.append(words(key, name=scene.name_of(hold.person)))
        else:
            shown.append(name if seat.person or seat.computer else words("free-seat"))
    if scene.rules.picks_sides and not scene.table.among_strangers:
        return [
            words("lobby-side", side=SIDES[side], names=words.joined(shown[side::sides]))
            for side in range(sides)
        ]
    return [f"• {name}" for name in shown]


def _unusual(scene: Scene, usual: Mapping[str, Value]) -> list[str]:
    table, words, standard = scene.table, scene.words, Options()
    keys = [*option_keys(table), "turn_seconds"]
    keys = ["turn_seconds"] if table.among_strangers else keys
    chosen = {key: table.options.get(key) for key in keys if key not in ("players", "points")}
    lines = [stated(k, value, words) for k, value in chosen.items() if value != standard.get(k)]
    if table.unrated_by_hints:
        lines.append(words("lobby-unrated"))
    passed_over = [
        stated(key, value, words)
        for key, value in usual.items()
        if table.is_rematch
        and table.seating is Seating.OPEN
        and key in keys
        and table.options.get(key) != value
    ]
    if passed_over:
        lines.append(words("lobby-old-rules", settings=words.joined(passed_over)))
    return lines


def _what_to_do(scene: Scene, owner: Person | None, bot: str) -> list[str]:
    table, words = scene.table, scene.words
    if table.among_strangers:
        return [scene.looking_for_players()]
    if table.host and not (owner and owner.id == table.host.id):
        return [words("lobby-guest", name=scene.name_of(table.host))]
    if table.invitation:
        return [words("lobby-invitation"), links.invitation(bot, table.invitation)]
    if table.host:
        return [*scene.held_seats(), words("lobby-host")]
    if not table.has_room_for(None):
        return scene.held_seats()
    key = "lobby-join" if _has_a_free_seat(scene) else "lobby-ready"
    return [*scene.held_seats(), words(key)]


def _ways_in(scene: Scene, offered: list[Action]) -> list[Button]:
    """One button for each side, or one for all if there is nothing to choose."""
    table, rules = scene.table, scene.rules
    partners = [each for each in offered if isinstance(each, SitAsPartner)]
    ways: list[Action] = []
    if table.among_strangers:
        return []
    if rules.picks_sides and (partners or any(seat.available for seat in table.seats)):
        for side in range(rules.sides):
            seats = table.seats[side :: rules.sides]
            held = [seat.hold.person.id for seat in seats if seat.hold]
            if any(seat.available for seat in seats) or set(held) & set(table.expected):
                ways.append(Sit(side))
            else:
                ways += [each for each in partners if each.partner in held][:1]
    elif Sit() in offered:
        ways = [Sit()]
    row = [replace(button(scene, each), style="primary") for each in ways]
    return row if table.has_room_for(None) else [*row, *buttons.get_a_seat(scene)][:2]


def _for_friends(scene: Scene, offered: list[Action], bot: str) -> list[Button]:
    words, invitation = scene.words, scene.table.invitation
    row = [button(scene, Invite())] * (Invite() in offered)
    if invitation:
        share = links.to_share(links.invitation(bot, invitation), words)
        row = [Button(words("button-send-invitation"), url=share, style="primary")]
    for way in (each for each in offered if isinstance(each, Sit)):
        join = button(scene, way)
        moving = way.side is not None
        row.append(
            replace(join, label=words("button-join-instead", join=join.label)) if moving else join
        )
    return row


def _start(scene: Scene, offered: list[Action]) -> list[Button]:
    if Start() not in offered:
        return []
    table, start = scene.table, button(scene, Start())
    if _has_a_free_seat(scene):
        start = replace(start, label=scene.words("button-start-with-computers"))
    is_the_next_step = not table.invitation if table.host else not _has_a_free_seat(scene)
    return [replace(start, style="primary") if is_the_next_step else start]


def _has_a_free_seat(scene: Scene) -> bool:
    return not all(seat.person or seat.computer for seat in scene.table.seats)
