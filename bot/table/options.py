"""Everything that can be chosen for a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.ai.levels import LEVELS
from bot.game import rules as house
from bot.game.rules import Rules
from bot.table.refusal import Refused

Value = int | float | str | bool

BESIDE_COMPUTERS = "auto"  # The choice for hints that `Options` holds as None.

CHOICES: dict[str, tuple[Value, ...]] = {
    **house.CHOICES,
    "level": LEVELS,
    "hints": (BESIDE_COMPUTERS, True, False),
    "quick": (False, True),
    "winners_stay": (False, True),
    "turn_seconds": (30, 60, 120, 300, 0),
}


def chosen_value(key: str, word: str, among: Mapping[str, Sequence[Value]] = CHOICES) -> Value:
    """The value that a button names."""
    for value in among.get(key, ()):
        if str(value) == word:
            return value
    raise Refused("unknown-button")


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    level: str = "expert"
    hints: bool | None = None  # None is on only beside computers.
    quick: bool = False
    winners_stay: bool = False
    turn_seconds: float = 60  # 0 is no clock.

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"{self.level!r} is not a computer's level")

    def get(self, key: str) -> Value:
        value: Value | None = getattr(self.rules if key in house.CHOICES else self, key)
        return BESIDE_COMPUTERS if value is None else value

    def with_values(self, values: Mapping[str, Any]) -> "Options":
        """Keys that this version does not know are passed over."""
        known = {key: value for key, value in values.items() if key in CHOICES}
        if known.get("hints") == BESIDE_COMPUTERS:
            known["hints"] = None
        rules = {key: value for key, value in known.items() if key in house.CHOICES}
        others = {key: value for key, value in known.items() if key not in rules}
        return replace(self, rules=replace(self.rules, **rules), **others)


def applies(key: str, options: Options) -> bool:
    """Whether the option makes any difference with this many players."""
    if key == "three_ending":
        return options.rules.players == 3
    return key != "partners" or options.rules.has_partners
