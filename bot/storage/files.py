"""Keeps a SQLite database's files to their owner: they hold names and the hands being played."""

import contextlib
import logging
import os
from pathlib import Path

log = logging.getLogger(__name__)

PRIVATE = 0o600

_SUFFIXES = ("", "-wal", "-shm", "-journal")


def beside(file: Path, suffix: str) -> Path:
    return Path(f"{file.resolve()}{suffix}")


def create_private(file: Path) -> None:
    """SQLite would create the database readable by all. Its other files copy this one's mode."""
    # An existing file is never opened: closing it would drop this process's SQLite locks.
    with contextlib.suppress(OSError):  # It exists, or SQLite will say what is wrong.
        os.close(os.open(file.resolve(), os.O_WRONLY | os.O_CREAT | os.O_EXCL, PRIVATE))


def make_private(file: Path) -> None:
    for suffix in _SUFFIXES:
        path = beside(file, suffix)
        try:
            if path.stat().st_mode & 0o777 != PRIVATE:
                path.chmod(PRIVATE)
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("%s could not be made private (%s): chmod 600 it.", path, error.strerror)
