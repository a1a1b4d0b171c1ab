"""A cup's pages, as the app draws them."""

from msgspec.structs import replace

from bot.cups.model import Cup, Spot
from bot.miniapp.pages import sections_of
from bot.miniapp.protocol import Link, Meeting, Page, Rival, Round, Section
from bot.table.people import PersonId
from bot.wording.cups import pages
from bot.wording.cups.menu import TABLE
from bot.wording.cups.text import CupText, Slot
from bot.wording.menu import DO, Choice, Menu, Route


def page(text: CupText, menu: Menu, reader: PersonId | None) -> Page:
    sections = sections_of(menu, lambda choice: _link(text, choice, reader))
    back = "home" if menu.back is None else address(text.cup, menu.back)
    return Page(menu.title, sections, back, live=True)


def bracket(text: CupText, reader: PersonId | None, asked: int | None) -> Page:
    """Or the standings."""
    cup, words, own = text.cup, text.words, text.cup.entry_of(reader)
    part = text.part_for(reader, asked)
    turns = (_link(text, each, reader) for each in pages.other_parts(part, text.parts, words))
    where = [words("cup-part", number=part + 1, of=text.parts)] * (text.parts > 1)
    ways = Section(lines=tuple(where), links=tuple(turns), side_by_side=True)
    if cup.terms.same_cards:
        places = tuple(
            Link(text.ranked(each), text.points(each), primary=each == own)
            for each in text.ranked_in(part)
        )
        sections = (Section(lines=(words("cup-about-same"),), links=places), ways)
        return Page(words("button-cup-standings"), sections, address(text.cup, ()), live=True)

    def meeting(spot: Spot, slots: list[Slot]) -> Meeting:
        rivals = tuple(
            Rival(() if entry is None else tuple(map(text.name, cup.entries[entry])), note, won)
            for entry, note, won in slots
        )
        game, is_own = cup[spot].game, own is not None and own in cup[spot].sides
        return Meeting(rivals, is_own, f"table/{game.code}" if game else None)

    rounds = tuple(
        Round(column.heading, tuple(meeting(*each) for each in column.fixtures))
        for column in text.bracket(part)
    )
    return Page(words("button-cup-bracket"), (ways,), address(text.cup, ()), rounds, live=True)


def address(cup: Cup, to: Route) -> str:
    return "/".join(("cup", cup.code, *to))


def _link(text: CupText, choice: Choice, reader: PersonId | None) -> Link:
    kind, rest = choice.route[:1], choice.route[1:]
    link = Link(choice.label, primary=choice.style is not None)
    if kind == (DO,):
        return replace(link, do=":".join(rest))
    if kind == (TABLE,):
        return replace(link, go=f"table/{rest[0] if rest else text.cup.table_of(reader) or '-'}")
    return replace(link, go=address(text.cup, choice.route))
