"""Every way the dice can fall, for `odds`: a roll splits each world, and equal worlds merge again.

Worlds hold their state beside their locals, and fetch either from their parent only when it is read.
Inside a call each world has an origin, the input that it came from. Worlds of two origins never merge.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from rulebrew import dice
from rulebrew.checker.code import Span, Variable
from rulebrew.checker.model import Field
from rulebrew.runtime.budget import Budget
from rulebrew.runtime.columns.arrays import Flags, chosen, recoded, wholes
from rulebrew.runtime.columns.codes import Array, Codes, Selection, dtype_for
from rulebrew.runtime.columns.combining import Many, combined
from rulebrew.runtime.columns.forgetting import Memory
from rulebrew.runtime.columns.grouping import group, simplified
from rulebrew.runtime.columns.searching import Search
from rulebrew.runtime.columns.slots import Slot, roots_in
from rulebrew.runtime.columns.solving import CallSite, Solved, cases_among
from rulebrew.runtime.columns.weights import Chances, Weights, stacked
from rulebrew.runtime.program import Program
from rulebrew.runtime.things import Leaf, Thing
from rulebrew.runtime.values import UNSET, Column, Flag, Value, split, taken
from rulebrew.runtime.worlds import Callee, Loop, Play, Point, Step, Worlds

ORIGIN = Variable("origin")

WORTH_MERGING = 150  # worlds
WORTH_SOLVING = 1500  # worlds that a call gives, past which it pays to run it only for its distinct inputs
_OUTCOMES = 30  # that a call which rolls is guessed to have
_LONGEST_DESCENT = 8  # parents to fetch through
_TURNS_BEFORE_CUTTING = 20  # a loop that ends within these is exact, however unlikely its last turns
_EVERY = slice(None)


class Frame(NamedTuple):
    """One call of a routine."""

    site: CallSite
    since: int  # state written before then follows from a world's origin
    likelihood: Callable[[], Array]  # what the weights of each origin are to be multiplied by


class Endings(Loop):
    def __init__(self, entered: Worlds, between: Point, after: Point, at: Span) -> None:
        super().__init__(entered, between, after, at)
        self.left: list[Weighted] = []
        self.turns = 0

    def sift(self, worlds: Weighted, going: Flag) -> Worlds | None:
        self.turns += 1
        if going is False:
            self.left.append(worlds)
            return None
        if going is not True:
            self.left.append(worlds.only(going.opposite).merged(self.after))
            worlds = worlds.only(going)
        budget = worlds.search.budget
        if self.left and self.turns > _TURNS_BEFORE_CUTTING and worlds.chance() < budget.share * 0.99:
            budget.cuts += 1
            return None
        return worlds

    def end(self) -> Worlds:
        last = self.left[-1]
        return last.joined(last.base, self.left, last.needed(self.after)) if len(self.left) > 1 else last


class Weighted(Many):
    __slots__ = ("_weights", "base", "descent", "search", "within")

    _weights: Weights | None
    base: Any  # the worlds at the start of the innermost branch or call, which no longer change
    descent: int  # how far below those
    parent: Weighted | None
    search: Search
    within: Frame
    Loop = Endings
    merges = True

    @classmethod
    def start(cls, program: Program, budget: Budget, memory: Memory, cases: int) -> Self:
        """One world for each case that is asked about, as its origin."""
        frame = Frame(CallSite(None, None, {}), 0, lambda: np.ones(cases))
        return cls._origins(Play(program, 0, budget), Search(budget, memory), {}, frame, cases, {})

    @classmethod
    def _origins(
        cls, play: Play, search: Search, state: Any, frame: Frame, count: int, inputs: dict[Any, Value]
    ) -> Self:
        worlds = cls(inputs)
        worlds.play, worlds.search, worlds.state, worlds.within = play, search, state, frame
        worlds.parent, worlds.size, worlds._weights = None, count, Weights(np.ones(count, np.int64), 1)
        worlds.base, worlds.descent, worlds[ORIGIN] = None, 0, _numbers(count)
        return worlds._entered(None)

    def by_origin(self, values: Sequence[Any]) -> Value:
        """The value that is `values[i]` in the worlds whose origin is `i`."""
        if len(values) == 1:
            return values[0]
        options: dict[Any, int] = {}
        codes = np.array([options.setdefault(value, len(options)) for value in values])
        return chosen(Codes(codes.take(self.origins).astype(dtype_for(0, len(options)))), tuple(options))

    # Descent

    def _under(self, parent: Weighted, selection: Selection | None, weights: Weights | None = None) -> Self:
        """Worlds in the same branch and call as these, picked from a parent. No selection picks them all."""
        worlds = type(self)()
        worlds.play, worlds.search, worlds.state = self.play, self.search, self.state
        worlds.within, worlds.parent, worlds.selection = self.within, parent, selection
        worlds.size, worlds._weights = len(selection.index) if selection else parent.size, weights
        worlds.base, worlds.descent = self.base, 1 if parent is self.base else self.descent + 1
        return worlds

    def _entered(self, selection: Selection | None) -> Self:
        worlds = self._under(self, selection)
        worlds.base, worlds.descent = self, 1
        return worlds

    def only(self, flag: Flags) -> Self:
        return self._under(self, flag.selection)

    def __missing__(self, key: Any) -> Value:
        if self.parent is None:
            return self._at_start(key) if type(key) is tuple else UNSET
        value = self.parent[key]
        if self.selection and isinstance(value, Column):
            value = value.take(self.selection)
        self[key] = value
        return value

    @property
    def weights(self) -> Weights:
        if not self._weights:
            assert self.parent is not None
            above = self.parent.weights
            self._weights = above.take(self.selection.index) if self.selection else above
        return self._weights

    @property
    def origins(self) -> Array:
        origin = self[ORIGIN]
        return np.full(self.size, origin) if type(origin) is int else origin.array  # type: ignore[no-any-return]

    def _rows_in(self, above: Weighted, index: Array | None = None) -> Array:
        """Where these worlds, or some of them, came from among earlier ones."""
        worlds: Any = self
        while worlds is not above:
            if worlds.selection:
                index = worlds.selection.index if index is None else worlds.selection.index.take(index)
            worlds = worlds.parent
        return np.arange(self.size) if index is None else index

    def chance(self) -> float:
        return float(self._chances().sum())

    def _chances(self) -> Array:
        """Roughly how likely each world is."""
        return self.weights.rough() * self.within.likelihood().take(self.origins)  # type: ignore[no-any-return]

    # State

    def read(self, owner: Value, leaf: Leaf) -> Value:
        if type(owner) is Thing and (owner, leaf) in self.search.written:
            self.search.memory.note((owner, leaf))
            return self[owner, leaf]  # type: ignore[index]
        return super().read(owner, leaf)

    def _at_start(self, slot: Slot) -> Value:
        return super().read(*slot)

    def put(self, thing: Thing, leaf: Leaf, value: Value) -> None:
        slot = thing, leaf
        if slot not in self.search.written and _is_same(value, self._at_start(slot)):
            return
        self[slot] = value  # type: ignore[index]
        self.search.wrote(slot)
        thing.touch()

    def summoned(self, variable: Variable, value: Value) -> None:
        self[variable] = value
        self.within.site.roots[variable] = roots_in(value)

    def _changed(self, since: int, point: Point) -> list[Slot]:
        """The state written since some time that is still needed at a point."""
        site = self.within.site
        return [slot for slot in self.search.written_since(since) if site.needs(point, slot)]

    def needed(self, point: Point) -> list[Any]:
        return [ORIGIN, *point.variables, *self._changed(self.within.since, point)]

    # Merging

    def merged(self, point: Point) -> Self:
        return self._merged_on({key: self[key] for key in self.needed(point)})

    def _merged_on(self, values: dict[Any, Value]) -> Self:
        """Equal worlds as one, sorted by the first value."""
        first, groups = group(self.size, values.values())
        weights, selection = self.weights.summed(groups, len(first)), Selection(first)
        worlds = self._under(self.base, Selection(self._rows_in(self.base, first)), weights)
        for key, value in values.items():
            worlds[key] = simplified(value.take(selection)) if isinstance(value, Column) else value
        return worlds

    def tidied(self, point: Point, at: Span) -> Worlds:
        self.search.budget.spend(0, at)
        return self.merged(point) if self.size >= WORTH_MERGING else self._shortened(point)

    def _shortened(self, point: Point) -> Self:
        return self.merged(point) if self.descent > _LONGEST_DESCENT else self

    def joined(self, above: Weighted, parts: Sequence[Weighted], changed: Iterable[Any]) -> Self:
        """Worlds that came from the same ones, and are as those were but for what has changed."""
        rows = np.concatenate([part._rows_in(above) for part in parts])
        worlds = self._under(above, Selection(rows), Weights.stacked([part.weights for part in parts]))
        sizes = [part.size for part in parts]
        for key in changed:
            worlds[key] = stacked(sizes, [part[key] for part in parts])
        return worlds

    # Steps

    def branch(self, flag: Flags, then: Step, otherwise: Step | None, after: Point) -> Worlds:
        since, starts = self.search.clock, [self._entered(flag.selection)]
        ends: list[Any] = [then(starts[0])]
        if otherwise or ends[0] is not starts[0]:
            starts.append(self._entered(flag.opposite.selection))
            ends.append(otherwise(starts[1]) if otherwise else starts[1])
        changed = [*after.changed, *self._changed(since, after)]
        if ends[0] is not starts[0] or ends[-1] is not starts[-1]:
            return self.joined(self, ends, changed)._shortened(after)
        for key in changed:
            parts = [(side.selection.index, side[key]) for side in ends]
            self[key] = combined(self.size, parts if otherwise else [(_EVERY, self[key]), *parts])
        return self

    def aside(self, field: Field, key: Value, step: Step) -> Worlds:
        """Run a step that matters only to one item of a list, unless that is copied from another."""
        memory = self.search.memory
        was_aside, memory.is_aside = memory.is_aside, not (field.owns and roots_in(key) - {None})
        worlds = step(self)
        memory.is_aside = was_aside
        return worlds

    def roll(self, variable: Variable, pool: Value, faces: bool, at: Span, after: Point) -> Worlds:
        if isinstance(pool, Column):
            pools = {one: number for number, (one, _) in enumerate(split(pool))}
            tables = [self.search.chances_of(one, faces) for one in pools]
            table, cases = Chances.stacked(tables), recoded(pool, pools)
        elif isinstance(pool, dice.Pool | dice.Mix):
            table, cases = self.search.chances_of(pool, faces), None
        else:
            self[variable] = () if faces else pool
            return self
        return self._followed_by(table._replace(values={variable: table.values[None]}), cases, at)

    def _followed_by(self, table: Chances, cases: Array | None, at: Span) -> Self:
        self.search.budget.make_room(table.size_for(self.size, cases), at)
        ours, theirs = table.paired(self.size, cases)
        weights = self.weights.take(ours).times(table.weights.take(theirs.index))
        worlds = self._under(self, Selection(ours), weights)
        for key, value in table.values.items():
            worlds[key] = taken(value, theirs)
        return worlds

    def call(
        self,
        callee: Callee,
        arguments: Sequence[Value],
        results: Sequence[tuple[Variable, int]],
        after: Point,
        at: Span,
    ) -> Worlds:
        inputs: dict[Any, Value] = dict(zip(callee.inputs, arguments, strict=True))
        results = [result for result in results if result[0] in after.variables]
        site = self.within.site.inner(after, inputs)
        summary = self.play.program.summaries.of(callee.routine)
        site.visits += 1
        if self.size < WORTH_SOLVING and (
            not summary.rolls or (site.visits == 1 and self.size * _OUTCOMES < WORTH_SOLVING)
        ):
            return self._run(callee, inputs, results, site)._shortened(after)
        inputs.update(
            {slot: self[slot] for slot in self.search.written_since(0) if site.takes(summary, slot)}
        )  # type: ignore[index]
        solved, cuts = site.solved, self.search.budget.cuts
        cases, new, count = cases_among(solved, inputs, self.size, self._at_start)
        if count:
            frame = Frame(site, self.search.clock, lambda: np.bincount(cases, self._chances())[-count:])
            more = self._solve(callee, new, count, results, frame)
            solved = solved.with_more(more, self._at_start) if solved else more
            # What was cut off was judged by how likely these inputs were this time.
            if self.search.budget.cuts == cuts:
                site.keep(solved)
        assert solved
        for key in solved.outcomes.values:
            if type(key) is tuple:
                self.search.wrote(key)
        return self._followed_by(solved.outcomes, cases if solved.size > 1 else None, at)._shortened(after)

    def _run(
        self,
        callee: Callee,
        inputs: dict[Any, Value],
        results: Sequence[tuple[Variable, int]],
        site: CallSite,
    ) -> Worlds:
        """Run a call for each of these worlds, as its own origin."""
        start, since = self._entered(None), self.search.clock
        start.within = Frame(site, since, lambda: self.within.likelihood().take(self.origins))
        start.update(inputs)
        start[ORIGIN] = _numbers(self.size)
        end: Any = callee.steps(start)
        worlds = self if end is start else self._under(self, Selection(end._rows_in(self)), end.weights)
        for variable, position in results:
            worlds[variable] = callee.results[position](end)
        for slot in self.search.written_since(since):
            worlds[slot] = end[slot]  # type: ignore[index]
        return worlds

    def _solve(
        self,
        callee: Callee,
        inputs: dict[Any, Value],
        count: int,
        results: Sequence[tuple[Variable, int]],
        frame: Frame,
    ) -> Solved:
        end: Any = callee.steps(self._origins(self.play, self.search, self.state, frame, count, inputs))
        values = {variable: callee.results[position](end) for variable, position in results}
        if frame.site.is_turn:
            self.search.memory.forget_unread(key for key in inputs if type(key) is tuple)
        slots = filter(frame.site.is_wanted, self.search.written_since(frame.since))
        outcomes = end._merged_on({ORIGIN: end[ORIGIN], **values, **{slot: end[slot] for slot in slots}})
        counts = np.bincount(outcomes.origins, minlength=count)
        del outcomes[ORIGIN]
        return Solved(count, inputs, Chances(counts, outcomes.weights.reduced(), dict(outcomes)))


def _is_same(value: Value, plain: Any) -> bool:
    return value is plain or (type(value) is type(plain) is int and value == plain)


def _numbers(count: int) -> Value:
    return wholes(np.arange(count), 0, count - 1) if count > 1 else 0
