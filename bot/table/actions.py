"""Every action. A frontend shows what is `offered`, and whatever is chosen goes to `apply`."""

from collections.abc import Sequence

from msgspec import ValidationError, convert, to_builtins

from bot.table import conceding, invitations, lobby, next_match, play, seating, shortcuts, votes
from bot.table.action import Action, Context
from bot.table.model import Outcome, Table
from bot.table.people import Actor, Role
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView

# In the order of their buttons.
KINDS: tuple[type[Action], ...] = (
    play.Move,
    play.PlayCard,
    play.PutBack,
    shortcuts.LayDown,
    shortcuts.TakeBack,
    seating.Sit,
    lobby.SitAsPartner,
    invitations.AcceptInvitation,
    next_match.GetSeat,
    next_match.LeaveQueue,
    next_match.JoinQueue,
    next_match.PairUp,
    next_match.Rematch,
    next_match.NextDeal,
    next_match.ToTheEvent,
    next_match.AboutThePlayers,
    invitations.Invite,
    lobby.AddComputer,
    lobby.RemoveComputer,
    lobby.Start,
    lobby.SetOption,
    lobby.Browse,
    lobby.HoldSeat,
    seating.ComeBack,
    seating.CallTime,
    conceding.Claim,
    votes.Resume,
    votes.Pause,
    conceding.Concede,
    conceding.PlayOn,
    invitations.Withdraw,
    seating.Leave,
    votes.EndMatch,
    votes.Replace,
    votes.Ballot,
)
_BY_TAG = {kind.__struct_config__.tag: kind for kind in KINDS}
_BY_STATUS = {status: [kind for kind in KINDS if status in kind.when] for status in Status}


def offered(table: TableView, actor: Actor) -> tuple[Action, ...]:
    seat = table.seat_of(actor.id)
    found: list[Action] = []
    for kind in _open_to(actor, seat, table):
        found += kind.offers(table, actor, seat)
    return tuple(found)


def in_sight(table: TableView, actor: Actor) -> tuple[Action, ...]:
    """Those of `offered` that are worth a button in plain sight."""
    seat = table.seat_of(actor.id)
    if seat is not None and table.runs_smoothly:  # A player then has only cards to think of.
        return ()
    found: list[Action] = []
    for kind in _open_to(actor, seat, table):
        found += kind.in_sight(table, actor, seat)
    return tuple(found)


def apply(table: Table, actor: Actor, action: Action, context: Context) -> Outcome:
    """Raises Refused. It accepts more than is offered, since old buttons live on in chats."""
    if table.status not in action.when:
        table.require_open()
    if actor.role < (needed := action.needs(table, actor)):
        if needed is Role.REFEREE:
            raise actor.not_admin("players-or-admins")
        raise actor.not_a_member()
    if table.status not in action.when:
        if table.status is Status.PAUSED and Status.PLAYING in action.when:
            raise Refused("paused")
        raise Refused("already-started" if table.match else "not-started")
    if action.wakes and actor.id in table.seated:
        back = seating.come_back(table, actor.named.id, context.now)
        return back.then(lambda table: action.apply(table, actor, context))
    return action.apply(table, actor, context)


def encode(action: Action) -> list[str]:
    """Its tag and its fields, for a button."""
    parts = (part for part in to_builtins(action) if part is not None)
    return [str(int(part) if isinstance(part, bool) else part) for part in parts]


def decode(words: Sequence[str]) -> Action:
    """The reverse of `encode`."""
    try:
        return convert(words, _BY_TAG[words[0]], strict=False)
    except (KeyError, ValidationError):
        raise Refused("unknown-button") from None


def _open_to(actor: Actor, seat: int | None, table: TableView) -> list[type[Action]]:
    kinds = _BY_STATUS[table.status]
    if seat is not None and table.status.is_open:
        return kinds
    return [kind for kind in kinds if actor.role >= kind.role]
