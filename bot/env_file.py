"""Reads `.env` as people's editors save it."""

import json
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.errors import SetupError

LARGEST_FILE = 1_000_000  # In bytes.

# Curly quotes come from word processors, and direction marks from Persian keyboards.
_TIDY = str.maketrans("“”‘’\u00a0", "\"\"'' ", "\ufeff\u200b\u200e\u200f\x1a")


def read_env_file(path: Path) -> dict[str, str]:
    try:
        if path.is_dir():  # A common name for a virtual environment.
            return {}
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SetupError(
            f"{path} cannot be read ({error.strerror}): check its permissions."
        ) from None
    if len(raw) > LARGEST_FILE:
        raise SetupError(f"{path} is over {LARGEST_FILE:,} bytes: keep only the settings in it.")
    # Tells UTF-8, 16 and 32 apart by the first bytes, so a stray byte later cannot mislead it.
    text = raw.decode(json.detect_encoding(raw), errors="replace").translate(_TIDY)
    if "\0" in text:
        raise SetupError(f"The encoding of {path} is not understood: save it as UTF-8.")
    values = {}
    for entry in parse_stream(StringIO(text, newline=None)):
        if entry.error or (entry.key and entry.value is None):
            # The line is not quoted, because it may hold the token.
            before = entry.original.string[: -len(entry.original.string.lstrip())]
            line = entry.original.line + before.count("\n")
            raise SetupError(f"Line {line} of {path} is not understood: write it as NAME=value.")
        if entry.key and entry.value is not None:
            values[entry.key.upper()] = entry.value
    return values
