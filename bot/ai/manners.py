"""Rules out the plays that partners complain of, before `normal` or `expert` chooses."""

from bot.ai.position import Position
from bot.game.cards import SUITS, Card, beats, of_suit, suit_of

HIGH = 9  # The strength of a jack in the usual order.


def sensible_cards(position: Position) -> list[Card]:
    """The legal cards worth a thought, cheapest first, one from each run of equals."""
    legal = sorted(position.legal, key=position.cost)
    if position.best is None:
        return _one_of_each_run(position, legal)

    winners = [card for card in legal if position.takes_lead(card)]
    losers = _throwaways(position, [card for card in legal if card not in winners])
    if position.partner_has_it:
        return losers or winners[:1]
    if not position.opponents_to_play:
        return losers + winners[:1]
    if position.partner_winning and losers:
        # Overtake only with a card that shuts out something the partner's card does not.
        winners = [card for card in winners if not _equals(position, position.best, card)]
    return losers + _one_of_each_run(position, winners)


def _throwaways(position: Position, losers: list[Card]) -> list[Card]:
    """Each suit's lowest card, leaving out trumps and high cards while there is a choice."""
    lowest = sorted(
        (held[0] for suit in SUITS if (held := of_suit(losers, suit))), key=position.cost
    )
    plain = [card for card in lowest if suit_of(card) != position.trump] or lowest
    low = [card for card in plain if position.strength(card) < HIGH]
    return low or [card for card in plain if not position.is_master(card)][:1] or plain[:1]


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
