"""The messages that call a player to their turn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene
from bot.chat.sync.display import HandPlace
from bot.chat.sync.keys import (
    Key,
    NudgeKey,
    SummonsKey,
)
from bot.chat.sync.layout import Layout
from bot.chat.sync.wanted import Wanted
from bot.table.people import PersonId
from bot.table.seating import SILENT_SECONDS

SUMMONS_SECONDS = 6  # For a player who has not moved by now, and has no hand in sight.
# Someone who has closed the Mini App and not moved by now is not watching the chat either.
RECALL_SECONDS = 5


def reminder(
    layout: Layout, seat: int, person: PersonId, others: Mapping[Key, Wanted]
) -> dict[Key, Wanted]:
    if layout.table.nudged:
        return _nudge(layout, seat, others)
    found: dict[Key, Wanted] = {}
    if person in layout.around.left_app:
        due = layout.around.left_app[person] + RECALL_SECONDS  # Links flicker.
        found = {
            key: replace(nudge, after_turn=RECALL_SECONDS, not_before=due, tells_turn=False)
            for key, nudge in _nudge(layout, seat, others).items()
        }
    elif person not in layout.in_app:
        found = dict(_summons(layout, seat))
    if not layout.aiming:
        return found
    half = (layout.table.options.turn_seconds or SILENT_SECONDS) / 2
    posted = dict(layout.display.messages)
    # With a clock, the nudge comes at that moment.
    kept = {k: w for k, w in found.items() if k in posted or not layout.table.clock}
    return {key: replace(want, after_turn=half) for key, want in kept.items()}


def _nudge(layout: Layout, seat: int, others: Mapping[Key, Wanted]) -> dict[Key, Wanted]:
    """In a private chat it is the hand itself, sent afresh: the old one may have been cleared.

    In the group it is a mention, with a button for the cards.
    """
    account, match, group = layout.players[seat], layout.table.match, layout.group
    user = account.telegram_id
    assert match
    if user is None or layout.display.nudged_for == match.move_number:
        return {}
    private = NudgeKey(user, match.move_number)
    if private in dict(layout.display.messages):  # Schema 0001's was a message of its own.
        draw = partial(public.nudge, Scene(layout.table, layout.words_of(account)), seat, None)
        return {private: Wanted(draw, Urgency.NEWS)}
    for key, hand_there in others.items():
        if key.chat == user and hand_there.tells_turn:
            fresh = replace(hand_there, urgency=Urgency.NEWS, move_number=match.move_number)
            return {private: replace(fresh, becomes=key)}
    if group is None:
        return {}
    draw = partial(public.nudge, Scene(layout.table, group.words), seat, user)
    mention = Wanted(draw, Urgency.NEWS, group.thread, tells_turn=True)
    return {NudgeKey(group.chat, match.move_number): mention}


def _summons(layout: Layout, seat: int) -> Iterator[tuple[Key, Wanted]]:
    """As an admin we hear the talk and bring the hand down ourselves, so need no button.

    Nor does the first move at a text table, which has only just come with one.
    """
    group, match = layout.group, layout.table.match
    spot = layout.spots.get(layout.players[seat].id, HandPlace.PRIVATE)
    may_be_lost = spot is None or (spot is HandPlace.GROUP and not layout.around.bot_is_admin)
    if not (group and match and may_be_lost):
        return
    if match.move_number or group.preferences.pictures:
        draw = partial(public.summons, Scene(layout.table, group.words), seat)
        wanted = Wanted(draw, Urgency.NEWS, group.thread, after_turn=SUMMONS_SECONDS)
        yield SummonsKey(group.chat, match.move_number), wanted
