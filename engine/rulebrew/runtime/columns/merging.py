"""Worlds with weights: how some are picked from others, put together again, and merged where equal.

They hold their state beside their locals, and fetch either from their parent only when it is read.
Inside a call each world has an origin, the input that it came from. Worlds of two origins never merge.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from rulebrew.checker.code import Span, Variable
from rulebrew.runtime.columns.arrays import Flags
from rulebrew.runtime.columns.codes import Array
from rulebrew.runtime.columns.combining import Many, places_for, stacked
from rulebrew.runtime.columns.grouping import group, simplified
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.columns.searching import Search
from rulebrew.runtime.columns.slots import Slot
from rulebrew.runtime.columns.solving import CallSite
from rulebrew.runtime.columns.weights import Weights
from rulebrew.runtime.things import Leaf, Thing
from rulebrew.runtime.values import UNSET, Column, Value
from rulebrew.runtime.worlds import Point, Worlds

ORIGIN = Variable("origin")

WORTH_MERGING = 150  # worlds
_LONGEST_DESCENT = 8  # parents to fetch through


class Frame(NamedTuple):
    """One call of a routine."""

    site: CallSite
    since: int  # state written before then follows from a world's origin
    splits: int  # of any worlds, before it
    likelihood: Callable[[], Array]  # what the weights of each origin are to be multiplied by


class Merging(Many):
    __slots__ = ("_weights", "base", "descent", "search", "within")

    _weights: Weights | None
    base: Any  # the worlds at the start of the innermost branch or call, which no longer change
    descent: int  # how far below those
    parent: Any
    search: Search
    within: Frame
    merges = True

    def under(self, parent: Merging, selection: Selection | None, weights: Weights | None = None) -> Self:
        """Worlds in the same branch and call as these, picked from a parent. No selection picks them all."""
        worlds = type(self)()
        worlds.play, worlds.search, worlds.state = self.play, self.search, self.state
        worlds.within, worlds.parent, worlds.selection = self.within, parent, selection
        worlds.size, worlds._weights = selection.picker.size if selection else parent.size, weights
        worlds.base, worlds.descent = self.base, 1 if parent is self.base else self.descent + 1
        return worlds

    def entered(self, selection: Selection | None) -> Self:
        """The worlds that a branch or a call starts with."""
        worlds = self.under(self, selection)
        worlds.base, worlds.descent = self, 1
        return worlds

    def only(self, flag: Flags) -> Self:
        return self.under(self, flag.selection)

    def __missing__(self, key: Any) -> Value:
        if self.parent is None:
            return self.at_start(key) if type(key) is tuple else UNSET
        value = self.parent[key]
        value = self[key] = (
            value.take(self.selection) if isinstance(value, Column) and self.selection else value
        )
        return value

    @property
    def weights(self) -> Weights:
        if not self._weights:
            above = self.parent.weights
            self._weights = above.take(self.selection.picker) if self.selection else above
        return self._weights

    @property
    def origins(self) -> Array:
        origin = self[ORIGIN]
        return np.full(self.size, origin) if type(origin) is int else origin.array

    def rows_in(self, above: Merging, index: Array | None = None) -> Array:
        """Where these worlds, or some of them, came from among earlier ones."""
        worlds = self
        while worlds is not above:
            if worlds.selection:
                index = worlds.selection.index if index is None else worlds.selection.index[index]
            worlds = worlds.parent
        return np.arange(self.size) if index is None else index

    def likelihoods(self) -> Any:
        """Roughly how likely each world is."""
        return self.weights.rough() * self.within.likelihood().take(self.origins)

    # State

    def at_start(self, slot: Slot) -> Value:
        return super().read(*slot)

    def read(self, owner: Value, leaf: Leaf) -> Value:
        if type(owner) is Thing:
            slot: Any = owner, leaf
            if slot in self.search.written or self.search.memory.forgotten:
                self.search.memory.look_at(slot)
                return self[slot]
        return super().read(owner, leaf)

    def put(self, thing: Thing, leaf: Leaf, value: Value) -> None:
        slot: Any = thing, leaf
        if slot in self.search.written or value is not self.at_start(slot):
            self[slot] = value
            self.search.wrote(slot)
            thing.touch()

    def changed(self, since: int, point: Point) -> list[Any]:
        """The state written since some time that is still needed at a point."""
        site = self.within.site
        return [slot for slot in self.search.written_since(since) if site.needs(point, slot)]

    def needed(self, point: Point) -> list[Any]:
        return [ORIGIN, *point.variables, *self.changed(self.within.since, point)]

    # Meeting again

    def joined(self, above: Merging, parts: Sequence[Merging], changed: Iterable[Any]) -> Self:
        """Worlds that came from the same ones, and are as those were but for what has changed."""
        rows = np.concatenate([part.rows_in(above) for part in parts])
        worlds = self.under(above, Selection(rows), Weights.stacked([part.weights for part in parts]))
        places = places_for([part.size for part in parts])
        for key in changed:
            worlds[key] = stacked(places, [part[key] for part in parts])
        return worlds

    def merged(self, point: Point) -> Self:
        return self.merged_on({key: self[key] for key in self.needed(point)})

    def merged_on(self, values: dict[Any, Value]) -> Self:
        """Equal worlds as one, sorted by the first value."""
        first, groups = group(self.size, values.values())
        weights, selection = self.weights.summed(groups, len(first)), Selection(first)
        worlds = self.under(self.base, Selection(self.rows_in(self.base, first)), weights)
        for key, value in values.items():
            worlds[key] = simplified(value.take(selection)) if isinstance(value, Column) else value
        return worlds

    def tidied(self, point: Point, at: Span) -> Worlds:
        self.search.budget.spend(0, at)
        may_repeat = self.size >= WORTH_MERGING and self.search.splits > self.within.splits
        return self.merged(point) if may_repeat else self.shortened(point)

    def shortened(self, point: Point) -> Self:
        return self.merged(point) if self.descent > _LONGEST_DESCENT else self
