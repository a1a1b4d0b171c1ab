"""The ways in which the database fails, in words that hold no row's content."""

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

_LOCK_NOT_AVAILABLE = "55P03"


class StorageError(Exception):
    """The database cannot be used just now: it is full, locked or out of reach."""


class Conflict(StorageError):
    """Someone else changed the row first."""


class Blocked(StorageError):
    """Another PostgreSQL session held a lock for longer than we would wait."""


def translate(error: Exception) -> StorageError | None:
    """None for an error that did not come from the database."""
    if isinstance(error, IntegrityError):
        return Conflict("a row with that key exists")
    # asyncpg's own errors escape SQLAlchemy while it connects.
    from_driver = type(error).__module__.startswith("asyncpg")
    if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
        return None
    cause = getattr(error, "orig", None) or error
    if getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
        return Blocked("another worker holds a lock")
    # Later lines can quote the row.
    return StorageError(str(cause).partition("\n")[0] or type(cause).__name__)
