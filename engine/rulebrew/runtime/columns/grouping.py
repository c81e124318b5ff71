"""Finds which worlds are equal in some values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np

from rulebrew.runtime.columns.arrays import Choice, Flags, Numbered, Wholes, chosen, recoded
from rulebrew.runtime.columns.codes import Array, Codes, renumbered
from rulebrew.runtime.columns.weights import Weights
from rulebrew.runtime.values import Listing, Value


def _digits(value: Value) -> Iterator[tuple[Array, int, int]]:
    """Arrays that tell worlds apart, each with its lowest value and how many it may take."""
    if type(value) is Listing:
        for item, there in value.items:
            yield from _digits(item)
            yield from _digits(there)
    elif type(value) is Flags:
        yield value.array, 0, 2
    elif type(value) is Wholes and value.high - value.low < 1 << 30:
        yield value.array, value.low, value.high - value.low + 1
    elif type(value) in (Wholes, Choice):
        options: dict[object, int] = {}
        yield recoded(value, options), 0, len(options)


def group(size: int, values: Iterable[Value]) -> tuple[Array, Array]:
    """One world of each group, in the order of the first value, and the group of each world."""
    keys, bound = np.zeros(size, np.int64), 1
    for array, low, count in (digit for value in values for digit in _digits(value)):
        if bound * count >= 1 << 62:
            distinct, numbers = renumbered(keys, bound)
            keys, bound = numbers.astype(np.int64), len(distinct)
        keys *= count
        keys += np.subtract(array, low, dtype=np.int64) if low else array
        bound *= count
    distinct, groups = renumbered(keys, bound)
    groups = groups.astype(np.intp, copy=False)
    first = np.empty(len(distinct), np.intp)
    first[groups] = np.arange(size)
    return first, groups


def simplified(value: Value) -> Value:
    """Plain if the worlds have come to agree, and otherwise with no more range than it needs."""
    if type(value) is Wholes and value.high - value.low > 64:
        value.tighten()
        return value.low if value.low == value.high else value
    if type(value) is Choice and len(value.options) > 8:
        used, codes = renumbered(value.codes.array, len(value.options))
        return chosen(Codes(codes), tuple(value.options[number] for number in used.tolist()))
    return value


def tally(value: Value, size: int) -> dict[object, int]:
    """How many worlds have each plain value."""
    options: dict[object, int] = {}
    codes = recoded(value, options)
    totals = [size] if type(codes) is int else np.bincount(codes, minlength=len(options)).tolist()
    return {option: total for option, total in zip(options, totals, strict=True) if total}


def weigh(value: Value, origin: Value, weights: Weights, origins: int) -> list[list[tuple[Any, int]]]:
    """For each origin, the plain values that it comes to, which may repeat, with their weights."""
    value = value.packed() if type(value) is Listing else value
    choice = (
        value.choice()
        if isinstance(value, Numbered)
        else Choice(Codes(np.zeros(len(weights.array), np.intp)), (value,))
    )
    options, codes = choice.options, choice.codes.array
    if origins == 1:
        totals = weights.summed(codes, len(options)).array.tolist()
        return [list(compress(zip(options, totals, strict=True), totals))]
    keys, groups = renumbered(origin * len(options) + codes, origins * len(options))
    found: list[list[tuple[Any, int]]] = [[] for _ in range(origins)]
    for key, total in zip(keys.tolist(), weights.summed(groups, len(keys)).array.tolist(), strict=True):
        found[key // len(options)].append((options[key % len(options)], total))
    return found
