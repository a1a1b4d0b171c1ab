"""The `expert` player's decisions."""

from random import Random

import numpy as np

from bot.ai import normal
from bot.ai.expert import calling, search
from bot.ai.expert.encoding import Encoder, give, weights
from bot.ai.manners import sensible_cards
from bot.ai.opening import longest_suit
from bot.ai.position import Position
from bot.game.cards import Card, Trump, suit_of, without
from bot.game.dealing import FIRST_PACKET, shuffled
from bot.game.hand import REDEAL, Move, Phase
from bot.game.view import View

# Work is counted in deals, never in time, so a seed always gives the same move.
DEALS = 1500
FEWEST_DEALS = 60
# Cards whose payoffs differ by less than this count as equal.
EQUAL = 0.003
_FRESH_FIVES = 25


def choose(view: View, rng: Random, effort: float = 1.0) -> Move:
    deals = max(FEWEST_DEALS, int(DEALS * effort * min(1, 4 / view.rules.players)))
    if view.phase is Phase.CALL:
        return _call(view, rng, deals)
    if view.phase is not Phase.PLAY:
        return normal.choose(view)
    position = Position(view)
    options = sensible_cards(position)
    if len(options) == 1:
        return options[0]
    values = _weigh(position, options, rng, deals)
    if values is None:
        return normal.choose(view)
    good = [
        card for card, value in zip(options, values, strict=True) if value > max(values) - EQUAL
    ]
    natural = normal.choose(view)
    return natural if natural in good else good[0]


def _call(view: View, rng: Random, deals: int) -> Move:
    seed = rng.getrandbits(31)
    held = {suit_of(card) for card in view.hand}
    calls = [call for call in view.rules.calls if call in held or len(call) > 1]
    values = {call: _call_value(view, view.hand, call, deals, seed) for call in calls}
    if REDEAL in view.moves:
        fives = [tuple(shuffled(view.rules, rng)[:FIRST_PACKET]) for _ in range(_FRESH_FIVES)]
        each = 2 * deals // _FRESH_FIVES
        fresh = [_call_value(view, five, longest_suit(five), each, seed) for five in fives]
        values[REDEAL] = sum(fresh) / len(fresh)
    return max(values, key=values.__getitem__)


def _call_value(view: View, five: tuple[Card, ...], call: Trump, deals: int, seed: int) -> float:
    encoder = Encoder(view.rules, call)
    pack = encoder.codes([*five, *without(view.rules.variant.pack, five)])
    start = encoder.first_lead(view.hakem, view.score)
    return calling.call_value(start, pack, weights(view.rules.players), deals, seed)


def _weigh(position: Position, options: list[Card], rng: Random, deals: int) -> list[float] | None:
    view, rules = position.view, position.rules
    encoder = Encoder(rules, view.trump)
    start = encoder.first_lead(view.hakem, view.score)
    room = [rules.variant.tricks] * rules.players
    plays = encoder.codes(view.plays)
    leaders = [*(trick.leader for trick in view.tricks), view.leader]
    for index, code in enumerate(plays):
        seat = rules.seat_after(leaders[index // rules.players], index % rules.players)
        give(start, seat, [code])
        room[seat] -= 1
    own = encoder.codes(view.hand)
    give(start, position.seat, own)
    room[position.seat] = 0
    room.append(len(position.unseen) - sum(room))  # The opponent's discards, with two players.

    holders = possible_holders(position, room, rng)
    if holders is None:
        return None
    hidden = encoder.codes(position.unseen)
    for code, seat in zip(hidden, holders, strict=True):
        give(start, seat, [code])
    candidates = np.array([own[view.hand.index(card)] for card in options], np.int64)
    values = search.weigh(
        start,
        plays,
        hidden,
        np.array(holders, np.int64),
        candidates,
        weights(rules.players),
        deals,
        rng.getrandbits(31),
    )
    return [float(value) for value in values]


def possible_holders(position: Position, room: list[int], rng: Random) -> list[int] | None:
    """A seat for each unseen card that respects the known voids, or None if there is none."""
    places = [seat for seat, count in enumerate(room) for _ in range(count)]
    rng.shuffle(places)
    voids = [*position.voids, set()]
    filled: dict[int, int] = {}

    def place(card: int, tried: set[int]) -> bool:
        suit = suit_of(position.unseen[card])
        allowed = [spot for spot, seat in enumerate(places) if suit not in voids[seat]]
        for spot in sorted(allowed, key=filled.__contains__):
            if spot not in tried:
                tried.add(spot)
                if spot not in filled or place(filled[spot], tried):
                    filled[spot] = card
                    return True
        return False

    if not all(place(card, set()) for card in range(len(position.unseen))):
        return None
    return [places[spot] for spot in sorted(filled, key=filled.__getitem__)]
