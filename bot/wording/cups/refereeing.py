"""An admin's pages: the options, and a referee's."""

from bot.cups import deeds, running, terms
from bot.cups.deeds import (
    Award,
    CallOff,
    Deed,
    MoreTime,
    OnAFixture,
    Replay,
    SetTerm,
    SetTime,
    Swap,
)
from bot.cups.model import READY_SECONDS, Cup, Spot, Stage
from bot.table.options import Value
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording import options
from bot.wording.cups.menu import doing, paged
from bot.wording.cups.pages import NAME_IN_A_ROW, NAME_IN_HALF_A_ROW, meeting
from bot.wording.cups.text import CupText
from bot.wording.menu import Choice, Menu, Route, route

QUARTERS_AHEAD = (1, 2, 3, 4, 6, 8, 12, 16)


def terms_page(text: CupText) -> Menu:
    cup, words = text.cup, text.words
    deeds.require_stage(cup, Stage.ENTERING)

    def label(key: str, value: Value) -> str:
        if key == "format":
            return words(f"cup-{value}")
        if key == "players":
            return words(f"cup-players-{value}")
        return words(f"button-cup-{key}", count=int(value))

    def choices(key: str) -> list[Choice]:
        chosen = terms.value_of(cup.terms, key)
        return [
            doing(options.CHOSEN * (value == chosen) + label(key, value), SetTerm(key, str(value)))
            for value in terms.CHOICES[key]
        ]

    rows = [choices("format"), choices("players")]
    if cup.terms.same_cards:
        rows.append(choices("hands"))
    else:
        rows += [choices("points"), [_switch(text, "long_final")]]
    rows.append(
        [
            Choice(words("section-house"), route("house")),
            Choice(words("button-cup-when"), route("when")),
        ]
    )
    rows.append([doing(words("button-cup-off"), CallOff())])
    naming = words("cup-naming", command=words.left_to_right("/cup"))
    return Menu(words("cup-options"), [text.about(), [naming]], rows)


def house(text: CupText) -> Menu:
    words, keys = text.words, terms.house_rules(text.cup.terms)
    lines = [
        words("option-line", name=words(f"option-{k}"), about=words(f"about-{k}")) for k in keys
    ]
    rows = [[_switch(text, key)] for key in keys]
    return Menu(words("section-house"), [lines], rows, route("options"))


def when(text: CupText, calendar: float) -> Menu:
    words = text.words
    minutes = (15 * (round(calendar / 900) + ahead) for ahead in QUARTERS_AHEAD)
    times = [doing(words.time(60 * minute, text.zone), SetTime(minute)) for minute in minutes]
    rows = [times[:4], times[4:], [doing(words("button-cup-by-hand"), SetTime(0))]]
    zone = options.label("timezone", str(text.zone), words)
    said = words("cup-when", zone=zone, command=words.left_to_right("/cup 21:30"))
    return Menu(words("button-cup-when"), [[said]], rows, route("options"))


def front(text: CupText, page: int) -> Menu:
    """Those that are on come first."""
    cup, words = text.cup, text.words
    deeds.require_stage(cup, Stage.PLAYING, Stage.FINISHED)
    spots = [
        spot
        for spot, each in cup.fixtures()
        if each.entries and not running.system(cup).is_depended_on(cup, spot)
    ]
    spots.sort(key=lambda spot: (bool(cup[spot].verdict), -spot.round))
    shown, turns = paged(spots, page, route("referee"), words)
    rows = [
        [
            Choice(
                f"{text.sign(cup[spot])} {meeting(text, cup[spot].entries)}", route("match", *spot)
            )
        ]
        for spot in shown
    ]
    off = [doing(words("button-cup-off"), CallOff())] * cup.is_open
    return Menu(words("button-referee-front"), [[words("cup-referee")]], [*rows, turns, off])


def fixture(text: CupText, spot: Spot) -> Menu:
    cup, words = text.cup, text.words
    if not cup.has(spot):
        raise Refused("cup-moved-on")
    own, at = cup[spot], (len(cup.rulings), *spot)
    more = words("button-cup-time", count=READY_SECONDS // 60)
    ways: list[tuple[str, OnAFixture]] = [(more, MoreTime(*at))]
    for entry in own.entries:
        name = text.on_a_button(cup.entries[entry][:1], NAME_IN_A_ROW)
        ways.append((words("button-cup-award", name=name), Award(*at, entry)))
    ways.append((words("button-cup-replay"), Replay(*at)))
    open_to_it = deeds.may_rule_on(cup, spot)
    rows = [[doing(label, deed)] for label, deed in ways if open_to_it and deed.fits(cup, spot)]
    for entry in own.entries if cup.is_open else ():
        swaps = [
            Choice(f"⇄ {text.on_a_button([each], NAME_IN_HALF_A_ROW)}", route("swap", each, 0))
            for each in cup.entries[entry]
        ]
        rows += [swaps] * bool(running.free_reserves(cup, entry))
    people = (person for entry in own.entries for person in cup.remaining(entry))
    missing = [text.name(each) for each in people if own.is_called and each not in own.ready]
    waiting = [words("cup-not-ready", names=words.joined(missing))] * bool(missing)
    lines = [*text.fixture(own), *waiting]
    return Menu(text.round_name(spot.round), [lines], rows, route("referee", 0))


def swap(text: CupText, out: PersonId, page: int) -> Menu:
    cup, words = text.cup, text.words
    if (entry := cup.entry_of(out)) is None:
        raise Refused("cup-moved-on")
    free = running.free_reserves(cup, entry)
    shown, turns = paged(free, page, route("swap", out), words)
    rows = [[doing(text.on_a_button([each], NAME_IN_A_ROW), Swap(out, each))] for each in shown]
    said = words("cup-which-reserve", name=text.name(out))
    return Menu(words("button-referee-front"), [[said]], [*rows, turns], route("referee", 0))


def after(cup: Cup, deed: Deed) -> Route:
    """The page that it is done from."""
    if isinstance(deed, SetTerm) and deed.key in terms.house_rules(cup.terms):
        return route("house")
    if isinstance(deed, SetTerm | SetTime):
        return route("options")
    return route("referee", 0) if isinstance(deed, OnAFixture | Swap) else ()


def _switch(text: CupText, key: str) -> Choice:
    value = terms.value_of(text.cup.terms, key)
    other = next(each for each in terms.CHOICES[key] if each != value)
    return doing(options.stated(key, value, text.words), SetTerm(key, str(other)))
