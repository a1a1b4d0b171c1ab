"""Starting, dealing, moving, pausing and ending."""

from dataclasses import replace
from random import Random

from bot.game import match as matches
from bot.game.dealing import AceDraw, Deal, deal, draw_aces, shuffled
from bot.game.hand import Move
from bot.game.match import Match
from bot.game.view import summaries
from bot.table.events import Agent, Dealt, Ended, Moved, Paused, Resumed, Sat, Shuffled
from bot.table.model import Attendance, Outcome, Seat, Table, Tenure, Turn
from bot.table.result import Ending, HandResult, Result
from bot.table.status import Reason, Status

TRICKS_TO_EARN_A_WIN = 5


def begin(table: Table, now: float, rng: Random) -> Outcome:
    """Fill the free seats with computers, draw for the hakem, and deal."""
    rules, policy = table.rules, table.policy
    if policy.preset:
        draw = AceDraw(0, policy.preset.hakem, tuple(range(rules.players)))
    else:
        draw = draw_aces(rules, shuffled(rules, rng), rng.randrange(rules.players))
    filled = [Seat(computer=True) if seat.free else seat for seat in table.seats]
    table = replace(table, seats=tuple(filled[old] for old in draw.seating))
    table = replace(
        table,
        status=Status.PLAYING,
        policy=replace(policy, rated=policy.rated and not table.options.hints),
        attendance=Attendance(starters=table.lineup),
        draw=draw,
        active_at=now,
    )
    return _dealt(table, matches.begin(rules, draw.hakem, _cards(table, draw.hakem, rng)), now)


def deal_next(table: Table, now: float, rng: Random) -> Outcome:
    assert table.match
    match = matches.deal_again(table.match, _cards(table, table.match.next_hakem, rng))
    joined = [Sat(now, n, s.person) for n, s in enumerate(table.seats) if s.person and s.joining]
    for sat in joined:
        table = table.with_seat(sat.seat, Seat(sat.person)).with_news(sat)
    return Outcome(table, *joined).then(lambda table: _dealt(table, match, now))


def move_for(table: Table, seat: int, move: Move, agent: Agent, now: float) -> Outcome:
    """Make a move, and finish the match if that decides it."""
    assert table.match
    moved = Moved(now, table.move_number, seat, move, agent, table.seats[seat].person)
    match = matches.apply(table.match, seat, move)
    played = Outcome(table.after(moved, match), moved)
    if (winner := match.winner) is None:
        return played
    given_up = Ending.CONCEDED if agent is Agent.PERSON else Ending.CLAIMED
    ending = Ending.PLAYED_OUT if match.conceded_by is None else given_up
    return played.then(lambda table: finish(table, ending, winner, now))


def pause(table: Table, reason: Reason, now: float) -> Outcome:
    if table.status is not Status.PLAYING or not table.policy.waits:
        return Outcome(table)
    paused = replace(table, status=Status.PAUSED, reason=reason, since=now)
    paused = paused.with_clock(table.this_turn.clock.stopped(now))
    if reason is Reason.ASKED:
        paused = replace(paused, active_at=now)
    return Outcome(paused, Paused(now, reason))


def resume(table: Table, now: float) -> Outcome:
    if table.status is not Status.PAUSED:
        return Outcome(table)
    playing = replace(table, status=Status.PLAYING, reason=None, active_at=now)
    return Outcome(playing.with_clock(table.this_turn.clock.started(now)), Resumed(now))


def follow_attendance(table: Table, now: float) -> Outcome:
    """After anyone comes or goes: play only while some person is playing."""
    if not table.playing:
        return pause(table, Reason.DESERTED, now)
    return resume(table, now) if table.reason is Reason.DESERTED else Outcome(table)


def finish(table: Table, ending: Ending, winner: int, now: float) -> Outcome:
    return _end(table, Status.FINISHED, None, _result(table, ending, (winner,)), now)


def close(table: Table, reason: Reason, now: float) -> Outcome:
    if not table.is_open:
        return Outcome(table)
    return _end(table, Status.CLOSED, reason, _result(table, Ending.NO_RESULT, ()), now)


def expire(table: Table, now: float) -> Outcome:
    due = table.expires_at is not None and table.expires_at <= now
    return close(table, Reason.EXPIRED, now) if due else Outcome(table)


def out_of_reach(table: Table, now: float) -> Outcome:
    """The table cannot be shown to its league just now."""
    if table.status is Status.LOBBY:
        return close(table, Reason.GONE, now)
    return pause(table, Reason.UNREACHABLE, now)


def too_short(match: Match) -> bool:
    return sum(len(hand.tricks) for hand in match.hands) < TRICKS_TO_EARN_A_WIN


def _cards(table: Table, hakem: int, rng: Random) -> Deal:
    preset, made = table.policy.preset, table.match.deals if table.match else 0
    if preset and made < len(preset.deals):
        return preset.deals[made]
    return deal(table.rules, shuffled(table.rules, rng), hakem)


def _dealt(table: Table, match: Match, now: float) -> Outcome:
    earlier = table.attendance.holders[: len(match.hands) - 1]  # A redeal is the same hand still.
    holders = (*earlier, tuple((Tenure(person),) for person in table.lineup))
    seen = {person: table.own_seat(person) for person in table.seated}
    attendance = replace(table.attendance, holders=holders, seen=seen)
    dealt = replace(
        table, match=match, attendance=attendance, votes=(), consents=(), laid_down=None
    )
    return Outcome(
        replace(dealt, this_turn=Turn.beginning(now)).with_people(),
        Shuffled(match.deals - 1, match.hand.deal),
        Dealt(now, len(match.hands), table.lineup),
    )


def _end(
    table: Table, status: Status, reason: Reason | None, result: Result | None, now: float
) -> Outcome:
    ended = replace(table, status=status, reason=reason, since=now, votes=(), result=result)
    seats = tuple(replace(seat, hold=None) for seat in table.seats)
    ended = replace(ended, seats=seats, invitation=None)
    return Outcome(ended.with_people(), Ended(now, reason))


def _result(table: Table, ending: Ending, winners: tuple[int, ...]) -> Result | None:
    if (match := table.match) is None:
        return None
    hands = tuple(
        HandResult(hand.hakem, hand.result.winner, hand.result.points, hand.result.kot)
        for hand in summaries(match)
        if not hand.taken_back
    )
    gone = (each for each in table.starters if each is not None and each not in table.playing)
    return Result(
        ending,
        table.starters,
        match.score,
        winners,
        rated=table.rated and bool(winners),
        hands=hands,
        walked_out=tuple(each for each in gone if not table.attendance.put_out.get(each)),
        too_short=too_short(match),
        among_strangers=table.among_strangers,
    )
