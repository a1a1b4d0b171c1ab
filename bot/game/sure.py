"""Tricks that cannot be lost, however the unseen cards lie."""

from bot.game import scoring
from bot.game.cards import SUITS, Card, beats, in_order, of_suit, without
from bot.game.hand import Phase, takers
from bot.game.view import View


def sure_leads(seen: View) -> tuple[Card, ...]:
    """The leads, in order, with which this seat is certain to end the hand. Empty if none are."""
    if seen.phase is not Phase.PLAY or seen.trick or seen.seat is None or seen.turn != seen.seat:
        return ()
    rules, leads = seen.rules, _winners(seen)
    taken, side = takers(rules, seen.tricks), rules.side_of(seen.seat)
    for count in range(1, len(leads) + 1):
        if result := scoring.settle(rules, seen.hakem, [*taken, *[side] * count]):
            return tuple(leads[:count]) if result.winner == side else ()
    return ()


def _winners(seen: View) -> list[Card]:
    """Trumps first. Any other suit is safe only once they have all been drawn."""
    trump, winners = seen.trump, []
    unseen = without(seen.rules.variant.pack, (*seen.hand, *seen.plays, *seen.discarded))
    for suit in sorted(SUITS, key=lambda suit: suit != trump):
        against, rounds = of_suit(unseen, suit), 0
        for card in in_order(of_suit(seen.hand, suit), trump):
            # Each round takes a card of the suit from everyone who has one.
            if rounds < len(against) and any(beats(other, card, trump) for other in against):
                break
            winners.append(card)
            rounds += 1
        if suit == trump and rounds < len(against):
            break
    return winners
