"""House rules, and what each number of players means for the pack and the sides."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from bot.game.cards import NO_TRUMP_ORDERS, PACK, SUITS, Card, Trump, without
from bot.game.quoting import glimpse

TRICKS_TO_WIN = 7

# Every rule's values, the default first.
CHOICES: dict[str, tuple[int | str | bool, ...]] = {
    "players": (4, 2, 3, 6),
    "points": (7, 5, 3, 1),
    "partners": ("choose", "aces"),
    "all_tricks": (False, True),
    "revoke": ("refuse", "forfeit"),
    "no_trump": (False, True),
    "bam": (False, True),
    "redeal": (False, True),
    "three_ending": ("seven", "unbeatable"),
}


@dataclass(frozen=True, slots=True)
class Variant:
    sides: int
    pack: tuple[Card, ...]
    packets: tuple[int, ...]
    tricks: int
    # Cards thrown away before drawing from the stock, counted from the hakem.
    discards: tuple[int, ...] = ()


_FIVES_UP = tuple(card for card in PACK if card[0] not in "234")

VARIANTS = {
    2: Variant(sides=2, pack=PACK, packets=(5,), tricks=13, discards=(3, 2)),
    3: Variant(sides=3, pack=without(PACK, ["2C"]), packets=(5, 4, 4, 4), tricks=17),
    4: Variant(sides=2, pack=PACK, packets=(5, 4, 4), tricks=13),
    6: Variant(sides=2, pack=without(_FIVES_UP * 2, ["5C", "5D"]), packets=(5, 4, 4), tricks=13),
}


@dataclass(frozen=True, slots=True)
class Rules:
    players: int = 4
    points: int = 7
    partners: str = "choose"
    all_tricks: bool = False
    revoke: str = "refuse"
    no_trump: bool = False
    bam: bool = False
    redeal: bool = False
    three_ending: str = "seven"

    def __post_init__(self) -> None:
        for key, values in CHOICES.items():
            value = getattr(self, key)
            if type(value) is not type(values[0]) or value not in values:
                allowed = ", ".join(str(choice).lower() for choice in values)
                raise ValueError(f"the rule {key} cannot be {glimpse(value)}: use one of {allowed}")

    @classmethod
    def from_dict(cls, values: Mapping[str, object]) -> "Rules":
        """Missing rules take their defaults."""
        for key in values:
            if key not in CHOICES:
                raise ValueError(
                    f"{glimpse(key)} is not a rule: the rules are {', '.join(CHOICES)}"
                )
        return cls(**values)  # type: ignore[arg-type]

    def to_dict(self) -> dict[str, int | str | bool]:
        return asdict(self)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.players]

    @property
    def sides(self) -> int:
        return VARIANTS[self.players].sides

    @property
    def picks_sides(self) -> bool:
        return self.has_partners and self.partners == "choose"

    @property
    def has_partners(self) -> bool:
        return self.players > self.sides

    @property
    def plays_until_unbeatable(self) -> bool:
        """Whether a hand is won by a lead that nobody can catch, rather than by seven tricks."""
        return self.players == 3 and self.three_ending == "unbeatable"

    @property
    def calls(self) -> tuple[Trump, ...]:
        return SUITS + (tuple(NO_TRUMP_ORDERS) if self.no_trump else ())

    def side_of(self, seat: int) -> int:
        return seat % VARIANTS[self.players].sides

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.players
