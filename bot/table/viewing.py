"""The one door for secrets: `table_view` gives all that a viewer may know of a table.

Each field is copied by name, so what is added to `Table` reaches nobody until it is added here.
"""

from collections.abc import Callable

from msgspec.structs import replace

from bot.game import scoring
from bot.game import view as game
from bot.game.cards import suit_of, winning_index
from bot.game.dealing import FIRST_PACKET
from bot.game.hand import takers
from bot.game.luck import luck
from bot.game.match import Match
from bot.game.record import starting_cards
from bot.table import conceding, lifecycle, majority, shortcuts, votes
from bot.table.events import (
    CameBack,
    Departure,
    Left,
    Ruled,
    SaidNo,
    Sat,
    SeatNews,
    Stake,
    TimedOut,
    WentAway,
)
from bot.table.model import Table
from bot.table.people import Person, PersonId
from bot.table.policy import Reveal
from bot.table.result import Result
from bot.table.status import Status
from bot.table.view import (
    Concession,
    FirstAce,
    HandSummary,
    Happening,
    HoldView,
    MatchView,
    Motion,
    NewsItem,
    OwnCards,
    PastHand,
    Play,
    ResultView,
    Ruling,
    SeatView,
    TableView,
    TrickView,
)
from bot.table.waiting import Queue, people_in


def table_view(
    table: Table, viewer: PersonId | None, queue: Queue = (), notice: str = ""
) -> TableView:
    """What this person may know. With None, what anyone may. `queue` is that of its room."""
    seat, awaited, turn = table.seat_of(viewer), table.awaited, table.this_turn
    match = _match_for(table, viewer)
    seen = game.view(match, seat) if match else None
    queue = queue if table.is_open else ()
    lately = table.move_number - 2 * len(table.seats)
    news = [event for move_number, event in table.attendance.news if move_number >= lately]
    return TableView(
        id=table.id,
        code=table.code,
        status=table.status,
        reason=table.reason,
        options=table.options,
        seating=table.seating,
        allows_pauses=table.policy.pauses,
        allows_votes=table.policy.votes,
        allows_rematch=table.policy.rematch,
        series=table.policy.series,
        solitaire=table.policy.solitaire,
        part_of=table.policy.part_of,
        hurried=table.hurried,
        rated=table.rated,
        hints=table.hints,
        unrated_by_hints=_unrated_by_hints(table),
        number=table.source.number if table.source.has_company else None,
        is_rematch=table.source.rematch_of is not None,
        held_a_seat=table.attendance.held_a_seat,
        opener=table.opener,
        host=_named(table, table.host),
        invited=table.invitation is not None,
        invitation=table.invitation if viewer == table.host else None,
        queue=queue,
        notice=notice if table.status is Status.LOBBY else "",
        seats=_seats(table),
        roster=_roster(table, queue),
        news=tuple(
            NewsItem(_happening(event), table.people[event.person])
            for event in news
            if not isinstance(event, Ruled)
        ),
        rulings=tuple(
            Ruling(event.deed, _named(table, event.referee), _named(table, event.person))
            for event in news
            if isinstance(event, Ruled)
        ),
        motions=tuple(
            Motion(
                _named(table, against),
                *majority.tally(table, against),
                nays=majority.voters(table, against, aye=False),
            )
            for against in dict.fromkeys(vote.against for vote in table.votes)
            if against is None or against in table.seated
        ),
        turn=None if table.laid_down else table.turn,
        awaited=awaited,
        clock=turn.clock if awaited is not None and table.options.turn_seconds else None,
        nudged=awaited is not None and turn.nudged,
        overdue=awaited is not None and turn.overdue,
        match=_match(table, match, seen) if match and seen else None,
        own=_own(table, seat, seen) if seen and seat is not None else None,
        result=_result(table, table.result, match, viewer) if table.result else None,
    )


def views_of(
    table: Table, queue: Queue = (), notice: str = ""
) -> Callable[[PersonId | None], TableView]:
    """`table_view` for several viewers, with what they all see worked out once."""
    public = table_view(table, None, queue, notice)

    def view(viewer: PersonId | None) -> TableView:
        if viewer is None:
            return public
        if viewer == table.host or _is_sealed(table):
            return table_view(table, viewer, queue, notice)
        return replace(public, own=_own_cards(table, viewer))

    return view


