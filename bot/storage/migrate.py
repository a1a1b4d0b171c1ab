"""Brings a database's schema up to date, and refuses one from a newer version."""

import contextlib
import logging
import os
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.clock import Clock
from bot.errors import SetupError
from bot.storage import files
from bot.storage.database import Database, StorageError
from bot.storage.failures import UnknownHost

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
# A container's name resolves only once it has started. After this long, a name is mistyped.
NEW_HOST_SECONDS = 7

_MIGRATION_LOCK = 0x486F6B6D  # Any number that the workers agree on.


class NotYet(SetupError):
    """The database cannot be used, for a reason that may pass by itself."""

    def __init__(self, line: str, reason: StorageError) -> None:
        super().__init__(line)
        self.reason = reason


def _config() -> Config:
    package = Path(__file__).parent.parent
    # A wheel carries the migrations inside the package; a checkout has them beside it.
    folder = package / "migrations"
    if not folder.is_dir():
        folder = package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache
def revisions() -> list[str]:
    """Every schema that this version knows, the newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


async def stored_revision(database: Database) -> str | None:
    """None for an empty database. Nothing is written."""
    if database.file and not _exists(database, database.file):
        return None
    try:
        async with database.connect() as connection:
            revision = await connection.run_sync(_revision)
    except StorageError as error:
        raise unusable(database, error) from None
    if revision is not None and revision not in revisions():
        raise SetupError(
            f"The database {database} was written by a newer version (schema {revision}) and has "
            "not been touched: upgrade the bot, or restore a backup."
        )
    return revision


def check_writable(database: Database) -> None:
    """Finds out without creating or changing anything."""
    if file := database.file:
        there = _exists(database, file)
        fit = not there or (file.is_file() and os.access(file, os.R_OK | os.W_OK))
        folder = Path(os.path.realpath(file)).parent  # SQLite keeps its log beside the real file.
        if not (fit and os.path.isdir(folder) and os.access(folder, os.W_OK)):
            raise unusable(database, PermissionError("it cannot be written"))


async def migrate(database: Database, to: str | None = None) -> None:
    """Upgrade to this revision, or else to the newest."""
    check_writable(database)
    revision = await stored_revision(database)
    if database.shared and revision == revisions()[0]:
        return  # Without taking the lock, which a worker that froze as it started would keep.
    if database.file:
        files.make_private(database.file)
    try:
        async with database.connect(lock_wait=None) as connection:
            if database.shared:
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            else:
                await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # Python's sqlite3 would leave schema changes outside any transaction.
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await connection.run_sync(_upgrade, to or "head")
            await connection.commit()
    except StorageError as error:
        raise unusable(database, error) from None
    if to is None:
        with contextlib.suppress(StorageError):  # An earlier run may have died before it could.
            await database.scrub()


async def migrate_when_up(database: Database, clock: Clock) -> None:
    """Like `migrate`, but waits for as long as the trouble is one that may pass by itself."""
    waited, began = False, clock.now()
    while True:
        try:
            return await migrate(database)
        except NotYet as error:
            if isinstance(error.reason, UnknownHost) and clock.now() - began >= NEW_HOST_SECONDS:
                raise
            if not waited:
                log.warning("Waiting for the database %s: %s", database, error.reason)
            waited = True
        await clock.sleep(RETRY_SECONDS)


def unusable(database: Database, error: Exception) -> SetupError:
    fix = (
        f"check that the server is up and that {database.origin} is right"
        if database.shared
        else f"point {database.origin} at this bot's file, in a folder that exists and is writable"
    )
    # An OSError's own text quotes the path.
    reason = getattr(error, "strerror", None) or str(error)
    line = f"The database {database} cannot be used ({reason}): {fix}."
    if isinstance(error, StorageError) and error.passing:
        return NotYet(line, error)
    return SetupError(line)


def _exists(database: Database, file: Path) -> bool:
    try:
        file.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise unusable(database, error) from None
    return True


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection, to: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, to)
