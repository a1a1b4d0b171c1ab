"""A cup's board and pictures, and its pages as messages."""

from collections.abc import Sequence
from datetime import tzinfo

from bot.chat.callbacks import Code, data
from bot.chat.screens.app import App
from bot.chat.screens.screen import Button, Screen
from bot.cups.deeds import Begin, Enter
from bot.cups.model import Cup, Ruling, Stage
from bot.cups.store import CupView
from bot.locales import Words
from bot.pictures.specs import Bracket, Entry, Name, Podium, Ranking
from bot.table.people import PersonId
from bot.wording import names
from bot.wording.cups import pages
from bot.wording.cups.menu import TABLE, doing
from bot.wording.cups.text import MEDALS, CupText
from bot.wording.links import CUP
from bot.wording.menu import Choice, Menu, route

ENTER_IN_PRIVATE = route("pair")  # Where their own page lets them choose a partner.
CLOSE = route("close")


def board(text: CupText, app: App | None) -> Screen:
    cup, words, hint = text.cup, text.words, []
    rows = [pages.ways_to_look(text)]
    if cup.stage is Stage.ENTERING:
        hint = [words("cup-how-to-enter" if cup.terms.pairs else "cup-how-to-enter-alone")]
        hint += [words("cup-admin-begins")] * (cup.terms.starts_at is None)
        pair = [Choice(words("button-cup-partner"), ENTER_IN_PRIVATE)] * cup.terms.pairs
        begin = doing(words("button-cup-begin"), Begin())
        rows = [
            [doing(words("button-cup-enter"), Enter(), "primary"), *pair],
            [begin, Choice(words("button-options"), route("options"))],
        ]
    elif cup.is_open:
        rows.insert(0, [Choice(words("button-cup-table"), route(TABLE))])
    opens = app if app and app.main and cup.is_open else None
    return page(Menu(text.title, [*text.board(), hint], rows, None), cup, words, opens)


def page(menu: Menu, cup: Cup, words: Words, app: App | None = None) -> Screen:
    rows = [[button(each, cup) for each in row] for row in menu.rows]
    if menu.back is not None:
        rows.append([button(Choice(words("button-back"), menu.back), cup)])
    elif app and cup.stage is not Stage.CALLED_OFF:
        rows.append([app.button(CUP + cup.code, True, words)])
    first, *rest = menu.paragraphs
    return Screen(words.blocks([f"<b>{menu.title}</b>", *first], *rest), [r for r in rows if r])


def in_a_group(menu: Menu, words: Words) -> Menu:
    """An admin's own page is for their private chat, so here the first page closes."""
    if menu.back:
        return menu
    return menu._replace(rows=[*menu.rows, [Choice(words("button-done"), CLOSE)]], back=None)


def button(choice: Choice, cup: Cup) -> Button:
    return Button(choice.label, data(Code.CUP, cup.id, *choice.route), style=choice.style)


def first_word(text: CupText) -> Screen:
    """It finds out whether we may write to someone, so it comes before they are entered."""
    return Screen(text.words.lines(f"<b>{text.title}</b>"))


def ruling(text: CupText, act: Ruling) -> Screen:
    return Screen(text.words.lines(text.ruling(act)))


def podium(text: CupText) -> Screen:
    def step(place: int) -> Entry:
        entries = (entry for entry, own in text.medallists.items() if own == place)
        people = tuple(name for entry in entries for name in _names(text, entry))
        return Entry(people, text.words.number(place))

    picture = Podium(text.plain_title, tuple(map(step, MEDALS))) if text.medallists else None
    return Screen(text.words.lines(f"<b>{text.title}</b>", *text.podium()), (), picture)


def bracket(text: CupText, reader: PersonId | None, part: int | None) -> Screen:
    """Or the standings. With no `part`, the one that has the reader."""
    cup, words, own = text.cup, text.words, text.cup.entry_of(reader)
    parts, part = text.parts, text.part_for(reader, part)
    picture: Bracket | Ranking
    if cup.terms.same_cards:
        entries = (
            Entry(_names(text, e), words.number(text.places[e]), text.points(e), e == own)
            for e in text.ranked_in(part)
        )
        picture = Ranking(words.rtl, text.plain_title, tuple(entries))
    else:
        rounds = (
            (
                column.heading,
                tuple(
                    Entry(_names(text, slot.entry), "", slot.note, slot.won)
                    for _, slots in column.fixtures
                    for slot in slots
                ),
            )
            for column in text.bracket(part)
        )
        picture = Bracket(words.rtl, text.plain_title, tuple(rounds))
    turns = [button(each, cup) for each in pages.other_parts(part, parts, words)]
    caption = [
        f"<b>{text.title}</b>",
        *[words("cup-part", number=part + 1, of=parts)] * (parts > 1),
    ]
    return Screen(words.lines(*caption), [turns] if turns else (), picture)


def with_past_cups(screen: Screen, views: Sequence[CupView], words: Words, zone: tzinfo) -> Screen:
    texts = [CupText(view, words, zone) for view in views]
    lines = [line for text in texts for line in (text.in_history, *text.podium()[:1])]
    labels = (f"🏆 {names.isolated(names.shortened(t.plain_title, 22), words)}" for t in texts)
    rows = [[button(Choice(label, ()), t.cup)] for label, t in zip(labels, texts, strict=True)]
    return Screen(
        "\n\n".join(filter(None, (screen.text, words.lines(*lines)))), [*screen.keyboard, *rows]
    )


def _names(text: CupText, entry: int | None) -> tuple[Name, ...]:
    people = () if entry is None else text.cup.entries[entry]
    return tuple(Name(text.plain_names[p], text.words("unnamed", number=p)) for p in people)
