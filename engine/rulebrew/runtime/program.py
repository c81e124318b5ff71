"""A checked ruleset with its settings, compiled piece by piece as calls reach it."""

from __future__ import annotations

from functools import cache
from typing import Any

from rulebrew.checker import code as c
from rulebrew.checker.model import Entry, Field, Formula, Option, Routine, Ruleset
from rulebrew.lowering.code import Lowered, Manner
from rulebrew.lowering.lowering import Lowering
from rulebrew.lowering.needs import CARRIED, Needs, Summaries
from rulebrew.problems import listed
from rulebrew.problems.messages import definitions as definition_messages
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.one_world import OneWorld
from rulebrew.runtime.showing import shown
from rulebrew.runtime.steps import Steps
from rulebrew.runtime.things import Thing, same
from rulebrew.runtime.values import UNSET, Flag, Value
from rulebrew.runtime.worlds import Callee, Evaluate, Guard, Play, Worlds


class Program:
    """`quiet` is the same program without explanations, in which entries and options are worked out."""

    def __init__(self, rules: Ruleset, manner: Manner, quiet: Program | None = None) -> None:
        self.rules, self.manner = rules, manner
        self.quiet = quiet or self
        self.lowering = Lowering(manner)
        self.summaries = Summaries(self.lowering, rules.kinds.values())
        self._callees: dict[tuple[Routine, frozenset[int] | None], Callee] = {}
        self._actives: dict[Formula, Guard] = {}
        self._patterns: dict[Entry, Thing] = quiet._patterns if quiet else {}
        self._options: dict[Option, Value] = quiet._options if quiet else {}
        self.is_stateless = cache(self._is_stateless)
        self._starts: dict[int, Evaluate] = {}  # of the fields that many patterns share, by their code

    def compile(self, routine: Routine, lowered: Lowered | None = None) -> Callee:
        """Compile a routine without keeping it, as for a user's call."""
        lowered = lowered or self.lowering.once(routine)
        compiler = Steps(self, Needs(lowered, self.summaries))
        results = tuple(map(compiler.expression, lowered.results))
        return Callee(routine, lowered.inputs, compiler.steps(lowered.steps), results)

    def callee(self, routine: Routine, wanted: frozenset[int] | None = None) -> Callee:
        """With only the results at the `wanted` positions, if those are given."""
        if (routine, wanted) not in self._callees:
            lowered = self.lowering.routine(routine)
            results = (r if wanted is None or n in wanted else c.NO for n, r in enumerate(lowered.results))
            narrowed = Lowered(lowered.inputs, lowered.steps, tuple(results))
            self._callees[routine, wanted] = self.compile(routine, narrowed)
        return self._callees[routine, wanted]

    def formula(self, routine: Routine) -> Evaluate:
        return self.callee(routine).results[0]

    def _is_stateless(self, routine: Routine) -> bool:
        return self.manner.reached is None and not self.summaries.of(routine).reads

    def fields_read(self, routine: Routine) -> set[Any]:
        read = {touch.what for touch in self.summaries.of(routine).reads}
        carried = (field for kind in self.rules.kinds.values() for field in kind.carries)
        return read.union(carried) if CARRIED in read else read

    def is_active(self, w: Worlds, active: Formula, thing: Value, bearer: Value, when: Flag) -> Flag:
        w.update(zip((field.variable for field in active.inputs.values()), (thing, bearer), strict=False))
        if active not in self._actives:
            self._actives[active] = Guard(self.formula(active), lambda: not self.is_stateless(active))
        flag = self._actives[active](w, when)
        return flag is not UNSET and flag

    def pattern(self, entry: Entry) -> Thing:
        return self._patterns.get(entry) or self._patterns.setdefault(entry, Thing(entry, {}, self.quiet))

    def value(self, code: c.Code) -> Evaluate:
        """Compile an expression that neither rolls nor asks."""
        quiet = self.quiet
        lowered = Lowered((), (), (quiet.lowering.value(code),))
        return Steps(quiet, Needs(lowered, quiet.summaries)).expression(lowered.results[0])

    def evaluate(self, code: c.Code) -> Value:
        return self.value(code)(OneWorld.start(Play(self.quiet)))

    def work_out(self, pattern: Thing, field: Field) -> Any:
        code = pattern.entry.values.get(field) or field.default
        if type(code) is c.Constant:
            return code.value
        if type(code) is c.EntryOf:
            return self.pattern(code.entry)
        evaluate = self._starts.get(id(code)) or self.value(code)
        if pattern.given or code is field.default:
            self._starts[id(code)] = evaluate
        world = OneWorld.start(Play(self))
        world[pattern.entry.kind.own] = pattern
        try:
            return evaluate(world)
        except RecursionError:
            name = f"{pattern.entry.id}.{field.id}"
            raise definition_messages.CYCLE.error(pattern.entry.place, path=f"{name} → … → {name}") from None

    def option(self, option: Option) -> Value:
        if option not in self._options:
            code, at = self.manner.settings.get(option) or (option.default, option.at)
            value, choices = self.evaluate(code), [self.evaluate(choice) for choice in option.choices]
            if choices and not any(same(value, choice) for choice in choices):
                known = listed(shown(choice, "en") for choice in choices)
                raise messages.NOT_A_CHOICE.error(
                    at.place, value=shown(value, "en"), name=option.id, known=known
                )
            self._options[option] = value
        return self._options[option]
