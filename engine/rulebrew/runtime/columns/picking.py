"""Picking some worlds out of a column, and putting them back."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulebrew.runtime.worlds import MANY

Array = NDArray[Any]

_SHORT = 500  # items that plain indexing fetches sooner than `take`
_FEW_LEFT_OUT = 6  # one world in so many


def _positions(flags: Array, count: int) -> Array:
    size = len(flags)
    if size > MANY and size < 30 * count < 3 * size + 30:
        # Up to a tenth, NumPy branches on each flag, which is slow unless hardly any hold.
        return np.concatenate((flags, np.ones(size // 8, bool))).nonzero()[0][:count]
    return flags.nonzero()[0]


class Picker:
    """Worlds by their index, or by flags, from which the index is found only if it is needed."""

    __slots__ = ("_index", "flags", "size")

    def __init__(self, index: Array | None, size: int, flags: Any = None) -> None:
        self._index, self.size, self.flags = index, size, flags

    @property
    def index(self) -> Array:
        if self._index is None:
            self._index, self.flags = _positions(self.flags, self.size), None
        return self._index

    def pick(self, array: Array) -> Array:
        index = self.index if self._index is None else self._index
        return array[index] if self.size < _SHORT else array.take(index, mode="wrap")

    def place(self, array: Array, part: Any) -> None:
        array[self.index] = part


class Most(Picker):
    """Nearly all the worlds. The last ones move into the gaps, so picking is little more than a copy."""

    __slots__ = ("gaps", "movers")

    def __init__(self, flags: Array, size: int) -> None:
        super().__init__(None, size, flags)
        self.movers = flags[size:].nonzero()[0] + size
        self.gaps = _positions(~flags[:size], len(self.movers))

    @property
    def index(self) -> Array:
        if self._index is None:
            self._index = np.arange(self.size)
            self._index[self.gaps] = self.movers
        return self._index

    def pick(self, array: Array) -> Array:
        part = array[: self.size].copy()
        part[self.gaps] = array[self.movers]
        return part

    def place(self, array: Array, part: Any) -> None:
        left_out = array[self.gaps]
        array[: self.size] = part
        array[self.movers] = array[self.gaps]
        array[self.gaps] = left_out


class Selection:
    """Some worlds. Choices that shared their codes still do once they are taken."""

    __slots__ = ("codes", "picker")

    def __init__(self, index: Array | Picker) -> None:
        self.picker = index if isinstance(index, Picker) else Picker(index, len(index))
        self.codes: dict[Any, Any] = {}

    @property
    def index(self) -> Array:
        return self.picker.index


def selected(flags: Array, count: int) -> Selection:
    """The worlds where flags hold, in no particular order."""
    if count > MANY and _FEW_LEFT_OUT * (len(flags) - count) < len(flags):
        return Selection(Most(flags, count))
    return Selection(Picker(None, count, flags))
