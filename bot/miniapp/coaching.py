"""Hints and reviews, for the page that asked."""

from msgspec.structs import replace

from bot.coach import Coach
from bot.concurrency import Tasks
from bot.game.cards import in_order
from bot.miniapp import protocol
from bot.miniapp.subscribers import Viewer
from bot.miniapp.text import PageText
from bot.table.people import NOT_STORED
from bot.table.refusal import Refused
from bot.table.viewing import past_hand, table_view
from bot.wording.coaching import Commentator, Remark, advice
from bot.wording.options import call_name
from bot.wording.refusals import explain


class Coaching:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self._tasks = Tasks()

    async def stop(self) -> None:
        await self._tasks.stop()

    async def hint(self, viewer: Viewer, asked: int) -> protocol.Done:
        hint = await self._coach.hint(viewer.table, viewer.person or NOT_STORED)
        text = PageText(table_view(viewer.table, None), viewer.words)
        return protocol.Done(asked, advice(hint, text), hint.move)

    def review(self, viewer: Viewer, number: int) -> None:
        """The cards go at once, and again with the remarks. The viewer can play on meanwhile."""
        table, words, reader = viewer.table, viewer.words, viewer.person
        hand = past_hand(table, number, reader)
        if hand is None:
            raise Refused("hand-in-play")
        text = PageText(table_view(table, reader), words)
        cards = protocol.Review(
            number,
            hand.hakem,
            hand.trump,
            call_name(hand.trump, words) if hand.trump else None,
            tuple(text.plain_name(person, seat) for seat, person in enumerate(hand.players)),
            tuple(tuple(in_order(held, hand.trump)) for held in hand.deal),
            tuple(map(text.trick, hand.tricks)),
            remarks=None,
        )
        viewer.connection.socket.send(cards)

        async def once_made() -> None:
            try:
                made = await self._coach.review(table, number, viewer.connection.launch.user)
                told = Commentator(text, hand, reader).remarks(made)
            except Exception as error:
                told = [Remark([explain(error, words)])]
            viewer.connection.socket.send(replace(cards, remarks=tuple(map(_framed, told))))

        self._tasks.spawn(once_made())


def _framed(remark: Remark) -> protocol.Remark:
    found, lines = remark.finding, tuple(remark.lines)
    if found is None:
        return protocol.Remark(lines)
    better = found.other if found.is_mistake else None
    return protocol.Remark(lines, remark.trick, found.seat, better)
