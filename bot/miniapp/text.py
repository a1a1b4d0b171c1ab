"""The page's sentences about a table: names, news, results and the score sheet."""

from functools import cached_property

from bot.game.cards import NO_TRUMP_ORDERS, Card
from bot.game.hand import Phase
from bot.locales import Words
from bot.miniapp import protocol
from bot.table.people import Person
from bot.table.view import HandSummary, MatchView, OwnCards, TrickView
from bot.wording import coaching, names, results
from bot.wording.table import TableText

_SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def card_name(card: Card, words: Words) -> str:
    return words.left_to_right(card[0].replace("T", "10") + _SUIT_SIGNS[card[1]])


class PageText(TableText):
    def name(self, person: Person | None, seat: int) -> str:
        name = self.plain_name(person, seat)
        return names.isolated(name if person else f"{names.COMPUTER}\u00a0{name}", self.words)

    def card(self, card: Card) -> str:
        return card_name(card, self.words)

    def suit(self, suit: str) -> str:
        return self.words(f"suit-{suit}")

    @cached_property
    def title(self) -> str:
        match, rules = self.table.match, self.rules
        if series := self.table.series:
            title = self.words("daily-deal", number=series.number, of=series.of)
        elif match is None:
            title = self.words("app-lobby-title", players=rules.players, points=rules.points)
        else:
            title = self.words("picture-hand", number=match.hand_number, points=rules.points)
        return self.numbered(title)

    def trick(self, trick: TrickView) -> protocol.Trick:
        plays = (
            protocol.Played(play.seat, play.card, self.plain_name(play.person, play.seat), play.cut)
            for play in trick.plays
        )
        return protocol.Trick(tuple(plays), trick.best)

    def notes(self, seat: int | None, own: OwnCards | None) -> tuple[str, ...]:
        table, words, match, told = self.table, self.words, self.table.match, self.notice()
        if not table.status.is_open:
            return ()
        reader = None if seat is None else table.seats[seat].person
        if seat is None or match is None or match.phase is Phase.OVER:  # Not over a player's cards.
            told += self.queue_line()
        if match is None and table.unrated_by_hints:
            told.append(words("lobby-unrated"))
        if match and match.phase is Phase.DRAW:
            told.append(words("draws-left", count=match.draws_left))
        if match and match.trump in NO_TRUMP_ORDERS:
            told.append(words(f"order-{match.trump}"))
        told += self.news(reader)
        if own:
            told += [*self.last_draw(own), *self.missed_turn(own.seat)]
        # The last is the question whose answers are in sight.
        motions = sorted(table.motions, key=lambda m: not (reader and m.awaits(reader.id)))
        told += map(self.motion, reversed(motions))
        for wish in table.concessions:
            if seat is not None and self.rules.side_of(seat) == wish.side:
                told.append(words(f"app-vote-{wish.stake}", have=len(wish.agreed), need=wish.need))
        return tuple(told)

    def result(self, seat: int | None) -> tuple[str, ...]:
        table, match = self.table, self.table.match
        if table.series:
            return tuple(results.of_a_single_deal(self)) if match and table.result else ()
        if match is None:
            return () if table.status.is_open else (self.closed_lobby(),)
        last_hand = self._of_the_hand(match, seat) if match.phase is Phase.OVER else []
        return tuple(self._of_the_match(seat) + last_hand[1:] if table.result else last_hand)

    def sheet(self) -> protocol.Sheet:
        rules, match = self.rules, self.table.match
        sides = tuple(map(self.side_names, range(rules.sides)))
        return protocol.Sheet(
            rules.points,
            sides,
            tuple(map(self._row, match.finished if match else ())),
            tuple(coaching.luck(self)),
        )

    def _row(self, hand: HandSummary) -> protocol.SheetRow:
        words = self.words
        hakem = words("hand-hakem", name=self.name(hand.caller, hand.hakem))
        about = words.side_by_side(hakem, *results.notes_on(self.rules, hand, words))
        return protocol.SheetRow(hand.result.points, hand.tricks, hand.trump, about)

    def _of_the_hand(self, match: MatchView, seat: int | None) -> list[str]:
        words, rules, hand = self.words, self.rules, match.finished[-1]
        if seat is None:
            lines = [words("app-hand-over", number=match.hand_number)]
        else:
            won = hand.result.points[rules.side_of(seat)]
            lines = [words("hand-won" if won else "hand-lost", number=match.hand_number)]
        lines += results.remarks(rules, hand, lambda n: self.name(hand.players[n], n), words)
        lines += [
            words("app-scored", names=self.side_names(side, hand.players), count=points)
            for side, points in enumerate(hand.result.points)
            if points
        ]
        if not (hand.result.hakem_stays or self.table.result):
            hakem = rules.seat_after(hand.hakem)
            name = self.name(hand.players[hakem], hakem)
            lines.append(words("result-new-hakem", name=name))
        return lines

    def _of_the_match(self, seat: int | None) -> list[str]:
        table, words, result = self.table, self.words, self.table.result
        assert result
        if table.reason:
            headline = words(f"match-{table.reason}")
        elif seat is not None and self.rules.side_of(seat) in result.winners:
            headline = words("app-you-won")
        else:
            headline = words(
                "app-match-won" if seat is None else "app-match-lost",
                names=self.side_names(result.winners[0]),
            )
        return [headline, *self.counts_for()]
