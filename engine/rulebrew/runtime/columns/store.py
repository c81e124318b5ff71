"""What all the worlds of one batch share: their shelves, each thing's row, and what is known of the state."""

from __future__ import annotations

from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from rulebrew.checker.model import Field, Kind, Routine
from rulebrew.checker.types import WHOLE, YES_NO
from rulebrew.runtime.columns.cases import Cases
from rulebrew.runtime.columns.codes import Array
from rulebrew.runtime.columns.shelves import Bits, ChoiceShelf, Plain, Shelf, Version, WholeShelf
from rulebrew.runtime.things import Leaf, Thing, field_of

AnyShelf = TypeVar("AnyShelf", bound=Shelf)

_MOST_BITS = 32
_LARGEST = 31 << 20  # bytes: about the most that glibc will take from its heap
_BLOCK = 3 << 20  # too small for NumPy to ask for huge pages, which are slow to come by
_BYTES_A_THING = 70


class Room(dict[Field | Kind, Shelf]):
    """Memory for one batch after another, as used memory is much quicker to fill than new.

    It holds the shelves of the batch before, and makes glibc reuse the memory of old columns. Having freed
    one large block, glibc stops mapping each column anew, and it cannot shrink its heap past a block that
    is kept. Nothing is touched here, and no more is asked for than the batch will likely take.
    """

    def __init__(self, things: int) -> None:
        np.empty(_LARGEST, np.uint8)
        self._top = [np.empty(_BLOCK, np.uint8) for _ in range(things * _BYTES_A_THING // _BLOCK + 1)][-1]

    def reusing(self, key: Field | Kind, shelf: AnyShelf) -> AnyShelf:
        shelf.cells = self.get(key, shelf).cells
        self[key] = shelf
        return shelf


class Store:
    def __init__(self, size: int, room: Room) -> None:
        self.size, self.room = size, room
        self.shelves: dict[Leaf, Shelf] = {}
        self.items: dict[Leaf, Bits] = {}
        self.asked: dict[Any, tuple[Any, dict[Bits, int]]] = {}  # where some things' items are found
        self.derived: dict[Routine, Version] = {}
        self.readers: dict[Any, list[Version]] = {}  # of each field
        self.cases: dict[Any, Cases] = {}
        self.settled: dict[Any, bool] = {}
        self.relied: dict[Leaf, set[Thing]] = {}  # the plain state that what is settled has read
        self.relying: list[tuple[Thing, Leaf]] | None = None  # and that of what is being settled now
        self._filling: dict[Kind, Bits] = {}
        self._rows: dict[Thing, int] = {}
        self._blocks: dict[Any, int] = {}
        self._used: dict[Any, int] = {}

    @cached_property
    def every(self) -> Array:
        return np.arange(self.size)

    def add_item(self, kind: Kind, item: Leaf, plain: Plain) -> Bits:
        if kind not in self._filling:
            self._filling[kind] = self.room.reusing(kind, Bits(self.size))
        elif len(self._filling[kind].bits) == _MOST_BITS:
            self._filling[kind] = Bits(self.size)
        shelf = self.items[item] = self._filling[kind]
        bit = shelf.bits[item] = 1 << len(shelf.bits)
        shelf.widen(np.min_scalar_type(bit))
        for thing in shelf.filled:
            if plain(thing, item):
                shelf.cells[self._rows[thing] * self.size :][: self.size] |= bit
        shelf.version += 1
        self.asked.clear()
        return shelf

    def shelf(self, leaf: Leaf) -> Shelf:
        if leaf not in self.shelves:
            field = field_of(leaf)
            held = (
                YES_NO
                if not isinstance(field, Field)
                else field.type.item
                if field is not leaf
                else field.type
            )
            shelf = {YES_NO: Shelf, WHOLE: WholeShelf}.get(held, ChoiceShelf)(leaf, self.size)
            self.shelves[leaf] = self.room.reusing(leaf, shelf) if isinstance(leaf, Field) else shelf
        return self.shelves[leaf]

    def row_of(self, thing: Thing, roots: int) -> int:
        """Like things of different roots lie side by side, so one index serves a root and all it owns."""
        if thing not in self._rows:
            kind = thing.entry and thing.entry.kind
            block, place = ((thing.path, roots), thing.root.number) if thing.root else (thing, 0)
            if block not in self._blocks:
                self._blocks[block] = self._used.get(kind, 0)
                self._used[kind] = self._blocks[block] + (roots if thing.root else 1)
            self._rows[thing] = self._blocks[block] + place
        return self._rows[thing]

    def rows_of(self, things: tuple[Thing, ...]) -> tuple[int, tuple[int, ...]]:
        """The first cell of some things, and how far each one's row is from that."""
        rows = [self._rows[thing] for thing in things]
        first = min(rows)
        return first * self.size, tuple([(row - first) * self.size for row in rows])
