"""What partners complain of, and what they look for."""

from bot.ai.position import Position
from bot.game.cards import SUITS, Card, beats, of_suit, suit_of

HIGH, ACE = 9, 12  # The strengths of a jack and an ace in the usual order.


def sensible_cards(position: Position, high_throws: bool = False) -> list[Card]:
    """The legal cards worth a thought, cheapest first, one from each run of equals.

    With `high_throws`, a court card that is its suit's lowest may go, to clear the suit for a cut.
    """
    legal = sorted(position.legal, key=position.cost)
    if position.best is None:
        return _one_of_each_run(position, legal)

    winners = [card for card in legal if position.takes_lead(card)]
    losers = _throwaways(position, [card for card in legal if card not in winners], high_throws)
    if position.partner_has_it:
        return losers or winners[:1]
    if not position.opponents_to_play:
        return losers + winners[:1]
    if position.partner_winning and losers:
        # Overtake only with a card that shuts out something the partner's card does not.
        winners = [card for card in winners if not _equals(position, position.best, card)]
    return losers + _one_of_each_run(position, winners)


def expected_lead(position: Position, equal: list[Card]) -> Card | None:
    """Of leads that are as good as each other, the best first, the one that a partner can read."""
    aces = [
        card
        for card in position.hand
        if position.strength(card) == ACE and suit_of(card) != position.trump
    ]
    cashed = [ace for ace in aces if lowest_equal(position, ace) in equal]
    under_an_ace = [card for card in equal if of_suit(aces, suit_of(card))]
    open_leads = [card for card in equal if card not in under_an_ace]
    if position.hakem_is_drawing_trumps and (trumps := of_suit(equal, position.trump)):
        return trumps[0]
    for suit in position.partners_suits:
        if suit != position.trump and (returns := of_suit(cashed + open_leads, suit)):
            return returns[0]
    if cashed:
        return cashed[0]
    return open_leads[0] if open_leads and under_an_ace else None


def lowest_equal(position: Position, card: Card) -> Card:
    """The lowest card held that does just what this one does, now and later."""
    alike = [
        other
        for other in position.hand
        if position.strength(other) < position.strength(card)
        and _equals(position, other, card)
        and position.takes_lead(other) == position.takes_lead(card)
    ]
    return min(alike, key=position.strength, default=card)


def _throwaways(position: Position, losers: list[Card], high_throws: bool) -> list[Card]:
    """Each suit's lowest card, leaving out trumps and high cards while there is a choice."""
    lowest = sorted(
        (held[0] for suit in SUITS if (held := of_suit(losers, suit))), key=position.cost
    )
    plain = [card for card in lowest if suit_of(card) != position.trump] or lowest
    low = [card for card in plain if position.strength(card) < HIGH]
    beatable = [card for card in plain if card not in low and not position.is_master(card)]
    return (low + beatable if high_throws else low or beatable[:1]) or plain[:1]


def _one_of_each_run(position: Position, ascending: list[Card]) -> list[Card]:
    kept: list[Card] = []
    for card in ascending:
        if not any(_equals(position, lower, card) for lower in kept):
            kept.append(card)
    return kept


def _equals(position: Position, lower: Card, higher: Card) -> bool:
    """No unseen card lies between the two."""
    trump = position.trump
    return suit_of(lower) == suit_of(higher) and not any(
        not beats(lower, other, trump) and not beats(other, higher, trump)
        for other in position.out[suit_of(lower)]
    )
