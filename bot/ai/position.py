"""What a careful player works out from a view: the cards still out, and who lacks which suit."""

from functools import cached_property

from bot.game.cards import SUITS, Card, beats, of_suit, strength, suit_of, without
from bot.game.view import View


class Position:
    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise ValueError("a spectator has no move to make")
        self.view = view
        self.rules = rules = view.rules
        self.seat = view.seat
        self.trump = view.trump
        self.hand = view.hand
        self.legal = view.moves
        self.unseen = without(rules.variant.pack, [*view.hand, *view.discarded, *view.plays])
        self.out = {suit: of_suit(self.unseen, suit) for suit in SUITS}
        self.voids = shown_out(view)
        self.leads = [(leader, suit_of(cards[0])) for leader, cards in _rounds(view)]

        others = [rules.seat_after(self.seat, step) for step in range(1, rules.players)]
        self.partners = [seat for seat in others if self.is_ours(seat)]
        self.opponents = [seat for seat in others if not self.is_ours(seat)]
        still_to_play = others[: rules.players - 1 - len(view.trick)]
        self.opponents_to_play = [seat for seat in still_to_play if not self.is_ours(seat)]
        self.partners_to_play = [seat for seat in still_to_play if self.is_ours(seat)]
        self.is_last = not still_to_play

    def is_ours(self, seat: int) -> bool:
        return self.rules.side_of(seat) == self.rules.side_of(self.seat)

    def strength(self, card: Card) -> int:
        return strength(card, self.trump)

    def cost(self, card: Card) -> tuple[bool, int]:
        """Orders cards from the one that a player parts with most readily."""
        return suit_of(card) == self.trump, self.strength(card)

    def length(self, card: Card) -> int:
        return len(of_suit(self.hand, suit_of(card)))

    def higher_out(self, card: Card) -> int:
        return sum(beats(other, card, self.trump) for other in self.out[suit_of(card)])

    def is_master(self, card: Card) -> bool:
        """No unseen card of its suit beats it."""
        return self.higher_out(card) == 0

    def may_hold(self, seat: int, suit: str | None) -> bool:
        return suit is not None and bool(self.out.get(suit)) and suit not in self.voids[seat]

    def will_trump(self, seat: int, suit: str) -> bool:
        """The seat is known to lack this suit, and is not known to lack trumps."""
        return not self.may_hold(seat, suit) and self.may_hold(seat, self.trump)

    @cached_property
    def partners_suits(self) -> list[str]:
        """The suits that partners have led, the latest first."""
        return [suit for seat, suit in reversed(self.leads) if seat in self.partners]

    @cached_property
    def hakem_is_drawing_trumps(self) -> bool:
        """The hakem is a partner who has led trumps, and an opponent may still hold one."""
        hakem = self.view.hakem
        asked = hakem in self.partners and (hakem, self.trump) in self.leads
        return asked and any(self.may_hold(seat, self.trump) for seat in self.opponents)

    def will_be_cut(self, suit: str) -> bool:
        return suit != self.trump and any(self.will_trump(seat, suit) for seat in self.opponents)

    def partner_can_cut(self, suit: str) -> bool:
        return suit != self.trump and any(self.will_trump(seat, suit) for seat in self.partners)

    @cached_property
    def best(self) -> Card | None:
        """The card that is winning the trick."""
        seat = self.view.winning_seat
        if seat is None:
            return None
        return self.view.trick[(seat - self.view.leader) % self.rules.players]

    @cached_property
    def partner_winning(self) -> bool:
        return self.view.winning_seat in self.partners

    def takes_lead(self, card: Card) -> bool:
        return self.best is None or beats(card, self.best, self.trump)

    def holds_up(self, card: Card) -> bool:
        """Once winning, it stays so unless an opponent is out of the suit for the first time."""
        led = suit_of(self.view.trick[0] if self.view.trick else card)
        for seat in self.opponents_to_play:
            if self.may_hold(seat, led):
                if suit_of(card) == led and not self.is_master(card):
                    return False
            elif self.may_hold(seat, self.trump) and not (
                suit_of(card) == self.trump and self.is_master(card)
            ):
                return False
        return True

    @cached_property
    def partner_has_it(self) -> bool:
        return self.best is not None and self.partner_winning and self.holds_up(self.best)


def shown_out(view: View) -> list[set[str]]:
    """By seat, the suits that it has failed to follow."""
    voids: list[set[str]] = [set() for _ in range(view.rules.players)]
    for leader, cards in _rounds(view):
        for step, card in enumerate(cards):
            if suit_of(card) != suit_of(cards[0]):
                voids[view.rules.seat_after(leader, step)].add(suit_of(cards[0]))
    return voids


def _rounds(view: View) -> list[tuple[int, tuple[Card, ...]]]:
    rounds = [(trick.leader, trick.cards) for trick in view.tricks]
    return [*rounds, (view.leader, view.trick)] if view.trick else rounds
