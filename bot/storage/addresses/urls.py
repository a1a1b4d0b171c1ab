"""SQLAlchemy's reading of an address."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError


class BadAddress(Exception):
    """Its message goes on from the address's name, as in "DATABASE_URL has a bad port: ..."."""


class NotUnderstood(BadAddress):
    def __init__(self) -> None:
        super().__init__(
            "is not understood: use sqlite:///hokm.db or postgresql://user:password@host/name"
        )


def parse_url(text: str) -> URL:
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise NotUnderstood from None
