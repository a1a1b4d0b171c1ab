"""Queries on what the operator sets, is sent and counts."""

from collections.abc import Iterable, Sequence

from sqlalchemy import RowMapping, delete, false, func, select, update

from bot.storage.database import Database, Step
from bot.storage.schema import activity, blocks, chats, desk, letters, people

PERSON, GROUP, MATCH = "person", "group", "match"  # The kinds of activity.

_WAITING = letters.c.done == false()
_NAMED_BLOCKS = (
    select(blocks, func.coalesce(people.c.name, chats.c.title).label("name"))
    .add_columns(func.coalesce(people.c.telegram_id, chats.c.telegram_id).label("telegram_id"))
    .outerjoin_from(blocks, people)
    .outerjoin(chats, chats.c.id == blocks.c.league_id)
    .order_by(blocks.c.id.desc())
)


async def switches(database: Database) -> RowMapping | None:
    return await database.first(select(desk))


def set_switches(database: Database, **columns: object) -> Step:
    """With no columns it only raises the version, so that every worker reads the blocks again."""
    first = database.insert(desk).values(id=1, version=1, **columns)
    later = {"version": desk.c.version + 1, **columns}
    return Step(first.on_conflict_do_update(index_elements=["id"], set_=later), [{}])


async def blocked(
    database: Database, skip: int = 0, most: int | None = None
) -> Sequence[RowMapping]:
    """The newest first, each with a `name` and a `telegram_id`."""
    return await database.read(_NAMED_BLOCKS.offset(skip).limit(most))


async def block(database: Database, **whom: object) -> None:
    new = database.insert(blocks).values(whom).on_conflict_do_nothing()
    await database.write(Step(new, [{}]), set_switches(database))


async def unblock(database: Database, **key: object) -> None:
    """Raises Conflict if there is no such block."""
    lifted = Step(delete(blocks).filter_by(**key), [{}], guard=True)
    await database.write(lifted, set_switches(database))


async def to_enforce(database: Database) -> Sequence[RowMapping]:
    return await database.read(select(blocks).where(blocks.c.enforced == false()))


async def enforced(database: Database, block_id: int) -> None:
    await database.execute(update(blocks).filter_by(id=block_id).values(enforced=True))


async def add_letter(database: Database, **columns: object) -> None:
    await database.execute(database.insert(letters).values(columns).on_conflict_do_nothing())


async def letters_from(database: Database, person: int) -> Sequence[RowMapping]:
    return await database.read(select(letters).filter_by(person_id=person))


async def waiting_letters(database: Database, first: int, most: int | None) -> Sequence[RowMapping]:
    query = select(letters).where(_WAITING, letters.c.id >= first)
    return await database.read(query.order_by(letters.c.id).limit(most))


async def count_letters(database: Database, about_mark: str | None = None) -> int:
    """Those that wait, or all the reports of one person."""
    which = _WAITING if about_mark is None else letters.c.about_mark == about_mark
    return int((await database.read(select(func.count().label("n")).where(which)))[0]["n"])


async def close_letter(database: Database, letter_id: int) -> None:
    await database.execute(update(letters).filter_by(id=letter_id).values(done=True))


def add_activity(database: Database, day: int, subjects: Iterable[tuple[str, int]]) -> Step:
    rows = [{"day": day, "kind": kind, "subject": subject} for kind, subject in subjects]
    return Step(database.insert(activity).on_conflict_do_nothing(), rows)


async def by_day(
    database: Database, kind: str, first_day: int, *, seen_before: bool = False
) -> dict[int, int]:
    query = select(activity.c.day, func.count().label("n")).group_by(activity.c.day)
    query = query.where(activity.c.kind == kind, activity.c.day >= first_day)
    if seen_before:
        earlier = activity.alias()
        same = earlier.c.kind == kind, earlier.c.subject == activity.c.subject
        query = query.where(select(earlier).where(*same, earlier.c.day < activity.c.day).exists())
    return {row["day"]: row["n"] for row in await database.read(query)}


async def newest_groups(database: Database, skip: int, most: int) -> Sequence[RowMapping]:
    """Those that are not blocked."""
    query = select(chats).where(chats.c.private == false(), chats.c.telegram_id.is_not(None))
    query = query.where(~select(blocks).where(blocks.c.league_id == chats.c.id).exists())
    return await database.read(query.order_by(chats.c.id.desc()).offset(skip).limit(most))


async def prune(database: Database, first_day: int, sent_before: float) -> None:
    kinds = activity.c.kind.in_((PERSON, GROUP, MATCH))  # So that the key is used.
    await database.write(
        Step(delete(activity).where(kinds, activity.c.day < first_day), [{}]),
        Step(delete(letters).where(letters.c.at < sent_before), [{}]),
    )
