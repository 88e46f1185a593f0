"""Vectors of 64 floats that kernels hold in the processor's registers.

Numba vectorises only loops, and a loop for each sum of two rows is several times slower than this.
Every operation is plain IEEE arithmetic in a fixed order, with nothing fused, so a processor's
vector width changes the speed and never the result.

The functions here exist only inside kernels.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 64

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Vector = NewType("Vector", object)

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZERO = ir.Constant(_FLOATS, None)
_ALIGNMENT = 64


def table(rows: int) -> Floats:
    """Rows of zeros, one vector each, that do not straddle cache lines."""
    spare = np.zeros(rows * LANES + _ALIGNMENT, np.float32)
    start = -spare.ctypes.data % _ALIGNMENT // spare.itemsize
    return spare[start : start + rows * LANES].reshape(rows, LANES)


class _VectorType(types.Type):
    pass


def _model(manager: Any, kind: Any) -> Any:
    return cast(Any, models.PrimitiveModel)(manager, kind, _FLOATS)


_VECTOR = cast(Any, _VectorType)("Vector")
_TABLE = cast(Any, types.float32)[:, ::1]
cast(Any, register_model)(_VectorType)(_model)


def _operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a kernel's function from one that emits its code, given a builder and the values."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data if kind is _TABLE else value
                for kind, value in zip(parameters, values, strict=True)
            ]
            return emit(builder, *values) or context.get_dummy_value()

        typed = result(*parameters), generate
        by_arity = (
            lambda _context, a: typed,
            lambda _context, a, b: typed,
            lambda _context, a, b, c: typed,
        )
        return intrinsic(by_arity[len(parameters) - 1])

    return decorate


def _address(builder: Any, data: Any, row: Any) -> Any:
    first = builder.gep(data, [builder.mul(row, row.type(LANES))])
    return builder.bitcast(first, _FLOATS.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, order)


@_operation(_VECTOR, _TABLE, types.int64)
def load(builder: Any, data: Any, row: Any) -> Any:
    """`load(table, row)`"""
    return builder.load(_address(builder, data, row), align=4)


@_operation(types.void, _TABLE, types.int64, _VECTOR)
def store(builder: Any, data: Any, row: Any, vector: Any) -> None:
    """`store(table, row, vector)`"""
    builder.store(vector, _address(builder, data, row), align=4)


@_operation(_VECTOR, types.float32)
def spread(builder: Any, number: Any) -> Any:
    """The number in every lane."""
    return _shuffle(builder, builder.insert_element(_ZERO, number, cgutils.int32_t(0)), [0] * LANES)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def add(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, second)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def times(builder: Any, first: Any, second: Any) -> Any:
    return builder.fmul(first, second)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def where_positive(builder: Any, test: Any, vector: Any) -> Any:
    """`vector` in the lanes where `test` is above zero, and zero in the others."""
    return builder.select(builder.fcmp_ordered(">", test, _ZERO), vector, _ZERO)


@_operation(_VECTOR, types.int64, _VECTOR, _VECTOR)
def choose(builder: Any, mask: Any, first: Any, second: Any) -> Any:
    """`first` in the lanes whose bits are set in `mask`, and `second` in the others."""
    return builder.select(builder.bitcast(mask, ir.VectorType(ir.IntType(1), LANES)), first, second)


@_operation(types.float32, _VECTOR)
def total(builder: Any, vector: Any) -> Any:
    """The sum of the lanes."""
    half = LANES
    while half := half // 2:
        lower = _shuffle(builder, vector, list(range(half)))
        vector = builder.fadd(lower, _shuffle(builder, vector, list(range(half, 2 * half))))
    return builder.extract_element(vector, cgutils.int32_t(0))
