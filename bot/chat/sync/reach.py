"""Notices when talk has pushed the table or a hand off the screen, and brings it back down."""

from bot.chat.outbox.groups import TALL, Group
from bot.chat.outbox.replies import Replies
from bot.chat.outbox.sender import Courier
from bot.chat.sync.display import Display
from bot.chat.sync.keys import HandKey, Key, TableKey
from bot.chat.sync.message_state import Board
from bot.table.people import PersonId
from bot.table.status import Status

# In lines of talk. A hand fills most of a phone's screen, so little may stand below it.
HAND_BURIED = 2
HAND_BURIED_IN_MID_TURN = 6  # By then its player may be about to tap it.
TABLE_BURIED = 8


def keep_within_reach(
    board: Board, group: Group, courier: Courier, replies: Replies, thrifty: bool
) -> None:
    """`thrifty` is set where hands use up the group's own budget."""
    table, posted = board.table, board.posted
    if table.status is not Status.PLAYING or table.match is None or table.turn is None:
        return
    # Or tables would take turns to push each other up, for ever.
    others = TALL * (group.tables - 1)
    for key, want in board.wanted.items():
        if key not in posted or key.chat != group.chat:
            continue
        if isinstance(key, TableKey):
            current = not want.final and key.edition == board.display.edition
            buried = current and _below(board, key, courier) >= TABLE_BURIED + others
            if (
                buried
                and _good_moment(board, group)
                and replies.may_repeat(key.chat, ("table", table.id))
            ):
                board.arrange(Display.brought_down)
        elif isinstance(key, HandKey) and want.receiver and key.person == table.awaited:
            allowed = group.bot_is_admin or (
                not thrifty and courier.tickets.of(key.chat, want.receiver)
            )
            most = HAND_BURIED if board.turn_is_new else HAND_BURIED_IN_MID_TURN
            if allowed and _below(board, key, courier) >= most:
                board.renewing.add(key.person)


def _good_moment(board: Board, group: Group) -> bool:
    """The table must not land on a hand that its player has just fetched, and cannot renew."""
    table, last = board.table, board.table.last_move
    if group.bot_is_admin or table.awaited is None or board.hand_chat(table.awaited) != group.chat:
        return True
    return board.turn_is_new and last is not None and last.seat != table.turn


def hand_is_buried(board: Board, person: PersonId, courier: Courier) -> bool:
    hands = (key for key in board.wanted if isinstance(key, HandKey) and key.person == person)
    return any(_below(board, key, courier) >= HAND_BURIED for key in hands)


def _below(board: Board, key: Key, courier: Courier) -> int:
    """How much has come since the message, or since this worker began to count."""
    return courier.groups.depth(key.chat, board.wanted[key].thread.topic) - board.depths.get(key, 0)
