"""Refuses positions that no deal could lead to, since the players take a view to be true."""

from itertools import combinations

from bot.ai.position import Position
from bot.game.cards import SUITS, suit_of
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import Phase
from bot.game.view import View


def check_possible(view: View, seat: int) -> None:
    """Raises a ValueError that names what cannot be so."""
    _check_discards(view, seat)
    if view.phase is Phase.PLAY:
        _check_unseen_cards(Position(view), _cards_left(view))


def _check_discards(view: View, seat: int) -> None:
    """Too few discards pass: a question may leave them out, and they then count as unseen."""
    rules = view.rules
    if not rules.variant.discards:
        if view.discarded:
            raise ValueError(f"discarded is for two players, not {rules.players}")
        return
    first = rules.variant.discards[(seat - view.hakem) % rules.players]
    kept = FIRST_PACKET - first
    if view.phase is Phase.CALL:
        most = 0
    elif view.phase is Phase.DISCARD:
        most = first
    else:
        # Each turn at the stock adds one card to the hand and one to the discards.
        held = len(view.hand) if view.phase is Phase.DRAW else rules.variant.tricks
        if held < kept:
            raise ValueError(f"hand must hold at least {kept} cards in the draw")
        most = first + held - kept
    if len(view.discarded) > most:
        raise ValueError(
            f"discarded must hold at most {most} cards at this point, not {len(view.discarded)}"
        )


def _cards_left(view: View) -> list[int]:
    """How many cards each seat still holds. Raises if one of them has revoked."""
    rules = view.rules
    left = [rules.variant.tricks] * rules.players
    voids: set[tuple[int, str]] = set()
    rounds = [(trick.leader, trick.cards) for trick in view.tricks]
    for leader, played in [*rounds, (view.leader, view.trick)]:
        for step, card in enumerate(played):
            seat = rules.seat_after(leader, step)
            if (seat, suit_of(card)) in voids:
                raise ValueError(f"seat {seat} played {card} after failing to follow that suit")
            if suit_of(card) != suit_of(played[0]):
                voids.add((seat, suit_of(played[0])))
            left[seat] -= 1
    return left


def _check_unseen_cards(position: Position, left: list[int]) -> None:
    """Hall's theorem: a deal exists if each set of suits fits in the hands that may hold one."""
    others = position.partners + position.opponents
    face_down = len(position.unseen) - sum(left[seat] for seat in others)  # Unseen discards.
    for size in range(1, len(SUITS) + 1):
        for suits in combinations(SUITS, size):
            room = sum(left[seat] for seat in others if not position.voids[seat].issuperset(suits))
            if sum(len(position.out[suit]) for suit in suits) > room + face_down:
                raise ValueError(
                    f"nobody can hold the unseen cards of {', '.join(suits)}, "
                    "given who has failed to follow suit"
                )
