"""Finds which worlds are equal in some values."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from rulebrew.runtime.columns.arrays import Choice, Flags, Numbered, Wholes, chosen, recoded
from rulebrew.runtime.columns.codes import Array, Codes, renumbered
from rulebrew.runtime.columns.weights import Weights
from rulebrew.runtime.values import Listing, Value


def _digits(values: Iterable[Value]) -> list[tuple[Array, int, int]]:
    """Arrays that tell worlds apart, each with its lowest value and how many it may take."""
    digits = []
    for value in values:
        sort = type(value)
        if sort is Flags:
            digits.append((value.array, 0, 2))
        elif sort is Wholes and value.high - value.low < 1 << 30:
            digits.append((value.array, value.low, value.high - value.low + 1))
        elif sort is Wholes or sort is Choice:
            options: dict[object, int] = {}
            digits.append((recoded(value, options), 0, len(options)))
        elif sort is Listing:
            digits += _digits(chain.from_iterable(value.items))
    return digits


def group(size: int, values: Iterable[Value]) -> tuple[Array, Array]:
    """One world of each group, in the order of the first value, and the group of each world."""
    keys, bound = np.zeros(size, np.int64), 1
    for array, low, count in _digits(values):
        if bound * count >= 1 << 62:
            distinct, numbers = renumbered(keys, bound)
            keys, bound = numbers.astype(np.int64), len(distinct)
        if bound > 1:
            keys *= count
        keys += array
        if low:
            keys -= low  # which also undoes any wrapping around
        bound *= count
    distinct, groups = renumbered(keys, bound)
    groups = groups.astype(np.intp, copy=False)
    first = np.empty(len(distinct), np.intp)
    first[groups] = np.arange(size)
    return first, groups


def simplified(value: Value) -> Value:
    """Plain if the worlds have come to agree, and otherwise with no more range than it needs."""
    if type(value) is Wholes and value.high - value.low > 64:
        return value.tightened()
    if type(value) is Choice and len(value.options) > 8:
        choice = value.in_use()
        return chosen(choice.codes, choice.options)
    return value


Weighed = list[tuple[Any, int]]  # plain values, which may repeat, and how much of the worlds has each


def _as_choice(value: Value, size: int) -> Choice:
    value = value.packed() if type(value) is Listing else value
    return value.choice() if isinstance(value, Numbered) else Choice(Codes(np.zeros(size, np.intp)), (value,))


def _had(options: Iterable[Any], totals: Array) -> Weighed:
    return [pair for pair in zip(options, totals.tolist(), strict=False) if pair[1]]


def tally(value: Value, size: int) -> Weighed:
    choice = _as_choice(value, size)
    return _had(choice.options, np.bincount(choice.codes.array))


def weigh(value: Value, origin: Array, weights: Weights, origins: int) -> list[Weighed]:
    choice = _as_choice(value, len(origin))
    options, codes = choice.options, choice.codes.array
    if origins == 1:
        return [_had(options, weights.summed(codes, len(options)).array)]
    keys, groups = renumbered(origin * len(options) + codes, origins * len(options))
    found: list[Weighed] = [[] for _ in range(origins)]
    for key, total in _had(keys.tolist(), weights.summed(groups, len(keys)).array):
        found[key // len(options)].append((options[key % len(options)], total))
    return found
