"""What every screen of a table is made from: one viewer's view of it, and a language."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from bot.chat.callbacks import Action, data
from bot.chat.screens import names
from bot.chat.screens.screen import Button
from bot.directory import Account
from bot.game.cards import Card, Trump
from bot.locales import Words, supported, words_for
from bot.tables.people import PersonId
from bot.tables.view import MatchView, OwnCards, TableView

SIDES = ("🔵", "🔴", "🟣")
# The variation selector makes a suit show in colour.
SUIT_SIGNS = {"S": "♠\ufe0f", "H": "♥\ufe0f", "C": "♣\ufe0f", "D": "♦\ufe0f"}


@cache
def card_face(card: Card, words: Words) -> str:
    return words.left_to_right(card[0].replace("T", "10") + SUIT_SIGNS[card[1]])


def card_faces(cards: Iterable[Card], words: Words) -> str:
    return " ".join(card_face(card, words) for card in cards)


def trump_sign(trump: Trump | None, words: Words) -> str:
    return SUIT_SIGNS.get(trump or "") or words(f"call-{trump}")


def own_words(account: Account, otherwise: str) -> Words:
    return words_for(account.language or supported(account.app_language) or otherwise)


def private_link(bot: str, code: str) -> str:
    return f"https://t.me/{bot}?start={code}"


class Scene:
    def __init__(
        self, table: TableView, words: Words, unreached: Collection[PersonId] = ()
    ) -> None:
        """`unreached` are the people whose hand has nowhere to go."""
        self.table = table
        self.words = words
        self.rules = table.options.rules
        self.turn = table.turn
        self.winners = table.result.winners if table.result else ()
        self.results = table.match.finished if table.match else ()
        self._unreached = unreached

    @property
    def match(self) -> MatchView:
        assert self.table.match
        return self.table.match

    @property
    def own(self) -> OwnCards:
        assert self.table.own
        return self.table.own

    @cached_property
    def plain_names(self) -> tuple[str, ...]:
        # A match that is over belongs to those who began it.
        over = self.table.result is not None
        people = tuple(seat.starter if over else seat.person for seat in self.table.seats)
        return names.of_seats(people, self.words)

    @cached_property
    def names(self) -> list[str]:
        return [names.marked_up(name, self.words) for name in self.plain_names]

    def seat_of(self, person: PersonId) -> int | None:
        seats = enumerate(self.table.seats)
        return next((n for n, seat in seats if seat.person and seat.person.id == person), None)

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
        lost = [self.names[n] for n in map(self.seat_of, self._unreached) if n is not None]
        return [self.words(key, names=self.words.joined(lost))] if lost else []
