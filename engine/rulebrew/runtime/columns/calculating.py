"""Arithmetic on arrays of whole numbers, with bounds that rule out overflow beforehand."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from rulebrew.runtime.columns.codes import dtype_for

DIVISIONS = "floor/", "mod"

# Each with a function of the bounds that says whether it always holds, and whether it never does.
_COMPARISONS: dict[str, Any] = {
    "<": (np.less, lambda al, ah, bl, bh: (ah < bl, al >= bh)),
    "<=": (np.less_equal, lambda al, ah, bl, bh: (ah <= bl, al > bh)),
    ">": (np.greater, lambda al, ah, bl, bh: (al > bh, ah <= bl)),
    ">=": (np.greater_equal, lambda al, ah, bl, bh: (al >= bh, ah < bl)),
    "==": (np.equal, lambda al, ah, bl, bh: (False, ah < bl or al > bh)),
    "!=": (np.not_equal, lambda al, ah, bl, bh: (ah < bl or al > bh, False)),
}


def _floor_divide(one: Any, other: Any, dtype: Any) -> Any:
    """Division by an array has vector instructions only for floats, which are exact for short numbers."""
    if type(other) is int or dtype.itemsize > 2:
        return np.floor_divide(one, other, dtype=dtype)
    return np.floor(np.divide(one, other, dtype=np.float32)).astype(dtype)


def _between_arrays(apply: Any) -> Any:
    """The same is so of `min` and `max` with a plain number."""

    def applied(one: Any, other: Any, dtype: Any) -> Any:
        one, other = (other, one) if type(one) is int else (one, other)
        return apply(one, np.full(len(one), other, dtype) if type(other) is int else other, dtype=dtype)

    return applied


# Each with a function of the bounds that gives the extremes of the result.
_ARITHMETIC: dict[str, Any] = {
    "+": (np.add, lambda al, ah, bl, bh: (al + bl, ah + bh)),
    "-": (np.subtract, lambda al, ah, bl, bh: (al - bh, ah - bl)),
    "*": (np.multiply, lambda al, ah, bl, bh: (al * bl, al * bh, ah * bl, ah * bh)),
    "min": (_between_arrays(np.minimum), lambda al, ah, bl, bh: (min(al, bl), min(ah, bh))),
    "max": (_between_arrays(np.maximum), lambda al, ah, bl, bh: (max(al, bl), max(ah, bh))),
    "floor/": (_floor_divide, lambda al, ah, bl, bh: (al // bl, al // bh, ah // bl, ah // bh)),
    "mod": (np.mod, lambda al, ah, bl, bh: (0, bh - 1)),
}


class Way(NamedTuple):
    """How to work out a result, and its bounds, which yes and no have none of."""

    apply: Callable[[Any, Any], Any] | None  # none if the result is `low` in all worlds
    low: Any = None
    high: Any = None


@lru_cache(maxsize=4096)
def way_to(name: str, a_low: int, a_high: int, b_low: int, b_high: int) -> Way | None:
    """None if the result might not fit a machine's integers, or a divisor might not be above zero."""
    if name in _COMPARISONS:
        apply, settled = _COMPARISONS[name]
        always, never = settled(a_low, a_high, b_low, b_high)
        return Way(None, always) if always or never else Way(apply)
    if name not in _ARITHMETIC or (name in DIVISIONS and b_low <= 0):
        return None
    apply, extremes = _ARITHMETIC[name]
    bounds = extremes(a_low, a_high, b_low, b_high)
    low, high = min(bounds), max(bounds)
    if low == high:
        return Way(None, low)
    if (name == "+" and b_low == b_high == 0) or (name == "max" and a_low >= b_high):
        return Way(lambda one, other: one, low, high)
    if (name == "+" and a_low == a_high == 0) or (name == "max" and b_low >= a_high):
        return Way(lambda one, other: other, low, high)
    dtype = dtype_for(min(low, a_low, b_low), max(high, a_high, b_high))
    return Way(partial(apply, dtype=dtype), low, high) if dtype else None
