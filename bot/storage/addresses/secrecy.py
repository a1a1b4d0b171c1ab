"""Which parts of an address may be shown.

An unescaped mark in a password ends it early, and a parser takes the rest for a host, a port,
a name or a parameter. So the raw text decides, and not the parser.
"""

import re
from collections.abc import Mapping
from urllib.parse import unquote

HINT = "write any @, /, ?, & or % in the password as %40, %2F, %3F, %26 or %25"

_SECRET_PAIR = re.compile(r"(password|pwd|secret|scram_\w+_key)\s*(=|%3d)", re.IGNORECASE)


def may_name(parameter: str, text: str) -> bool:
    """Whether an unknown parameter stands where no piece of a password could."""
    public = _SECRET_PAIR.split(text)[0].rpartition("@")[2]
    written = rf"(^|[?&\s]){re.escape(parameter)}\s*="
    return bool(re.fullmatch(r"[\w.-]{1,40}", parameter) and re.search(written, public))


def may_have_spilled(text: str, parameters: Mapping[str, str]) -> bool:
    """Whether a piece of a secret could be among the other parameters that the text was read as."""
    _, colon, longest_password = text.partition("://")[2].rpartition("@")[0].partition(":")
    if colon and unquote(longest_password) != parameters.get("password", ""):
        return True
    if any(":" in parameters.get(name, "") for name in ("user", "dbname")):
        return True
    return any(map(holds_a_secret, parameters.values()))


def holds_a_secret(value: str) -> bool:
    """Whether a name or a path looks like a piece of an address with a password in it."""
    return bool(_SECRET_PAIR.search(value) or re.search(r":/.*:.*@", value, re.DOTALL))
