"""Matches built in a line, for the rules' and the computer players' tests."""

from random import Random

from bot.game import match as matches
from bot.game.cards import cards, without
from bot.game.dealing import Deal, deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view


def dealt(*hands, hakem=0, **rules):
    """Each seat holds these cards, and random others."""
    rules = Rules(**{"players": len(hands)} | rules)
    held = [cards(hand) for hand in hands]
    spare = list(without(shuffled(rules, Random(0)), [card for hand in held for card in hand]))
    size = sum(rules.variant.packets)
    full = tuple(hand + tuple(spare.pop() for _ in range(size - len(hand))) for hand in held)
    return matches.begin(rules, hakem, Deal(full, tuple(spare)))


def after(match, moves):
    for move in moves.split():
        match = matches.apply(match, match.hand.turn, move)
    return match


def positions(rules, rng, choose):
    """Every state of a match that `choose(view, rng)` plays, to the last."""
    match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
    yield match
    while match.winner is None:
        if match.needs_deal:
            match = matches.deal_again(match, deal(rules, shuffled(rules, rng), match.next_hakem))
        else:
            seat = match.hand.turn
            match = matches.apply(match, seat, choose(view(match, seat), rng))
        yield match


def at_random(seen, rng):
    return rng.choice(seen.moves)
