"""Queries on the daily deals: their cards, the computers' moves, people's tries and streaks."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, Table, delete, select, update

from bot.storage.database import Database, Step
from bot.storage.marks import mark_of
from bot.storage.schema import (
    daily_days,
    daily_members,
    daily_moves,
    daily_pars,
    daily_players,
    daily_tallies,
    daily_tries,
    people,
)

DAYS, MOVES, PARS = daily_days, daily_moves, daily_pars
_FINISHED = daily_tries.c.margin.is_not(None)


async def find(database: Database, kind: Table, **key: Any) -> RowMapping | None:
    return await database.first(select(kind).filter_by(**key))


async def last_closed_day(database: Database) -> int:
    newest = select(daily_days.c.day).where(daily_days.c.closed).order_by(daily_days.c.day.desc())
    return next((int(row["day"]) for row in await database.read(newest.limit(1))), 0)


async def open_days(database: Database, before: int) -> list[int]:
    query = select(daily_days.c.day).where(~daily_days.c.closed, daily_days.c.day < before)
    return [row["day"] for row in await database.read(query)]


async def close_day(database: Database, day: int) -> None:
    # A try may have been opened in the very moment that the day before was closed.
    statements = (
        update(daily_days).where(daily_days.c.day == day).values(closed=True),
        update(daily_tries).where(daily_tries.c.day.between(day - 1, day)).values(mark=None),
        delete(daily_moves).where(daily_moves.c.day <= day),
    )
    await database.write(*(Step(statement, [{}]) for statement in statements))


def begin_try(day: int, deal: int, person: int, user: Hashable, table_id: int) -> Step:
    key = {"day": day, "deal": deal, "person_id": person}
    return Step(daily_tries.insert(), [{**key, "table_id": table_id, "mark": mark_of(day, user)}])


def finish_try(
    database: Database, table_id: int, day: int, deal: int, result: Mapping[str, Any]
) -> list[Step]:
    """`result` has the margin, the accuracy and the line."""
    tally = {"day": day, "deal": deal, "margin": result["margin"], "accuracy": result["accuracy"]}
    one_more = database.insert(daily_tallies).on_conflict_do_update(
        index_elements=list(tally), set_={"people": daily_tallies.c.people + 1}
    )
    own = update(daily_tries).where(daily_tries.c.table_id == table_id).values(result)
    return [Step(own, [{}]), Step(one_more, [{**tally, "people": 1}])]


async def last_begun(database: Database, day: int, user: Hashable) -> RowMapping | None:
    """By this Telegram account, whoever we then knew it as."""
    own = select(daily_tries).filter_by(day=day, mark=mark_of(day, user))
    return await database.first(own.order_by(daily_tries.c.deal.desc()).limit(1))


async def finished_by(database: Database, day: int, person: int) -> Sequence[RowMapping]:
    own = select(daily_tries).filter_by(day=day, person_id=person).where(_FINISHED)
    return await database.read(own.order_by(daily_tries.c.deal))


async def finished_in(database: Database, day: int, league: int) -> Sequence[RowMapping]:
    """Each with its person."""
    figures = daily_tries.c.deal, daily_tries.c.margin, daily_tries.c.accuracy
    return await database.read(
        select(people, *figures)
        .join_from(daily_members, people)
        .join(daily_tries, daily_tries.c.person_id == people.c.id)
        .where(daily_members.c.league_id == league, daily_tries.c.day == day, _FINISHED)
    )


async def best_try(database: Database, day: int, deal: int) -> RowMapping | None:
    tries = select(daily_tries).filter_by(day=day, deal=deal).where(_FINISHED)
    best = tries.order_by(daily_tries.c.margin.desc(), daily_tries.c.accuracy.desc())
    return await database.first(best.limit(1))


async def tallies(database: Database, day: int, deal: int) -> Sequence[RowMapping]:
    return await database.read(select(daily_tallies).filter_by(day=day, deal=deal))


async def pars(database: Database, day: int) -> Sequence[RowMapping]:
    return await database.read(select(daily_pars).filter_by(day=day))


async def player(database: Database, person: int) -> RowMapping | None:
    return await find(database, daily_players, person_id=person)


def change_player(database: Database, person: int, **columns: int | None) -> Step:
    change = database.insert(daily_players).values(person_id=person, **columns)
    return Step(change.on_conflict_do_update(index_elements=["person_id"], set_=columns), [{}])


async def to_remind(database: Database, day: int, most: int) -> list[int]:
    due = select(daily_players).where(*_is_due(day)).limit(most)
    return [row["person_id"] for row in await database.read(due)]


async def claim_reminder(database: Database, day: int, person: int) -> bool:
    """True for the one caller that finds it due."""
    own = update(daily_players).where(daily_players.c.person_id == person, *_is_due(day))
    done = own.values(remind_on=day + 1).returning(daily_players.c.person_id)
    return bool(await database.execute(done))


async def leagues_of(database: Database, person: int) -> list[int]:
    own = select(daily_members).filter_by(person_id=person).order_by(daily_members.c.league_id)
    return [row["league_id"] for row in await database.read(own)]


async def join(database: Database, league: int, person: int) -> None:
    await database.keep_first(daily_members, league_id=league, person_id=person)


async def leave(database: Database, league: int, person: int) -> None:
    await database.execute(
        delete(daily_members).filter_by(league_id=league, person_id=person).returning(daily_members)
    )


def _is_due(day: int) -> tuple[Any, ...]:
    return daily_players.c.remind_on <= day, daily_players.c.last_day < day
