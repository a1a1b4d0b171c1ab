"""How the hot loop is compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bot.ai.expert import cache

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

_SOURCES_CHECKSUM = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
)


def _compile(function: F, **options: bool) -> F:
    # Numba checks a cached function against its own file only, so the search would keep the old
    # rules after a change to fast.py. The cache's files are named after the qualified name.
    function.__qualname__ += f"_{_SOURCES_CHECKSUM:08x}"
    jit = njit(cache=cache.prepare(), nogil=True, fastmath=True, error_model="numpy", **options)
    cache.dispatchers.append(jit(function))
    return cast(F, cache.dispatchers[-1])


def compiled(function: F) -> F:
    """For functions that allocate arrays. The GIL is released, so the event loop runs on."""
    return _compile(function)


def kernel(function: F) -> F:
    """For functions that do not allocate: counting array references would triple their cost."""
    return _compile(function, _nrt=False)


def inlined(function: F) -> F:
    """For kernels of the innermost loop, where a call would cost more than the work."""
    return _compile(function, _nrt=False, forceinline=True)
