"""Many worlds of equal weight, for `simulate`: a roll is one column of samples.

Worlds never split or merge here, so each keeps its place on the shelves, and state is written in place.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import Any, Self

import numpy as np

from rulebrew import dice
from rulebrew.checker.code import Span, Variable
from rulebrew.runtime.columns.arrays import Flags, Wholes, wholes
from rulebrew.runtime.columns.cases import Cases
from rulebrew.runtime.columns.codes import FEW
from rulebrew.runtime.columns.combining import EVERY, combined, unpicked
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.columns.rows import Rows
from rulebrew.runtime.columns.sampling import sample_faces, sampler
from rulebrew.runtime.columns.store import Room, Store
from rulebrew.runtime.columns.stored import Stored
from rulebrew.runtime.one_world import OneWorld, check_faces
from rulebrew.runtime.values import UNSET, Column, Flag, Listing, Value, each, listing, split, taken, where
from rulebrew.runtime.worlds import Evaluate, Loop, Play, Point, Step, Worlds

_WORTH_A_LOOP = 50_000  # worlds for each case squared: plain references must save more than more loops cost


def _in_one(world: OneWorld, evaluate: Evaluate, inputs: Sequence[Variable], *values: Any) -> Any:
    world.update(zip(inputs, values, strict=True))
    return evaluate(world)


def _ways_to_refer(value: Value) -> int:
    """At most how many things, or lists of things, a value may be. Any other value counts as one."""
    items = value.items if type(value) is Listing else [(value, True)]
    things = [set(getattr(item, "options", (item,))) if there is True else {None} for item, there in items]
    return prod(map(len, things)) if all(getattr(one, "root", None) for some in things for one in some) else 1


class Turns(Loop):
    """Each turn picks its worlds afresh from those that entered, and carries over the locals that it set."""

    entered: Sampled

    def __init__(self, entered: Worlds, between: Point, after: Point) -> None:
        super().__init__(entered, between, after)
        self.left: list[tuple[Any, dict[Variable, Value]]] = []

    def sift(self, worlds: Sampled, going: Flag) -> Worlds | None:
        if going is True:
            return worlds
        index = None if worlds is self.entered else worlds.selection.index
        if self.after.changed and going is False:
            self.left.append((EVERY if index is None else index, {v: worlds[v] for v in self.after.changed}))
        elif self.after.changed:
            leaving = going.opposite.selection
            values = {variable: taken(worlds[variable], leaving) for variable in self.after.changed}
            self.left.append((leaving.index if index is None else index.take(leaving.index), values))
        if going is False:
            return None
        self.entered.rows.forget()  # or the first turn's columns would last as long as the loop
        staying = going.selection
        rest = self.entered.picked(staying if index is None else Selection(staying.picker.pick(index)))
        rest.update((variable, taken(worlds[variable], staying)) for variable in self.between.changed)
        return rest

    def end(self) -> Worlds:
        worlds = self.entered
        for variable in self.after.changed:
            worlds[variable] = combined(
                worlds.size, [(index, values[variable]) for index, values in self.left]
            )
        return worlds


class Sampled(Stored):
    __slots__ = ("generator",)

    generator: np.random.Generator
    Loop = Turns

    @classmethod
    def start(cls, play: Play, size: int, seed: int, batch: int, room: Room) -> Self:
        assert play.stage  # made first, it leaves the others evenly spaced on the shelves
        worlds = cls()
        worlds.play, worlds.parent, worlds.size, worlds.state = play, None, size, {}
        worlds.store, worlds.rows = Store(size, room), Rows(None, None)
        worlds.generator = np.random.Generator(np.random.SFC64([batch, seed < 0, abs(seed)]))
        return worlds

    def frame(self) -> Self:
        frame = type(self)()
        frame.play, frame.parent, frame.size = self.play, None, self.size
        frame.state, frame.store, frame.rows = self.state, self.store, self.rows
        frame.generator = self.generator
        return frame

    def picked(self, selection: Selection) -> Self:
        part = self.frame()
        part.parent, part.selection, part.size = self, selection, selection.picker.size
        part.rows = Rows(self.rows, selection)
        return part

    def only(self, flag: Flags) -> Self:
        return self.picked(flag.selection)

    def branch(self, flag: Flags, then: Step, otherwise: Step | None, after: Point) -> Worlds:
        yes, no = then(self.only(flag)), otherwise(self.only(flag.opposite)) if otherwise else {}
        for variable in after.changed:
            if variable in yes or variable in no:
                self[variable] = self._joined(flag, variable, yes, no)
        return self

    def _joined(self, flag: Flags, variable: Variable, yes: Any, no: Any) -> Value:
        if variable not in yes or (variable in no and not isinstance(yes[variable], Column)):
            flag, yes, no = flag.opposite, no, yes
        value, other = yes[variable], no[variable] if variable in no else self[variable]
        index = no.selection if variable in no and isinstance(other, Column) else EVERY
        if (whole := unpicked(value, yes.selection)) is not UNSET and index is EVERY:
            return where(flag, whole, other)
        return combined(self.size, [(index, other), (yes.selection, value)])

    def apart(self, loop: Step, between: Point, after: Point) -> Worlds:
        """Who goes first in a duel is one of two cases, and in each every reference is plain."""
        if self.size < 4 * _WORTH_A_LOOP:
            return loop(self)
        ways = {v: _ways_to_refer(self[v]) for v in between.variables - between.changed}
        if not 1 < prod(ways.values()) <= FEW:
            return loop(self)
        variables = [variable for variable, count in ways.items() if count > 1]
        cases = list(split(each(lambda *values: values, *(self[variable] for variable in variables))))
        if not 1 < len(cases) ** 2 <= self.size // _WORTH_A_LOOP:
            return loop(self)
        ends: dict[Variable, list[tuple[Any, Value]]] = {variable: [] for variable in after.changed}
        # The order of variables differs between processes, so cases go by their first world.
        for values, there in sorted(cases, key=lambda case: case[1].array.argmax()):
            part = self.only(there)
            part.update(zip(variables, values, strict=True))
            loop(part)
            for variable, parts in ends.items():
                parts.append((there.selection, part[variable]))
        self.update({variable: combined(self.size, parts) for variable, parts in ends.items()})
        return self

    def each(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        found = self.looked_up(function, [v.choice() if type(v) is Wholes else v for v in values])
        return each(function, *values) if found is UNSET else found

    def looked_up(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        cases = self.store.cases
        return (cases.get(function) or cases.setdefault(function, Cases(function, is_quick=True))).of(values)

    def tabulated(self, evaluate: Evaluate, inputs: Sequence[Variable], values: Sequence[Value]) -> Value:
        cases = self.store.cases.get(evaluate)
        if not cases:
            in_one = partial(_in_one, OneWorld.start(self.play), evaluate, inputs)
            cases = self.store.cases[evaluate] = Cases(in_one, is_quick=False)
        return cases.of(values)

    def roll(self, variable: Variable, pool: Value, faces: bool, at: Span) -> Worlds:
        self[variable] = self._rolled(pool, faces, self.size)
        return self

    def _rolled(self, pool: Value, faces: bool, size: int) -> Value:
        if isinstance(pool, Column):
            # The commonest dice are rolled in all worlds, and the others over them.
            (usual, _), *others = sorted(split(pool), key=lambda side: -getattr(side[1], "count", size))
            parts = [(there.selection, self._rolled(one, faces, there.count)) for one, there in others]
            return combined(size, [(EVERY, self._rolled(usual, faces, size)), *parts])
        if not isinstance(pool, dice.Pool | dice.Mix):
            return () if faces else pool
        if not faces:
            sampling = sampler(pool)
            return wholes(sampling.sample(self.generator, size), sampling.low, sampling.high)
        check_faces(pool)
        assert isinstance(pool, dice.Pool)
        if not pool.is_fixed:
            number, sides = (self._rolled(part, False, size) for part in (pool.number, pool.sides))
            return self._rolled(each(dice.pool, number, sides, pool.modifiers), True, size)
        table = np.ascontiguousarray(sample_faces(pool, self.generator, size).T)
        return listing([(wholes(row, int(row.min()), int(row.max())), True) for row in table])
