"""Where a simulation keeps the state that differs between its worlds.

A shelf holds one piece of state, with a row for each thing and a cell for each world. So it can be read
for "whoever acts now" in one go, though that is someone else in each world.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rulebrew.checker.model import Field
from rulebrew.runtime.columns.arrays import Choice, Numbered, chosen, flags, numbers_of, recoded, wholes
from rulebrew.runtime.columns.codes import Array, Codes, dtype_for
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.things import Leaf, Thing
from rulebrew.runtime.values import Column, Flag, Value, decided

Plain = Callable[[Thing, Leaf], Value]


class Version:
    """Counts the writes that make what was read earlier untrue."""

    version = 0


class Line(NamedTuple):
    """The rows of some things: a shelf's cells from the first of them on, and how far along each one is."""

    cells: Array
    steps: tuple[int, ...]


class Shelf(Version):
    """Yes or no. A thing gets a row only once its worlds differ, or it is read along with one that does."""

    def __init__(self, leaf: Leaf, size: int, dtype: Any = bool) -> None:
        self.leaf, self.size = leaf, size
        self.cells: Array = np.empty(0, dtype)
        self.varied: set[Thing] = set()
        self.filled: set[Thing] = set()
        self.rows: set[int] = set()
        # By a thing, or by the options of a choice of things:
        self.lines: dict[Any, Line] = {}
        self.plain: dict[Any, tuple[Value, ...]] = {}

    def encode(self, value: Value) -> Any:
        value = decided(value)
        return value if type(value) is bool else value.array

    def decode(self, array: Array) -> Value:
        return flags(array)

    def start_of(self, thing: Thing, plain: Plain) -> Any:
        return self.encode(plain(thing, self.leaf))

    def fill(self, thing: Thing, row: int, plain: Plain) -> None:
        start = self.start_of(thing, plain)
        if len(self.cells) < (row + 1) * self.size:
            self.remake(self.cells.dtype, 4 * row + 64)
        self.cells[row * self.size : (row + 1) * self.size] = start
        self.filled.add(thing)
        self.rows.add(row)

    def forget(self, thing: Thing) -> None:
        self.varied.discard(thing)
        self.filled.discard(thing)
        self.lines.clear()
        self.plain.clear()
        self.version += 1

    def remake(self, dtype: Any, rows: int) -> None:
        """Rows that are not in use are never touched, and so take no memory."""
        old, self.cells = self.cells, np.empty(rows * self.size, dtype)
        self.lines.clear()
        for row in self.rows:
            self.cells[row * self.size : (row + 1) * self.size] = old[row * self.size : (row + 1) * self.size]

    def widen(self, dtype: Any) -> None:
        if (dtype := np.promote_types(dtype, self.cells.dtype)) != self.cells.dtype:
            self.remake(dtype, len(self.cells) // self.size)


class WholeShelf(Shelf):
    def __init__(self, leaf: Leaf, size: int) -> None:
        super().__init__(leaf, size, np.int8)
        self.bounds: tuple[int, int] | None = None

    def encode(self, value: Value) -> Any:
        if not (numbers := numbers_of(value)):
            options = (choice := value.choice()).options
            numbers = choice.codes.look_up(options, object), min(options), max(options)
        array, low, high = numbers
        if not self.bounds or low < self.bounds[0] or high > self.bounds[1]:
            if type(array) is not int:
                low, high = int(array.min()), int(array.max())
            self.bounds = (
                (min(low, self.bounds[0]), max(high, self.bounds[1])) if self.bounds else (low, high)
            )
            self.widen(dtype_for(*self.bounds) or object)
        return array

    def decode(self, array: Array) -> Value:
        assert self.bounds
        return wholes(array, *self.bounds)


class ChoiceShelf(Shelf):
    def __init__(self, leaf: Leaf, size: int) -> None:
        super().__init__(leaf, size, np.int8)
        self.options: dict[Any, int] = {}

    def encode(self, value: Value) -> Any:
        codes = recoded(value.choice().trimmed() if isinstance(value, Numbered) else value, self.options)
        self.widen(dtype_for(0, len(self.options)))
        return codes

    def decode(self, array: Array) -> Value:
        return chosen(Codes(array), tuple(self.options))


class Bits(Shelf):
    """Whether the lists in the state of one kind hold each of some items."""

    def __init__(self, size: int) -> None:
        super().__init__(None, size, np.uint8)
        self.bits: dict[Leaf, int] = {}

    def start_of(self, thing: Thing, plain: Plain) -> Any:
        return sum(bit for item, bit in self.bits.items() if plain(thing, item))

    def bit_of(self, field: Field, key: Value) -> Any:
        """The bit of each world's key, or 0 where that is not kept here."""
        if not isinstance(key, Choice):
            return self.cells.dtype.type(self.bits.get((field, key), 0))
        return key.codes.look_up([self.bits.get((field, one), 0) for one in key.options], self.cells.dtype)

    def decode(self, array: Array) -> Value:
        return Held(array)


class Held(Column):
    """The bits of some worlds."""

    __slots__ = ("array", "found", "somewhere")

    def __init__(self, array: Array) -> None:
        self.array = array
        self.somewhere = int(np.bitwise_or.reduce(array))
        self.found: dict[int, Flag] = {}

    def take(self, selection: Selection) -> Held:
        return Held(selection.picker.pick(self.array)) if self.somewhere else self

    def any_of(self, bits: int) -> Flag:
        if not (bits := bits & self.somewhere):
            return False
        return self.found.get(bits) or self.found.setdefault(bits, flags(self.array & bits != 0))

    def each_of(self, bits: Array) -> Flag:
        """Whether each world has its own bit."""
        return bool(self.somewhere) and flags(self.array & bits != 0)
