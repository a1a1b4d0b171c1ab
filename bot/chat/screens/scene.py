"""What every screen of a table is made from: its public facts, one viewer's view, a language."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.chat.callbacks import Action, data
from bot.chat.screens import names
from bot.chat.screens.screen import Button
from bot.game.cards import Card, Trump
from bot.game.view import View, summaries, view
from bot.locales import Words, supported, words_for
from bot.tables.model import Person, Table
from bot.tables.standings import winners

SIDES = ("🔵", "🔴", "🟣")
# The variation selector makes a suit show in colour.
SUIT_SIGNS = {"S": "♠\ufe0f", "H": "♥\ufe0f", "C": "♣\ufe0f", "D": "♦\ufe0f"}


def card_face(card: Card, words: Words) -> str:
    return words.left_to_right(card[0].replace("T", "10") + SUIT_SIGNS[card[1]])


def card_faces(cards: Iterable[Card], words: Words) -> str:
    return " ".join(card_face(card, words) for card in cards)


def trump_sign(trump: Trump | None, words: Words) -> str:
    return SUIT_SIGNS.get(trump or "") or words(f"call-{trump}")


def group_words(table: Table) -> Words:
    return words_for(table.chat.preferences.language)


def own_words(person: Person, otherwise: str) -> Words:
    return words_for(person.language or supported(person.app_language) or otherwise)


def private_link(bot: str, table: Table) -> str:
    return f"https://t.me/{bot}?start=t{table.id}"


class Scene:
    """The match itself is left behind, so no screen can show what its viewer may not know."""

    def __init__(self, table: Table, words: Words, seat: int | None = None) -> None:
        match = table.match
        self.table = replace(table, match=None, last_move=None)
        self.words = words
        self.rules = table.rules
        self.turn = table.turn
        self.moment = table.moment
        self.deal = match.deals if match else 0
        self.winners = winners(table)
        self.results = summaries(match) if match else []
        self._view = view(match, seat) if match else None
        # A match that is over belongs to those who began it.
        self.plain_names = names.of_seats(table, words, None if table.is_open else table.starters)
        self.names = [names.marked_up(name, words) for name in self.plain_names]

    @property
    def started(self) -> bool:
        return self._view is not None

    @property
    def view(self) -> View:
        assert self._view
        return self._view

    @property
    def nudged(self) -> bool:
        return self.turn is not None and self.table.nudged == self.moment

    def score_after(self, hands: int) -> list[int]:
        points = [hand.result.points for hand in self.results[:hands]]
        return [sum(hand[side] for hand in points) for side in range(self.rules.sides)]

    def side_sign(self, seat: int) -> str:
        return SIDES[self.rules.side_of(seat)]

    def side_names(self, side: int) -> str:
        return self.words.joined(self.names[side :: self.rules.sides])

    def by_side(self, numbers: Sequence[int]) -> str:
        """Each number beside its side's colour, so that it cannot be read backwards."""
        return self.words.side_by_side(
            *(f"{SIDES[s]} {self.words.number(n)}" for s, n in enumerate(numbers))
        )

    def versus(self, numbers: Sequence[int], first: int | None) -> str:
        order = sorted(range(len(numbers)), key=lambda side: (side != first, -numbers[side]))
        return self.words("versus").join(self.words.number(numbers[side]) for side in order)

    def button(self, key: str, action: Action, *more: object, style: str | None = None) -> Button:
        return Button(self.words(key), data(action, self.table.id, *more), style=style)

    def unreached(self, key: str) -> list[str]:
        """A line for the people whose hand has nowhere to go."""
        seats = enumerate(self.table.seats)
        lost = [self.names[n] for n, seat in seats if seat.person and not seat.showing.places]
        return [self.words(key, names=self.words.joined(lost))] if lost else []
