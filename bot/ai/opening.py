"""Rules of thumb before the first lead: the call, and the two-player discard and draw."""

from bot.game.cards import NO_TRUMP_ORDERS, SUITS, Card, Trump, of_suit, strength, suit_of, without
from bot.game.hand import KEEP, PASS, REDEAL, Move, Phase
from bot.game.view import View

_TOP_CARD_WORTH = {12: 1.0, 11: 0.6, 10: 0.3, 9: 0.15}
_NO_TRUMP_WORTH_NEEDED = 3.2


def opening_move(view: View) -> Move:
    if view.phase is Phase.CALL:
        return _call(view)
    if view.phase is Phase.DISCARD:
        return min(view.hand, key=lambda card: worth(card, view.trump))
    if view.offered is None:
        raise ValueError("there is no card to keep or pass")
    unseen = without(view.rules.variant.pack, [*view.hand, *view.discarded, view.offered])
    average = sum(worth(card, view.trump) for card in unseen) / len(unseen)
    return KEEP if worth(view.offered, view.trump) >= average else PASS


def longest_suit(five: tuple[Card, ...]) -> Trump:
    """Length first, then high cards."""
    return max(SUITS, key=lambda suit: sum(24 + strength(c, suit) for c in of_suit(five, suit)))


def _call(view: View) -> Move:
    suit = longest_suit(view.hand)
    if len(of_suit(view.hand, suit)) >= 3:
        return suit
    if view.rules.no_trump:
        tops = {
            call: sum(_TOP_CARD_WORTH.get(strength(card, call), 0) for card in view.hand)
            for call in NO_TRUMP_ORDERS
        }
        call = max(tops, key=tops.__getitem__)
        if tops[call] >= _NO_TRUMP_WORTH_NEEDED:
            return call
    return REDEAL if REDEAL in view.moves else suit


def worth(card: Card, trump: Trump | None) -> float:
    """Roughly the card's chance of taking a trick with two players."""
    place = strength(card, trump) / 12
    return 0.7 + 0.4 * place if suit_of(card) == trump else 0.85 * place**3
