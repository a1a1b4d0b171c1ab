"""What the page offers besides moves. `requests.py` does what each one says."""

from bot.locales import Words
from bot.miniapp.frames import Button, Option
from bot.miniapp.telling import Teller
from bot.tables.lobby import OPTIONS
from bot.tables.options import CHOICES
from bot.tables.status import Status
from bot.tables.view import TableView
from bot.wording import options


def at_hand(table: TableView, seat: int | None, teller: Teller) -> tuple[Button, ...]:
    words = teller.words
    if not table.status.is_open:
        played = table.match is not None and seat is not None
        return (Button(words("button-rematch"), "rematch", primary=True),) if played else ()
    if table.status is Status.LOBBY:
        return (*_in_the_lobby(table, seat, words), *_votes(table, seat, teller))
    if seat is None:
        room = any(each.computer for each in table.seats) and not table.hosted
        return (Button(words("button-take-seat"), "sit"),) if room else ()
    offered = _votes(table, seat, teller)
    if table.seats[seat].away:
        offered.append(Button(words("button-come-back"), "come-back", primary=True))
    elif table.status is Status.PAUSED:
        offered.append(Button(words("button-resume"), "resume", primary=True))
    elif table.turn == seat and table.options.hints:
        offered.append(Button(words("button-hint"), "hint"))
    return tuple(offered)


def in_the_menu(table: TableView, seat: int | None, words: Words) -> tuple[Button, ...]:
    if seat is None or not table.status.is_open:
        return ()
    leave = Button(
        words("button-leave"), "leave", caution=words("app-sure") if table.match else None
    )
    playing = table.status is Status.PLAYING
    return (Button(words("command-pause"), "pause"), leave) if playing else (leave,)


def lobby_options(table: TableView, seat: int | None, words: Words) -> tuple[Option, ...]:
    if table.status is not Status.LOBBY or seat is None:
        return ()
    keys = [key for key in OPTIONS if options.applies(key, table.options)]
    keys.sort(key=lambda key: key not in options.PICKED)
    return tuple(Option(words(f"about-{key}"), _values(table, key, words)) for key in keys)


def _values(table: TableView, key: str, words: Words) -> tuple[Button, ...]:
    current = table.options.get(key)
    if key in options.PICKED:
        return tuple(
            Button(options.label(key, each, words), f"option:{key}:{each}", chosen=each == current)
            for each in options.in_order(key)
        )
    other = next(value for value in CHOICES[key] if value != current)
    on = options.is_on(key, current)
    return (Button(words(f"option-{key}"), f"option:{key}:{other}", chosen=on),)


def _in_the_lobby(table: TableView, seat: int | None, words: Words) -> list[Button]:
    rules, offered = table.options.rules, []
    if table.hosted:
        return [] if seat is None else [Button(words("button-start"), "start", primary=True)]
    open_seats = [number for number, each in enumerate(table.seats) if each.person is None]
    open_sides = sorted(set(map(rules.side_of, open_seats)))
    if rules.has_partners and rules.partners == "choose" and len(open_seats) < len(table.seats):
        for side in open_sides:
            if seat is None or rules.side_of(seat) != side:
                key = "app-join-side" if seat is None else "app-change-side"
                label = words(key, side=words(f"app-side-{side}"))
                offered.append(Button(label, f"sit:{side}", primary=seat is None))
    elif seat is None and open_seats:
        offered.append(Button(words("button-join"), "sit", primary=True))
    if seat is not None:
        if any(not table.seats[number].computer for number in open_seats):
            offered.append(Button(words("button-add-computer"), "add-computer"))
        if any(each.computer for each in table.seats):
            offered.append(Button(words("button-remove-computer"), "remove-computer"))
        offered.append(Button(words("button-start"), "start", primary=True))
    return offered


def _votes(table: TableView, seat: int | None, teller: Teller) -> list[Button]:
    words, offered = teller.words, []
    for motion in table.motions if seat is not None else ():
        if motion.against is None:
            offered.append(
                Button(words("button-agree-end"), "agree-end", caution=words("app-sure"))
            )
        else:
            label = words("button-agree-replace", name=teller.in_a_sentence(motion.against))
            offered.append(
                Button(label, f"agree-replace:{motion.against.id}", caution=words("app-sure"))
            )
    return offered
