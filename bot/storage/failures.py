"""The ways in which the database fails, in words that hold no row's content."""

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

_LOCK_NOT_AVAILABLE = "55P03"
# A lost connection, a pooler's trouble, a lack of room, or a server that is starting or stopping.
_PASSING_CODES = ("08", "53", "57P01", "57P02", "57P03")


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


class UnknownHost(Unreachable):
    """The server's name has not resolved since we started."""


def translate(error: Exception) -> StorageError | None:
    """None for an error that did not come from the database."""
    if isinstance(error, Unreachable):
        return error
    if isinstance(error, IntegrityError):
        return Conflict("a row with that key exists")
    # psycopg's own errors escape SQLAlchemy where the driver is used directly.
    from_driver = type(error).__module__.startswith("psycopg")
    if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
        return None
    cause = getattr(error, "orig", None) or error
    if getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
        return Blocked("another worker holds a lock", passing=True)
    if isinstance(cause, TimeoutError):
        return StorageError("it did not answer in time", passing=True)
    # Later lines can quote the row.
    return StorageError(str(cause).partition("\n")[0] or type(cause).__name__, _may_pass(cause))


def is_the_databases_fault(error: Exception) -> bool:
    """Whether any other write would have failed alike."""
    return isinstance(error, StorageError) and not isinstance(error, Conflict | Blocked)


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return not isinstance(error, PermissionError | IsADirectoryError | NotADirectoryError)
    if code := getattr(error, "sqlstate", None):
        return bool(code.startswith(_PASSING_CODES))
    if name := getattr(error, "sqlite_errorname", None):
        return bool(name.startswith("SQLITE_BUSY"))
    return type(error).__name__ == "OperationalError"  # Without a code, a lost connection.
