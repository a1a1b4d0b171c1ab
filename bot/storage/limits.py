"""Time limits on PostgreSQL transactions, so that a frozen worker cannot keep its locks.

Each is set for one transaction alone, because a pooler such as PgBouncer hands the session to
another client afterwards.
"""

from functools import cache
from typing import Any

from sqlalchemy import text

# How long a worker may fall silent in a transaction. Shorter than a takeover, so that a new
# leader finds the old one's rows free.
SILENCE_SECONDS = 3
# How long anyone waits for a lock. It outlasts a frozen worker's hold.
PATIENCE_SECONDS = 6

_LABEL = "hokm: short transaction"

# The server's idle timer does not run between the preparing of a statement and its execution,
# so a worker frozen there has to be found by another. Only labelled sessions can match.
END_SILENT_SESSIONS = text(f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND application_name = '{_LABEL}' AND wait_event_type = 'Client'
      AND state_change < now() - interval '{SILENCE_SECONDS} seconds'
""")


def short_transaction(lock_wait: float) -> str:
    return (
        f"SET LOCAL application_name = '{_LABEL}';"
        f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';"
        f"SET LOCAL lock_timeout = {round(lock_wait * 1000)};"
    )


@cache
def connection_class() -> type:
    """An asyncpg connection that sends its `limits` with each BEGIN, in the same round trip."""
    import asyncpg  # type: ignore[import-untyped]

    class Connection(asyncpg.Connection):  # type: ignore[misc]
        limits = ""

        async def execute(self, query: str, *arguments: Any, **options: Any) -> Any:
            if query.startswith("BEGIN"):
                query = f"{query};{self.limits}"
            return await super().execute(query, *arguments, **options)

    return Connection
