"""Copies one database into another: a backup, a restore, or a move to PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import JSON, MetaData, func, select

from bot.errors import SetupError
from bot.storage import files, migrate, schema
from bot.storage.database import Database

_ROWS_AT_A_TIME = 2000


@contextmanager
def sole_user(database: Database) -> Iterator[None]:
    """Hold a SQLite file against other copies of the bot. The lock dies with the process."""
    if database.file is None:
        yield
        return
    migrate.check_writable(database)
    lock = FileLock(f"{database.file.resolve()}.lock", mode=files.PRIVATE, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another copy of the bot is using {database}: stop it first, "
            "or use PostgreSQL for several workers."
        ) from None
    except OSError as error:
        raise migrate.unusable(database, error) from None
    try:
        yield
    finally:
        lock.release()


async def copy(source: Database, target: Database) -> int:
    """Copy every row, as of one moment, into an empty database. Returns their number.

    The copy has the source's schema, so that the version which wrote the one can open the other.
    """
    await migrate.migrate(target, to=await migrate.stored_revision(source))
    copied, tables = 0, MetaData()
    async with (
        source.connect(lock_wait=None) as reader,
        target.connect(lock_wait=None) as writer,
        writer.begin(),
    ):
        await reader.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if source.shared else "BEGIN"
        )
        await writer.run_sync(tables.reflect)
        for table in tables.sorted_tables:
            if table.name in (schema.leases.name, "alembic_version"):
                continue
            for column in table.c:
                if isinstance(column.type, JSON):
                    column.type.none_as_null = True
            if await writer.scalar(select(func.count()).select_from(table)):
                raise SetupError(f"The database {target} is not empty: copy into a new one.")
            async with reader.stream(select(table)) as result:
                async for rows in result.mappings().partitions(_ROWS_AT_A_TIME):
                    await writer.execute(table.insert(), [dict(row) for row in rows])
                    copied += len(rows)
            if target.shared and "id" in table.c:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                await writer.execute(select(func.setval(sequence, func.max(table.c.id))))
    return copied
