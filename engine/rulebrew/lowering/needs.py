"""Works out, backwards, which locals and state are still needed at each step. Worlds merge on those alone."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from rulebrew.checker import code as c
from rulebrew.checker.graphs import groups
from rulebrew.checker.model import Entry, Field, Kind, Routine
from rulebrew.lowering.code import Apply, Block, Effects, Invoke, Lowered, RollInto, Summon, Woven
from rulebrew.lowering.lowering import Lowering

IN_PLAY = "in play"  # the state that says a thing has been summoned
CARRIED = "carried"  # any state through which a thing may have an entry


class Touch(NamedTuple):
    """State that some code reads or writes. None stands for any."""

    whose: c.Variable | None  # the input that it belongs to
    what: Field | str
    entry: Entry | Kind | None = None  # the list item, or the carried thing, that it is about


Needed = frozenset[Any]  # of variables, or of touches


def backwards(
    steps: tuple[c.Code, ...], needed: Needed, used: Callable[[c.Code], Needed], at: dict[int, Any]
) -> Needed:
    """What is needed before the steps.

    `at` is given what is needed before and after each step under its id, and between the turns of a loop
    under the negative of that.
    """
    for step in reversed(steps):
        after = needed
        match step:
            case c.If(condition, then, otherwise):
                needed = (
                    backwards(then, after, used, at) | backwards(otherwise, after, used, at) | used(condition)
                )
            case c.While(condition, body, _, before):
                # One pass finds what a turn needs of the turn before; the second records it.
                tested = after | used(condition)
                tested |= backwards(body + before, tested, used, at)
                needed = backwards(before, tested, used, at)
                backwards(body, needed, used, at)
                at[-id(step)] = tested, tested
            case c.For(variable, source, body, _, rest) if rest:
                between = after | used(c.Local(rest)) | (backwards(body, after, used, at) - {variable})
                backwards(body, between, used, at)
                needed = (between - {rest}) | used(source)
                at[-id(step)] = between, between
            case Effects(woven):
                for one in reversed(woven):
                    needed = _before_effect(one, needed, used, at)
            case _:
                needed = after.difference(_set_by(step)) | used(step)
        at[id(step)] = needed, after
    return needed


def _before_effect(
    woven: Woven, after: Needed, used: Callable[[c.Code], Needed], at: dict[int, Any]
) -> Needed:
    """An effect's steps may be skipped, or run once for each of several entries."""
    given = {woven.held, woven.effect.this, woven.effect.bearer}
    after |= used(woven._replace(steps=()))
    needed = after | (backwards(woven.steps, after, used, at) - given)
    if isinstance(woven.effect.source, Kind) or isinstance(woven.effect.subject, Kind):
        backwards(woven.steps, needed, used, at)
    return needed


def _set_by(step: c.Code) -> Iterable[c.Variable]:
    return (
        step.into
        if type(step) is Invoke
        else (step.variable,)
        if type(step) in (c.Assign, RollInto, Summon)
        else ()
    )


def variables_set(steps: tuple[c.Code, ...]) -> set[c.Variable]:
    return {variable for part in c.parts(steps) for variable in _set_by(part)}


def variables_used(code: c.Code, at: dict[int, Any]) -> Needed:
    match code:
        case c.Local(variable):
            return frozenset((variable,))
        case Block(steps, result):
            return backwards(steps, variables_used(result, at), partial(variables_used, at=at), at)
        case c.Comprehension(variable):
            return variables_used(code[1:], at) - {variable}
        case c.Constant() | c.Span():
            return frozenset()
    return frozenset().union(*(variables_used(part, at) for part in code if isinstance(part, tuple)))


