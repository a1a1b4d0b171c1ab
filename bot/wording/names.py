"""People's names and groups' titles, made safe to put on a screen."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.locales import FSI, PDI, Words
from bot.table.people import Person, PersonId

LONGEST_NAME = 18
COMPUTER = "🤖"
MOST_SEATS = 6
# Invisible fillers, and the symbols that mean something on a table.
_BANNED = set(
    "\u3164\uffa0\u115f\u1160\u2800\u034f\u17b4\u17b5♠♥♦♣♤♡♢♧👑🔵🔴🟣⏳⏰🤖💤◀▶✂✓✅▫🗳🏆👉👈"
)
_JOINERS = "\u200c\u200d"
_CONTACT = re.compile(r"@|[\w:]/")  # In a word that is a username or an address.
_JOINT = re.compile(r"[._。]+[\u200c\u200d]*(?=\w)")  # It could make a word into one.
MOST_DIGITS = 4  # More may be a phone number or an id.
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
    return shortened(text, longest)


def for_strangers(name: str) -> str:
    """Without whatever could lead to its owner."""
    words = clean(name, len(name)).split()
    text = " ".join(w for w in words if not _CONTACT.search(unicodedata.normalize("NFKC", w)))
    text = _JOINT.sub(" ", text)
    if sum(map(str.isnumeric, text)) > MOST_DIGITS:
        text = "".join(character for character in text if not character.isnumeric())
    return clean(text)


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


def shortened_apart(name: str, longest: int) -> str:
    """What tells two of one name apart is never cut."""
    own = re.sub(r" \([^()]*\d\)$", "", name)
    return shortened(own, longest) + name[len(own) :]


@lru_cache(maxsize=8192)
def isolated(name: str, words: Words) -> str:
    """Fenced off, where its direction could disturb the line."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return FSI + name + PDI if words.rtl or right_to_left else name


def as_text(text: str, words: Words) -> str:
    """Someone's own words, as they may stand in a message or on a page."""
    return isolated(text, words) if words.for_a_page else marked_up(text, words)


@lru_cache(maxsize=8192)
def marked_up(name: str, words: Words) -> str:
    # A word joiner keeps a name such as /endgame from becoming a link.
    return isolated(html.escape(_LINK_START.sub("\\1\u2060", name), quote=False), words)


def of_people(people: Sequence[Person], words: Words) -> list[str]:
    """Names for a league's lists. Namesakes get a number that is theirs in every list."""
    found = [_plain(person, person.id, words) for person in people]
    folded = Counter(name.casefold() for name in found)
    return [
        words("namesake", name=name, number=person.id)
        if folded[name.casefold()] > 1 and not person.forgotten
        else name
        for person, name in zip(people, found, strict=True)
    ]


def alone(person: Person, words: Words) -> str:
    """Marked up, for a sentence that names nobody else."""
    return marked_up(_plain(person, person.id, words), words)


@lru_cache(maxsize=8192)
def of_roster(roster: tuple[Person | None, ...], words: Words) -> dict[PersonId, str]:
    """A name for each person at a table, unlike any other's there and any computer's."""
    people = {number: person for number, person in enumerate(roster, 1) if person}
    found = {number: _plain(person, number, words) for number, person in people.items()}
    computers = [of_computer(seat, words).casefold() for seat in range(MOST_SEATS)]
    while True:
        folded = [*computers, *(name.casefold() for name in found.values())]
        shared = [number for number, name in found.items() if folded.count(name.casefold()) > 1]
        if not shared:
            return {people[number].id: name for number, name in found.items()}
        for number in shared:
            found[number] += f" ({words.number(number)})"


def in_seat(
    roster: tuple[Person | None, ...], person: Person | None, seat: int, words: Words
) -> str:
    return of_roster(roster, words)[person.id] if person else of_computer(seat, words)


def of_computer(seat: int, words: Words) -> str:
    return words(f"computer-{seat}")


def _plain(person: Person, number: int, words: Words) -> str:
    if person.forgotten:
        return words("forgotten")
    return clean(person.name) or words("unnamed", number=number)


@lru_cache(maxsize=1024)
def abbreviated(names: tuple[str, ...], longest: int) -> tuple[str, ...]:
    """Short, and still unlike each other: by a first word, by an ending, or else by a number."""
    first = [shortened(name.split()[0], longest) for name in names]
    ends = [
        short if first.count(short) == 1 else f"{name[: longest - 3].rstrip()}…{name[-2:].strip()}"
        for short, name in zip(first, names, strict=True)
    ]
    return tuple(
        short if ends.count(short) == 1 else f"{short[: longest - 3]}…{place}"
        for place, short in enumerate(ends, 1)
    )
