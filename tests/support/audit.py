"""Checks everything that the bot showed against what each viewer could know at that moment."""

from bot.game import match as matches
from bot.game.record import read_deal
from bot.game.view import summaries
from bot.runtime import repository
from bot.sandbox.model import Message
from bot.storage import directory
from bot.storage import tables as rows
from tests.support.people import cards_in

LAG = 12  # A message may show the table as it was this many moves ago.


class Audit:
    def __init__(self, world, moments):
        """`moments` gives each table's number of moves so far, by its id."""
        self.shown = []
        self._moments = moments
        world.watchers.append(self._note)

    def _note(self, event):
        if isinstance(event, Message):
            text = " ".join([event.text, *event.labels])
            viewer = event.receiver.id if event.receiver else max(event.chat.id, 0)
        else:
            text, viewer = event.answer.get("text", ""), event.user.id
        if cards := set(cards_in(text)):
            self.shown.append((event.chat.id, viewer, cards, self._moments()))

    async def leaks(self, database):
        """Only for matches in which nobody changes seats."""
        ids = {table_id for *_, moments in self.shown for table_id in moments}
        histories = [await _history(database, table_id) for table_id in ids]
        found = []
        for chat, viewer, cards, moments in self.shown:
            allowed = set()
            for table, home, seats, known in filter(None, histories):
                seat = seats.get(viewer)
                in_sight = seat is not None or (chat == home and not table.policy.series)
                if table.id in moments and in_sight:
                    for moment in known[max(0, moments[table.id] - LAG) : moments[table.id] + 1]:
                        allowed |= moment[seat]
            if cards - allowed:
                found.append((chat, viewer, cards - allowed))
        return found


async def _history(database, table_id):
    """For each number of moves, the cards that each seat (or None, the group) may be shown."""
    table = (await repository.load(database, table_id)).table
    if not table.match:
        return None
    _, deal_rows, move_rows, _ = await rows.load(database, table_id, 0, 0, 0)
    deals = [read_deal(row["cards"]) for row in deal_rows]
    match = matches.begin(table.rules, table.draw.hakem, deals.pop(0))
    known = []
    for move in [*move_rows, None]:
        states = [match]
        if match.needs_deal and deals:
            match = matches.deal_again(match, deals.pop(0))
            states.append(match)
        seats = [None, *range(table.rules.players)]
        known.append({seat: set().union(*(_visible(s, seat) for s in states)) for seat in seats})
        if move:
            match = matches.apply(match, move["seat"], move["move"])
    chats = await directory.chats_by_id(database, [table.league])
    people = await directory.people_by_id(database, table.seated)
    seat_of_user = {person["telegram_id"]: table.seat_of(person["id"]) for person in people}
    return table, chats and chats[0]["telegram_id"], seat_of_user, known


def _visible(match, seat):
    hand = match.hand
    cards = {*hand.trick, *(hand.tricks[-1].cards if hand.tricks else ())}
    cards.update(*(summary.last_cards for summary in summaries(match)[-1:]))
    if seat is not None and hand.trump:
        cards |= {*hand.held[seat], *hand.discarded[seat]}
        cards |= {*hand.stock[:1]} if hand.turn == seat else set()
    elif seat == hand.hakem:
        cards |= {*hand.held[seat][:5]}
    return cards