class Needs:
    """The needs of one routine. Those of state are worked out only for exact odds."""

    def __init__(
        self, lowered: Lowered, summaries: Summaries, of: Callable[[Routine], Summary] | None = None
    ) -> None:
        self.lowered, self.summaries, self._summary_of = lowered, summaries, of or summaries.of

    @cached_property
    def variables(self) -> dict[int, tuple[Needed, Needed]]:
        at: dict[int, Any] = {}
        backwards(
            self.lowered.steps, variables_used(self.lowered.results, at), partial(variables_used, at=at), at
        )
        return at

    @cached_property
    def state(self) -> dict[int, tuple[Needed, Needed]]:
        at: dict[int, Any] = {}
        backwards(self.lowered.steps, self.reads(self.lowered.results), self.reads, at)
        return at

    @cached_property
    def _aliases(self) -> dict[c.Variable, c.Code]:
        """Variables that only ever stand for one expression."""
        parts = list(c.parts((self.lowered.steps, self.lowered.results)))
        times = Counter(variable for part in parts for variable in _set_by(part))
        times.update(part.variable for part in parts if type(part) is c.For)
        aliases = {p.variable: p.value for p in parts if type(p) is c.Assign and times[p.variable] == 1}
        for part in parts:
            if type(part) is Woven and part.subject:
                aliases[part.effect.bearer] = part.subject
                if not self.summaries.carries_refs:
                    aliases[part.effect.this] = part.subject
        return aliases

    @cached_property
    def _roots(self) -> set[c.Variable]:
        return {*self.lowered.inputs, *(step.variable for step in self.lowered.steps if type(step) is Summon)}

    @cached_property
    def _entries(self) -> dict[c.Variable, Entry]:
        woven = (part for part in c.parts((self.lowered.steps, self.lowered.results)) if type(part) is Woven)
        return {one.effect.this: one.effect.source for one in woven if isinstance(one.effect.source, Entry)}

    def _whose(self, code: c.Code) -> c.Variable | None:
        for _ in range(100):
            match code:
                case c.Local(variable) if variable in self._roots:
                    return variable
                case c.Local(variable) if variable in self._aliases:
                    code = self._aliases[variable]
                case c.FieldOf(owner, field) | c.StateOf(owner, field) | c.Member(owner, field) if field.owns:
                    code = owner
                case c.Operation("sure", (inner,)):
                    code = inner
                case _:
                    break
        return None

    def _entry(self, code: c.Code) -> Entry | None:
        match code:
            case c.EntryOf(entry) | c.Variant(entry):
                return entry
            case c.Member(key=key):
                return self._entry(key)
            case c.Local(variable):
                return self._entries.get(variable)
        return None

    def _touch(self, owner: c.Code, field: Field, key: c.Code | None) -> Touch:
        keyed = field.is_set or field.type.form == "per"
        return Touch(self._whose(owner), field, self._entry(key if keyed else owner))

    def _inside(self, thing: c.Code, field: Field, whose: c.Variable | None) -> Iterator[Touch]:
        """All the state of a thing in a field, which is copied in or reset."""
        kind, entry = field.type.held_kind, self._entry(thing)
        for inner in self.summaries.state_of(kind) if kind and field.owns else ():
            is_own = kind and inner in kind.fields.values() and inner.type.form not in ("list", "per")
            yield Touch(whose, inner, entry if is_own and kind not in self.summaries.nesting else None)

    @cached_property
    def _of_actives(self) -> Needed:
        return frozenset().union(*(self._summary_of(active).reads for active in self.summaries.actives))

    def _has(self, subject: c.Code | None, wanted: Entry | Kind | None) -> Iterator[Touch]:
        whose = None if self.summaries.carries_refs or not subject else self._whose(subject)
        yield Touch(whose, CARRIED, wanted)
        yield from (touch._replace(whose=touch.whose and whose) for touch in self._of_actives)

    def _called(self, call: Apply | Invoke, touches: Needed) -> Iterator[Touch]:
        inputs = self.summaries.lowering.routine(call.routine).inputs
        whose = {variable: self._whose(given) for variable, given in zip(inputs, call.arguments, strict=True)}
        return (Touch(whose.get(touch.whose), touch.what, touch.entry) for touch in touches)

    def reads(self, code: c.Code) -> Needed:
        found: set[Touch] = set()
        for part in c.parts(code):
            match part:
                case c.StateOf(owner, field, key) | c.Member(owner, field, key):
                    found.add(self._touch(owner, field, key))
                case c.Has(owner, wanted):
                    found.update(self._has(owner, self._entry(wanted)))
                case Woven(effect, subject) if effect.source:
                    found.update(self._has(subject, effect.source))
                    if isinstance(effect.subject, Kind):
                        found.update(self.summaries.bringing_in(effect.subject))
                case Apply() | Invoke():
                    found.update(self._called(part, self._summary_of(part.routine).reads))
                case c.Write(owner, field, key, operator) if operator and field.type.form == "optional":
                    # Otherwise `+=` is no reason to keep a number that nothing reads.
                    found.add(self._touch(owner, field, key))
                case c.Include(_, field, thing) | c.Write(_, field, value=thing):
                    if type(thing) not in (c.EntryOf, c.Variant, c.Constant) and getattr(
                        part, "present", True
                    ):
                        found.update(self._inside(thing, field, self._whose(thing)))
        return frozenset(found)

    def writes(self, code: c.Code) -> Needed:
        found: set[Touch] = set()
        for part in c.parts(code):
            match part:
                case c.Include(owner, field, item):
                    found |= {self._touch(owner, field, item), *self._inside(item, field, self._whose(owner))}
                case c.Write(owner, field, key):
                    found |= {self._touch(owner, field, key), *self._inside(None, field, self._whose(owner))}
                case Invoke():
                    found.update(self._called(part, self._summary_of(part.routine).writes))
        return frozenset(found)

    def summary(self) -> Summary:
        steps = self.lowered.steps
        rolls = any(
            type(part) is RollInto or (type(part) is Invoke and self._summary_of(part.routine).rolls)
            for part in c.parts(steps)
        )
        return Summary(self.reads((steps, self.lowered.results)), self.writes(steps), rolls)


