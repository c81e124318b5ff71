"""The arrays under columns: their types, and the codes that say which option each world has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from rulebrew.runtime.columns.picking import Array as Array
from rulebrew.runtime.columns.picking import Picker
from rulebrew.runtime.worlds import MANY

FEW = 64  # options that are quicker to work through than to check for use
_FEW_STEPS = 5
INT8, _INT16, _INT32, _INT64 = (np.dtype(f"int{bits}") for bits in (8, 16, 32, 64))


def dtype_for(low: int, high: int) -> Any:
    """The narrowest, and so quickest, type that holds these bounds; None if no machine integer does."""
    most = high if high >= -low else -low
    if most < 1 << 15:
        return INT8 if most < 1 << 7 else _INT16
    return _INT32 if most < 1 << 31 else _INT64 if most < 1 << 63 else None


def renumbered(keys: Array, bound: int) -> tuple[Array, Array]:
    """The distinct keys, from 0 up to a bound, and the position of each key among those."""
    if bound > 4 * len(keys) + 4096:
        return np.unique(keys, return_inverse=True)
    keys = keys.astype(np.intp, copy=False)
    table = np.zeros(bound, dtype_for(0, bound))
    table[keys] = 1
    distinct = table.nonzero()[0]
    table[distinct] = np.arange(len(distinct))
    return distinct, table.take(keys)


class Codes:
    """Which option each world has. Codes taken from others are fetched only if they are needed."""

    __slots__ = ("_array", "picker", "source")

    def __init__(self, array: Any, source: Codes | None = None, picker: Picker | None = None) -> None:
        self._array, self.source, self.picker = array, source, picker

    @property
    def array(self) -> Array:
        if self._array is None and self.source and self.picker:
            self._array = self.picker.pick(self.source.array)
        return self._array  # type: ignore[no-any-return]

    def look_up(self, table: Sequence[int], dtype: Any) -> Array:
        array = self.array
        if len(table) > 4 * FEW or dtype is object:
            return np.array(table, dtype).take(array)
        return _way_to_look_up(tuple(table), dtype, len(array) > MANY)(array)


@lru_cache(maxsize=2048)
def _way_to_look_up(table: tuple[int, ...], dtype: Any, are_many: bool) -> Callable[[Array], Array]:
    """Indexing widens the codes to eight bytes and goes one by one, so other ways are often quicker."""
    entries = np.array(table, dtype)
    if not are_many:
        return entries.take
    rises = [after - before for before, after in pairwise(table)]
    steps = [(code, rise) for code, rise in enumerate(rises, 1) if rise]
    wide = np.promote_types(dtype, dtype_for(0, 2 * max(map(abs, table))) or object)
    if steps and wide.kind == "i" and len(set(rises)) == 1:
        return partial(_along_line, table[0], rises[0], wide, dtype)
    if 0 < len(steps) <= _FEW_STEPS and wide.itemsize == 1:
        return partial(_up_steps, table[0], steps, dtype)
    return partial(indexed, entries)


def _along_line(start: int, rise: int, wide: Any, dtype: Any, codes: Array) -> Array:
    line: Array = np.multiply(codes, rise, dtype=wide, casting="unsafe")
    return (np.add(line, start, out=line) if start else line).astype(dtype, copy=False)


def _up_steps(start: int, steps: list[tuple[int, int]], dtype: Any, codes: Array) -> Array:
    total = np.full(len(codes), start, INT8)
    for code, rise in steps:
        past = (codes >= code).view(INT8)
        if rise == -1:
            total -= past
        else:
            total += past if rise == 1 else past * rise
    return total.view(dtype)  # type: ignore[no-any-return]


def indexed(table: Array, codes: Array) -> Array:
    if len(codes) <= MANY or table.itemsize > 1 or len(table) > 256:
        return table.take(codes)
    letters = bytearray(codes.astype(np.uint8).data if codes.itemsize > 1 else codes.data)
    found: Array = np.frombuffer(letters.translate(table.tobytes().ljust(256, b"\0")), table.dtype)
    return found
