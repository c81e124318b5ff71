"""Exact chances, as integers over one denominator, and how worlds go on by a table of outcomes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from rulebrew.runtime.columns.codes import Array, Selection
from rulebrew.runtime.columns.combining import combined
from rulebrew.runtime.values import Value


def _type_for(denominator: int) -> Any:
    """Python's own integers, once machine ones could wrap."""
    return np.int64 if denominator < 1 << 63 else object


class Weights:
    __slots__ = ("array", "denominator")

    def __init__(self, array: Array, denominator: int) -> None:
        self.array, self.denominator = array, denominator

    @staticmethod
    def of(numbers: Sequence[int], denominator: int) -> Weights:
        return Weights(np.array(numbers, _type_for(denominator)), denominator)

    @staticmethod
    def stacked(parts: Sequence[Weights]) -> Weights:
        denominator = math.lcm(*[part.denominator for part in parts])
        arrays = [
            part.array
            if part.denominator == denominator
            else np.multiply(part.array, denominator // part.denominator, dtype=_type_for(denominator))
            for part in parts
        ]
        return Weights(np.concatenate(arrays), denominator)

    def take(self, index: Array) -> Weights:
        return Weights(self.array.take(index), self.denominator)

    def times(self, other: Weights) -> Weights:
        denominator = self.denominator * other.denominator
        return Weights(np.multiply(self.array, other.array, dtype=_type_for(denominator)), denominator)

    def summed(self, groups: Any, count: int) -> Weights:
        totals = np.zeros(count, self.array.dtype)
        np.add.at(totals, groups, self.array)
        return Weights(totals, self.denominator)

    def reduced(self) -> Weights:
        """In lowest terms, which keeps what is multiplied by them within machine integers for longer."""
        common = math.gcd(int(np.gcd.reduce(self.array)), self.denominator)
        denominator = self.denominator // common
        return Weights((self.array // common).astype(_type_for(denominator), copy=False), denominator)

    def rough(self) -> Array:
        return (self.array / self.denominator).astype(float)


def stacked(sizes: Sequence[int], values: Sequence[Value]) -> Value:
    """The values of several sets of worlds, one after another."""
    ends = list(accumulate(sizes))
    return combined(
        ends[-1], [(slice(end - n, end), v) for n, end, v in zip(sizes, ends, values, strict=True)]
    )


class Chances(NamedTuple):
    """What may come of each of some cases: the outcomes of the first, then of the second, and so on."""

    counts: Array
    weights: Weights
    values: dict[Any, Value]

    @staticmethod
    def stacked(parts: Sequence[Chances]) -> Chances:
        if len(parts) == 1:
            return parts[0]
        sizes = [len(part.weights.array) for part in parts]
        return Chances(
            np.concatenate([part.counts for part in parts]),
            Weights.stacked([part.weights for part in parts]),
            {key: stacked(sizes, [part.values[key] for part in parts]) for key in parts[0].values},
        )

    def size_for(self, size: int, cases: Array | None) -> int:
        return size * len(self.weights.array) if cases is None else int(self.counts.take(cases).sum())

    def paired(self, size: int, cases: Array | None) -> tuple[Array, Selection]:
        """Each world with each outcome of its case. With no `cases`, there is just one."""
        if cases is None:
            outcomes = len(self.weights.array)
            return np.arange(size).repeat(outcomes), Selection(np.arange(size * outcomes) % outcomes)
        copies = self.counts.take(cases)
        ours = np.arange(size).repeat(copies)
        shifts = self.counts.cumsum().take(cases) - copies.cumsum()
        return ours, Selection(np.arange(len(ours)) + shifts.take(ours))
