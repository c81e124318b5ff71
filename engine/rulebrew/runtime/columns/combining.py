"""Puts the values of several sets of worlds together again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rulebrew.runtime.columns.arrays import (
    Choice,
    Flags,
    aligned,
    chosen,
    flags,
    is_flag,
    is_list,
    numbers_of,
    recoded,
    wholes,
)
from rulebrew.runtime.columns.codes import Array, Codes, Selection, dtype_for
from rulebrew.runtime.values import UNSET, Column, Value, listing
from rulebrew.runtime.worlds import Worlds

EVERY = slice(None)


class Many(Worlds):
    """Worlds whose values may be columns."""

    __slots__ = ()

    def spread(self, flag: Flags, value: Value) -> Value:
        whole = unpicked(value, flag.selection)
        return combined(self.size, [(flag.selection, value)]) if whole is UNSET else whole


def unpicked(value: Value, selection: Selection) -> Value:
    """A value of all worlds that is this one in those selected, if that takes no work; otherwise UNSET."""
    if type(value) is Choice and value.codes.source and value.codes.picker is selection.picker:
        return Choice(value.codes.source, value.options)
    return UNSET if isinstance(value, Column) else value


def combined(size: int, parts: Sequence[tuple[Any, Value]]) -> Value:
    """One value from those of several sets of worlds, each with its index. Later parts overwrite earlier."""
    parts = [part for part in parts if part[1] is not UNSET]
    values = [value for _, value in parts]
    if not values:
        return UNSET
    if len(values) == values.count(values[0]) and not isinstance(values[0], Column):
        return values[0]

    def filled(arrays: Sequence[Any], dtype: Any, start: Any = 0) -> Array:
        array = np.empty(size, dtype)
        if parts[0][0] is not EVERY:
            array.fill(start)
        for (index, _), part in zip(parts, arrays, strict=True):
            if type(index) is Selection:
                index.picker.place(array, part)
            else:
                array[index] = part
        return array

    if all(map(is_flag, values)):
        decided = [value if type(value) is bool else value.decided() for value in values]
        return flags(filled([value if type(value) is bool else value.array for value in decided], bool))
    if all(map(is_list, values)):
        indexes = [index for index, _ in parts]
        positions = [zip(*items, strict=True) for items in zip(*aligned(values), strict=True)]
        return listing(
            [tuple(combined(size, list(zip(indexes, s, strict=True))) for s in p) for p in positions]
        )
    numbers = [numbers_of(value) for value in values]
    if all(numbers):
        low, high = min(number[1] for number in numbers), max(number[2] for number in numbers)
        if dtype := dtype_for(low, high):
            return wholes(filled([number[0] for number in numbers], dtype, low), low, high)
    options: dict[Any, int] = {}
    codes = [recoded(value, options) for value in values]
    return chosen(Codes(filled(codes, dtype_for(0, len(options)))), tuple(options))
