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
    return {
        "rules": match.rules.to_dict(),
        "hands": [_hand_record(hand, hand.result) for hand in match.hands if hand.result],
        "score": list(match.score),
        "winner": match.winner,
    }


def from_record(data: dict[str, Any]) -> Match:
    """Play a record's deals and moves through the rules. Its results are not read."""
    deals: list[Deal] = []
    moves: list[Move] = []
    for hand in data["hands"]:
        if "thrown_in" in hand:
            deals.append(read_deal(hand["thrown_in"]))
            moves.append(REDEAL)
        draw = hand.get("draw")
        deals.append(read_deal(draw or {"hands": hand["deal"]}))
        drawing = [*draw["discards"], *draw["choices"]] if draw else []
        moves += [hand["trump"], *drawing, *hand["plays"]]

    match = matches.begin(Rules.from_dict(data["rules"]), data["hands"][0]["hakem"], deals.pop(0))
    for move in moves:
        if match.needs_deal:
            match = matches.deal_again(match, deals.pop(0))
        match = matches.apply(match, match.hand.turn or 0, move)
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


def _hand_record(hand: Hand, result: Result) -> dict[str, Any]:
    data: dict[str, Any] = {
        "hakem": hand.hakem,
        "deal": [list(held) for held in starting_cards(hand)],
        "trump": hand.trump,
        "plays": list(hand.plays),
        "winner": result.winner,
        "points": max(result.points),
        "points_by_side": list(result.points),
        "kot": result.kot,
        "bam": result.bam,
        "revoker": result.revoker,
    }
    if hand.thrown_in:
        data["thrown_in"] = write_deal(hand.thrown_in)
    if hand.draws:
        discards = [
            card
            for step, owed in enumerate(hand.rules.variant.discards)
            for card in hand.discarded[hand.rules.seat_after(hand.hakem, step)][:owed]
        ]
        data["draw"] = {**write_deal(hand.deal), "discards": discards, "choices": list(hand.draws)}
    return data
