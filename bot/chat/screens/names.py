"""People's names and groups' titles, made safe to put on a screen."""

import html
import re
import unicodedata
from functools import lru_cache

from bot.locales import FSI, PDI, Words
from bot.tables.people import Person

LONGEST_NAME = 18
# Invisible fillers, and the symbols that mean something on a table.
_BANNED = set("\u3164\uffa0\u115f\u1160\u2800\u034f\u17b4\u17b5♠♥♦♣♤♡♢♧👑🔵🔴🟣⏳⏰🤖💤◀▶")
_JOINERS = "\u200c\u200d"
_LINK_START = re.compile(r"([/@#])(?=\w)")


@lru_cache(maxsize=8192)
def clean(name: str, longest: int = LONGEST_NAME) -> str:
    """One short visible line, or nothing."""
    kept: list[str] = []
    marks = 0
    for character in " ".join(name.split()):
        kind = unicodedata.category(character)
        marks = marks + 1 if kind in ("Mn", "Me") else 0
        hidden = kind in ("Cc", "Cf", "Cs") and character not in _JOINERS
        if not (hidden or character in _BANNED or marks > 2):
            kept.append(character)
    text = " ".join("".join(kept).split())
    if all(unicodedata.category(character)[0] in "MCZ" for character in text):
        return ""
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


@lru_cache(maxsize=8192)
def isolated(name: str, words: Words) -> str:
    """Fenced off, where its direction could disturb the line."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return FSI + name + PDI if words.rtl or right_to_left else name


@lru_cache(maxsize=8192)
def marked_up(name: str, words: Words) -> str:
    # A word joiner keeps a name such as /endgame from becoming a link.
    return isolated(html.escape(_LINK_START.sub("\\1\u2060", name), quote=False), words)


def of_person(person: Person, words: Words) -> str:
    if person.forgotten:
        return words("forgotten")
    return clean(person.name) or words("unnamed", number=person.id)


@lru_cache(maxsize=8192)
def of_seats(people: tuple[Person | None, ...], words: Words) -> tuple[str, ...]:
    """A distinct plain name for each seat. None is a computer."""
    found = []
    for number, person in enumerate(people, 1):
        if person is None:
            found.append(words("computer-name", number=number))
        elif person.forgotten:
            found.append(words("forgotten"))
        else:
            found.append(clean(person.name) or words("unnamed", number=number))
    while len({name.casefold() for name in found}) < len(found):
        folded = [name.casefold() for name in found]
        found = [
            f"{name} ({words.number(number)})" if folded.count(name.casefold()) > 1 else name
            for number, name in enumerate(found, 1)
        ]
    return tuple(found)
