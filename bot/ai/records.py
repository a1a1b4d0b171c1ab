"""Reads a match record that came from outside, and so may hold anything."""

from collections import Counter
from typing import Any, Literal

import msgspec
from msgspec import Struct

from bot.game import record
from bot.game.hand import Hand
from bot.game.match import Match
from bot.game.quoting import glimpse
from bot.game.refusals import IllegalMove, MustFollowSuit, NotHeld, NotNow, NotYourTurn
from bot.game.rules import Rules

MOST_HANDS = 200  # Far past any match's end.
_FAULTS: dict[type[IllegalMove], str] = {
    NotHeld: "a card is played that its player does not hold (cards are written as AS or TH)",
    MustFollowSuit: "a player fails to follow suit",
    NotNow: "a call, a draw or a card comes where the rules allow none",
    NotYourTurn: "a move is made out of turn",
}


class _Deal(Struct):
    hands: list[list[str]]
    stock: list[str] = []


class _Draw(_Deal, kw_only=True):
    discards: list[str]
    choices: list[str]


class _Hand(Struct):
    hakem: int
    deal: list[list[str]]
    trump: str | None
    plays: list[str]
    draw: _Draw | None = None
    thrown_in: _Deal | msgspec.UnsetType = msgspec.UNSET
    conceded_by: Literal[0, 1] = 0


class _Record(Struct):
    rules: dict[str, Any]
    hands: list[_Hand]
    format: int = record.FORMAT
    id: int | None = None
    unfinished: _Hand | msgspec.UnsetType = msgspec.UNSET
    conceded_by: Literal[0, 1] = 0


def read_record(data: Any) -> Match:
    """Raises a ValueError that names what is wrong with it."""
    try:
        shaped = msgspec.convert(data, _Record)
    except msgspec.ValidationError as error:
        raise ValueError(f"it is not a match record: {error}") from None
    if shaped.format != record.FORMAT:
        raise ValueError(
            f"it has format {glimpse(shaped.format)}, and only {record.FORMAT} is read"
        )
    rules = Rules.from_dict(shaped.rules)
    hands = [*shaped.hands, shaped.unfinished] if shaped.unfinished else shaped.hands
    if not 0 < len(hands) <= MOST_HANDS:
        raise ValueError(f"a record has 1 to {MOST_HANDS} hands, not {len(hands)}")
    for index, hand in enumerate(hands):
        _check_deal(rules, hand.draw or _Deal(hand.deal), index)
        if hand.thrown_in:
            _check_deal(rules, hand.thrown_in, index)
        if not 0 <= hand.hakem < rules.players:
            raise ValueError(f"the hakem of hand {index} is not a seat")
    try:
        match = record.from_record(data)
    except IllegalMove as error:
        raise ValueError(f"in hand {_first_bad_hand(data)}, {_FAULTS[type(error)]}") from None
    for index, (hand, played) in enumerate(zip(hands, match.hands, strict=True)):
        _check_replay(hand, played, index, finished=index < len(shaped.hands))
    return match


def _first_bad_hand(data: dict[str, Any]) -> int:
    for index in range(len(data["hands"])):
        try:
            record.from_record({"rules": data["rules"], "hands": data["hands"][: index + 1]})
        except IllegalMove:
            return index
    return len(data["hands"]) - ("unfinished" not in data)


def _check_deal(rules: Rules, deal: _Deal, index: int) -> None:
    sizes = [sum(rules.variant.packets)] * rules.players
    cards = Counter(card for held in (*deal.hands, deal.stock) for card in held)
    if list(map(len, deal.hands)) != sizes or cards != Counter(rules.variant.pack):
        raise ValueError(f"the deal of hand {index} is not the pack of {rules.players} players")


def _check_replay(hand: _Hand, played: Hand, index: int, finished: bool) -> None:
    if hand.hakem != played.hakem:
        raise ValueError(f"the hakem of hand {index} should be seat {played.hakem}")
    if (hand.trump, tuple(hand.plays)) != (played.trump, played.plays):
        raise ValueError(f"the trump of hand {index} must be a call, and its plays must be cards")
    if finished and played.result is None:
        raise ValueError(f"the plays of hand {index} stop before its end")
