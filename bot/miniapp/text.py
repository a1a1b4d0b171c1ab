"""The page's sentences about a table: names, news, results and the score sheet."""

from collections.abc import Sequence
from functools import cached_property

from bot.game.cards import NO_TRUMP_ORDERS, Card, Trump
from bot.game.hand import Phase
from bot.locales import Words
from bot.miniapp import protocol
from bot.table.people import Person
from bot.table.result import Ending
from bot.table.status import Reason
from bot.table.view import HandSummary, MatchView, OwnCards, TableView, TrickView
from bot.wording import coaching, names, results, waiting

_SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def card_name(card: Card, words: Words) -> str:
    return words.left_to_right(card[0].replace("T", "10") + _SUIT_SIGNS[card[1]])


def trump_name(trump: Trump, words: Words) -> str:
    return words(f"call-{trump}" if trump in NO_TRUMP_ORDERS else f"suit-{trump}")


class TableText:
    def __init__(self, table: TableView, words: Words) -> None:
        self.words = words
        self._table = table
        self._rules = table.options.rules
        self._names = names.of_roster(table.roster, words)

    def name(self, person: Person | None, seat: int) -> str:
        return self._names[person.id] if person else names.of_computer(seat, self.words)

    def in_a_sentence(self, person: Person | None, seat: int = 0) -> str:
        name = self.name(person, seat)
        return names.isolated(name if person else name.replace(" ", "\u00a0"), self.words)

    @cached_property
    def title(self) -> str:
        match, rules = self._table.match, self._rules
        if match is None:
            title = self.words("app-lobby-title", players=rules.players, points=rules.points)
        else:
            title = self.words("picture-hand", number=match.hand_number, points=rules.points)
        number = self._table.number
        return self.words("at-table", number=number, text=title) if number else title

    def trick(self, trick: TrickView) -> protocol.Trick:
        plays = (
            protocol.Played(play.seat, play.card, self.name(play.person, play.seat), play.cut)
            for play in trick.plays
        )
        return protocol.Trick(tuple(plays), trick.best)

    def notes(self, seat: int | None, own: OwnCards | None) -> tuple[str, ...]:
        table, words, match, told = self._table, self.words, self._table.match, []
        if not table.status.is_open:
            return ()
        sitter = None if seat is None else table.seats[seat]
        if sitter and sitter.missed_a_turn and not sitter.away:
            told.append(words("hand-missed"))
        if match and own and len(own.received) > 5 and own.discarded and not _under_way(match):
            kept, thrown = (card_name(c, words) for c in (own.received[-1], own.discarded[-1]))
            told.append(words("hand-drew", kept=kept, thrown=thrown))
        if match and match.phase is Phase.DRAW:
            told.append(words("draws-left", count=match.draws_left))
        if match and match.trump in NO_TRUMP_ORDERS:
            told.append(words(f"order-{match.trump}"))
        told += [
            words(f"news-{item.what}", name=self.in_a_sentence(item.person))
            for item in table.news
            if sitter is None or item.person != sitter.person
        ]
        for motion in table.motions:
            whom = {"name": self.in_a_sentence(motion.against)} if motion.against else {}
            key = "vote-replace" if whom else "vote-end"
            told.append(words(key, have=motion.have, need=motion.need, **whom))
        for wish in match.concessions if match else ():
            if seat is not None and self._rules.side_of(seat) == wish.side:
                told.append(words(f"app-vote-{wish.stake}", have=len(wish.agreed), need=wish.need))
        if match is None and table.unrated_by_hints:
            told.append(words("lobby-unrated"))
        if seat is None or match is None or match.phase is Phase.OVER:  # Not over a player's cards.
            told += waiting.queue_line(table.queue, self.in_a_sentence, words)
        return tuple(told)

    def result(self, seat: int | None) -> tuple[str, ...]:
        table, match = self._table, self._table.match
        if match is None:
            expired = table.reason in (Reason.EXPIRED, Reason.IDLE)
            ended = self.words("lobby-expired" if expired else "lobby-ended")
            return () if table.status.is_open else (ended,)
        last_hand = self._of_the_hand(match, seat) if match.phase is Phase.OVER else []
        return tuple(self._of_the_match(seat) + last_hand[1:] if table.result else last_hand)

    def sheet(self) -> protocol.Sheet:
        rules, match = self._rules, self._table.match
        people = [seat.person for seat in self._table.seats]
        sides = tuple(self._side_names(side, people) for side in range(rules.sides))
        return protocol.Sheet(
            rules.points,
            sides,
            tuple(map(self._row, match.finished if match else ())),
            tuple(coaching.luck_lines(self._table, [f"{side}:" for side in sides], self.words)),
        )

    def _row(self, hand: HandSummary) -> protocol.SheetRow:
        words = self.words
        hakem = words("hand-hakem", name=self.in_a_sentence(hand.caller, hand.hakem))
        about = words.side_by_side(hakem, *results.notes_on(self._rules, hand, words))
        return protocol.SheetRow(hand.result.points, hand.tricks, hand.trump, about)

    def _of_the_hand(self, match: MatchView, seat: int | None) -> list[str]:
        words, rules, hand = self.words, self._rules, match.finished[-1]
        if seat is None:
            lines = [words("app-hand-over", number=match.hand_number)]
        else:
            won = hand.result.points[rules.side_of(seat)]
            lines = [words("hand-won" if won else "hand-lost", number=match.hand_number)]
        lines += results.remarks(
            rules, hand, lambda n: self.in_a_sentence(hand.players[n], n), words
        )
        lines += [
            words("app-scored", names=self._side_names(side, hand.players), count=points)
            for side, points in enumerate(hand.result.points)
            if points
        ]
        if not (hand.result.hakem_stays or self._table.result):
            hakem = rules.seat_after(hand.hakem)
            name = self.in_a_sentence(hand.players[hakem], hakem)
            lines.append(words("result-new-hakem", name=name))
        return lines

    def _of_the_match(self, seat: int | None) -> list[str]:
        table, words, result = self._table, self.words, self._table.result
        assert result
        if table.reason:
            return [words(f"match-{table.reason}")]
        people, won = [each.person for each in table.seats], result.winners[0]
        if seat is not None and self._rules.side_of(seat) == won:
            lines = [words("app-you-won")]
        else:
            lines = [words("app-match-won", names=self._side_names(won, people))]
        if result.ending is Ending.CONCEDED:
            lines.append(words("match-conceded", names=self._side_names(1 - won, people)))
        return lines

    def _side_names(self, side: int, people: Sequence[Person | None]) -> str:
        seats = range(side, self._rules.players, self._rules.sides)
        taken = (
            n for n in seats if self._table.match or people[n] or self._table.seats[n].computer
        )
        return self.words.joined(self.in_a_sentence(people[seat], seat) for seat in taken)


def _under_way(match: MatchView) -> bool:
    return bool(match.trick.plays or match.last_trick)
