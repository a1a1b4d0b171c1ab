"""What every screen of a table is made from: one viewer's view of it, and a language."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, tzinfo
from functools import cache, cached_property

from bot.chat.callbacks import Code, data
from bot.chat.screens.screen import Button
from bot.directory import Account, TelegramId
from bot.game.cards import NO_TRUMP_ORDERS, Card, Trump
from bot.locales import Words, supported, words_for
from bot.table.people import Person, PersonId
from bot.table.view import MatchView, OwnCards, TableView
from bot.wording import names
from bot.wording.table import TableText

SIDES = ("🔵", "🔴", "🟣")
# The variation selector makes a suit show in colour.
SUIT_SIGNS = {"S": "♠\ufe0f", "H": "♥\ufe0f", "C": "♣\ufe0f", "D": "♦\ufe0f"}


@cache
def card_face(card: Card, words: Words) -> str:
    return words.left_to_right(card[0].replace("T", "10") + SUIT_SIGNS[card[1]])


def card_faces(cards: Iterable[Card], words: Words) -> str:
    return " ".join(card_face(card, words) for card in cards)


def trump_sign(trump: Trump | None, words: Words) -> str:
    if trump is None:  # The hand was conceded before the call.
        return "–"
    return SUIT_SIGNS.get(trump) or words(f"call-{trump}")


def trump_name(trump: Trump, words: Words) -> str:
    """The sign and the word, since the two black suits look alike on a small screen."""
    return words(f"trump-{trump}" if trump in SUIT_SIGNS else f"call-{trump}")


def hand_words(account: Account, table_language: str) -> Words:
    """An app's language says little of its user's, so only their own choice beats the table's."""
    return words_for(account.language or table_language)


def own_words(account: Account, otherwise: str) -> Words:
    return words_for(account.language or supported(account.app_language) or otherwise)


def mention(name: str, user: TelegramId | None) -> str:
    """A name that notifies its owner."""
    return f'<a href="tg://user?id={user}">{name}</a>' if user else name


class Scene(TableText):
    def __init__(
        self,
        table: TableView,
        words: Words,
        unreached: Collection[PersonId] = (),
        zone: tzinfo = UTC,
    ) -> None:
        """`unreached` are the people whose hand has nowhere to go."""
        super().__init__(table, words)
        self.zone = zone
        self.turn = table.turn
        self.winners = table.result.winners if table.result else ()
        self.results = table.match.finished if table.match else ()
        self.viewer = table.seats[table.own.seat].person if table.own else None
        self.out_of_reach = unreached
        self.gives_way = False  # Its messages are waiting for those of groups' tables.

    @property
    def match(self) -> MatchView:
        assert self.table.match
        return self.table.match

    @property
    def own(self) -> OwnCards:
        assert self.table.own
        return self.table.own

    @cached_property
    def names(self) -> list[str]:
        """Whoever sits in each seat now."""
        return [self.name(seat.player, number) for number, seat in enumerate(self.table.seats)]

    def name(self, person: Person | None, seat: int) -> str:
        name = names.marked_up(self.plain_name(person, seat), self.words)
        return name if person else f"{names.COMPUTER} {name}"

    def card(self, card: Card) -> str:
        return card_face(card, self.words)

    def suit(self, suit: str) -> str:
        return SUIT_SIGNS[suit]

    def to_the_viewer(self, person: Person | None, seat: int) -> str:
        """A name as the holder of a hand would say it."""
        own = self.table.own
        if own and person == self.viewer:
            return self.words("you")
        if own and seat == own.seat:
            return self.words("in-your-seat", name=self.name(person, seat))
        if own and self.rules.side_of(seat) == self.rules.side_of(own.seat):
            return self.words("partner", name=self.name(person, seat))
        return self.name(person, seat)

    def score_after(self, hands: int) -> list[int]:
        points = [hand.result.points for hand in self.results[:hands]]
        return [sum(hand[side] for hand in points) for side in range(self.rules.sides)]

    def side_sign(self, seat: int) -> str:
        return SIDES[self.rules.side_of(seat)]

    def title(self, number: int, trump: Trump | None) -> str:
        words, points = self.words, self.rules.points
        if series := self.table.series:
            named = [words("hand-trump", trump=trump_name(trump, words))] if trump else []
            deal = words("daily-deal", number=series.number, of=series.of)
            return words.side_by_side(f"<b>{deal}</b>", *named)
        if trump is None:
            return self.numbered(words("table-title-calling", number=number, points=points))
        title = words("table-title", number=number, trump=trump_name(trump, words), points=points)
        return self.numbered(title)

    def order_line(self) -> list[str]:
        trump = self.match.trump
        return [self.words(f"order-{trump}")] if trump in NO_TRUMP_ORDERS else []

    def counts(
        self,
        marks: Sequence[int],
        tricks: Sequence[int],
        named: bool,
        people: Sequence[Person | None] | None = None,
    ) -> list[str]:
        """A line for each side. It can be `named` in a hand, or where a side is one seat."""
        words, lines = self.words, []
        people = people or [seat.person for seat in self.table.seats]
        for side in range(self.rules.sides):
            line = words("tricks", count=tricks[side])
            if not self.table.series:
                line = words.side_by_side(words("marks", count=marks[side]), line)
            if named:
                line = words("labelled", name=self._side_to_the_viewer(people, side), text=line)
            lines.append(f"{SIDES[side]} {line}")
        return lines

    def _side_to_the_viewer(self, people: Sequence[Person | None], side: int) -> str:
        if not self.rules.has_partners:
            return self.to_the_viewer(people[side], side)
        return self.words("us" if self.rules.side_of(self.own.seat) == side else "them")

    def by_side(self, numbers: Sequence[int]) -> str:
        """Each number beside its side's colour, so that it cannot be read backwards."""
        return self.words.side_by_side(
            *(f"{SIDES[s]} {self.words.number(n)}" for s, n in enumerate(numbers))
        )

    def button(self, key: str, code: Code, *more: object, style: str | None = None) -> Button:
        return Button(self.words(key), data(code, self.table.id, *more), style=style)

    def unreached(self, key: str, **values: str) -> list[str]:
        """A line for the people whose hand has nowhere to go."""
        lost = [self.names[n] for n in map(self.table.seat_of, self.out_of_reach) if n is not None]
        return [self.words(key, names=self.words.joined(lost), **values)] if lost else []
