"""Keeps cards and secrets out of text that the operator sees."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

LONGEST_QUOTE = 120
HIDDEN = "<secret>"

# No card fits any of these, whether it is written A♠, AS, 10 or with escapes.
_PLAIN_WORD = re.compile(
    r"""(?: a | [A-Za-z][a-z']{1,20} (?:[-_A-Z][a-z]{2,20}){0,3}  # can't, getUpdates, chat_id
          | [A-Z]{3,20} (?:_[A-Z]{2,20})* | ID | IP               # CHAT_WRITE_FORBIDDEN
          | (?!10\b) [0-9]{2,4}                                   # a port, or an HTTP status
        ) [:,.]?""",
    re.VERBOSE,
)


def secrets_in(token: str, *addresses: str | None) -> list[str]:
    """The token and the addresses' passwords, in the forms in which they travel."""
    found = [token, token.partition(":")[2]]
    for address in filter(None, addresses):
        # Not urlsplit, which misreads or refuses a password that should have been escaped.
        login = address.split("://", 1)[-1].rpartition("@")[0]
        if password := login.partition(":")[2]:
            basic = b64encode(unquote(login).encode("latin-1", "replace")).decode()
            found += [password, unquote(password), basic]
    return [secret for secret in found if secret]


def hide(text: str, secrets: Iterable[str]) -> str:
    """Each secret is found under any mix of URL, JSON, Python and HTML escapes."""
    longest_first = sorted(filter(None, secrets), key=len, reverse=True)
    if not longest_first:
        return text
    return re.sub("|".join(map(_any_spelling, longest_first)), HIDDEN, text, flags=re.IGNORECASE)


def quotable(text: str, secrets: Iterable[str]) -> str:
    """The plain English with which a stranger's text begins: the rest may be an echo of ours."""
    secrets = [secret.lower() for secret in secrets]
    kept = ""
    # Enough is read that no secret which begins in the quote is cut in two.
    for word in hide(text[: LONGEST_QUOTE * 10], secrets).split():
        part_of_secret = len(word) > 7 and any(word.lower() in secret for secret in secrets)
        if part_of_secret or not _PLAIN_WORD.fullmatch(word) or len(kept + word) > LONGEST_QUOTE:
            return f"{kept}..."
        kept += f"{word} "
    return kept.strip() or "no reason given"


@lru_cache
def _any_spelling(secret: str) -> str:
    pattern = "".join(map(_any_escape, secret))
    # Hiding a letter or two wherever they occur would leave nothing to read.
    return rf"\b{pattern}\b" if len(secret) < 4 and secret.isalnum() else pattern


def _any_escape(character: str) -> str:
    code = ord(character)
    percent = "".join(f"%(?:25)*{byte:02x}" for byte in character.encode(errors="replace"))
    forms = [re.escape(character), percent, rf"\\{{1,4}}[ux]0*{code:x}", f"&#(?:{code}|x{code:x});"]
    if not character.isalnum():
        forms += [rf"\\{re.escape(character)}", r"&[a-z]{2,4};", r"\+"]
    return f"(?:{'|'.join(forms)})"