class Summary(NamedTuple):
    reads: Needed
    writes: Needed
    rolls: bool


class Summaries:
    """The state that each routine may read and write, in terms of its inputs."""

    def __init__(self, lowering: Lowering, kinds: Iterable[Kind]) -> None:
        self.lowering, self.kinds = lowering, list(kinds)
        self.carries_refs = any(field.is_ref for kind in self.kinds for field in kind.carries)
        self._known: dict[Routine, Summary] = {}

    def of(self, routine: Routine) -> Summary:
        if routine not in self._known:
            leads_to = cache(self._leads_to)
            for group in groups([routine], leads_to):
                self._known |= self._of_group(group, len(group) > 1 or group[0] in leads_to(group[0]))
        return self._known[routine]

    def _leads_to(self, routine: Routine) -> list[Routine]:
        """The routines that its summary rests on, but for those that are known."""
        lowered = self.lowering.routine(routine)
        parts = list(c.parts((lowered.steps, lowered.results)))
        found = [part.routine for part in parts if type(part) in (Apply, Invoke)]
        found += self.actives if any(type(part) in (c.Has, Woven) for part in parts) else ()
        return [one for one in found if one not in self._known]

    def _of_group(self, group: list[Routine], is_circle: bool) -> dict[Routine, Summary]:
        """Hooks and `active` may lead back to where they began. Guesses about those grow until they hold."""
        guesses = dict.fromkeys(group, Summary(frozenset(), frozenset(), False))
        while True:
            of = ChainMap(guesses, self._known).__getitem__
            found = {routine: Needs(self.lowering.routine(routine), self, of).summary() for routine in group}
            if not is_circle or found == guesses:
                return found
            guesses = found

    @cached_property
    def actives(self) -> list[Routine]:
        owners: list[Kind | Entry] = [*self.kinds, *(entry for kind in self.kinds for entry in kind.switched)]
        return list(dict.fromkeys(one.active for one in owners if one.active))

    @cached_property
    def nesting(self) -> set[Kind]:
        """Kinds whose things may own others of their own kind."""
        return {kind for kind in self.kinds if kind in kind.owned_kinds}

    def bringing_in(self, kind: Kind) -> Iterator[Touch]:
        """The state that says which things of a kind are in play."""
        yield Touch(None, IN_PLAY)
        for field, held in self._owning:
            if kind is held or kind in held.owned_kinds:
                yield Touch(None, field)

    @cached_property
    def _owning(self) -> list[tuple[Field, Any]]:
        fields = (field for kind in self.kinds for field in kind.fields.values())
        return [(field, field.type.held_kind) for field in fields if field.is_state and field.owns]

    def state_of(self, kind: Kind) -> list[Field]:
        return [field for k in {kind, *kind.owned_kinds} for field in k.fields.values() if field.is_state]
