"""Time limits on PostgreSQL transactions, so that a frozen worker cannot keep its locks.

Each is set for one transaction alone, because a pooler such as PgBouncer hands the session to
another client afterwards.
"""

from sqlalchemy import TextClause, text

# How long a worker may fall silent in a transaction. Shorter than a takeover, so that a new
# leader finds the old one's rows free.
SILENCE_SECONDS = 3
# How long anyone waits for a lock. It outlasts a frozen worker's hold.
PATIENCE_SECONDS = 6

_LABEL = "hokm: short transaction"


def end_silent_sessions() -> TextClause:
    """The server's idle timer does not run between the rows of a statement that has many.

    So a worker frozen there has to be found by another. Only labelled sessions can match.
    """
    return text(f"""
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user
          AND application_name = '{_LABEL}' AND wait_event_type = 'Client'
          AND state_change < now() - interval '{SILENCE_SECONDS} seconds'
    """)


def begin(lock_wait: float | None) -> str:
    """The statements that open a transaction. None sets no limits."""
    if lock_wait is None:
        return "BEGIN"
    return (
        f"BEGIN; SET LOCAL application_name = '{_LABEL}';"
        f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';"
        f"SET LOCAL lock_timeout = {round(lock_wait * 1000)}"
    )
