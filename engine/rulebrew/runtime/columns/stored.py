"""How a simulation's worlds read and write their state."""

from __future__ import annotations

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any

from rulebrew.checker.code import Variable
from rulebrew.checker.model import Field, Routine
from rulebrew.problems import RuleError
from rulebrew.runtime.columns.arrays import Flags
from rulebrew.runtime.columns.codes import Array
from rulebrew.runtime.columns.combining import Many
from rulebrew.runtime.columns.rows import Rows
from rulebrew.runtime.columns.shelves import Bits, Line, Shelf, Version
from rulebrew.runtime.columns.store import Store
from rulebrew.runtime.things import Leaf, Thing, field_of, in_play
from rulebrew.runtime.values import UNSET, Column, Flag, Value, decided, each, either, options_of, taken
from rulebrew.runtime.worlds import MANY, Evaluate, Worlds

_ROOT = attrgetter("root")
_ITEMS_KEPT = 200  # more are likely rolled numbers, which come in another lot each time


class _Unsettled(Exception):
    """A value that was to hold for all worlds has read state that differs between them."""


class Stored(Many):
    """State on which all worlds agree is plain, and in `state`. The rest is on shelves."""

    __slots__ = ("rows", "store")

    rows: Rows
    store: Store
    settles = True

    # What is known without reading

    def is_settled(self, key: Any, evaluate: Callable[[], Value], wanted: bool) -> bool:
        store, play = self.store, self.play
        found: bool | None = store.settled.get(key, play.memo.get(key))
        if found is None:
            outer, memo = store.relying, play.memo
            store.relying, play.memo = [], {}
            try:
                found = evaluate() is wanted
            except (RuleError, _Unsettled):
                found = False
            for thing, leaf in store.relying if found else ():
                store.relied.setdefault(leaf, set()).add(thing)
            # If it made no use of the memo, it does not depend on which things there may be.
            (memo if play.memo else store.settled)[key] = found
            store.relying, play.memo = outer, memo
        return found

    def recalled(self, derived: Routine, variable: Variable, owner: Value, evaluate: Evaluate) -> Value:
        store, self[variable] = self.store, owner
        if store.relying is not None:
            return evaluate(self)
        codes, whose = (owner.codes, owner.options) if isinstance(owner, Column) else (None, owner)  # type: ignore[attr-defined]
        version = store.derived.get(derived)
        if not version:
            version = store.derived[derived] = Version()
            for field in self.play.program.fields_read(derived):
                store.readers.setdefault(field, []).append(version)
        value = self.rows.known(version, codes, whose, 2 * self.size + 4 * MANY)
        if value is UNSET:
            self.rows.note(version, codes, whose, value := evaluate(self))
        return value

    def _written(self, field: Any) -> None:
        for reader in self.store.readers.get(field, ()):
            reader.version += 1

    def _changed(self, things: Collection[Thing], leaves: Collection[Leaf]) -> None:
        """State that all worlds shared is no longer as it was."""
        store = self.store
        for thing in things:
            thing.touch()
        if any(not store.relied[leaf].isdisjoint(things) for leaf in leaves if leaf in store.relied):
            self.play.memo, store.settled, store.relied = {}, {}, {}

    # Shelves

    def _plain(self, thing: Thing, leaf: Leaf) -> Value:
        return Worlds.read(self, thing, leaf)

    def _line(self, shelf: Shelf, owner: Value) -> Line:
        """Where the owner's cells are, once each thing that it may be has a row."""
        whose = owner if type(owner) is Thing else owner.options
        line = shelf.lines.get(whose)
        if line is None:
            store, things = self.store, options_of(owner)
            for thing in things:
                if thing not in shelf.filled:
                    shelf.fill(thing, store.row_of(thing, len(self.play.roots)), self._plain)
            first, steps = store.rows_of(things)
            line = shelf.lines[whose] = Line(shelf.cells[first:], steps)
        return line

    def _places(self, line: Line, owner: Value) -> Any:
        if type(owner) is not Thing:
            return self.rows.places(owner.codes, line.steps, self.store)
        return slice(self.size) if (index := self.rows.index) is None else index

    def _from(self, shelf: Shelf, owner: Value) -> Value:
        if self.store.relying is not None:
            raise _Unsettled
        codes, whose = (None, owner) if type(owner) is Thing else (owner.codes, owner.options)
        rows = self.rows
        if (found := rows.read.get((shelf, codes, whose))) and found[0] == shelf.version:
            return found[1]
        if self.size > MANY and (value := rows.known(shelf, codes, whose, 2 * self.size)) is not UNSET:
            return value
        cells, steps = shelf.lines.get(whose) or self._line(shelf, owner)
        places = rows.places(codes, steps, self.store) if codes else rows.index
        value = shelf.decode(cells[: self.size].copy() if places is None else cells.take(places, mode="wrap"))
        rows.note(shelf, codes, whose, value)
        return value

    def _vary(self, shelf: Shelf, owner: Value, leaves: Collection[Leaf]) -> None:
        shelf.version += 1
        if not shelf.varied.issuperset(things := options_of(owner)):
            shelf.varied.update(things)
            shelf.plain.clear()
            self._changed(things, leaves)

    def _where(self, when: Flag, owner: Value, value: Value) -> tuple[Stored | None, Value, Value]:
        """The worlds that a write is for, with its owner and value there."""
        if (when := decided(when)) is False:
            return None, None, None
        if type(when) is Flags:
            return self.only(when)._where(True, taken(owner, when.selection), taken(value, when.selection))
        if not all(map(_ROOT, options_of(owner))):
            owner = each(in_play, owner)
        return self, owner, value

    # Single values

    def _agreed(self, shelf: Shelf, owner: Value) -> tuple[Value, ...]:
        """The state of each thing that the owner may be, or nothing if some differs between worlds."""
        whose = owner if type(owner) is Thing else owner.options
        values = shelf.plain.get(whose)
        if values is None:
            things = options_of(owner)
            agree = shelf.varied.isdisjoint(things)
            values = shelf.plain[whose] = tuple([self._plain(one, shelf.leaf) for one in things if agree])
        return values

    def read(self, owner: Value, leaf: Leaf) -> Value:
        store = self.store
        shelf = store.shelves.get(leaf) or store.shelf(leaf)
        if not (values := self._agreed(shelf, owner)):
            return self._from(shelf, owner)
        if store.relying is not None:
            store.relying += ((thing, leaf) for thing in options_of(owner))
        return values[0] if type(owner) is Thing else owner.among(values)

    def write(self, owner: Value, leaf: Leaf, value: Value, when: Flag = True) -> None:
        shelf = self.store.shelf(leaf)
        agreed = () if isinstance(value, Column) else self._agreed(shelf, owner)
        if agreed and agreed.count(value) == len(agreed) and all(map(_ROOT, options_of(owner))):
            return
        worlds, owner, value = self._where(when, owner, value)
        if worlds is None:
            return
        self._written(field_of(leaf))
        if type(owner) is Thing and not isinstance(value, Column) and not worlds.rows.parent:
            self.state[owner, leaf] = value
            shelf.forget(owner)
            self._changed((owner,), (leaf,))
            return
        worlds._line(shelf, owner)
        encoded = shelf.encode(value)  # which may move the cells
        line = worlds._line(shelf, owner)
        line.cells[worlds._places(line, owner)] = encoded
        self._vary(shelf, owner, (leaf,))
        codes, whose = (None, owner) if type(owner) is Thing else (owner.codes, owner.options)
        worlds.rows.note(shelf, codes, whose, value)

    # Lists

    def _sorted_out(self, owner: Value, items: tuple[Leaf, ...]) -> tuple[Any, dict[Bits, int]]:
        """Whether each thing holds one of the items that all worlds agree on, and the bits of the others."""
        store = self.store
        whose = owner if type(owner) is Thing else owner.options
        found = store.asked.get((whose, items)) if store.relying is None else None
        if found is None:
            things, plain, shelves = options_of(owner), [], dict[Bits, int]()
            for item in items:
                shelf = store.items.get(item)
                if shelf is None or shelf.varied.isdisjoint(things):
                    plain.append(item)
                else:
                    shelves[shelf] = shelves.get(shelf, 0) | shelf.bits[item]
            if store.relying is not None:
                store.relying += ((thing, item) for thing in things for item in plain)
            held = tuple([any(self._plain(thing, item) for item in plain) for thing in things])
            found = any(held) and held, shelves
            if len(items) <= _ITEMS_KEPT:
                store.asked[whose, items] = found
        return found

    def holds_any(self, owner: Value, items: tuple[Leaf, ...]) -> Flag:
        held, shelves = self._sorted_out(owner, items)
        found: Flag = held and (type(owner) is Thing or owner.among(held))
        for shelf, bits in shelves.items():
            there = self._from(shelf, owner).any_of(bits)
            found = there if found is False else either(found, there)
        return found

    def holds(self, owner: Value, field: Field, key: Value) -> Flag:
        if not isinstance(key, Column):
            return self.holds_any(owner, ((field, key),))
        choice: Any = key.choice()  # type: ignore[attr-defined]
        held, shelves = self._sorted_out(owner, tuple([(field, one) for one in choice.options]))

        def is_held(thing: Thing, one: Any) -> bool:
            return self.store.items.get((field, one)) not in shelves and self._plain(thing, (field, one))

        found = held and each(is_held, owner, choice)
        for shelf in shelves:
            found = either(found, self._from(shelf, owner).each_of(shelf.bit_of(field, choice)))
        return found

    def hold(self, owner: Value, field: Field, key: Value, held: bool, when: Flag) -> None:
        worlds, owner, key = self._where(when, owner, key)
        if worlds is None:
            return
        store, key = self.store, key.choice() if isinstance(key, Column) else key  # type: ignore[attr-defined]
        shelves = dict.fromkeys([store.items.get((field, one)) for one in options_of(key)])
        if None in shelves:
            had = key.in_use().options if isinstance(key, Column) else (key,)  # type: ignore[attr-defined]
            shelves = dict.fromkeys([self._shelved(owner, (field, one)) for one in had])
        self._written(field)
        for shelf in filter(None, shelves):
            line, bits = worlds._line(shelf, owner), shelf.bit_of(field, key)
            cells: Array = line.cells
            places = worlds._places(line, owner)
            cells[places] = cells[places] | bits if held else cells[places] & ~bits
            if not shelf.varied.issuperset(options_of(owner)):
                store.asked.clear()
            self._vary(shelf, owner, shelf.bits)

    def _shelved(self, owner: Value, item: Leaf) -> Bits:
        if item not in self.store.items:
            shelf = self.store.add_item(options_of(owner)[0].entry.kind, item, self._plain)
            self._changed(shelf.varied, (item,))
        return self.store.items[item]
