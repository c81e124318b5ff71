"""What the evaluator asks of its worlds. The three sources of chance each answer in their own way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from rulebrew import limits
from rulebrew.checker.code import Span, Variable
from rulebrew.checker.model import Field, Formula, Routine
from rulebrew.lowering.needs import Needed, Needs, variables_set
from rulebrew.problems import RuleError
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.budget import Budget
from rulebrew.runtime.things import Leaf, Root, Thing, in_play
from rulebrew.runtime.values import (
    UNSET,
    Column,
    Flag,
    Value,
    both,
    decided,
    each,
    either,
    negated,
    split,
    where,
)

if TYPE_CHECKING:
    from rulebrew.runtime.program import Program

T = TypeVar("T")
Evaluate = Callable[["Worlds"], Value]
Step = Callable[["Worlds"], "Worlds"]

MANY = 4000  # worlds; with fewer, picking some out costs more than it saves


class Play:
    """What all the worlds of one call share: which things there are, and how much work is left."""

    def __init__(self, program: Program, steps: int = limits.RUN_STEPS, budget: Budget | None = None) -> None:
        self.program = program
        self.steps = steps
        self.budget = budget  # if there is one, it is time that is limited, and steps only say when to look
        self.longest = 0  # list so far
        self.roots: list[Root] = []
        self.summoned: dict[Thing, None] = {}
        self.variants: dict[Any, Thing] = {}
        self.learnt: set[tuple[Thing, Field, Any]] = set()  # what each state field has been given
        self.removed: dict[Field, set[Thing]] = {}  # the members that some world has taken out
        self.careful: set[Guard] = set()
        self.known: dict[Any, Any] = {}  # what stays true for the whole call
        # What follows from the things that there may be, and from the state that all worlds share.
        self.memo: dict[Any, Any] = {}

    def grown(self) -> None:
        """There may now be a thing that there was not."""
        self.memo = {}

    def root(self, label: str, name: str | None = None) -> Root:
        self.roots.append(Root(len(self.roots), label, name))
        return self.roots[-1]

    @cached_property
    def stage(self) -> Thing:
        """Holds, as its state, which things are in play."""
        return Thing(None, {}, self.program, None, self.root(""), (None,))  # type: ignore[arg-type]

    def spend(self, steps: int, at: Span) -> None:
        self.steps -= steps
        if self.steps < 0 and self.budget:
            self.budget.spend(0, at)
            self.steps = 10_000
        elif self.steps < 0:
            raise messages.TOO_MANY_STEPS.error(at.place, limit=limits.RUN_STEPS)


def remembered(function: Callable[..., T]) -> Callable[..., T]:
    """A function of a play, and more, whose results are kept in its memo."""

    def recall(play: Play, *arguments: Any) -> T:
        found: T | None = play.memo.get((function, arguments))
        if found is None:
            found = play.memo[function, arguments] = function(play, *arguments)
        return found

    return recall


class Point:
    """A point between steps, and what is still needed there. Worked out only if worlds meet there."""

    def __init__(self, needs: Needs, key: int, side: int, steps: tuple[Any, ...] = ()) -> None:
        self._needs, self._key, self._side, self._steps = needs, key, side, steps

    @cached_property
    def variables(self) -> Needed:
        return self._needs.variables[self._key][self._side]

    @cached_property
    def changed(self) -> Needed:
        """The needed variables that the steps leading here may have set."""
        return self.variables & variables_set(self._steps)

    @cached_property
    def state(self) -> Needed:
        return self._needs.state[self._key][self._side]


class Callee(NamedTuple):
    routine: Routine
    inputs: tuple[Variable, ...]
    steps: Step
    results: tuple[Evaluate, ...]


class Loop:
    """Collects the worlds as they leave a `while`."""

    def __init__(self, entered: Worlds, between: Point, after: Point) -> None:
        self.entered, self.between, self.after = entered, between, after

    def sift(self, worlds: Any, going: Flag) -> Worlds | None:
        """The worlds that go round again, if any do."""
        return worlds if going else None

    def end(self) -> Worlds:
        return self.entered


class Worlds(dict[Variable, Value]):
    """Some worlds in one call of a routine: their locals, and their state by thing and leaf.

    Worlds picked from others fetch a local from those only when it is first read.
    """

    __slots__ = ("parent", "play", "selection", "size", "state")

    parent: Worlds | None
    play: Play
    selection: Any
    size: int
    state: dict[tuple[Thing, Leaf], Value]
    Loop: Any = Loop
    merges = False  # equal worlds become one
    settles = False  # the same code runs so often that it pays to note what all worlds agree on

    def __missing__(self, variable: Variable) -> Value:
        if self.parent is None:
            return UNSET
        value = self.parent[variable]
        value = self[variable] = value.take(self.selection) if isinstance(value, Column) else value
        return value

    # State

    def read(self, owner: Value, leaf: Leaf) -> Value:
        if type(owner) is Thing:
            value = self.state.get((owner, leaf), UNSET)
            return owner.initial(leaf) if value is UNSET else value
        values = tuple(self.read(thing, leaf) for thing in owner.options)
        if not any(isinstance(value, Column) for value in values):
            return owner.among(values)
        value = UNSET
        for thing, there in owner.split():
            value = where(there, self.read(thing, leaf), value)
        return value

    def write(self, owner: Value, leaf: Leaf, value: Value, when: Flag = True) -> None:
        for thing, there in split(owner, when):
            self.put(
                in_play(thing), leaf, value if there is True else where(there, value, self.read(thing, leaf))
            )

    def holds(self, owner: Value, field: Field, key: Value) -> Flag:
        """Whether a list in state holds something."""
        found: Flag = False
        for one, asking in split(key):
            found = either(found, both(asking, self.read(owner, (field, one))))
        return found

    def holds_any(self, owner: Value, items: tuple[Leaf, ...]) -> Flag:
        found: Flag = False
        for item in items:
            if (found := either(found, self.read(owner, item))) is True:
                break
        return found

    def hold(self, owner: Value, field: Field, key: Value, held: bool, when: Flag) -> None:
        for one, there in split(key, when):
            self.write(owner, (field, one), held, there)

    def is_settled(self, key: Any, evaluate: Callable[[], Value], wanted: bool) -> bool:
        """Whether a flag is known to be as wanted, in all worlds, for as long as `play.memo` lasts."""
        return False

    def recalled(self, derived: Routine, variable: Variable, owner: Value, evaluate: Evaluate) -> Value:
        """A derived value, worked out again only if state that it reads has been written."""
        raise NotImplementedError

    def each(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        """As `each`, for a function that is often used and always gives the same."""
        return each(function, *values)

    def looked_up(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        """The same, or UNSET unless the values are choices with few combinations."""
        return UNSET

    def tabulated(self, evaluate: Evaluate, inputs: Sequence[Variable], values: Sequence[Value]) -> Value:
        """What reads only its inputs, by way of each plain case; UNSET if that would not be quicker."""
        return UNSET

    def put(self, thing: Thing, leaf: Leaf, value: Value) -> None:
        self.state[thing, leaf] = value
        thing.touch()

    # Steps

    def roll(self, variable: Variable, dice: Value, faces: bool, at: Span) -> Worlds:
        raise NotImplementedError

    def branch(self, flag: Flag, then: Step, otherwise: Step | None, after: Point) -> Worlds:
        """Run each side on its own worlds, where the flag holds in some and not in others."""
        raise NotImplementedError

    def only(self, flag: Flag) -> Self:
        """The worlds where a flag holds."""
        raise NotImplementedError

    def spread(self, flag: Flag, value: Value) -> Value:
        """A value of the worlds where a flag holds, as one of all the worlds."""
        raise NotImplementedError

    def frame(self) -> Self:
        """The same worlds, with no locals."""
        raise NotImplementedError

    def call(
        self,
        callee: Callee,
        arguments: Sequence[Value],
        results: Sequence[tuple[Variable, int]],
        after: Point,
        at: Span,
    ) -> Worlds:
        frame = self.frame()
        frame.update(zip(callee.inputs, arguments, strict=True))
        callee.steps(frame)
        for variable, position in results:
            self[variable] = callee.results[position](frame)
        return self

    def apart(self, loop: Step, between: Point, after: Point) -> Worlds:
        """Run a loop. This is a chance to do so separately for worlds in which it is about other things."""
        return loop(self)

    def aside(self, owner: Value, field: Field, key: Value, step: Step, after: Point) -> Worlds:
        """Run a step that can change only one item of a list. It is skipped where that does not matter."""
        return step(self)

    def tidied(self, point: Point, at: Span) -> Worlds:
        """A chance to merge worlds that no longer differ in anything needed."""
        return self

    def summoned(self, variable: Variable, value: Value) -> None:
        self[variable] = value

    # Telling the story, which only a single world does

    def say(self, text: Value, at: Span) -> None:
        pass

    def open(self, sort: str, what: Any, at: Span | None, shown: list[Value]) -> None:
        raise NotImplementedError

    def close(self, values: list[Value]) -> None:
        raise NotImplementedError

    def ask(self, formula: Formula, suggestion: Value, question: Evaluate, choices: Evaluate | None) -> Value:
        raise NotImplementedError

    def are_few(self, flag: Flag, holds: bool = True) -> bool:
        """Whether the worlds where a flag is as `holds` says are worth picking out."""
        flag = decided(flag)
        count = self.size * flag if type(flag) is bool else flag.count
        return bool(3 * (count if holds else self.size - count) < self.size)

    def guarded(self, flag: Flag, evaluate: Evaluate) -> Value:
        """An expression's value where a flag holds. It must not fail elsewhere, and may be anything there."""
        flag = decided(flag)
        if flag is True or flag is False:
            return evaluate(self) if flag else UNSET
        return self.spread(flag, evaluate(self.only(flag)))


class Guard:
    """An expression that only some worlds need.

    Working it out in all worlds is often quicker than picking them out, and harmless since it changes
    nothing. If that fails, as a guarded division may, they are picked out for the rest of the call.
    No later call may know of it, or a seed's counts could depend on what its process had run before.
    """

    __slots__ = ("evaluate", "is_costly")

    def __init__(self, evaluate: Evaluate, is_costly: Callable[[], object] = bool) -> None:
        self.evaluate, self.is_costly = evaluate, is_costly

    def __call__(self, worlds: Worlds, flag: Flag, holds: bool = True) -> Value:
        """The value where the flag is as `holds` says, or UNSET if it is found to be so nowhere."""
        if flag is holds:
            return self.evaluate(worlds)
        careful = worlds.play.careful
        if self not in careful and not (
            worlds.size > MANY and self.is_costly() and worlds.are_few(flag, holds)
        ):
            try:
                return self.evaluate(worlds)
            except RuleError:
                careful.add(self)
        return worlds.guarded(flag if holds else negated(flag), self.evaluate)
