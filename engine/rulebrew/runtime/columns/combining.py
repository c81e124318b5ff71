"""Puts the values of several sets of worlds together again."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise, starmap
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
from rulebrew.runtime.columns.codes import Array, Codes, dtype_for
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.values import UNSET, Column, Value, decided, listing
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
    indexes, values = [], []
    for index, value in parts:
        if value is not UNSET:
            indexes.append(index)
            values.append(value)
    if not values:
        return UNSET
    first = values[0]
    if not isinstance(first, Column) and len(values) == values.count(first):
        return first
    if is_flag(first) and all(map(is_flag, values)):
        arrays = [one if type(one) is bool else one.array for one in map(decided, values)]
        return flags(_filled(size, bool, 0, indexes, arrays))
    if is_list(first) and all(map(is_list, values)):
        positions = [zip(*items, strict=True) for items in zip(*aligned(values), strict=True)]
        return listing(
            [tuple(combined(size, list(zip(indexes, s, strict=True))) for s in p) for p in positions]
        )
    if all(numbers := list(map(numbers_of, values))):
        numbered, lows, highs = zip(*numbers, strict=True)
        if dtype := dtype_for(low := min(lows), high := max(highs)):
            return wholes(_filled(size, dtype, low, indexes, numbered), low, high)
    options: dict[Any, int] = {}
    codes = [recoded(value, options) for value in values]
    return chosen(Codes(_filled(size, dtype_for(0, len(options)), 0, indexes, codes)), tuple(options))


def places_for(sizes: Sequence[int]) -> list[slice]:
    """Where several sets of worlds stand, one after another."""
    return list(starmap(slice, pairwise(accumulate(sizes, initial=0))))


def stacked(places: Sequence[slice], values: Sequence[Value]) -> Value:
    return combined(places[-1].stop, list(zip(places, values, strict=True)))


def _filled(size: int, dtype: Any, start: int, indexes: Sequence[Any], parts: Sequence[Any]) -> Array:
    array = np.empty(size, dtype)
    if indexes[0] is not EVERY:
        array.fill(start)
    for index, part in zip(indexes, parts, strict=True):
        if type(index) is Selection:
            index.picker.place(array, part)
        else:
            array[index] = part
    return array