def past_hand(table: Table, number: int, viewer: PersonId | None = None) -> PastHand | None:
    """None unless that hand, counted from 1, is over, and this person may look back on it."""
    match = _match_for(table, viewer)
    is_over = match and 1 <= number <= len(game.finished_hands(match))
    return laid_open(table, number) if is_over else None


def laid_open(table: Table, number: int) -> PastHand:
    """A finished hand, for working on. It is shown only through `past_hand`."""
    assert table.match
    hand = game.finished_hands(table.match)[number - 1]
    rounds = len(hand.tricks) + bool(hand.trick)  # A hand cut short can end in mid-trick.
    return PastHand(
        number,
        hand.hakem,
        hand.trump,
        tuple(_holder(table, number, seat, 0) for seat in range(len(table.seats))),
        tuple(starting_cards(hand)),
        tuple(_trick(table, number, index) for index in range(rounds)),
    )


def _match_for(table: Table, viewer: PersonId | None) -> Match | None:
    return None if _is_sealed(table) and viewer not in table.players else table.match


def _is_sealed(table: Table) -> bool:
    return table.policy.reveal is Reveal.ON_RELEASE


def _own_cards(table: Table, viewer: PersonId) -> OwnCards | None:
    seat = table.seat_of(viewer)
    if table.match is None or seat is None:
        return None
    return _own(table, seat, game.view(table.match, seat))


def _named(table: Table, person: PersonId | None) -> Person | None:
    return None if person is None else table.people[person]


def _unrated_by_hints(table: Table) -> bool:
    if table.match or not table.options.hints:
        return False
    return table.invitation is not None or not table.with_computers


def _result(
    table: Table, result: Result, match: Match | None, viewer: PersonId | None
) -> ResultView:
    told = table.host in (None, viewer) and not table.policy.series
    return ResultView(
        result.ending,
        result.winners,
        result.rated,
        tuple(table.people[person] for person in result.walked_out),
        result.too_short,
        not table.awaits_booking,
        table.match_number if told else None,
        table.ended_at,
        luck(match) if match else (),
        result.comparison if match else None,
    )


def _holder(table: Table, hand: int, seat: int, progress: int) -> Person | None:
    """Who had the seat when the hand had come this far, counted as a `Tenure` counts."""
    tenures = reversed(table.attendance.holders[hand - 1][seat])
    return _named(table, next(each.person for each in tenures if each.since <= progress))


def _roster(table: Table, queue: Queue) -> tuple[Person | None, ...]:
    by_seat, known = table.starters or table.lineup, table.people
    if queue:
        known = {**{person.id: person for person in people_in(queue)}, **known}
    others = sorted(known.keys() - set(by_seat))
    return tuple(None if person is None else known[person] for person in (*by_seat, *others))


def _happening(event: SeatNews) -> Happening:
    match event:
        case Sat():
            return Happening.SAT
        case Left():
            return Happening.REMOVED if event.why is Departure.REMOVED else Happening.LEFT
        case TimedOut():
            return Happening.TIMED_OUT
        case WentAway():
            return Happening.WENT_AWAY
        case CameBack():
            return Happening.CAME_BACK
        case SaidNo():
            return Happening.SAID_NO


def _seats(table: Table) -> tuple[SeatView, ...]:
    starters = table.starters or (None,) * len(table.seats)
    return tuple(
        SeatView(
            _named(table, seat.person),
            seat.computer,
            seat.away,
            seat.joining,
            seat.misses > 0,
            seat.person is not None and table.gives_a_say_to(seat.person),
            seat.person is not None and votes.may_pause(table, seat.person),
            _named(table, starter),
            HoldView(hold.why, table.people[hold.person], hold.until)
            if (hold := seat.hold)
            else None,
        )
        for seat, starter in zip(table.seats, starters, strict=True)
    )


