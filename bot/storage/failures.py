"""The ways in which the database fails, in words that hold no row's content."""

import re

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

_LOCK_NOT_AVAILABLE = "55P03"
# A lost connection, no room for another, or a server that is starting or stopping.
_PASSING_CODES = ("0800", "53", "57P01", "57P02", "57P03")
# PgBouncer gives all its errors one code, so its words have to tell.
_POOLER_CODE = "08P01"
_PASSING_AT_A_POOLER = re.compile(
    "no more connections|cannot connect|login has been failing|_timeout|conn crashed|shutting down"
)


class StorageError(Exception):
    """The database cannot be used just now: it is full, locked or out of reach."""

    def __init__(self, reason: str, passing: bool = False) -> None:
        super().__init__(reason)
        self.passing = passing  # Whether it can end with nobody changing anything.


class Conflict(StorageError):
    """Someone else changed the row first."""


class Blocked(StorageError):
    """Another PostgreSQL session held a lock for longer than we would wait."""


class Unreachable(StorageError):
    """No connection to PostgreSQL could be opened."""


def translate(error: Exception) -> StorageError | None:
    """None for an error that did not come from the database."""
    if isinstance(error, Unreachable):
        return error
    if isinstance(error, IntegrityError):
        return Conflict("a row with that key exists")
    # asyncpg's own errors escape SQLAlchemy where the driver is used directly.
    from_driver = type(error).__module__.startswith("asyncpg")
    if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
        return None
    cause = getattr(error, "orig", None) or error
    if getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
        return Blocked("another worker holds a lock", passing=True)
    # Later lines can quote the row.
    return StorageError(str(cause).partition("\n")[0] or type(cause).__name__, may_pass(cause))


def is_the_databases_fault(error: Exception) -> bool:
    """Whether any other write would have failed alike."""
    return isinstance(error, StorageError) and not isinstance(error, Conflict | Blocked)


def may_pass(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return not isinstance(error, PermissionError | IsADirectoryError | NotADirectoryError)
    code = getattr(error, "sqlstate", None) or ""
    if code == _POOLER_CODE:
        return bool(_PASSING_AT_A_POOLER.search(str(error)))
    return (
        code.startswith(_PASSING_CODES)
        or getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        or type(error).__name__ == "TargetServerAttributeNotMatched"  # As during a failover.
    )
