"""Finds Numba somewhere to keep the compiled search, even in a read-only install."""

from functools import cache
from tempfile import TemporaryDirectory

from numba import config, njit


@cache
def prepare() -> bool:
    """Whether functions can be cached. Call it before decorating any."""
    if _numba_has_a_folder():
        return True
    if folder := _private_folder():
        config.CACHE_DIR = folder.name
    return _numba_has_a_folder()


def environment() -> dict[str, str]:
    """What another process needs in its environment to share this one's cache."""
    return {"NUMBA_CACHE_DIR": config.CACHE_DIR} if prepare() and config.CACHE_DIR else {}


def _numba_has_a_folder() -> bool:
    """It tries NUMBA_CACHE_DIR, this package's folder and the user's cache, as it decorates."""
    try:
        njit(cache=True)(lambda: None)
    except RuntimeError:
        return False
    return True


@cache  # Which also keeps the folder until the process exits.
def _private_folder() -> TemporaryDirectory[str] | None:
    # Numba runs what it finds in its cache, so the name must not be one that others can foresee.
    try:
        return TemporaryDirectory(prefix="hokm-expert-", ignore_cleanup_errors=True)
    except OSError:
        return None
