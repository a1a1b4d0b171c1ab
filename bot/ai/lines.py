"""Reads another program's lines of JSON, in bounded memory."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any, AnyStr, cast

LONGEST_LINE = 1_000_000  # In bytes. A real question is under a thousand.
TOO_LONG = f"longer than {LONGEST_LINE:,} bytes"

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def read_lines(stream: IO[bytes]) -> Iterator[str | None]:
    """Each line, or None as soon as one passes the limit. The rest of that one is then skipped."""
    for line in _bounded_lines(stream, b"\n"):
        yield None if line is None else line.decode("utf-8-sig", errors="replace")


def read_documents(stream: IO[bytes]) -> Iterator[tuple[int, str | None]]:
    """Each value's text, however many lines it has, with the number of its first.

    None stands for one that is too long. A line that is cut short, or any amount of what is not
    JSON, ends where the next record begins.
    """
    buffered = (
        stream
        if isinstance(stream, io.BufferedReader)
        else io.BufferedReader(cast(io.RawIOBase, stream))
    )
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), errors="replace")
    first, parts, size, depth, prose = 0, list[str](), 0, 0, False

    def document() -> tuple[int, str | None]:
        return first, "\n".join(parts) if size <= LONGEST_LINE else None

    for number, line in enumerate(_bounded_lines(text, "\n"), 1):
        cut_short = len(parts) == 1 and parts[0].startswith('{"')
        if (cut_short or prose) and (line or "").startswith('{"'):
            yield document()
            first, parts, size, depth = 0, [], 0, 0
        part = (line or "").strip().removeprefix("\ufeff")
        if line is not None and not part:
            continue
        first, size = first or number, size + (LONGEST_LINE + 1 if line is None else len(part))
        if size <= LONGEST_LINE or not parts:
            parts.append(part)
        brackets = _STRING.sub("", part)
        depth += sum(map(brackets.count, "{[")) - sum(map(brackets.count, "}]"))
        prose = parts[0][:1] not in "{["
        if depth <= 0 and not prose:
            yield document()
            first, parts, size, depth = 0, [], 0, 0
    if first:
        yield document()


def _bounded_lines(stream: IO[AnyStr], end: AnyStr) -> Iterator[AnyStr | None]:
    while line := stream.readline(LONGEST_LINE + 1):
        if len(line.removesuffix(end)) <= LONGEST_LINE:
            yield line
            continue
        yield None
        while line and not line.endswith(end):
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
