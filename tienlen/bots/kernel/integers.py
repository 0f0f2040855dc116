"""Gives compiled code `int.bit_count` and `int.bit_length`, which Numba lacks."""

from __future__ import annotations

from typing import Any

from numba import types
from numba.extending import intrinsic, overload_method


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


def add_bit_methods() -> None:
    """They are right for the non-negative numbers that the engine has."""
    overload_method(types.Integer, "bit_count")(lambda n: lambda n: _count_ones(n))
    overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _leading_zeros(n))
