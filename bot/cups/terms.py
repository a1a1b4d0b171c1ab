"""What an admin can choose for a cup, and how long it will then take."""

from msgspec.structs import replace

from bot.cups import running
from bot.cups.model import Cup, Format, Terms
from bot.table import options
from bot.table.options import Options, Value

LONGEST_NAME = 40
LONGEST_TURN_SECONDS = 60
LEVEL = "normal"  # Of every computer in a cup, so that staying away does not pay.
USUAL_ENTRIES = 8
HAND_MINUTES, CHANGE_MINUTES = 4, 2
HANDS_A_MARK = 1.5  # Both sides score, and a kot counts for more.

# These end a deal early or change it, which would spoil a comparison.
_ONLY_IN_A_KNOCKOUT = ("revoke", "bam", "redeal")
_HOUSE_RULES = ("all_tricks", "no_trump", *_ONLY_IN_A_KNOCKOUT)

CHOICES: dict[str, tuple[Value, ...]] = {
    "format": tuple(Format),
    "players": (4, 2),
    "points": (1, 3, 5, 7),
    "long_final": (False, True),
    "hands": (2, 4, 6),
    **{key: options.CHOICES[key] for key in _HOUSE_RULES},
}


def usual(defaults: Options) -> Terms:
    """With the group's house rules, and its clock if that is brisk."""
    seconds = min(defaults.turn_seconds or LONGEST_TURN_SECONDS, LONGEST_TURN_SECONDS)
    terms = Terms(Options(level=LEVEL, hints=False, turn_seconds=seconds))
    values = {key: defaults.get(key) for key in house_rules(terms)}
    return replace(terms, options=terms.options.with_values({**values, "points": 3}))


def house_rules(terms: Terms) -> tuple[str, ...]:
    return tuple(k for k in _HOUSE_RULES if not (terms.same_cards and k in _ONLY_IN_A_KNOCKOUT))


def value_of(terms: Terms, key: str) -> Value:
    return terms.options.get(key) if key in options.CHOICES else getattr(terms, key)


def with_value(terms: Terms, key: str, value: Value) -> Terms:
    if key in options.CHOICES:
        return replace(terms, options=terms.options.with_values({key: value}))
    return replace(terms, **{key: value})


def options_for(terms: Terms, final: bool) -> Options:
    rules = terms.options.rules
    if terms.same_cards:
        off = {key: CHOICES[key][0] for key in _ONLY_IN_A_KNOCKOUT}
        return terms.options.with_values({**off, "points": 1})
    longer = final and terms.long_final
    return terms.options.with_values({"points": min(rules.points + 2 * longer, 7)})


def minutes(cup: Cup, entries: int) -> int:
    """To the nearest five."""
    terms, rounds = cup.terms, running.system(cup).rounds_for(entries)
    marks = (options_for(terms, n == 0).rules.points for n in range(rounds))
    hands = rounds * terms.hands if terms.same_cards else sum(marks) * HANDS_A_MARK
    return 5 * max(1, round((hands * HAND_MINUTES + rounds * CHANGE_MINUTES) / 5))
