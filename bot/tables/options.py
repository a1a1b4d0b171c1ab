"""Everything that can be chosen for a table, and a chat's standing choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.ai.levels import LEVELS
from bot.game import rules as house
from bot.game.rules import Rules

Value = int | float | str | bool

CHOICES: dict[str, tuple[Value, ...]] = {
    **house.CHOICES,
    "level": LEVELS,
    "hints": (True, False),
    "quick": (False, True),
    "turn_seconds": (30, 60, 120, 300, 0),
}


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    level: str = "expert"
    hints: bool = True
    quick: bool = False
    turn_seconds: float = 60  # 0 is no clock.

    def get(self, key: str) -> Value:
        value: Value = getattr(self.rules if key in house.CHOICES else self, key)
        return value

    def with_values(self, values: Mapping[str, Any]) -> "Options":
        rules = {key: value for key, value in values.items() if key in house.CHOICES}
        others = {key: value for key, value in values.items() if key not in rules}
        return replace(self, rules=replace(self.rules, **rules), **others)

    def to_dict(self) -> dict[str, Value]:
        return {key: self.get(key) for key in CHOICES}


@dataclass(frozen=True, slots=True)
class Preferences:
    language: str = "en"
    defaults: Mapping[str, Value] = field(default_factory=dict)  # Only what admins have set.
    pictures: bool = False
    admins_only: bool = False
    only_topic: int | None = None
