"""Hints and reviews, for the page that asked."""

from msgspec.structs import replace

from bot.coach import Coach
from bot.concurrency import Tasks
from bot.game.cards import in_order
from bot.miniapp import protocol
from bot.miniapp.subscribers import Viewer
from bot.miniapp.text import PageText, card_name, trump_name
from bot.table.people import NOT_STORED
from bot.table.refusal import Refused
from bot.table.viewing import past_hand, table_view
from bot.wording.coaching import Commentator, Remark
from bot.wording.refusals import explain


class Coaching:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self._tasks = Tasks()

    async def stop(self) -> None:
        await self._tasks.stop()

    async def hint(self, viewer: Viewer, asked: int) -> protocol.Done:
        hint = await self._coach.hint(viewer.table, viewer.person or NOT_STORED)
        return protocol.Done(asked, viewer.words(f"hint-{hint.reason}"), hint.move)

    def review(self, viewer: Viewer, number: int) -> None:
        """The cards go at once, and again with the remarks. The viewer can play on meanwhile."""
        table, words, hand = viewer.table, viewer.words, past_hand(viewer.table, number)
        if hand is None:
            raise Refused("hand-in-play")
        view = table_view(table, None)
        text = PageText(view, words)
        cards = protocol.Review(
            number,
            hand.hakem,
            hand.trump,
            trump_name(hand.trump, words) if hand.trump else None,
            tuple(text.plain_name(person, seat) for seat, person in enumerate(hand.players)),
            tuple(tuple(in_order(held, hand.trump)) for held in hand.deal),
            tuple(map(text.trick, hand.tricks)),
            remarks=None,
        )
        viewer.connection.socket.send(cards)

        async def once_made() -> None:
            try:
                made = await self._coach.review(table, number, viewer.connection.launch.user)
                told = Commentator(view, hand, text.name, card_name, words).remarks(made)
            except Exception as error:
                told = [Remark([explain(error, words)])]
            viewer.connection.socket.send(replace(cards, remarks=tuple(map(_framed, told))))

        self._tasks.spawn(once_made())


def _framed(remark: Remark) -> protocol.Remark:
    found, lines = remark.finding, tuple(remark.lines)
    if found is None:
        return protocol.Remark(lines)
    return protocol.Remark(lines, remark.trick, found.seat, found.other if found.gain < 0 else None)
