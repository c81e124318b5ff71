"""Which of a batch's worlds some worlds are, and what has been read for them."""

from __future__ import annotations

from typing import Any

import numpy as np

from rulebrew.runtime.columns.codes import Array, Codes
from rulebrew.runtime.columns.picking import Picker, Selection
from rulebrew.runtime.columns.shelves import Version
from rulebrew.runtime.columns.store import Store
from rulebrew.runtime.values import UNSET, Column, Value
from rulebrew.runtime.worlds import MANY

# Worlds that last, as a loop's do, must not hold on to a column for everything ever read.
_PLACES_KEPT, _READS_KEPT = 2, 8


class Rows:
    """A read is known by its shelf, and by the codes and options of whose it is."""

    __slots__ = ("_index", "cells", "parent", "picker", "read", "selection")

    def __init__(self, parent: Rows | None, selection: Any) -> None:
        self.parent = parent
        self.selection: Selection = selection  # from the parent's worlds
        self.picker: Picker = selection and selection.picker
        self._index: Array | None = None
        self.read: dict[Any, tuple[int, Value]] = {}
        self.cells: dict[Any, Array] = {}

    @property
    def index(self) -> Array | None:
        """None for the whole batch."""
        if self._index is None and self.parent:
            above, picker = self.parent.index, self.picker
            self._index = picker.index if above is None else picker.pick(above)
        return self._index

    def note(self, shelf: Version, codes: Codes | None, whose: Any, value: Value) -> None:
        read = self.read
        read[shelf, codes, whose] = shelf.version, value
        if len(read) > _READS_KEPT:
            del read[next(iter(read))]

    def forget(self) -> None:
        self.read.clear()
        self.cells.clear()

    def known(self, shelf: Version, codes: Codes | None, whose: Any, most: int) -> Value:
        """What was read here or, by way of at most so many worlds, for those that these were picked from."""
        rows, own, passed = self, codes, []
        while not (found := rows.read.get((shelf, own, whose))) or found[0] != shelf.version:
            if not rows.parent or rows.picker.size > most or (own and own.picker is not rows.picker):
                return UNSET
            passed.append((rows, own))
            rows, own = rows.parent, own and own.source
        value = found[1]
        while passed and isinstance(value, Column):
            rows, own = passed.pop()
            rows.note(shelf, own, whose, value := value.take(rows.selection))
        return value

    def places(self, codes: Codes, steps: tuple[int, ...], store: Store) -> Array:
        """Each world's cell on a shelf, given how far along each option's row is."""
        places = self.cells.get((codes, steps))
        if places is None:
            if self._inherits(codes, steps):
                assert self.parent and codes.source
                places = self.picker.pick(self.parent.places(codes.source, steps, store))
            else:
                places = codes.look_up(steps, np.intp)
                places += store.every if self.index is None else self.index
            self.cells[codes, steps] = places
            if len(self.cells) > _PLACES_KEPT:
                del self.cells[next(iter(self.cells))]
        return places

    def _inherits(self, codes: Any, steps: tuple[int, ...]) -> bool:
        """Whether worlds that these were picked from have the places, and are not many more."""
        rows, most = self, 2 * self.picker.size + MANY if self.parent else 0
        while rows.parent and codes.picker is rows.picker and codes.picker.size <= most:
            rows, codes = rows.parent, codes.source
            if (codes, steps) in rows.cells:
                return True
        return False
