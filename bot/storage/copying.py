"""Copies one database into another: a backup, a restore, or a move to PostgreSQL."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import JSON, MetaData, func, select

from bot.errors import SetupError
from bot.storage import files, migrate, schema, write_ahead_log
from bot.storage.database import Database

_ROWS_AT_A_TIME = 2000


@contextmanager
def sole_user(database: Database) -> Iterator[None]:
    """Hold a SQLite file, once any log that a crash has left is known to be its own."""
    with locked(database), ExitStack() as stack:
        if file := database.file:
            write_ahead_log.refuse_if_foreign(file)
            write_ahead_log.refuse_if_damaging(file)
            write_ahead_log.unstamp(file)
            stack.callback(write_ahead_log.unstamp, file)
        yield


@contextmanager
def locked(database: Database) -> Iterator[None]:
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


async def copy(source: Database, target: Database, replacing: bool = False) -> int:
    """Copy every row, as of one moment, into a database that is empty. Returns their number.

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
        own = (schema.leases.name, "alembic_version")
        carried = [table for table in tables.sorted_tables if table.name not in own]
        for table in reversed(carried) if replacing else ():
            if table.name in schema.metadata.tables:
                await writer.execute(table.delete())
        for table in carried:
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
