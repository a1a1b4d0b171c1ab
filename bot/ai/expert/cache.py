"""Finds Numba somewhere to keep the compiled search, even in a read-only install.

Numba runs whatever it finds there, so we keep checksums, and delete what does not match them.
"""

import atexit
import json
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numba import config, njit

_CHECKSUMS = "checksums.json"

dispatchers: list[Any] = []  # Every function that may be cached.


@cache
def prepare() -> bool:
    """Whether functions can be cached. Call it before decorating any."""
    if _numbas_folder() is None and (private := _private_folder()):
        config.CACHE_DIR = private.name
    if folder := _numbas_folder():
        discard_damage(folder)
        atexit.register(seal_if_compiled)
    return folder is not None


def environment() -> dict[str, str]:
    """What another process needs in its environment to share this one's cache."""
    return {"NUMBA_CACHE_DIR": config.CACHE_DIR} if prepare() and config.CACHE_DIR else {}


def seal(folder: Path) -> None:
    with suppress(OSError):
        (folder / _CHECKSUMS).write_text(json.dumps(_checksums(folder)))


def discard_damage(folder: Path) -> None:
    sealed: object = None
    with suppress(OSError, ValueError):
        sealed = json.loads((folder / _CHECKSUMS).read_bytes())
    for name, checksum in _checksums(folder).items():
        if checksum is None or not isinstance(sealed, dict) or sealed.get(name) != checksum:
            with suppress(OSError):
                (folder / name).unlink()


def seal_if_compiled() -> None:
    """Otherwise it would vouch for whatever has happened to the files since it began."""
    if any(each.stats.cache_misses for each in dispatchers) and (folder := _numbas_folder()):
        seal(folder)


def _checksums(folder: Path) -> dict[str, int | None]:
    found: dict[str, int | None] = {}
    for file in folder.glob("*.nb[ci]"):
        found[file.name] = None
        with suppress(OSError):
            found[file.name] = zlib.crc32(file.read_bytes())
    return found


def _numbas_folder() -> Path | None:
    """It tries NUMBA_CACHE_DIR, this package's folder and the user's cache, as it decorates."""
    try:
        return Path(njit(cache=True)(lambda: None).stats.cache_path)
    except RuntimeError:
        return None


@cache  # Which also keeps the folder until the process exits.
def _private_folder() -> TemporaryDirectory[str] | None:
    # The name must not be one that others can foresee.
    try:
        return TemporaryDirectory(prefix="hokm-expert-", ignore_cleanup_errors=True)
    except OSError:
        return None
