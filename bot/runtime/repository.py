"""Writes events as rows, and reads rows back as a table."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from bot.game import match as matches
from bot.game.dealing import Deal
from bot.game.match import Match
from bot.game.record import write_deal
from bot.game.refusals import IllegalMove
from bot.runtime import stored
from bot.storage import directory
from bot.storage import tables as rows
from bot.storage.database import Database, Step
from bot.table.events import Adjusted, Agent, Heard, Moved, News, Shuffled
from bot.table.model import Outcome, Table
from bot.table.people import Person, PersonId
from bot.table.refusal import Refused

Row = Mapping[Any, Any]


class Unreadable(Refused):
    """A table's rows make no sense to this version. The message holds no cards."""

    def __init__(self, table_id: int, cause: str) -> None:
        super().__init__("table-unreadable")
        self.args = (f"table {table_id} cannot be read: {cause}",)


async def create(
    database: Database, opened: Outcome, also: Callable[[int], Sequence[Step]]
) -> Table:
    """Store a new table, with the steps that `also` makes from its id, in one commit."""
    table = opened.table
    columns = stored.fixed_columns_of(table) | stored.columns_of(table)

    def steps(table_id: int) -> list[Step]:
        history = _history(table_id, 0, 0, opened)
        return [*history, *_sitters(table_id, table), *also(table_id)]

    return replace(table, id=await rows.create(database, columns, steps))


def steps_for(old: Table, outcome: Outcome) -> list[Step]:
    """The writes for a command's events. An ordinary card is one small row and a new version."""
    history = _history(old.id, old.version + 1, old.move_number, outcome)
    if all(isinstance(event, Moved) for event in outcome.events):
        return [rows.advance(old.id, old.version, None), *history]
    return [
        rows.advance(old.id, old.version, stored.columns_of(outcome.table)),
        *history,
        *_sitters(old.id, outcome.table),
    ]


async def load(
    database: Database, table_id: int, known: Table | None = None, *, set_aside: bool = False
) -> Outcome | None:
    """Read a table, with the public events since `known`, and replay only those moves."""
    match = known.match if known else None
    try:
        if known is None:
            found = await rows.load_whole(database, table_id)
        else:
            since = (match.deals, match.moves) if match else (0, 0)
            found = await rows.load(database, table_id, known.version, *since)
        if found is None:
            return None
        table, written_at = stored.from_columns(found.table)
        moves = [_moved(row) for row in found.moves]
        deals = [_deal(table, row) for row in found.deals]
        table = replace(table, match=_replay(table, match, deals, moves))
        last_move = moves[-1] if moves else known.last_move if known else None
        table = replace(table, last_move=last_move)
        table = _after_moves(table, known, moves, written_at)
        _check(table, written_at)
        people = [person_of(row) for row in await directory.people_by_id(database, table.cast)]
        table = table.with_people(*people)
    except (LookupError, TypeError, ValueError, ValidationError) as error:
        raise Unreadable(table_id, f"{type(error).__name__}: {error}") from None
    if table.is_open and found.table["open_in"] is None and not set_aside:
        raise Unreadable(table_id, "it is set aside until its room is free")
    return Outcome(table, *_in_order(moves, found.news))


def person_of(row: Row) -> Person:
    alias = row["nickname"] or row["first_name"] or ""
    return Person(PersonId(row["id"]), row["name"], row["telegram_id"] is None, alias)


def _sitters(table_id: int, table: Table) -> list[Step]:
    return rows.set_sitters(table_id, table.seated if table.is_open else (), table.among_strangers)


def _history(table_id: int, version: int, move_number: int, outcome: Outcome) -> list[Step]:
    steps = []
    for place, event in enumerate(outcome.events):
        if isinstance(event, Moved):
            move_number = event.number + 1
            steps.append(rows.add_move(table_id, _move_columns(event)))
        elif isinstance(event, Shuffled):
            steps.append(rows.add_deal(table_id, event.number, write_deal(event.deal)))
        elif not isinstance(event, Adjusted):
            steps.append(rows.add_news(table_id, version, place, move_number, to_builtins(event)))
    return steps


def _move_columns(moved: Moved) -> dict[str, Any]:
    return {
        "number": moved.number,
        "seat": moved.seat,
        "move": moved.move,
        "by_computer": moved.agent is not Agent.PERSON,
        "agent": moved.agent.value,
        "person_id": moved.person,
        "at": moved.at,
    }


def _moved(row: Row) -> Moved:
    if row["agent"] is None:  # Schema 0001 kept no more than this.
        agent = Agent.COMPUTER if row["by_computer"] else Agent.PERSON
        return Moved(0, row["number"], row["seat"], row["move"], agent, None)
    agent = Agent(row["agent"])
    return Moved(row["at"], row["number"], row["seat"], row["move"], agent, row["person_id"])


def _deal(table: Table, row: Row) -> Deal:
    deal = convert(row["cards"], Deal)
    cards = [card for held in (*deal.hands, deal.stock) for card in held]
    if len(deal.hands) != table.rules.players or sorted(cards) != sorted(table.rules.variant.pack):
        raise ValueError(f"deal {row['number']} is not of one whole pack")
    return deal


def _replay(
    table: Table, match: Match | None, deals: list[Deal], moves: Sequence[Moved]
) -> Match | None:
    if table.draw is None:
        return None
    match = match or matches.begin(table.rules, table.draw.hakem, deals.pop(0))
    try:
        for moved in moves:
            if match.needs_deal and deals:
                match = matches.deal_again(match, deals.pop(0))
            match = matches.apply(match, moved.seat, moved.move)
        return matches.deal_again(match, deals[0]) if deals else match
    except IllegalMove as error:
        raise ValueError(f"move {match.moves} cannot be made ({type(error).__name__})") from None


def _after_moves(
    table: Table, known: Table | None, moves: Sequence[Moved], written_at: int
) -> Table:
    """Bring the stored state up to date with the moves that were made after it was written."""
    if known and known.last_move and known.move_number > written_at:
        table = replace(table.after(known.last_move, table.match), active_at=known.active_at)
    for moved in moves:
        if moved.number >= written_at:
            table = table.after(moved, table.match)
    return table


def _check(table: Table, written_at: int) -> None:
    """Each of these would otherwise fail later, in the middle of a screen or a command."""
    if table.move_number < written_at:
        raise ValueError(f"move {table.move_number} is missing")
    if len(table.seats) != table.rules.players:
        raise ValueError("its seats do not fit its rules")
    if table.match and (len(table.starters) != len(table.seats) or not table.attendance.holders):
        raise ValueError("it does not say who played")
    if table.match and not table.is_open and table.result is None:
        raise ValueError("it has ended with no result")


def _in_order(moves: Sequence[Moved], news: Sequence[Row]) -> list[Heard]:
    timeline: list[tuple[float, Heard]] = [(moved.number + 0.5, moved) for moved in moves]
    for row in news:
        with suppress(ValidationError):  # A later version's news does not change the table.
            timeline.append((row["move_number"], convert(row["event"], News)))
    return [event for _, event in sorted(timeline, key=lambda entry: entry[0])]
