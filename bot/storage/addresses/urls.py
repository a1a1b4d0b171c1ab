"""SQLAlchemy's reading of an address."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class BadAddress(Exception):
    """Its message goes on from the address's name, as in "DATABASE_URL has a bad port: ..."."""


class NotUnderstood(BadAddress):
    def __init__(self) -> None:
        super().__init__(
            "is not understood: use sqlite:///hokm.db or postgresql://user:password@host/name"
        )


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise NotUnderstood from None
    if "sslmode" in url.query:  # libpq's name for what asyncpg calls ssl.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])})
        url = url.difference_update_query(["sslmode"])
    return url
