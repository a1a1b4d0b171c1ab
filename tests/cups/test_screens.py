"""Every page that a cup's buttons lead to, in each language, with long names."""

from io import BytesIO

import pytest
from PIL import Image

from bot.chat.screens import cups as screens
from bot.cups.model import Format
from bot.locales import LANGUAGES, page_words_for, words_for
from bot.miniapp import cup_pages
from bot.pictures.render import render
from bot.table.people import Actor, Person, Role
from bot.wording.cups import routes
from bot.wording.cups.menu import BRACKET, TABLE
from bot.wording.menu import DO
from tests.support.cups import moments_of_a_cup, text_of
from tests.support.phone import SMALL_SCREENFUL, cut_labels, height_of


def menus(text):
    """One of each kind."""
    reader, found, ways = Actor(Person(1, ""), Role.REFEREE), {}, [()]
    while ways:
        route = ways.pop()
        kind = tuple(word for word in route if not word.isdigit())
        if kind not in found and route[:1] not in ((DO,), (TABLE,), (BRACKET,)):
            found[kind] = routes.page(text, reader, route, 0)
            ways += [choice.route for row in found[kind].rows for choice in row]
    return found


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", Format)
def test_each_fits_a_small_phone_and_names_stay_text(kind, language):
    kinds = set()
    for cup in moments_of_a_cup(kind, 69):
        text, in_the_app = (text_of(cup, each(language)) for each in (words_for, page_words_for))
        found = menus(text)
        kinds |= found.keys()
        pages = [screens.page(menu, cup, text.words) for menu in found.values()]
        for screen in (screens.board(text, None), *pages):
            assert not cut_labels([[button.label for button in row] for row in screen.keyboard])
            assert all(len(b.data) <= 64 for row in screen.keyboard for b in row)
            assert "Mohammadreza <b>" not in screen.text
            shown = screen.text.replace("&lt;", "<").replace("&gt;", ">")
            assert height_of(shown, screen.keyboard) <= SMALL_SCREENFUL, shown
        for menu in menus(in_the_app).values():
            assert "&lt;" not in str(cup_pages.page(in_the_app, menu, 1))
    assert len(kinds) >= 14


@pytest.mark.parametrize("kind", Format)
def test_the_parts_of_a_large_cup_show_everyone_and_can_be_drawn(kind):
    *_, cup = moments_of_a_cup(kind, 69)
    text, shown = text_of(cup, words_for("fa")), set()
    pictures = [screens.bracket(text, None, part).picture for part in range(text.parts)]
    for picture in pictures:
        entries = picture.entries if kind is Format.SAME else picture.rounds[0][1]
        shown |= {entry.names for entry in entries if entry.names}
    assert len(shown) == 34
    for picture in (pictures[0], screens.podium(text).picture):
        assert max(Image.open(BytesIO(render(picture))).size) < 2000
