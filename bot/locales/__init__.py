"""Every sentence that a player reads. A language is one Fluent file in this folder."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, tzinfo
from functools import cache, lru_cache
from pathlib import Path

import jdatetime
from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import fluent_number

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.ftl")))
DEFAULT = "en"

# Telegram deletes embeddings and overrides, but lets these marks and isolates through.
LRM, RLM = "\u200e", "\u200f"
LRI, FSI, PDI = "\u2066", "\u2068", "\u2069"

_PRIVATE_USE = 0xE000
_COMMAND = re.compile(r"(?<![<\w])/[a-z]+")
_TAG = re.compile("<[^>]+>")
_ABOUT_A_COMMAND = re.compile(rf"[^.?!؟\n]*{_COMMAND.pattern}[^.?!؟\n]*[.?!؟]?")


class Words:
    def __init__(self, language: str, for_a_page: bool = False) -> None:
        """A page shows no markup and takes no commands, so it has no sentence that cites one."""
        self.language = language
        self.for_a_page = for_a_page
        source = (FOLDER / f"{language}.ftl").read_text(encoding="utf-8")
        self.rtl = "\nlanguage-direction = rtl" in source
        if self.rtl:
            source = _COMMAND.sub(lambda command: LRI + command[0] + PDI, source)
        self._bundle = FluentBundle([language], use_isolating=False)
        self._bundle.add_resource(FluentResource(source))
        self._source = source
        self._digits: dict[int, str] = {}
        self._digits.update(enumerate(self("language-digits"), ord("0")))

    def __call__(self, key: str, /, **values: int | str) -> str:
        """The text of a message. Values go in as they are, so escape them first."""
        return _format(self, key, tuple(values.items()))

    def section(self, prefix: str, only: str = "") -> dict[str, str]:
        """The messages under a prefix, for another program to fill in: `$name` is `{name}`."""
        return dict(_section(self, prefix, only))

    def number(self, value: int) -> str:
        return str(value).translate(self._digits)

    def decimal(self, value: float, signed: bool = False) -> str:
        """To one place, if it needs one."""
        text = f"{round(value, 1):{'+' * signed}g}" if round(value, 1) else "0"
        marks = {ord("."): self("language-point"), ord("-"): "−"}
        return self.left_to_right(text.translate(self._digits | marks))

    def date(self, moment: float, zone: tzinfo = UTC) -> str:
        """The day, by the language's own calendar."""
        day = datetime.fromtimestamp(moment, zone).date()
        if self("language-calendar") == "solar-hijri":
            day = jdatetime.date.fromgregorian(date=day)
        return self("date", day=day.day, month=day.month, year=day.year)

    def time(self, moment: float, zone: tzinfo) -> str:
        return f"{datetime.fromtimestamp(moment, zone):%H:%M}".translate(self._digits)

    def joined(self, items: Iterable[str]) -> str:
        return self("list-separator").join(items)

    def side_by_side(self, *parts: str) -> str:
        return self("separator").join(parts)

    def left_to_right(self, text: str) -> str:
        return LRI + text + PDI if self.rtl else text

    def lines(self, *lines: str) -> str:
        """Join lines, pinning each one's direction so that a name cannot turn it round."""
        text = "\n".join(lines)
        if not self.rtl and FSI not in text:
            return text
        split = text.split("\n")
        if self.rtl:
            return "\n".join(line and RLM + line for line in split)
        return "\n".join(LRM + line if FSI in line else line for line in split)

    def blocks(self, *blocks: Sequence[str]) -> str:
        """Groups of lines, with a blank line between those that are not empty."""
        return self.lines("\n\n".join("\n".join(block) for block in blocks if block))


@lru_cache(maxsize=20_000)
def _format(words: Words, key: str, values: tuple[tuple[str, int | str], ...]) -> str:
    # Texts are put in last, so that the digits in a name or on a card stay as they are.
    texts = {
        _PRIVATE_USE + n: value for n, (_, value) in enumerate(values) if isinstance(value, str)
    }
    arguments = {
        name: fluent_number(value, useGrouping=False) if isinstance(value, int) else chr(code)
        for code, (name, value) in enumerate(values, _PRIVATE_USE)
    }
    pattern = words._bundle.get_message(key).value
    assert pattern is not None
    text, errors = words._bundle.format_pattern(pattern, arguments)
    if errors:
        raise LookupError(f"{key} in {words.language}.ftl: {errors[0]}")
    if words.for_a_page:
        text = _ABOUT_A_COMMAND.sub("", _TAG.sub("", str(text))).rstrip("\n")
    return str(text).translate(words._digits | texts)


@cache
def _section(words: Words, prefix: str, only: str) -> list[tuple[str, str]]:
    entries = re.findall(rf"^{prefix}({only}[\w-]*) = (.*)", words._source, re.MULTILINE)
    return [
        (key, words(prefix + key, **{name: f"{{{name}}}" for name in re.findall(r"\$(\w+)", text)}))
        for key, text in entries
    ]


def supported(code: str | None) -> str | None:
    """Our language for one of Telegram's codes, such as `fa-IR`."""
    language = (code or "").lower().partition("-")[0]
    return language if language in LANGUAGES else None


@cache
def words_for(language: str) -> Words:
    return Words(supported(language) or DEFAULT)


@cache
def page_words_for(language: str) -> Words:
    return Words(supported(language) or DEFAULT, for_a_page=True)
