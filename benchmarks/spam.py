"""Four people play in a group while a fifth sends /top 1, /top 2… every 3 s, for twenty minutes.

Telegram's budgets are in force on a simulated clock, and a call takes 100 ms. Every 10 to 30 s one
of the others, who may be a player, an admin or an onlooker, sends a command.
"""

import asyncio
import tempfile
from dataclasses import dataclass, field
from itertools import count

from benchmarks.crowd import percentile
from benchmarks.latency import ROUND_TRIP
from bot.sandbox.model import Message
from tests.support.club import Club
from tests.support.people import plain

SPAM_EVERY_SECONDS = 3
CARD_EVERY_SECONDS = 4
STEP_SECONDS = 0.5
# Who asks, by their place among the club's people; what; and how to tell its answer.
QUESTIONS = (
    (1, "/concede", "concede?"),
    (0, "/settings", "Settings"),
    (5, "/score", "Score"),
    (2, "/score", "Score"),
    (6, "/privacy", "What I store"),
    (3, "/stats", "Player D has not"),
    (5, "/help", "everyone taps Join"),
)


@dataclass
class Report:
    waits: list[float] = field(default_factory=list)
    dropped: int = 0
    cards: int = 0
    refusals: int = 0


async def run(club: Club, minutes: int, pests: int = 1) -> Report:
    report, now, world = Report(), club.clock.now, club.world
    spammers = [club.people[4], *club.grow_to(6 + pests)[7:]][:pests]
    await club.deal()
    waiting: list[tuple[float, str]] = []
    seen: set[int] = set()

    def shown(message: object) -> None:
        if isinstance(message, Message) and message.chat is club.group and message.id not in seen:
            seen.add(message.id)
            answered = [q for q in waiting if message.sender.is_bot and q[1] in plain(message.text)]
            for question in answered:
                waiting.remove(question)
                report.waits.append(now() - question[0])

    world.watchers.append(shown)
    pages, asked, ask_at = count(1), count(), now() + 10
    for step in range(int(60 * minutes / STEP_SECONDS)):
        if not step * STEP_SECONDS % SPAM_EVERY_SECONDS:
            for pest in spammers:
                world.say(pest.user, club.group, f"/top {next(pages)}")
        if not step * STEP_SECONDS % CARD_EVERY_SECONDS and (mover := club.mover):
            hand, moves = mover.offered()
            world.tap(mover.user, hand, club.choices.choice(moves)["callback_data"])
            report.cards += 1
        if now() >= ask_at:
            who, command, answer = QUESTIONS[next(asked) % len(QUESTIONS)]
            waiting.append((now(), answer))
            world.say(club.people[who].user, club.group, command)
            ask_at = now() + club.choices.uniform(10, 30)
        await club.wait(STEP_SECONDS)
    await club.wait(60)
    report.dropped, report.refusals = len(waiting), world.flood.refusals
    return report


async def main() -> None:
    for pests in (0, 1, 5):
        with tempfile.TemporaryDirectory() as folder:
            async with Club(f"sqlite:///{folder}/hokm.db") as club:
                club.stand_in.latency = ROUND_TRIP
                await club.start()
                report = await run(club, 20, pests)
        print(
            f"{pests} spamming: {len(report.waits)} answered, {report.dropped} dropped, wait p95 "
            f"{percentile(report.waits, 0.95):.1f} s (worst {max(report.waits):.1f}), "
            f"{report.cards} cards, {report.refusals} 429s"
        )


if __name__ == "__main__":
    asyncio.run(main())
