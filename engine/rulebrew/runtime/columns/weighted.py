"""Every way the dice can fall, for `odds`: a roll splits each world, and equal worlds merge again."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from rulebrew import dice
from rulebrew.checker.code import Span, Variable
from rulebrew.checker.model import Field
from rulebrew.runtime.budget import Budget
from rulebrew.runtime.columns.arrays import Choice, Flags, chosen, recoded, wholes
from rulebrew.runtime.columns.codes import Array, Codes, dtype_for
from rulebrew.runtime.columns.combining import EVERY, combined
from rulebrew.runtime.columns.forgetting import Memory
from rulebrew.runtime.columns.grouping import simplified
from rulebrew.runtime.columns.merging import ORIGIN, Frame, Merging
from rulebrew.runtime.columns.picking import Selection
from rulebrew.runtime.columns.searching import Search
from rulebrew.runtime.columns.slots import roots_in
from rulebrew.runtime.columns.solving import CallSite, Inputs, Solved, cases_among
from rulebrew.runtime.columns.weights import Chances, Weights
from rulebrew.runtime.program import Program
from rulebrew.runtime.things import Thing, entry_of, key_of
from rulebrew.runtime.values import Column, Flag, Value, decided, each, options_of, split, taken
from rulebrew.runtime.worlds import Callee, Loop, Play, Point, Step, Worlds

Results = Sequence[tuple[Variable, int]]

WORTH_SOLVING = 8000  # worlds that a call gives, past which it pays to run it only for its distinct inputs
WORTH_JUDGING = 16  # inputs, with which a call shows what it looks at
_OUTCOMES = 30  # that a call which rolls is guessed to have
_TURNS_BEFORE_CUTTING = 20  # a loop that ends within these is exact, however unlikely its last turns


class Endings(Loop):
    def __init__(self, entered: Worlds, between: Point, after: Point) -> None:
        super().__init__(entered, between, after)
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
        budget, may_cut = worlds.search.budget, self.left and self.turns > _TURNS_BEFORE_CUTTING
        if may_cut and worlds.likelihoods().sum() < budget.share * 0.99:
            budget.cuts += 1
            return None
        return worlds

    def end(self) -> Worlds:
        last = self.left[-1]
        return last.joined(last.base, self.left, last.needed(self.after)) if len(self.left) > 1 else last


class Weighted(Merging):
    __slots__ = ()

    Loop = Endings

    @classmethod
    def start(cls, program: Program, budget: Budget, memory: Memory, cases: int) -> Self:
        """One world for each case that is asked about, as its origin."""
        worlds = cls()
        worlds.play, worlds.search, worlds.state = Play(program, 0, budget), Search(budget, memory), {}
        return worlds._afresh(Frame(CallSite(None, None, {}), 0, 0, lambda: np.ones(cases)), cases, {})

    def _afresh(self, frame: Frame, count: int, inputs: Inputs) -> Self:
        """Worlds that know nothing but their inputs, and are each sure."""
        worlds = type(self)(inputs)
        worlds.play, worlds.search, worlds.state, worlds.within = self.play, self.search, self.state, frame
        worlds.parent, worlds.size, worlds._weights = None, count, Weights(np.ones(count, np.int64), 1)
        worlds.base, worlds.descent, worlds[ORIGIN] = None, 0, _numbers(count)
        return worlds.entered(None)

    def by_origin(self, values: Sequence[Any]) -> Value:
        """The value that is `values[i]` in the worlds whose origin is `i`."""
        if len(values) == 1:
            return values[0]
        options: dict[Any, int] = {}
        codes = np.array([options.setdefault(value, len(options)) for value in values])
        return chosen(Codes(codes.take(self.origins).astype(dtype_for(0, len(options)))), tuple(options))

    def summoned(self, variable: Variable, value: Value) -> None:
        self[variable] = value
        self.within.site.roots[variable] = roots_in(value)

    def branch(self, flag: Flags, then: Step, otherwise: Step | None, after: Point) -> Worlds:
        since, starts = self.search.clock, [self.entered(flag.selection)]
        ends: list[Any] = [then(starts[0])]
        if otherwise or ends[0] is not starts[0]:
            starts.append(self.entered(flag.opposite.selection))
            ends.append(otherwise(starts[1]) if otherwise else starts[1])
        changed = [*after.changed, *self.changed(since, after)]
        if ends[0] is not starts[0] or ends[-1] is not starts[-1]:
            return self.joined(self, ends, changed).shortened(after)
        for key in changed:
            parts = [(side.selection, side[key]) for side in ends]
            self[key] = combined(self.size, parts if otherwise else [(EVERY, self[key]), *parts])
        return self

    def aside(self, owner: Value, field: Field, key: Value, step: Step, after: Point) -> Worlds:
        # A thing or a variant may bring state from elsewhere with it.
        may_copy = field.owns and any(one and (one.root or one.given) for one in options_of(key))
        if type(owner) is not Thing or not owner.root or may_copy:
            return step(self)
        matters = decided(each(partial(self._matters, after, owner, field), key))
        if matters is False:
            return self
        memory = self.search.memory
        was_aside, memory.is_aside = memory.is_aside, True
        worlds = step(self) if matters is True else self.branch(matters, step, None, after)
        memory.is_aside = was_aside
        return worlds

    def _matters(self, after: Point, owner: Thing, field: Field, item: Any) -> bool:
        """Not if it is forgotten, nor if nothing can point to it yet and nothing will look for it."""
        key = item and key_of(field, item)
        slot = owner, (field, key)
        if (owner, field, key) in self.play.learnt:
            return self.search.memory.keeps(slot)
        return self.within.site.needs(after, slot) or entry_of(key) in map(entry_of, owner.members(field))

    def roll(self, variable: Variable, pool: Value, faces: bool, at: Span) -> Worlds:
        if isinstance(pool, Column):
            pools = {one: number for number, (one, _) in enumerate(split(pool))}
            tables = [self.search.chances_of(one, faces) for one in pools]
            table, cases = Chances.stacked(tables), recoded(pool, pools)
        elif isinstance(pool, dice.Pool | dice.Mix):
            table, cases = self.search.chances_of(pool, faces), None
        else:
            self[variable] = () if faces else pool
            return self
        worlds, outcomes = self._followed_by(table, cases, at)
        worlds[variable] = taken(table.values[None], outcomes)
        return worlds

    def _followed_by(self, table: Chances, cases: Array | None, at: Span) -> tuple[Self, Selection]:
        """A world for each outcome of each world's case, and which outcome that is."""
        ours, theirs = table.paired(self.size, cases, lambda size: self.search.budget.make_room(size, at))
        self.search.splits += 1
        weights = self.weights.times(ours, table.weights, theirs)
        return self.under(self, Selection(ours), weights), Selection(theirs)

    def call(
        self, callee: Callee, arguments: Sequence[Value], results: Results, after: Point, at: Span
    ) -> Worlds:
        # The callee would look into each option of a choice, such as every row of a table.
        arguments = [simplified(value) if type(value) is Choice else value for value in arguments]
        inputs: Inputs = dict(zip(callee.inputs, arguments, strict=True))
        search, summary = self.search, self.play.program.summaries.of(callee.routine)
        site = self.within.site.visit(after, inputs)
        is_repeated = site.visits > 1 and summary.rolls and callee.routine.gives.action
        if not is_repeated and self.size * (_OUTCOMES if summary.rolls else 1) < WORTH_SOLVING:
            return self._run(callee, inputs, results, site).shortened(after)
        inputs.update({slot: self[slot] for slot in search.written_since(0) if site.takes(summary, slot)})
        cuts, forgotten = search.budget.cuts, len(search.memory.forgotten)
        solved = site.solved(forgotten)
        cases, new, count = cases_among(solved, inputs, self.size, self.at_start)
        if count and solved and not solved.is_of_use(cases):
            solved = None
            cases, new, count = cases_among(None, inputs, self.size, self.at_start)
        if count or not solved:
            frame = Frame(
                site, search.clock, search.splits, lambda: np.bincount(cases, self.likelihoods())[-count:]
            )
            more = self._solve(callee, new, count, results, frame)
            solved = solved.with_more(more, self.at_start) if solved else more
            # What was cut off was judged by how likely these inputs were this time.
            if search.budget.cuts == cuts:
                site.keep(solved, forgotten)
        worlds, outcomes = self._followed_by(solved.outcomes, cases if solved.size > 1 else None, at)
        for key, value in solved.outcomes.values.items():
            worlds[key] = taken(value, outcomes)
            if type(key) is tuple:
                search.wrote(key)
        return worlds.shortened(after)

    def _run(self, callee: Callee, inputs: Inputs, results: Results, site: CallSite) -> Self:
        """Run a call for each of these worlds, as its own origin."""
        start, since = self.entered(None), self.search.clock
        start.within = Frame(
            site, since, self.search.splits, lambda: self.within.likelihood().take(self.origins)
        )
        start.update(inputs)
        start[ORIGIN] = _numbers(self.size)
        end: Any = callee.steps(start)
        worlds = self if end is start else self.under(self, Selection(end.rows_in(self)), end.weights)
        for variable, position in results:
            worlds[variable] = callee.results[position](end)
        for slot in self.search.written_since(since):
            worlds[slot] = end[slot]
        return worlds

    def _solve(self, callee: Callee, inputs: Inputs, count: int, results: Results, frame: Frame) -> Solved:
        end: Any = callee.steps(self._afresh(frame, count, inputs))
        values = {variable: callee.results[position](end) for variable, position in results}
        if count >= WORTH_JUDGING and (loop := frame.site.looping):
            given = [key for key in inputs if type(key) is tuple]
            self.search.memory.forget_unread(given, list(filter(loop.is_wanted, given)))
        state = {s: end[s] for s in self.search.written_since(frame.since) if frame.site.is_wanted(s)}
        outcomes = end.merged_on({ORIGIN: end[ORIGIN], **values, **state})
        counts = np.bincount(outcomes.origins, minlength=count)
        del outcomes[ORIGIN]
        return Solved(count, inputs, Chances(counts, outcomes.weights.reduced(), dict(outcomes)))


def _numbers(count: int) -> Value:
    return wholes(np.arange(count), 0, count - 1) if count > 1 else 0
