"""How the hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


def compiled(function: F) -> F:
    """For functions that allocate arrays. The GIL is released, so the event loop runs on."""
    return cast(F, njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


def kernel(function: F) -> F:
    """For functions that do not allocate: counting array references would triple their cost."""
    options = {"fastmath": True, "error_model": "numpy", "_nrt": False}
    return cast(F, njit(cache=True, nogil=True, **options)(function))


def _popcount(typing_context: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


popcount = cast(Callable[[int], int], intrinsic(_popcount))
