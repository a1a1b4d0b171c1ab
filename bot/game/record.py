"""The published record of a match, and the way back from a record to the match."""

from typing import Any

from bot.game import match as matches
from bot.game.cards import Card, without
from bot.game.dealing import Deal
from bot.game.hand import REDEAL, Hand, Move
from bot.game.match import Match
from bot.game.rules import Rules
from bot.game.scoring import Result

FORMAT = 1


def record(match: Match) -> dict[str, Any]:
    data: dict[str, Any] = {
        "rules": match.rules.to_dict(),
        "hands": [_hand_record(hand) for hand in match.hands if hand.result],
        "score": list(match.score),
        "winner": match.winner,
    }
    if match.conceded_by is not None:
        data["conceded_by"] = match.conceded_by
        if match.hand.result is None:
            data["unfinished"] = _hand_record(match.hand)
    return data


def from_record(data: dict[str, Any]) -> Match:
    """Play a record's deals and moves through the rules. Its results are not read."""
    hands = [*data["hands"], data["unfinished"]] if "unfinished" in data else data["hands"]
    match = None
    for hand in hands:
        draw = hand.get("draw")
        deal = read_deal(draw or {"hands": hand["deal"]})
        first = read_deal(hand["thrown_in"]) if "thrown_in" in hand else deal
        if match is None:
            match = matches.begin(Rules.from_dict(data["rules"]), hand["hakem"], first)
        else:
            match = matches.deal_again(match, first)
        if "thrown_in" in hand:
            match = matches.deal_again(matches.apply(match, match.hand.hakem, REDEAL), deal)
        moves: list[Move] = [hand["trump"]] if hand["trump"] else []
        moves += [*draw["discards"], *draw["choices"]] if draw else []
        for move in (*moves, *hand["plays"]):
            match = matches.apply(match, match.hand.turn or 0, move)
        if "conceded_by" in hand:  # A side's number is also one of its seats.
            match = matches.apply(match, hand["conceded_by"], matches.CONCEDE_HAND)
    if match is None:
        raise IndexError("the record has no hands")
    if "conceded_by" in data:
        match = matches.apply(match, data["conceded_by"], matches.CONCEDE_MATCH)
    return match


def write_deal(deal: Deal) -> dict[str, Any]:
    return {"hands": [list(held) for held in deal.hands], "stock": list(deal.stock)}


def read_deal(data: dict[str, Any]) -> Deal:
    return Deal(tuple(map(tuple, data["hands"])), tuple(data.get("stock", ())))


def starting_cards(hand: Hand) -> list[tuple[Card, ...]]:
    """What each seat held at the first lead, in the order that it came."""
    return [
        without(received, [card for card in discarded if card in received])
        for received, discarded in zip(hand.received, hand.discarded, strict=True)
    ]


def _outcome(result: Result) -> dict[str, Any]:
    data: dict[str, Any] = {
        "winner": result.winner,
        "points": max(result.points),
        "points_by_side": list(result.points),
        "kot": result.kot,
        "bam": result.bam,
        "revoker": result.revoker,
    }
    if result.conceded_by is not None:
        data["conceded_by"] = result.conceded_by
    return data


def _hand_record(hand: Hand) -> dict[str, Any]:
    data: dict[str, Any] = {
        "hakem": hand.hakem,
        "deal": [list(held) for held in starting_cards(hand)],
        "trump": hand.trump,
        "plays": list(hand.plays),
    }
    if hand.result:
        data |= _outcome(hand.result)
    if hand.thrown_in:
        data["thrown_in"] = write_deal(hand.thrown_in)
    if hand.deal.stock:
        discards = [
            card
            for step, owed in enumerate(hand.rules.variant.discards)
            for card in hand.discarded[hand.rules.seat_after(hand.hakem, step)][:owed]
        ]
        data["draw"] = {**write_deal(hand.deal), "discards": discards, "choices": list(hand.draws)}
    return data
