import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from fluent.syntax import FluentParser, ast

from bot import locales
from bot.chat.handlers.router import COMMANDS
from bot.chat.screens import help
from bot.locales import FOLDER, LANGUAGES, words_for
from bot.sandbox.content import units


def catalogue(language):
    """Each message's variables."""
    source = (FOLDER / f"{language}.ftl").read_text(encoding="utf-8")
    entries = FluentParser().parse(source).body
    assert not [entry for entry in entries if isinstance(entry, ast.Junk)]
    return {
        entry.id.name: set(re.findall(r"\$(\w+)", source[entry.value.span.start : entry.span.end]))
        for entry in entries
        if isinstance(entry, ast.Message)
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_and_variables(language):
    assert catalogue(language) == catalogue("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_toast_fits_and_has_no_markup(language):
    for key, variables in catalogue(language).items():
        if key.startswith(("refused-", "hint-")):
            text = words_for(language)(key, **dict.fromkeys(variables, "😀" * 24))
            assert units(text) <= 180 and "<" not in text, key


def test_every_refusal_has_a_sentence():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(FOLDER.parent).rglob("*.py"))
    reasons = set(re.findall(r'(?:Refused|not_admin)\("([\w-]+)"', source))
    assert {f"refused-{reason}" for reason in reasons} <= catalogue("en").keys()


def test_help_lists_every_command():
    assert {*help.COMMANDS} == COMMANDS.keys()


def test_numbers_take_the_languages_digits_and_names_keep_theirs():
    assert words_for("fa")("top-line", place=1, name="R2", rating=1050, wins=3, matches=4) == (
        "۱. R2، ریتینگ ۱۰۵۰، ۳ برد از ۴"
    )
    assert [words_for("en")("marks", count=n) for n in (1, 2)] == ["1 mark", "2 marks"]


def test_a_date_is_by_the_languages_calendar():
    noon = datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp()
    assert [words_for(code).date(noon) for code in ("en", "fa")] == ["25 Dec 2026", "۴ دی ۱۴۰۵"]


def test_an_unknown_language_falls_back():
    assert (locales.supported("FA-ir"), words_for("xx").language) == ("fa", "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_the_mini_app_every_refusal_says_something_and_cites_no_command(language):
    for key, variables in catalogue(language).items():
        if key.startswith(("refused-", "app-", "lobby-e", "match-")):
            text = locales.page_words_for(language)(key, **dict.fromkeys(variables, 1))
            assert len(text) > 2 and not re.search("/[a-z]|<", text), key
