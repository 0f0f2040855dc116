"""The operations that the kernel writes directly in LLVM's code, for any processor.

They are `int.bit_count` and `int.bit_length`, which Numba lacks, and the network's inner loops.
Left to itself the compiler keeps those loops' sums in memory instead of registers, at a third of
the speed. Every width must be a multiple of LANES, and a list of facts ends with -1.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload_method

from tienlen.bots.network import LANES

_ROWS_AT_ONCE = 8
_VECTORS_AT_ONCE = 4
_I32, _I64 = ir.IntType(32), ir.IntType(64)


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


def add_bit_methods() -> None:
    """Adds both methods to compiled integers. They are right for all but negative numbers."""
    overload_method(types.Integer, "bit_count")(lambda n: lambda n: _count_ones(n))
    overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _leading_zeros(n))


@intrinsic  # type: ignore[untyped-decorator]
def sum_rows(_: Any, matrix: Any, facts: Any, sums: Any) -> Any:
    """`sums[:] = matrix[facts].sum(axis=0)`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows, listed, out = _arrays(context, builder, signature, args)
        add = builder.fadd if matrix.dtype == types.float32 else builder.add
        zero = ir.Constant(ir.VectorType(context.get_data_type(matrix.dtype), LANES), None)
        last = builder.sub(rows.width, _I64(LANES))
        with _each(builder, rows.width, _VECTORS_AT_ONCE * LANES) as first:
            # Past the end of a narrow row, its last vector is summed again, which is harmless.
            columns = [builder.add(first, _I64(at * LANES)) for at in range(_VECTORS_AT_ONCE)]
            columns = [builder.select(builder.icmp_signed("<", c, last), c, last) for c in columns]
            totals = [cgutils.alloca_once_value(builder, zero) for _ in columns]
            with _each_fact(builder, listed) as fact:
                for column, total in zip(columns, totals, strict=True):
                    builder.store(add(builder.load(total), rows.load(fact, column)), total)
            for column, total in zip(columns, totals, strict=True):
                out.store(builder.load(total), _I64(0), column)

    return types.void(matrix, facts, sums), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_to_rows(_: Any, matrix: Any, facts: Any, change: Any) -> Any:
    """`matrix[facts] += change`, in float32."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows, listed, source = _arrays(context, builder, signature, args)
        with _each(builder, rows.width, LANES) as column:
            part = source.load(_I64(0), column)
            with _each_fact(builder, listed) as fact:
                rows.store(builder.fadd(rows.load(fact, column), part), fact, column)

    return types.void(matrix, facts, change), generate


@intrinsic  # type: ignore[untyped-decorator]
def multiply(_: Any, matrix: Any, vector: Any, products: Any) -> Any:
    """`products[:] = matrix @ vector`, from int16 to int32."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows, inputs, out = _arrays(context, builder, signature, args)
        wide, zero = ir.VectorType(_I32, 16), ir.Constant(ir.VectorType(_I32, 8), None)
        with _each(builder, rows.height, _ROWS_AT_ONCE) as first:
            totals = [cgutils.alloca_once_value(builder, zero) for _ in range(_ROWS_AT_ONCE)]
            with _each(builder, rows.width, 16) as column:
                part = builder.sext(inputs.load(_I64(0), column, 16), wide)
                for offset, total in enumerate(totals):
                    row = rows.load(builder.add(first, _I64(offset)), column, 16)
                    terms = builder.mul(part, builder.sext(row, wide))
                    paired = _add_neighbours(builder, terms, terms)
                    builder.store(builder.add(builder.load(total), paired), total)
            sums = [builder.load(total) for total in totals]
            while len(sums) > 1:
                halves = zip(sums[::2], sums[1::2], strict=True)
                sums = [_add_neighbours(builder, left, right) for left, right in halves]
            out.store(sums[0], _I64(0), first)

    return types.void(matrix, vector, products), generate


def _add_neighbours(builder: Any, left: Any, right: Any) -> Any:
    """Eight sums of neighbours, from the first sixteen lanes of the two vectors end to end."""
    even, odd = (ir.Constant(ir.VectorType(_I32, 8), list(range(at, 16, 2))) for at in (0, 1))
    return builder.add(
        builder.shuffle_vector(left, right, even), builder.shuffle_vector(left, right, odd)
    )


class _Array:
    """A C-contiguous array of one or two dimensions."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        assert kind.layout == "C"
        array = context.make_array(kind)(context, builder, value)
        shape = cgutils.unpack_tuple(builder, array.shape)
        self.data, self.height, self.width = array.data, shape[0], shape[-1]
        self._builder, self._item = builder, context.get_data_type(kind.dtype)

    def load(self, row: Any, column: Any, lanes: int = LANES) -> Any:
        return self._builder.load(self._address(row, column, lanes), align=1)

    def store(self, vector: Any, row: Any, column: Any) -> None:
        self._builder.store(vector, self._address(row, column, vector.type.count), align=1)

    def _address(self, row: Any, column: Any, lanes: int) -> Any:
        builder = self._builder
        item = builder.gep(self.data, [builder.add(builder.mul(row, self.width), column)])
        return builder.bitcast(item, ir.VectorType(self._item, lanes).as_pointer())


def _arrays(context: Any, builder: Any, signature: Any, args: Any) -> list[_Array]:
    return [_Array(context, builder, *arg) for arg in zip(signature.args, args, strict=True)]


@contextmanager
def _each(builder: Any, stop: Any, stride: int) -> Iterator[Any]:
    with cgutils.for_range_slice(builder, _I64(0), stop, _I64(stride)) as (index, _):
        yield index


@contextmanager
def _each_fact(builder: Any, facts: _Array) -> Iterator[Any]:
    with cgutils.for_range(builder, facts.width) as loop:
        fact = builder.sext(builder.load(builder.gep(facts.data, [loop.index])), _I64)
        with builder.if_then(builder.icmp_signed("<", fact, _I64(0))):
            loop.do_break()
        yield fact
