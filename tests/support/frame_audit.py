"""Checks a socket's frames against what their reader could know, by the stored deals and moves.

Only for matches in which nobody changes seats after the first deal.
"""

import json
import re
from dataclasses import dataclass

from sqlalchemy import select

from bot.game import match as matches
from bot.game.hand import Phase
from bot.game.record import read_deal
from bot.game.view import finished_hands
from bot.runtime import repository
from bot.storage import schema
from bot.storage import tables as rows
from bot.table.policy import Reveal
from tests.support.people import cards_in

CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


@dataclass(frozen=True)
class Heard:
    frame: dict
    at: float


@dataclass(frozen=True)
class History:
    seats: dict  # By Telegram id.
    moves: list
    sealed: bool  # Only its players may know any card.
    states: list  # For each number of moves: the match, and again after any deal that followed.

    @property
    def match(self):
        return self.states[-1][-1]

    def was_over(self, hand, at):
        made = sum(move["at"] <= at for move in self.moves)
        return len(finished_hands(self.states[made][0])) >= hand

    def known(self, user, moves, at):
        """A picture says how many moves it shows, but none counts that was made after it came."""
        made = sum(move["at"] <= at for move in self.moves[:moves])
        seat = self.seats.get(user.id)
        if self.sealed and seat is None:
            return set()
        return {card for match in self.states[made] for card in _known(match.hand, seat)}


async def history_of(database, code):
    async with database.connect() as connection:
        number = await connection.scalar(
            select(schema.tables.c.id).where(schema.tables.c.code == code)
        )
        people = (await connection.execute(select(schema.people))).all()
    table = (await repository.load(database, number)).table
    if not table.match:
        return History({}, [], False, [[]])
    _, deal_rows, moves, _ = await rows.load(database, number, 0, 0, 0)
    deals = [read_deal(row["cards"]) for row in deal_rows]
    match, states = matches.begin(table.rules, table.draw.hakem, deals.pop(0)), []
    for move in [*moves, None]:
        states.append([match])
        if match.needs_deal and deals:
            match = matches.deal_again(match, deals.pop(0))
            states[-1].append(match)
        if move:
            match = matches.apply(match, move["seat"], move["move"])
    seats = {person.telegram_id: table.seat_of(person.id) for person in people}
    return History(seats, moves, table.policy.reveal is Reveal.ON_RELEASE, states)


async def leaks(database, user, heard):
    """The cards in these frames that the user could not know when they came."""
    found, histories, known = set(), {}, set()
    for each in heard:
        frame = dict(each.frame)
        if frame["type"] == "table" and frame["code"].startswith("lesson-"):
            continue
        if frame["type"] == "table":
            # Taken out, because a random code can look like a card.
            code, moves = frame.pop("code"), int(frame.pop("at").rpartition(":")[2])
            if code not in histories:
                histories[code] = await history_of(database, code)
            known = histories[code].known(user, moves, each.at)
        if frame["type"] == "review":
            assert histories[code].was_over(frame["number"], each.at)
            continue
        text = json.dumps(frame, ensure_ascii=False).replace("\\n", " ")
        found |= {*CARD.findall(text), *cards_in(text)} - known
    return found


def _known(hand, seat):
    if seat is None:
        return hand.plays
    if hand.trump is None:
        return hand.received[seat][:5] if seat == hand.hakem else ()
    offered = hand.stock[:1] if hand.phase is Phase.DRAW and hand.turn == seat else ()
    return *hand.plays, *hand.received[seat], *hand.discarded[seat], *offered
