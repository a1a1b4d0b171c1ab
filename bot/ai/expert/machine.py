"""What the processor can do and Numba has no word for. LLVM fits each to the machine at hand."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from bot.ai.expert.compiled import Floats, Ints

UNITS = 32  # The width of a vector.
_VECTOR = ir.VectorType(ir.FloatType(), UNITS)
_CACHE_LINE = 64


def _popcount(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _bit_length(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], context.get_constant(types.boolean, False))
        return builder.sub(context.get_constant(types.int64, 64), zeros)

    return types.int64(types.int64), generate


def _layer(_: Any, weights: Any, inputs: Any, count: Any, output: Any) -> Any:
    """Add up the vectors of `weights` that `count` of the `inputs` number, drop the negative
    parts, and weigh the rest by the vector numbered `output`."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        vectors = builder.bitcast(args[0], _VECTOR.as_pointer())

        def vector(number: Any) -> Any:
            return builder.load(builder.gep(vectors, [number]), align=4)

        total = zeros = ir.Constant(_VECTOR, None)
        for place in range(count.literal_value):
            number = builder.load(cgutils.gep_inbounds(builder, args[1], place))
            total = builder.fadd(total, vector(number), flags=["fast"])
        active = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
        add_up = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR]),
            f"llvm.vector.reduce.fadd.v{UNITS}f32",
        )
        products = builder.fmul(active, vector(args[3]))
        return builder.call(add_up, [ir.FloatType()(0), products], fastmath=["fast"])

    return types.float32(weights, inputs, count, output), generate


def _unchecked(_: Any, array: Any, first: Any) -> Any:
    """An array from one place on, as a bare address. An array's every use tests for a negative
    index, which would double the cost of a play-out."""

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        bare = isinstance(array, types.CPointer)
        start = args[0] if bare else context.make_array(array)(context, builder, args[0]).data
        return builder.gep(start, [args[1]])

    return types.CPointer(array.dtype)(array, types.int64), generate


def aligned(values: NDArray[Any]) -> Floats:
    """A flat copy whose vectors do not straddle the processor's cache lines."""
    room = np.zeros(values.size + _CACHE_LINE, np.float32)
    copy = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: values.size]
    copy[:] = values.ravel()
    return copy


popcount = cast(Callable[[int], int], intrinsic(_popcount))
bit_length = cast(Callable[[int], int], intrinsic(_bit_length))
layer = cast(Callable[[Floats, Ints, int, int], float], intrinsic(prefer_literal=True)(_layer))
unchecked = cast(Callable[[Any, int], Any], intrinsic(_unchecked))
