"""Why a connection to PostgreSQL did not open, in words that hold no piece of a secret."""

import os
import socket
import ssl

from bot.storage.addresses import parameters, secrecy
from bot.storage.addresses.postgres import PostgresAddress
from bot.storage.failures import Unreachable, may_pass


def explain(error: Exception, address: PostgresAddress) -> Unreachable:
    reason, passing = _reason(error, address), may_pass(error)
    if isinstance(error, ssl.SSLError) or _has_no_tls(error):
        passing = isinstance(error, ssl.SSLEOFError)
    # With sslmode=prefer a refusal is followed by a try without TLS, whose own may say less.
    first = error.__cause__
    if isinstance(first, Exception) and hasattr(first, "sqlstate") and str(first) != str(error):
        reason, passing = f"{_reason(first, address)}; then {reason}", passing or may_pass(first)
    if address.spilled:
        reason += f"; {secrecy.HINT}"
        # A host that is half of a password will never be found.
        passing = passing and not isinstance(error, socket.gaierror)
    return Unreachable(" ".join(reason.splitlines()), passing)


def is_a_wrong_password(error: Exception) -> bool:
    """PgBouncer gives all its errors one code, so its words have to tell."""
    said = f"{error} {error.__cause__}"
    return getattr(error, "sqlstate", None) == "28P01" or "authentication failed" in said


def _reason(error: Exception, address: PostgresAddress) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        why = "" if address.spilled else f": {error.verify_message.rstrip('.')}"
        return f"the server's certificate fails sslmode and sslrootcert{why}"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed with {error.reason or 'bad PEM'}: see sslrootcert, sslcert and sslkey"
    if _has_no_tls(error):
        demands = parameters.unenforced(address.parameters) or ["sslmode"]
        return f"that port is not a PostgreSQL with TLS, which {demands[0]} asks for"
    if isinstance(error, socket.gaierror):
        return "its host name was not found"
    if isinstance(error, TimeoutError):
        return "its host did not answer in time"
    if isinstance(error, FileNotFoundError):
        return "its host folder has no socket for that port"
    if isinstance(error, OSError):
        return os.strerror(error.errno).lower() if error.errno else "its host cannot be reached"
    if type(error).__name__ == "TargetServerAttributeNotMatched":
        return "no host is as target_session_attrs asks"
    if type(error).__module__.startswith("asyncpg") and not address.spilled:
        return str(error).partition("\n")[0] or type(error).__name__
    return type(error).__name__


def _has_no_tls(error: Exception) -> bool:
    return isinstance(error, ConnectionError) and "rejected SSL upgrade" in str(error)
