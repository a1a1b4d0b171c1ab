"""Notices when talk has pushed the table or a hand off the screen, and brings it back down."""

from bot.chat.outbox.groups import TALL, Group
from bot.chat.outbox.replies import Replies
from bot.chat.outbox.sender import Sender
from bot.chat.sync.display import Display
from bot.chat.sync.keys import HandKey, Key, TableKey
from bot.chat.sync.message_state import MessageState
from bot.table.people import PersonId
from bot.table.status import Status

# In lines of talk. A hand fills most of a phone's screen, so little may stand below it.
HAND_BURIED = 2
HAND_OUT_OF_SIGHT = 6  # With less, its player may be about to tap it.
TABLE_BURIED = 8


def keep_within_reach(
    state: MessageState, group: Group, sender: Sender, replies: Replies, thrifty: bool
) -> None:
    """`thrifty` is set where hands use up the group's own budget."""
    table, posted = state.table, state.posted
    if table.status is not Status.PLAYING or table.match is None or table.turn is None:
        return
    # Or tables would take turns to push each other up, for ever.
    others = TALL * (group.tables - 1)
    for key, want in state.wanted.items():
        if key not in posted or key.chat != group.chat:
            continue
        if isinstance(key, TableKey):
            current = not want.final and key.edition == state.display.edition
            buried = current and _below(state, key, sender) >= TABLE_BURIED + others
            if (
                buried
                and _good_moment(state, group, sender)
                and replies.may_repeat(key.chat, ("table", table.id))
            ):
                state.arrange(Display.brought_down)
        elif isinstance(key, HandKey) and want.receiver and key.person == table.awaited:
            allowed = group.bot_is_admin or (
                not thrifty and sender.recent_taps.of(key.chat, want.receiver)
            )
            most = HAND_BURIED if state.turn_is_new else HAND_OUT_OF_SIGHT
            since_the_last_try = group.depths[want.thread.topic] - state.renewed_at.get(key, 0)
            if allowed and min(_below(state, key, sender), since_the_last_try) >= most:
                state.renewing.add(key.person)


def hand_is_buried(
    state: MessageState, person: PersonId | None, sender: Sender, lines: int = HAND_BURIED
) -> bool:
    """As far as we know, and only in a group."""
    return any(
        isinstance(key, HandKey) and key.person == person and _below(state, key, sender) >= lines
        for key, want in state.wanted.items()
        if want.receiver and key in state.posted
    )


def _good_moment(state: MessageState, group: Group, sender: Sender) -> bool:
    """The table must not land on a hand that is in use."""
    awaited = state.table.awaited
    if awaited is None or state.hand_chat(awaited) != group.chat:
        return True
    follows_it_down = bool(group.bot_is_admin) and state.turn_is_new
    return follows_it_down or hand_is_buried(state, awaited, sender, HAND_OUT_OF_SIGHT)


def _below(state: MessageState, key: Key, sender: Sender) -> int:
    """How much has come since the message, or since this worker began to count."""
    return sender.groups.depth(key.chat, state.wanted[key].thread.topic) - state.depths.get(key, 0)
