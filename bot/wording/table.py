"""What both frontends say of a table. Each says how a name and a card are written."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.game.cards import Card, of_suit, suit_of
from bot.game.hand import Phase
from bot.locales import Words
from bot.pool.seats import wait_at
from bot.table.people import Person, PersonId
from bot.table.result import Ending
from bot.table.status import Reason
from bot.table.view import Motion, OwnCards, TableView
from bot.table.waiting import HeldFor, Party, people_in, place_of
from bot.wording import names

PARTIES_ON_A_TABLE = 4  # A picture's caption has little room.


def notice(text: str, words: Words) -> list[str]:
    """The operator's, if there is one."""
    return [f"📣 {names.as_text(text, words)}"] if text else []


class TableText:
    def __init__(self, table: TableView, words: Words) -> None:
        self.table = table
        self.words = words
        self.rules = table.rules
        self._plain_names = names.of_roster(table.roster, words)

    def name(self, person: Person | None, seat: int) -> str:
        """As it stands in a sentence. None is the computer in that seat."""
        raise NotImplementedError

    def card(self, card: Card) -> str:
        raise NotImplementedError

    def suit(self, suit: str) -> str:
        raise NotImplementedError

    def name_of(self, person: Person) -> str:
        return self.name(person, 0)

    def plain_name(self, person: Person | None, seat: int) -> str:
        return self._plain_names[person.id] if person else names.of_computer(seat, self.words)

    def on_a_button(self, person: PersonId, longest: int = names.LONGEST_NAME) -> str:
        return names.isolated(names.shortened_apart(self._plain_names[person], longest), self.words)

    def side_names(self, side: int, people: Sequence[Person | None] | None = None) -> str:
        """`people` are by seat, if not those who sit there now."""
        table = self.table
        lost = table.result and table.result.winners and side not in table.result.winners
        people = people or [seat.player or (seat.starter if lost else None) for seat in table.seats]
        seats = range(side, self.rules.players, self.rules.sides)
        taken = (n for n in seats if table.match or people[n] or table.seats[n].computer)
        return self.words.joined(self.name(people[seat], seat) for seat in taken)

    def deciders(self, side: int) -> str:
        """Those who speak for a side."""
        seats = self.table.seats[side :: self.rules.sides]
        people = [seat.person for seat in seats if seat.person and seat.say and not seat.away]
        return self.words.joined(map(self.name_of, people)) or self.side_names(side)

    def numbered(self, line: str) -> str:
        number = self.table.number
        return self.words("at-table", number=number, text=line) if number else line

    def closed_lobby(self) -> str:
        if self.table.among_strangers:
            return self.words("hand-gone")
        expired = self.table.reason in (Reason.EXPIRED, Reason.IDLE)
        said = self.words("lobby-expired" if expired else "lobby-ended")
        return " ".join([*self.counts_for(), said])

    def notice(self) -> list[str]:
        return notice(self.table.notice, self.words)

    def looking_for_players(self) -> str:
        return self.words("pool-looking", count=wait_at(self.table.is_rematch))

    def away(self, seat: int, sentence: str) -> str:
        return self.words("hand-joining" if self.table.seats[seat].joining else sentence)

    def held_seats(self) -> list[str]:
        reasons = {hold.why for hold in self.table.holds}
        for_partners = reasons <= {HeldFor.PARTNER, HeldFor.NAMED}
        key = "lobby-held-partner" if for_partners else "lobby-held"
        return [self.words(key)] if reasons else []

    def news(self, reader: Person | None) -> list[str]:
        """The reader is told of their own doings in other words."""
        told = [
            self.words(f"news-{item.what}", name=self.name_of(item.person))
            for item in self.table.news
            if item.person != reader
        ]
        told += [
            self.words("news-joining", name=self.name_of(seat.person))
            for seat in self.table.seats
            if seat.joining and seat.person and seat.person != reader
        ]
        told += self.rulings()
        if self.table.hurried:
            told.append(self.words("hurried", count=int(self.table.options.turn_seconds)))
        match = self.table.match
        if match and match.laid_down is not None:
            name = self.name(self.table.seats[match.laid_down].person, match.laid_down)
            told.append(self.words("news-laid-down", name=name))
        if match and match.deserted:
            told.append(self.words("claim-soon"))
        elif match and match.claimants and self.table.status.is_open:
            names = map(self.name_of, self.people(match.claimants))
            told.append(self.words("may-claim", names=self.words.joined(names)))
            told += [self.words("claim-too-early")] * (match.too_short and self.table.rated)
        return told

    def people(self, ids: Collection[PersonId]) -> list[Person]:
        return [person for person in self.table.roster if person and person.id in ids]

    def rulings(self) -> list[str]:
        return [
            self.words(
                f"ruled-{each.deed}",
                referee=self.name_of(each.referee) if each.referee else self.words("an-admin"),
                name=self.name_of(each.person) if each.person else "",
            )
            for each in self.table.rulings
        ]

    def motion(self, motion: Motion) -> str:
        count = {"have": len(motion.ayes), "need": motion.need, "nays": len(motion.nays)}
        if motion.against is None:
            return self.words("vote-end", **count)
        return self.words("vote-replace", name=self.name_of(motion.against), **count)

    def task(self, own: OwnCards) -> tuple[str, dict[str, Any]]:
        """What the player to move must do, with the values for its sentence."""
        match = self.table.match
        assert match
        if match.phase is Phase.DISCARD:
            return "discard", {"count": own.discards_owed}
        if match.phase is not Phase.PLAY:
            return match.phase, {"card": self.card(own.offered)} if own.offered else {}
        if not match.trick.plays:
            return "lead", {}
        led = suit_of(match.trick.plays[0].card)
        return ("follow", {"suit": self.suit(led)}) if of_suit(own.held, led) else ("free", {})

    def revoke_warning(self, own: OwnCards) -> str | None:
        if not (own.picked and own.forfeit):
            return None
        key = "hand-revoke-bam" if own.forfeit.bam else "hand-revoke"
        return self.words(key, card=self.card(own.picked), count=max(own.forfeit.points))

    def missed_turn(self, seat: int) -> list[str]:
        sitter = self.table.seats[seat]
        return [self.words("hand-missed")] if sitter.missed_a_turn and not sitter.away else []

    def last_draw(self, own: OwnCards) -> list[str]:
        match = self.table.match
        assert match
        if len(own.received) <= 5 or not own.discarded or match.trick.plays or match.last_trick:
            return []
        kept, thrown = self.card(own.received[-1]), self.card(own.discarded[-1])
        return [self.words("hand-drew", kept=kept, thrown=thrown)]

    def counts_for(self) -> list[str]:
        """How the match ended and for whom it counts, where that is not simply by the cards."""
        table, words, result, lines = self.table, self.words, self.table.result, []
        if not (result and result.winners):
            ruling = self.rulings()[-1:] if table.reason is Reason.ENDED else []
            return [*ruling, words("match-no-result")] if result else ruling
        for side in range(self.rules.sides):
            seats = table.seats[side :: self.rules.sides]
            starters = self.side_names(side, [seat.starter for seat in table.seats])
            won = side in result.winners
            gone = [
                self.name_of(s.starter)
                for s in seats
                if s.starter and s.starter in result.walked_out
            ]
            if result.ending is Ending.CONCEDED and not won:
                lines.append(words("match-conceded", names=self.deciders(side)))
            if result.ending is Ending.CLAIMED and won:
                lines.append(words("match-claimed"))
            walked = result.ending is Ending.WALKED_OUT or (
                gone and result.ending is Ending.CLAIMED
            )
            if gone and won:
                lines.append(words("match-walked-from-a-win", names=words.joined(gone)))
            elif walked and not won:
                lines.append(words("match-walked", names=starters))
            elif any(seat.starter not in (None, seat.person) for seat in seats):
                lines.append(words("counts-as-win" if won else "counts-as-loss", names=starters))
        return [*lines, words("match-too-short")] if result.rated and result.too_short else lines

    def party(self, party: Party) -> str:
        first, *partner = map(self.name_of, party.people)
        if partner:
            return self.words("queue-pair", first=first, second=partner[0])
        return self.words("queue-half-a-pair", name=first) if party.wants_partner else first

    def queue_line(self) -> list[str]:
        queue, words = self.table.queue, self.words
        shown = [self.party(party) for party in queue[:PARTIES_ON_A_TABLE]]
        if more := len(people_in(queue[PARTIES_ON_A_TABLE:])):
            shown.append(words("queue-more", count=more))
        return [words("queue", names=words.joined(shown)), self.who_stays()] if queue else []

    def who_stays(self) -> str:
        return self.words(
            "queue-winners-stay" if self.table.options.winners_stay else "queue-all-stay"
        )

    def place_in_line(self, person: PersonId | None, sentence: str) -> str:
        """For someone who has just asked for one."""
        place = place_of(person, self.table.queue)
        if place is None:
            return self.numbered(self.words("refused-seat-waiting"))
        wants_partner = self.table.queue[place - 1].wants_partner
        return self.words("queued-for-two" if wants_partner else sentence, place=place)
