"""`hokm restore`: puts a checked backup in the database's place, and keeps what it replaces."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.clock import Clock
from bot.errors import SetupError
from bot.server import upkeep
from bot.server.election import BEAT_SECONDS
from bot.storage import copying, files, migrate, write_ahead_log
from bot.storage.addresses import secrecy
from bot.storage.database import Database
from bot.storage.lease import Lease


async def restore(url: str, backup: Path) -> None:
    if secrecy.holds_a_secret(str(backup)):
        raise SetupError("hokm restore reads a file: for an address, use hokm copy.")
    target, suffix = Database(url), time.strftime("before-restore-%Y%m%d-%H%M%S")
    # Beside the database, so that moving it into place is one step.
    folder = target.file.resolve().parent if target.file else None
    try:
        with copying.locked(target), tempfile.TemporaryDirectory(prefix="hokm-", dir=folder) as own:
            copy = await _checked_copy(backup, Path(own, "backup.db"))
            if target.file:
                kept = _swap(copy, target.file.resolve(), suffix)
            else:
                kept = await _replace_rows(copy, url, target, Path(f"hokm-{suffix}.db"))
    except OSError as error:
        raise SetupError(f"{backup} cannot be restored ({error.strerror}).") from None
    finally:
        await target.close()
    print(f"Restored {backup}." + (f" What it replaced is in {kept}." if kept else ""))


async def _checked_copy(backup: Path, copy: Path) -> Path:
    write_ahead_log.refuse_if_foreign(backup)
    files.create_private(copy)
    shutil.copyfile(backup, copy)
    if (log := files.beside(backup, "-wal")).exists():
        shutil.copyfile(log, files.beside(copy, "-wal"))
    try:
        with closing(sqlite3.connect(copy)) as connection:
            faults = connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
            if faults or connection.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.DatabaseError("it is damaged")
            [revision] = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except (sqlite3.DatabaseError, TypeError) as error:
        raise SetupError(
            f"{backup} is not a whole backup of this bot ({error}): nothing has been touched."
        ) from None
    if revision not in migrate.revisions():
        raise SetupError(f"{backup} is from a newer version: upgrade the bot first.")
    return copy


def _swap(copy: Path, file: Path, suffix: str) -> Path | None:
    kept = None
    if file.exists():
        kept = file.with_name(f"{file.stem}-{suffix}{file.suffix}")
        if kept.exists():
            raise SetupError(f"{kept} exists already: try again in a second.")
        file.rename(kept)
        kept.chmod(files.PRIVATE)
        for ending in ("-wal", "-journal", ".stamp"):
            if files.beside(file, ending).exists():
                files.beside(file, ending).rename(files.beside(kept, ending))
    for ending in ("-wal", "-shm", "-journal", ".stamp"):
        files.beside(file, ending).unlink(missing_ok=True)
    copy.rename(file)
    return kept


async def _replace_rows(copy: Path, url: str, target: Database, kept: Path) -> Path | None:
    if in_use := await migrate.stored_revision(target) is not None:
        await _require_stopped(target)
        await upkeep.backup(url, kept)
    async with upkeep.existing(copy) as source:
        await migrate.migrate(source)
        await upkeep.copy_into(source, target, replacing=True)
    return kept if in_use else None


async def _require_stopped(database: Database) -> None:
    lease = Lease(database, "")
    if seen := await lease.look():
        await Clock().sleep(3 * BEAT_SECONDS)
        if await lease.look() not in (None, seen):
            raise SetupError(f"A worker is using {database}: stop them all first.")
