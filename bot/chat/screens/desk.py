"""/owner: the operator's chart and pages."""

from collections.abc import Sequence
from datetime import datetime, time, tzinfo
from typing import NamedTuple

from bot.chat.callbacks import Code, data
from bot.chat.screens.screen import GRAVE, Button, Screen
from bot.desk.letters import Letter, Party
from bot.desk.usage import Day
from bot.locales import Words
from bot.pictures.specs import Bar, Chart
from bot.runtime.door import Door
from bot.wording import names
from bot.wording.menu import page_turns
from bot.wording.table import notice

PAGE = 6
NAME_ON_A_BUTTON = 20


class Health(NamedTuple):
    matches: int  # In play.
    lobbies: int
    budget: int  # The percentage of Telegram's overall limit that is in use.
    # Since this worker started.
    failed_calls: int
    failed_queries: int


class Named(NamedTuple):
    """A group or a block, by the number that its button carries."""

    number: int
    name: str


def chart(days: Sequence[Day], zone: tzinfo, words: Words) -> Screen:
    def date(day: Day) -> str:
        return words.date(datetime.combine(day.date, time(12), zone).timestamp(), zone)

    def panel(key: str) -> tuple[str, tuple[Bar, ...]]:
        counts = ((getattr(day, key), day.came_back * (key == "people")) for day in days)
        return words(f"chart-{key}"), tuple(Bar(words.number(n), n, part) for n, part in counts)

    labels = tuple(date(day).split()[0] for day in days)
    picture = Chart(labels, tuple(map(panel, ("people", "groups", "matches"))))
    return Screen(words.lines(f"{date(days[0])} – {date(days[-1])}"), (), picture)


def front(today: Day, health: Health, door: Door, letters: int, words: Words) -> Screen:
    figures = {key: count for key, count in today._asdict().items() if key != "date"}
    text = words.blocks(
        [words("desk-title"), words("desk-today", **figures)],
        [words("desk-health", **health._asdict())],
        [*notice(door.notice, words), *[words("desk-draining")] * door.draining],
    )
    drain = "button-desk-open" if door.draining else "button-desk-drain"
    rows = [
        [_button(words("button-desk-letters", count=letters), "letter", 0)],
        [
            _button(words("button-desk-groups"), "groups", 0),
            _button(words("button-desk-blocked"), "blocked", 0),
        ],
        [
            _button(words("button-desk-notice"), "notice"),
            *[_button(words("button-desk-no-notice"), "no-notice")] * bool(door.notice),
        ],
        [_button(words(drain), "drain", int(not door.draining))],
    ]
    return Screen(text, rows)


def letter(found: Sequence[Letter], reports: int, zone: tzinfo, words: Words) -> Screen:
    """The first of these. `reports` is how many there are of the person whom it is about."""
    if not found:
        return _page([words("desk-no-letters")], [], words)
    first, rows = found[0], []
    when = words.side_by_side(words.date(first.at, zone), words.time(first.at, zone))
    if first.about:
        alias = names.marked_up(first.text or words("no-alias"), words)
        about = words("desk-report", name=_who(first.about, words), alias=alias, count=reports)
        rows.append(
            [
                _button(words("button-desk-match"), "match", first.table_id),
                _button(
                    words("button-desk-block-reported"), "block-reported", first.id, style=GRAVE
                ),
            ]
        )
    else:
        about = names.marked_up(first.text, words)
    sender = first.sender.telegram_id
    rows.append([_button(words("button-desk-block-sender"), "block", sender, style=GRAVE)])
    later = [_button(words("button-desk-later"), "letter", each.id) for each in found[1:2]]
    rows.append([_button(words("button-done"), "done", first.id, style="primary"), *later])
    return _page([words("desk-from", name=_who(first.sender, words)), when, "", about], rows, words)


def groups(found: Sequence[Named], page: int, words: Words) -> Screen:
    rows = [[_button(f"⛔ {_short(each, words)}", "sure", each.number)] for each in found[:PAGE]]
    return _page(
        [words("desk-groups" if found else "desk-no-groups")],
        [*rows, _turns("groups", page, found, words)],
        words,
    )


def sure(group: Named, words: Words) -> Screen:
    yes = _button(words("button-desk-block-group"), "block", group.number, style=GRAVE)
    title = names.marked_up(names.clean(group.name, 40), words)
    return _page([words("desk-sure", group=title)], [[yes]], words)


def blocked(found: Sequence[Named], page: int, words: Words) -> Screen:
    rows = [[_button(f"↩ {_short(each, words)}", "lift", each.number)] for each in found[:PAGE]]
    rows += [_turns("blocked", page, found, words), [_button(words("button-desk-by-id"), "by-id")]]
    return _page([words("desk-blocked" if found else "desk-nobody-blocked")], rows, words)


def _page(lines: Sequence[str], rows: list[list[Button]], words: Words) -> Screen:
    return Screen(words.lines(*lines), [*filter(None, rows), [_button(words("button-back"))]])


def _turns(name: str, page: int, found: Sequence[Named], words: Words) -> list[Button]:
    steps = page_turns(page > 0, len(found) > PAGE)
    return [_button(words(key), name, page + step) for key, step in steps]


def _button(label: str, *route: object, style: str | None = None) -> Button:
    return Button(label, data(Code.DESK, *route), style=style)


def _short(named: Named, words: Words) -> str:
    return names.isolated(names.clean(named.name, NAME_ON_A_BUTTON) or words("no-alias"), words)


def _who(party: Party, words: Words) -> str:
    if party.telegram_id is None:
        return words("forgotten")
    return f"{names.marked_up(names.clean(party.name, 40), words)} <code>{party.telegram_id}</code>"
