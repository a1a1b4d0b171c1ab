"""Sentences about the queue and held seats."""

from collections.abc import Callable, Sequence

from bot.locales import Words
from bot.table.people import Person
from bot.table.view import HoldView, PartyView
from bot.table.waiting import HeldFor

Namer = Callable[[Person], str]

PARTIES_ON_A_TABLE = 4  # A picture's caption has little room.


def place_in_line(place: int, wants_partner: bool, words: Words) -> str:
    if not place:
        return words("refused-seat-waiting")
    return words("queued-for-two" if wants_partner else "queued", place=place)


def party_name(party: PartyView, name: Namer, words: Words) -> str:
    first, *partner = map(name, party.people)
    if partner:
        return words("queue-pair", first=first, second=partner[0])
    return words("queue-half-a-pair", name=first) if party.wants_partner else first


def queue_line(queue: Sequence[PartyView], name: Namer, words: Words) -> list[str]:
    shown = [party_name(party, name, words) for party in queue[:PARTIES_ON_A_TABLE]]
    if more := sum(len(party.people) for party in queue[PARTIES_ON_A_TABLE:]):
        shown.append(words("queue-more", count=more))
    return [words("queue", names=words.joined(shown))] if queue else []


def held_seat(hold: HoldView, name: Namer, words: Words) -> str:
    key = "held-for-partner" if hold.claim is HeldFor.PARTNER else "held-for"
    return words(key, name=name(hold.person))


def open_to_a_partner(queue: Sequence[PartyView]) -> list[Person]:
    return [party.people[0] for party in queue if party.wants_partner]
