"""Random matches under every combination of house rules."""

import itertools
import json
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest

from bot.game.cards import PACK
from bot.game.hand import Phase
from bot.game.record import from_record, record
from bot.game.rules import CHOICES, Rules
from bot.game.view import view
from tests.support.effort import effort
from tests.support.matches import positions

CARDS = set(PACK)


def worth_playing(rules):
    """The ending matters only to three players, and they have no partners to find by aces."""
    if rules.players == 3:
        return rules.partners == "choose"
    return rules.three_ending == "seven"


def house_rules(players):
    """Every combination, in a seeded order. The lengths of match take turns among them."""
    choices = CHOICES | {"players": [players], "points": [1]}
    combinations = itertools.starmap(Rules, itertools.product(*choices.values()))
    found = list(filter(worth_playing, combinations))
    Random(players).shuffle(found)
    lengths = itertools.cycle(CHOICES["points"])
    return [replace(rules, points=next(lengths)) for rules in found]


def cards_within(value):
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value) if field.name != "rules"]
    if isinstance(value, list | tuple):
        return set().union(*map(cards_within, value))
    return {value} & CARDS


def reckless(seen, rng):
    revokes = seen.rules.revoke == "forfeit" and seen.phase is Phase.PLAY and rng.random() < 0.03
    return rng.choice(seen.hand if revokes else seen.moves)


def may_know(hand, seat):
    known = set(hand.plays)
    if seat is not None and hand.trump:
        known |= {*hand.held[seat], *hand.discarded[seat]}
        known |= {*hand.stock[:1]} if (hand.phase, hand.turn) == (Phase.DRAW, seat) else set()
    elif seat == hand.hakem:
        known |= {*hand.deal.hands[seat][:5]}
    return known


@pytest.mark.parametrize("players", CHOICES["players"])
def test_matches_end_lose_no_card_leak_none_and_replay(players):
    for number, rules in enumerate(house_rules(players)[: effort(10, None)]):
        rng, pack = Random(number), Counter(rules.variant.pack)
        for match in positions(rules, rng, reckless):
            hand = match.hand
            assert len(match.hands) < 60
            everywhere = itertools.chain(*hand.held, *hand.discarded, hand.stock, hand.plays)
            assert Counter(everywhere) == pack
            if not hand.plays or rng.random() < 0.1:
                seat = rng.choice([None, *range(players)])
                assert cards_within(view(match, seat)) <= may_know(hand, seat)
        assert match.score[match.winner] >= rules.points or match.hand.result.bam
        assert from_record(json.loads(json.dumps(record(match)))) == match
