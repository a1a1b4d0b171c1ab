"""How long after a card the next player sees their turn, and the group sees the card.

Four people play a match on a simulated clock, with Telegram's budgets and 100 ms a call.
"""

import asyncio
import re
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks.crowd import percentile
from bot.runtime.tables import Change
from bot.sandbox.model import Message, Tap
from bot.table.model import Table
from tests.support.club import Club
from tests.support.people import cards_in, plain

Progress = tuple[int, float]  # The hand, and how many of its moves.
ROUND_TRIP = 0.1


@dataclass
class Delays:
    turn: list[float] = field(default_factory=list)
    group: list[float] = field(default_factory=list)
    refusals: int = 0


def true_progress(table: Table) -> Progress:
    assert table.match
    hand = table.match.hand
    return len(table.match.hands), 99 if hand.result else bool(hand.trump) + len(hand.plays)


def shown_progress(text: str) -> Progress | None:
    if not (title := re.match(r"Hand (\d+)( · Hokm)?", text)):
        return None
    if " won: +" in text:
        return int(title[1]), 99
    tricks = sum(map(int, re.findall(r"· (\d+) trick", text)))
    return int(title[1]), bool(title[2]) + 4 * tricks + len(cards_in(text.split("Last trick")[0]))


async def measure(club: Club, pace: float, hands: str, points: int = 7) -> Delays:
    """`hands` is `private`, or in the group and `free` of its budget or `counted`."""
    clock, delays = club.clock, Delays()
    club.world.ephemeral.counted = hands == "counted"
    await club.seat(club.people[:4], f"/newgame to {points}", private=hands == "private")
    await club.wait(4)
    club.stand_in.latency = ROUND_TRIP
    unseen: dict[Progress, float] = {}
    tapped_at = clock.now()
    latest: tuple[float, Progress] = tapped_at, (1, 0)

    def changed(change: Change) -> None:
        nonlocal latest
        if (progress := true_progress(change.table)) > latest[1]:
            # A card counts from its tap, and a deal from when it is stored.
            latest = tapped_at if progress[1] else clock.now(), progress
            unseen[progress] = latest[0]

    def shown(event: Message | Tap) -> None:
        if isinstance(event, Message) and event.chat is club.group and not event.receiver:
            progress = shown_progress(plain(event.text)) or (0, 0)
            for each in [each for each in unseen if each <= progress]:
                delays.group.append(clock.now() - unseen.pop(each))

    listening = ExitStack()
    listening.enter_context(club.server.tables.subscribe(changed))
    club.world.watchers.append(shown)
    tapped: set[str] = set()

    def fresh_offer() -> tuple[Message, list[dict[str, str]]] | None:
        offers = filter(None, (person.offered() for person in club.people[:4]))
        return next((o for o in offers if str(o[1][0]) not in tapped), None)

    while True:
        await club.until(lambda: fresh_offer() or club.finished())
        if (offer := fresh_offer()) is None:
            break
        if tapped and "Yes" not in offer[1][0]["text"]:  # Being asked about a card is no new turn.
            delays.turn.append(clock.now() - latest[0])
        await club.wait(max(0, latest[0] + pace - clock.now()))
        hand, moves = offer
        tapped.add(str(moves[0]))
        tapped_at = clock.now()
        user = hand.receiver or club.world.users[hand.chat.id]
        data = club.choices.choice(moves)["callback_data"]
        tap = club.world.tap(user, hand, data)
        while data.startswith("c:"):  # A call that a new message has just moved is tapped again.
            await club.until(lambda tap=tap: tap.answer)
            if "text" not in tap.answer:
                break
            await club.wait(1)
            tapped_at, tap = clock.now(), club.world.tap(user, hand, data)
    await club.until(lambda: not unseen)
    listening.close()
    delays.refusals = club.world.flood.refusals
    return delays


async def main() -> None:
    print("hands     a card every   turn p95 / worst   group p95 / worst   429s")
    for hands in ("private", "free", "counted"):
        for pace in (4, 1):
            with tempfile.TemporaryDirectory() as folder:
                async with Club(f"sqlite:///{folder}/hokm.db") as club:
                    await club.start()
                    delays = await measure(club, pace, hands)
            figures = [
                f"{percentile(d, 0.95):5.2f} / {max(d):5.2f} s" for d in (delays.turn, delays.group)
            ]
            print(f"{hands:9} {pace:10} s   {figures[0]:18} {figures[1]:19} {delays.refusals}")


if __name__ == "__main__":
    asyncio.run(main())
