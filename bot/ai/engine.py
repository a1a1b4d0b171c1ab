"""The engine's lines: a question of JSON in, a move out, with no memory between them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from bot.ai.levels import Player
from bot.ai.lines import TOO_LONG, read_json
from bot.ai.possible import check_possible
from bot.ai.values import Evaluate
from bot.game import scoring
from bot.game.cards import PACK, Card, of_suit, suit_of, winning_index
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import Phase, Trick, takers
from bot.game.quoting import glimpse
from bot.game.rules import Rules
from bot.game.view import View

MOST_POINTS = 999  # Far past any match's end, since a tie among three plays on.


def serve(
    lines: Iterable[str | None], choose: Player, seed: int, evaluate: Evaluate | None = None
) -> Iterator[str]:
    """One answer a line. None stands for a line that was too long to read."""
    for line in lines:
        try:
            if line is None:
                raise ValueError(f"the line is {TOO_LONG}")
            view = read_question(question := read_json(line))
            if not isinstance(wants_values := question.get("evaluate", False), bool):
                raise ValueError("evaluate must be true or false")
        except ValueError as error:
            yield json.dumps({"error": str(error)})
            continue
        answer: dict[str, Any] = {"move": choose(view, Random(seed))}
        if wants_values and evaluate:
            values = evaluate(view, view.moves, Random(seed), 1).items()
            answer["values"] = {move: round(value.marks, 3) for move, value in values}
            answer["errors"] = {move: round(value.error, 3) for move, value in values}
        yield json.dumps(answer)


def write_question(view: View) -> dict[str, Any]:
    rules = view.rules.to_dict()
    if view.rules.three_ending == Rules().three_ending:
        del rules["three_ending"]  # An engine from before this rule refuses a key that it lacks.
    question = {
        "rules": rules,
        "seat": view.seat,
        "hakem": view.hakem,
        "trump": view.trump,
        "hand": list(view.hand),
        "plays": list(view.plays),
        "score": list(view.score),
    }
    extras = {"discarded": list(view.discarded), "offered": view.offered, "redealt": view.redealt}
    return question | {key: value for key, value in extras.items() if value}


def read_question(data: object) -> View:
    """Raises a ValueError that names what is wrong with the position."""
    if not isinstance(data, dict):
        raise ValueError("a question is a JSON object")
    if not isinstance(data.get("rules", {}), dict):
        raise ValueError("rules must be an object")
    rules = Rules.from_dict(data.get("rules", {}))
    seat, hakem = (_seat(data, key, rules) for key in ("seat", "hakem"))
    hand, plays, discarded = (
        _cards(data.get(key, []), key) for key in ("hand", "plays", "discarded")
    )
    offered = _cards([data["offered"]] if data.get("offered") else [], "offered")
    trump = data.get("trump")
    if trump is not None and trump not in rules.calls:
        raise ValueError(
            f"trump must be null or, under these rules, one of {', '.join(rules.calls)}"
        )
    score = data.get("score", [0] * rules.sides)
    if not (
        isinstance(score, list)
        and len(score) == rules.sides
        and all(type(points) is int and 0 <= points <= MOST_POINTS for points in score)
    ):
        raise ValueError(f"score must list the points of {rules.sides} sides, 0 to {MOST_POINTS}")
    if extra := Counter(hand + plays + discarded + offered) - Counter(rules.variant.pack):
        raise ValueError(f"{next(iter(extra))} appears more often than the pack holds it")

    view = View(
        rules, seat, Phase.PLAY, hakem, seat, trump, tuple(score), hand, hand, discarded,
        redealt=bool(data.get("redealt")),
    )  # fmt: skip
    view = _in_its_phase(view, seat, plays, offered)
    if offered and view.phase is not Phase.DRAW:
        raise ValueError("offered is for a turn to draw, with two players")
    check_possible(view, seat)
    return view


def _in_its_phase(
    view: View, seat: int, plays: tuple[Card, ...], offered: tuple[Card, ...]
) -> View:
    rules, hand = view.rules, view.hand
    if view.trump is None:
        if seat != view.hakem or len(hand) != FIRST_PACKET or plays:
            raise ValueError("trump is named by the hakem, on five cards, before any play")
        return replace(view, phase=Phase.CALL)
    if rules.variant.discards and not plays and len(hand) < rules.variant.tricks:
        if offered:
            return replace(view, phase=Phase.DRAW, offered=offered[0])
        view = replace(view, phase=Phase.DISCARD)
        if len(hand) + len(view.discarded) != FIRST_PACKET or view.discards_owed <= 0:
            raise ValueError("with no discard due, give 13 cards or the offered one")
        return view
    return _after_plays(view, seat, plays)


def _after_plays(view: View, seat: int, plays: tuple[Card, ...]) -> View:
    rules, leader = view.rules, view.hakem
    tricks: list[Trick] = []
    for start in range(0, len(plays), rules.players):
        played = plays[start : start + rules.players]
        own = (seat - leader) % rules.players
        led = suit_of(played[0])
        if own < len(played) and suit_of(played[own]) != led and of_suit(view.hand, led):
            raise ValueError(f"seat {seat} played {played[own]} but still holds the suit led")
        if len(played) == rules.players:
            winner = rules.seat_after(leader, winning_index(played, view.trump))
            tricks.append(Trick(leader, played, winner))
            leader = winner
    view = replace(view, tricks=tuple(tricks), trick=plays[len(tricks) * rules.players :])
    if scoring.settle(rules, view.hakem, takers(rules, view.tricks)):
        raise ValueError("the hand is already over")
    if (turn := rules.seat_after(leader, len(view.trick))) != seat:
        raise ValueError(f"it is seat {turn}'s turn, not seat {seat}'s")
    if len(view.hand) != (due := rules.variant.tricks - len(tricks)):
        raise ValueError(f"hand must hold {due} cards at this point, not {len(view.hand)}")
    return view


def _seat(data: dict[str, Any], key: str, rules: Rules) -> int:
    value = data.get(key)
    if type(value) is not int or not 0 <= value < rules.players:
        raise ValueError(f"{key} must be a number from 0 to {rules.players - 1}")
    return value


def _cards(value: object, key: str) -> tuple[Card, ...]:
    if not isinstance(value, list):
        raise ValueError(f"{key} must be a list of cards")
    for card in value:
        if card not in PACK:
            raise ValueError(f"{glimpse(card)} in {key} is not a card: write it as AS or TH")
    return tuple(value)
