"""In `odds`, a call is solved once for each distinct input, and its outcomes serve each turn of a loop."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rulebrew.checker.code import Variable
from rulebrew.lowering.needs import Summary
from rulebrew.runtime.columns.codes import Array
from rulebrew.runtime.columns.combining import places_for, stacked
from rulebrew.runtime.columns.grouping import group
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.columns.slots import Roots, Slot, is_touched, roots_in
from rulebrew.runtime.columns.weights import Chances
from rulebrew.runtime.values import Column, Value, taken
from rulebrew.runtime.worlds import Point

_WORTH_KEEPING = 2_000_000  # outcomes of a call

Inputs = dict[Any, Value]  # by variable or slot
Start = Callable[[Slot], Value]  # of state that had not been written, and so was no input


class Solved(NamedTuple):
    size: int
    inputs: Inputs
    outcomes: Chances

    def given(self, key: Any, start: Start) -> Value:
        return self.inputs[key] if key in self.inputs else start(key)

    def is_of_use(self, cases: Array) -> bool:
        """Whether enough of these inputs have come up again. A loop's counter never does."""
        return 4 * int(np.count_nonzero(np.bincount(cases)[: self.size])) >= self.size

    def with_more(self, more: Solved, start: Start) -> Solved:
        places, keys = places_for((self.size, more.size)), {**self.outcomes.values, **more.outcomes.values}
        return Solved(
            self.size + more.size,
            {key: stacked(places, (self.given(key, start), new)) for key, new in more.inputs.items()},
            Chances.stacked([one._outcomes_for(keys, start) for one in (self, more)]),
        )

    def _outcomes_for(self, keys: dict[Any, Any], start: Start) -> Chances:
        """State that the call did not write is as it was given."""
        counts, weights, values = self.outcomes
        if unwritten := keys.keys() - values:
            origins = Selection(np.arange(self.size).repeat(counts))
            values = values | {slot: taken(self.given(slot, start), origins) for slot in unwritten}
        return Chances(counts, weights, {key: values[key] for key in keys})


def cases_among(solved: Solved | None, inputs: Inputs, size: int, start: Start) -> tuple[Array, Inputs, int]:
    """Which distinct input each world has; those of them that come after the solved ones, and how many."""
    known = solved.size if solved else 0
    places = places_for((known, size))
    every = [stacked(places, (solved.given(k, start), v)) if solved else v for k, v in inputs.items()]
    if not any(isinstance(value, Column) for value in every):
        return np.zeros(size, np.intp), inputs, 0 if solved else 1
    first, groups = group(known + size, every)
    numbers = np.full(len(first), -1)
    numbers[groups[:known]] = np.arange(known)
    (new,) = (numbers < 0).nonzero()
    numbers[new] = np.arange(known, known + len(new))
    selection = Selection(first.take(new) - known)
    unsolved = {key: taken(value, selection) for key, value in inputs.items()} if len(new) else {}
    return numbers.take(groups[known:]), unsolved, len(new)


class CallSite:
    """A call from one place, for the same things, by way of the same calls."""

    def __init__(self, outer: CallSite | None, after: Point | None, roots: Roots) -> None:
        self.outer, self.after = outer, after
        self.roots = roots  # whose state its inputs hold
        self.visits = 0
        self._solved: Solved | None = None
        self._forgotten = 0  # how many items were by then
        self._inner: dict[Any, CallSite] = {}
        self._needs: dict[tuple[Point, Slot], bool] = {}
        self._takes: dict[Slot, bool] = {}

    def visit(self, after: Point, inputs: dict[Variable, Value]) -> CallSite:
        roots = list(map(roots_in, inputs.values()))
        if (key := (after, *roots)) not in self._inner:
            self._inner[key] = CallSite(self, after, dict(zip(inputs, roots, strict=True)))
        site = self._inner[key]
        site.visits += 1
        return site

    @property
    def looping(self) -> CallSite | None:
        """Its caller, if this is the outermost call that a loop has come back to."""
        outer = self.outer
        while outer and outer.visits <= 1:
            outer = outer.outer
        return self.outer if self.visits > 1 and not outer else None

    def solved(self, forgotten: int) -> Solved | None:
        """What was solved before an item was forgotten may not have looked for it, and so is no proof."""
        return self._solved if forgotten == self._forgotten else None

    def keep(self, solved: Solved, forgotten: int) -> None:
        self._solved = solved if len(solved.outcomes.weights.array) < _WORTH_KEEPING else None
        self._forgotten = forgotten

    def needs(self, point: Point, slot: Slot) -> bool:
        """Whether some state matters from a point of the routine on."""
        if (point, slot) not in self._needs:
            self._needs[point, slot] = self.is_wanted(slot) or is_touched(slot, point.state, self.roots)
        return self._needs[point, slot]

    def is_wanted(self, slot: Slot) -> bool:
        """Whether it matters once the call is over."""
        return bool(self.outer and self.after and self.outer.needs(self.after, slot))

    def takes(self, summary: Summary, slot: Slot) -> bool:
        """Whether it is among the call's inputs: what may be left as it was counts as read."""
        if slot not in self._takes:
            self._takes[slot] = is_touched(slot, summary.reads, self.roots) or (
                is_touched(slot, summary.writes, self.roots) and self.is_wanted(slot)
            )
        return self._takes[slot]
