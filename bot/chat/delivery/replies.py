"""Replies to commands, and menus. They use only the budget that the game leaves over."""

import math
from collections.abc import Hashable
from typing import Any

from bot.chat.delivery.courier import Courier
from bot.chat.delivery.lane import Job, Lane, Urgency
from bot.chat.screens.screen import Screen
from bot.clock import Clock
from bot.storage.messages import Posted

MOST_WAITING = 6
# In a group, one command is answered once in this many strides: 15 s at Telegram's limits.
REPEAT_STRIDES = 4


def reply(
    lane: Lane,
    courier: Courier,
    clock: Clock,
    topic: int,
    subject: Hashable,
    screen: Screen,
    reply_to: int | None,
) -> None:
    """A repeat that would say the same is dropped; one with news waits its turn."""
    key, now = ("reply", topic, subject), clock.now()
    lane.replied = {old: entry for old, entry in lane.replied.items() if entry[0] > now}
    quiet_until, said = lane.replied.get(key, (-math.inf, None))
    waiting = sum(job.urgency is Urgency.REPLY for job in lane.jobs.values())
    if said == screen or (waiting >= MOST_WAITING and key not in lane.jobs):
        return

    async def send() -> None:
        quote: dict[str, Any] | None = None
        if reply_to:
            quote = {"message_id": reply_to, "allow_sending_without_reply": True}
        sent = await courier.send(
            lane.chat, topic, screen, reply_parameters=quote, disable_notification=True
        )
        lane.own_ids.append(sent)
        if lane.chat < 0:
            lane.replied[key] = clock.now() + REPEAT_STRIDES * lane.stride, screen
            if (repeat := lane.jobs.get(key)) is not None:
                repeat.not_before = lane.replied[key][0]

    lane.put(key, Job(Urgency.REPLY, send, not_before=quiet_until))


def change_menu(lane: Lane, courier: Courier, message_id: int, screen: Screen) -> None:
    posted = Posted(lane.chat, None, message_id)
    lane.put(("menu", message_id), Job(Urgency.REPLY, lambda: courier.edit(posted, screen)))
