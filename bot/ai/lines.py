"""Reads another program's lines of JSON, in bounded memory."""

import json
from collections.abc import Iterator
from typing import IO, Any

LONGEST_LINE = 1_000_000  # In bytes. A real question is under a thousand.
TOO_LONG = f"longer than {LONGEST_LINE:,} bytes"


def read_lines(stream: IO[bytes]) -> Iterator[str | None]:
    """Each line, or None as soon as one passes the limit. The rest of that one is then skipped."""
    while line := stream.readline(LONGEST_LINE + 1):
        if len(line.removesuffix(b"\n")) <= LONGEST_LINE:
            yield line.decode("utf-8-sig", errors="replace")
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = stream.readline(LONGEST_LINE)


def read_json(line: str) -> Any:
    """Raises a ValueError that names the fault and quotes nothing."""
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"the line is not JSON: {error}") from None
    except RecursionError:
        raise ValueError("the line is nested too deeply") from None
    except ValueError:
        raise ValueError("a number has too many digits") from None
