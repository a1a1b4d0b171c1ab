"""Why a connection to PostgreSQL did not open, in words that hold no piece of a secret.

libpq gives such an error no code, so its words have to tell whether waiting can help.
"""

import re

from bot.storage.addresses import secrecy
from bot.storage.addresses.postgres import PostgresAddress
from bot.storage.failures import UnknownHost, Unreachable

# psycopg tries each of each host's IP addresses, and lists the failures under the last.
_ATTEMPT = re.compile(r"\n- host: .*?, hostaddr: (?:None|'.*?'): ")
_PREAMBLE = re.compile(r"^connection (failed|is bad): |connection to server (at|on) .*? failed: ")
# As in "FATAL:  the database system is starting up".
_FROM_SERVER = re.compile(r"^\w+ ?:  (.*)", re.MULTILINE)
# A server may speak any language, so we wait unless we know its words for a mistake.
_MISTAKE = re.compile(
    "authentication failed|does not exist|no such|not found|pg_hba|permission denied|not permitted"
    "|not allowed|required|requires|unsupported|unrecognized|invalid"
)
# libpq's own words are always English.
_OUTAGE = re.compile(
    "(?<!Permission denied\n\t)Is the server running|Connection (refused|reset|timed out)|EOF"
    "|timeout expired|closed the connection|could not create socket|during SSL exchange"
    "|(server|session) is (not )?(in hot standby|read-only)|(resolve|translate) host"
)


def explain(message: str, address: PostgresAddress) -> Unreachable:
    """A mistake at any host counts for more than an outage at the others."""
    # These are names from PGHOST or a service, which we could not look up beforehand.
    if not address.hosts and re.search("(resolve|translate) host", message):
        return unknown_host(address)
    attempts = _ATTEMPT.split(message)[1:] or [message]
    reason, passing = min((_read(each, address) for each in attempts), key=lambda r: r[1])
    return Unreachable(_with_hint(reason, address), passing)


def unknown_host(address: PostgresAddress) -> UnknownHost:
    return UnknownHost(_with_hint("its host name was not found", address), not address.spilled)


def by_the_server(message: str) -> bool:
    return bool(_FROM_SERVER.search(_PREAMBLE.sub("\n", message)))


def _read(attempt: str, address: PostgresAddress) -> tuple[str, bool]:
    """The reason, and whether it may pass."""
    words = _PREAMBLE.sub("\n", attempt).strip()
    # With sslmode=prefer there are two refusals, with TLS and without.
    if said := list(dict.fromkeys(_FROM_SERVER.findall(words))):
        passing = not all(map(_MISTAKE.search, said))
        return "the server refused it" if address.spilled else "; then ".join(said), passing
    passing = bool(_OUTAGE.search(words))
    if address.spilled:
        return "no server answered" if passing else "no connection could be made", passing
    # What libpq quotes is a value, which could be a piece of a password, or else an option's name.
    words = re.sub(r'(?<=connection option )"(\w+)"', r"\1", words)
    quoted = '".*"' if any('"' in value for value in address.parameters.values()) else '".*?"'
    return re.sub(quoted, '"***"', words, flags=re.DOTALL).partition("\n")[0], passing


def _with_hint(reason: str, address: PostgresAddress) -> str:
    return " ".join(reason.split()) + (f"; {secrecy.HINT}" if address.spilled else "")