def _match(table: Table, match: Match, seen: game.View) -> MatchView:
    assert table.draw
    ace, turned, done = table.draw.hakem, table.draw.turned, len(seen.tricks)
    sides = tuple(takers(table.rules, seen.tricks))
    return MatchView(
        first_ace=FirstAce(ace, _named(table, table.starters[ace]), turned, table.draw.cards)
        if turned
        else None,
        score=seen.score,
        finished=tuple(
            _summary(table, number, hand) for number, hand in enumerate(game.summaries(match), 1)
        ),
        hand_number=seen.number,
        deal_number=match.deals,
        move_number=match.moves,
        phase=seen.phase,
        hakem=seen.hakem,
        leader=seen.leader,
        trump=seen.trump,
        draws_left=seen.draws_left,
        cards_held=_cards_held(match),
        takers=sides,
        tricks_won=scoring.count_tricks(table.rules, sides),
        trick=_trick(table, seen.number, done),
        last_trick=_trick(table, seen.number, done - 1) if done else None,
        last_mover=table.last_move.seat if table.last_move else None,
        laid_down=table.laid_down.seat if table.laid_down else None,
        seen=table.seen,
        concessions=_concessions(table, match) if table.consents and table.is_open else (),
        deserted=conceding.deserted_since(table) is not None,
        too_short=lifecycle.too_short(match),
        claimants=tuple(conceding.left_alone(table) if table.attendance.claimable else ()),
        put_out=tuple(table.people[each] for each in table.attendance.put_out),
    )


def _concessions(table: Table, match: Match) -> tuple[Concession, ...]:
    stakes = [Stake.MATCH] if match.needs_deal else list(Stake)
    wishes = (
        Concession(
            side,
            stake,
            conceding.agreed(table, side, stake),
            len(conceding.people_of(table, side)),
        )
        for side in range(table.rules.sides)
        for stake in stakes
    )
    return tuple(wish for wish in wishes if wish.agreed)


def _cards_held(match: Match) -> tuple[int, ...]:
    hand = match.hand
    if hand.trump is None:  # The rest are not dealt until the call.
        return tuple(FIRST_PACKET if seat == hand.hakem else 0 for seat in range(len(hand.held)))
    return tuple(map(len, hand.held))


def _own(table: Table, seat: int, seen: game.View) -> OwnCards:
    if table.seats[seat].joining:
        return OwnCards(seat, (), (), (), None, 0, (), None, None, 0, False)
    to_move = table.turn == seat and not table.laid_down
    picked, forfeit = table.this_turn.picked if to_move else None, None
    if picked and picked not in seen.moves:
        forfeit = scoring.forfeit(table.rules, seen.hakem, takers(table.rules, seen.tricks), seat)
    return OwnCards(
        seat=seat,
        held=seen.hand,
        received=seen.received,
        discarded=seen.discarded,
        offered=seen.offered,
        discards_owed=seen.discards_owed,
        moves=tuple(seen.moves) if to_move else (),
        picked=picked,
        forfeit=forfeit,
        sure_tricks=len(shortcuts.leads_to_lay_down(table, seen)),
        may_take_back=shortcuts.may_undo(table, seat),
    )


def _summary(table: Table, number: int, hand: game.Summary) -> HandSummary:
    done, whole = sum(hand.tricks), len(hand.last_cards) == len(table.seats)
    whole &= hand.result.revoker is None
    return HandSummary(
        hand.hakem,
        _holder(table, number, hand.hakem, 0),
        tuple(
            _named(table, tenures[-1].person) for tenures in table.attendance.holders[number - 1]
        ),
        hand.trump,
        hand.tricks,
        _trick(table, number, done - 1 if whole else done),
        hand.result,
        hand.taken_back,
    )


def _trick(table: Table, number: int, index: int) -> TrickView:
    """A trick of this hand, counted from 0. The one after the last that was taken is in play."""
    assert table.match
    rules, hand = table.rules, table.match.hands[number - 1]
    taken = hand.tricks[index] if index < len(hand.tricks) else None
    leader, cards = (taken.leader, taken.cards) if taken else (hand.leader, hand.trick)
    plays = []
    for step, card in enumerate(cards):
        seat = rules.seat_after(leader, step)
        person = _holder(table, number, seat, index * rules.players + step + 1)
        plays.append(Play(seat, card, person, suit_of(card) == hand.trump != suit_of(cards[0])))
    if taken:
        return TrickView(tuple(plays), taken.winner)
    # Nobody takes a trick that has been cut short.
    best = plays[winning_index(cards, hand.trump)].seat if cards and not hand.result else None
    return TrickView(tuple(plays), best)
