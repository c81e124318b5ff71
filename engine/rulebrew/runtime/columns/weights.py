"""Exact chances, as integers over one denominator, and how worlds go on by a table of outcomes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rulebrew.runtime.columns.codes import Array
from rulebrew.runtime.columns.combining import places_for, stacked
from rulebrew.runtime.columns.picking import Picker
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

    def take(self, picker: Picker) -> Weights:
        return Weights(picker.pick(self.array), self.denominator)

    def times(self, ours: Array, other: Weights, theirs: Array) -> Weights:
        """The products of some of these and as many of the others."""
        denominator = self.denominator * other.denominator
        ones = self.array.astype(_type_for(denominator), copy=False).take(ours)
        return Weights(ones * other.array.astype(ones.dtype, copy=False).take(theirs), denominator)

    def summed(self, groups: Any, count: int) -> Weights:
        totals = np.zeros(count, self.array.dtype)
        np.add.at(totals, groups, self.array)
        return Weights(totals, self.denominator)

    def reduced(self) -> Weights:
        """In lowest terms, which keeps what is multiplied by them within machine integers for longer."""
        common = math.gcd(self.denominator, *self.array.tolist())
        denominator = self.denominator // common
        return Weights((self.array // common).astype(_type_for(denominator), copy=False), denominator)

    def rough(self) -> Array:
        return (self.array / self.denominator).astype(float)


class Chances(NamedTuple):
    """What may come of each of some cases: the outcomes of the first, then of the second, and so on."""

    counts: Array
    weights: Weights
    values: dict[Any, Value]

    @staticmethod
    def stacked(parts: Sequence[Chances]) -> Chances:
        if len(parts) == 1:
            return parts[0]
        places = places_for([len(part.weights.array) for part in parts])
        return Chances(
            np.concatenate([part.counts for part in parts]),
            Weights.stacked([part.weights for part in parts]),
            {key: stacked(places, [part.values[key] for part in parts]) for key in parts[0].values},
        )

    def paired(self, size: int, cases: Array | None, make_room: Callable[[int], None]) -> Sequence[Array]:
        """Each world with each outcome of its case. With no `cases`, there is just one."""
        if cases is None:
            outcomes = len(self.weights.array)
            make_room(size * outcomes)
            return np.arange(size).repeat(outcomes), np.arange(outcomes)[None].repeat(size, 0).ravel()
        copies = self.counts.take(cases)
        ends = copies.cumsum()
        make_room(int(ends[-1]))
        ours = np.arange(size).repeat(copies)
        return ours, np.arange(len(ours)) + (self.counts.cumsum().take(cases) - ends).take(ours)
