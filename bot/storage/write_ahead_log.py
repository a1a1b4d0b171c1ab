"""Keeps the log that a crash leaves behind from being applied to any file but its own.

SQLite would apply it to a backup that was copied into the database's place. So each run writes a
random number into the database's header, and keeps a copy beside the log until it stops.
"""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.storage import files

# Where the header has `schema_version`, which SQLite's own backups change, and `application_id`.
_FIELDS = (slice(40, 44), slice(68, 72))


def refuse_if_foreign(file: Path) -> None:
    """Call it before any connection is open, since closing a file drops the process's locks."""
    with suppress(OSError):
        if _has_a_log(file) and (stamp := _stamp(file).read_bytes()):
            with file.open("rb") as database:
                header = database.read(100)
            if header and stamp != b"".join(header[field] for field in _FIELDS):
                raise _refusal(file, "was left by a crash of another database")


def refuse_if_damaging(file: Path) -> None:
    """For a copy that the header cannot tell from the original. It reads the whole file."""
    if not (_has_a_log(file) and file.is_file()):
        return
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as reader:
            whole = reader.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        whole = not error.sqlite_errorname.startswith("SQLITE_CORRUPT")
    if not whole:
        raise _refusal(file, "and the database do not make a whole one together")


async def stamp(connection: AsyncConnection, file: Path) -> None:
    await connection.exec_driver_sql(f"PRAGMA application_id = {secrets.randbits(31)}")
    if (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar():
        return  # A reader keeps the number from reaching the header.
    fields = [
        (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar_one()
        for name in ("schema_version", "application_id")
    ]
    files.create_private(_stamp(file))
    _stamp(file).write_bytes(b"".join(field.to_bytes(4) for field in fields))


def unstamp(file: Path) -> None:
    _stamp(file).unlink(missing_ok=True)


def _has_a_log(file: Path) -> bool:
    log = files.beside(file, "-wal")
    return log.is_file() and log.stat().st_size > 0


def _stamp(file: Path) -> Path:
    return files.beside(file, ".stamp")


def _refusal(file: Path, why: str) -> SetupError:
    return SetupError(
        f"The file {files.beside(file, '-wal').name} {why}, so nothing has been touched. If you "
        f"copied a backup over {file.name}, move that file away; or use hokm restore. If you did "
        f"not, delete {_stamp(file).name}."
    )
