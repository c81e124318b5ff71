"""Compiles lowered steps to closures from worlds to worlds."""

from __future__ import annotations

from functools import cache
from typing import Any

from rulebrew import limits
from rulebrew.checker import code as c
from rulebrew.lowering import asides
from rulebrew.lowering.code import Close, Effects, Invoke, Open, RollInto, Summon
from rulebrew.lowering.needs import IN_PLAY
from rulebrew.problems import RuleError
from rulebrew.problems.messages import running as messages
from rulebrew.runtime import state
from rulebrew.runtime.effects import Site
from rulebrew.runtime.expressions import Expressions
from rulebrew.runtime.numbers import NUMBERS
from rulebrew.runtime.operations import sure
from rulebrew.runtime.things import Thing
from rulebrew.runtime.values import (
    Column,
    Flag,
    Listing,
    Value,
    both,
    decided,
    each,
    items_of,
    listing,
    split,
)
from rulebrew.runtime.worlds import Callee, Evaluate, Point, Step, Worlds

BEFORE, AFTER = 0, 1


class Steps(Expressions):
    """Compiles one routine."""

    def steps(self, steps: tuple[c.Code, ...]) -> Step:
        compiled = [self._step(step) for step in steps]
        if len(compiled) == 1:
            return compiled[0]
        if len(compiled) == 2:
            first, second = compiled
            return lambda w: second(first(w))

        def in_turn(w: Worlds) -> Worlds:
            for step in compiled:
                w = step(w)
            return w

        return in_turn

    def _step(self, step: c.Code) -> Step:
        match step:
            case c.Assign(variable, value):
                return _assigning(variable, self.expression(value))
            case c.If():
                return self._aside(step, self._if(step))
            case c.While():
                return self._while(step)
            case c.For():
                return self._for(step)
            case Effects(woven):
                return Site(woven, self.expression, self.steps, Point(self.needs, id(step), AFTER, woven)).run
            case RollInto():
                return self._roll(step)
            case Invoke():
                return self._invoke(step)
            case Summon(variable, value):
                evaluate = self.expression(value)
                return _doing(lambda w: w.summoned(variable, summon(w, evaluate(w), variable.name)))
            case c.Write():
                return _doing(self._write(step))
            case c.Include():
                return self._aside(step, _doing(self._include(step)))
            case c.Refuse(text, at):
                return _doing(self.on_worlds(_refuse, (text,), at))
            case c.Say(text, at):
                return _doing(self.on_worlds(lambda w, text: w.say(text, at), (text,), at))
            case Open(sort, what, at, shown):
                values = [self.expression(value) for value in shown]
                return _doing(lambda w: w.open(sort, what, at, [value(w) for value in values]))
        assert isinstance(step, Close)
        values = [self.expression(value) for value in step.values]
        return _doing(lambda w: w.close([value(w) for value in values]))

    def _if(self, step: c.If) -> Step:
        condition, after = self.expression(step.condition), Point(self.needs, id(step), AFTER, step[1:])
        then, otherwise = self._later(step.then), self._later(step.otherwise) if step.otherwise else None

        def branch(w: Worlds) -> Worlds:
            flag = decided(condition(w))
            if flag is True:
                return then(w)
            if flag is False:
                return otherwise(w) if otherwise else w
            return w.branch(flag, then, otherwise, after)

        return branch

    def _aside(self, step: c.If | c.Include, run: Step) -> Step:
        if not (item := asides.item_of(step)):
            return run
        owner, key = self.expression(item.owner), self.expression(item.key)
        after = Point(self.needs, id(step), AFTER)
        return lambda w: w.aside(owner(w), item.field, key(w), run, after) if w.merges else run(w)

    def _later(self, steps: tuple[c.Code, ...]) -> Step:
        """Steps compiled only if some world reaches them."""
        compiled: Step | None = None

        def run(w: Worlds) -> Worlds:
            nonlocal compiled
            compiled = compiled or self.steps(steps)
            return compiled(w)

        return run

    def _while(self, step: c.While) -> Step:
        before, condition, body = (
            self.steps(step.before),
            self.expression(step.condition),
            self.steps(step.steps),
        )
        inside = step.before + step.steps
        between, after = (
            Point(self.needs, -id(step), AFTER, inside),
            Point(self.needs, id(step), AFTER, inside),
        )

        def repeat(w: Worlds) -> Worlds:
            loop = w.Loop(w, between, after)
            for _ in range(limits.LOOP_TURNS + 1):
                w.play.spend(1, step.at)
                w = before(w).tidied(between, step.at)
                going = loop.sift(w, decided(condition(w)))
                if going is None:
                    return loop.end()  # type: ignore[no-any-return]
                w = body(going)
            raise messages.ENDLESS_LOOP.error(step.at.place, limit=limits.LOOP_TURNS)

        return lambda w: w.apart(repeat, between, after)

    def _for(self, step: c.For) -> Step:
        source, body, variable, rest = (
            self.expression(step.source),
            self.steps(step.steps),
            step.variable,
            step.rest,
        )
        between = Point(self.needs, -id(step), AFTER, step.steps)
        assert rest

        def visit(w: Worlds) -> Worlds:
            # The items to come are a local, so that they follow their worlds when those split or merge.
            remaining = source(w)
            while isinstance(remaining, Column) and (items := items_of(remaining)):
                w.play.spend(1, step.at)
                w[variable], w[rest], there = items[0][0], listing(items[1:]), decided(items[0][1])
                if there is not False:
                    w = body(w) if there is True else w.branch(there, body, None, between)
                remaining = w[rest]
            w[rest] = ()
            for value in () if isinstance(remaining, Column) else remaining:
                w.play.spend(1, step.at)
                w[variable] = value
                w = body(w)
            return w

        return visit

    def _roll(self, step: RollInto) -> Step:
        (variable, _, faces, at), dice = step, self.expression(step.dice)
        before = Point(self.needs, id(step), BEFORE)

        def roll(w: Worlds) -> Worlds:
            try:
                if w.merges:
                    w = w.tidied(before, at)
                return w.roll(variable, dice(w), faces, at)
            except RuleError as error:
                raise error.placed(at) from None

        return roll

    def _invoke(self, step: Invoke) -> Step:
        arguments, program, routine = self._values(step.arguments), self.program, step.routine
        before, after = Point(self.needs, id(step), BEFORE), Point(self.needs, id(step), AFTER)

        @cache
        def linked() -> tuple[Callee, list[tuple[c.Variable, int]]]:
            """Results of an action that nothing reads need not be carried out of its branches."""
            results = list(zip(step.into, step.results, strict=True))
            if not routine.gives.action or program.manner.explains:
                return program.callee(routine), results
            results = [result for result in results if result[0] in after.variables]
            return program.callee(routine, frozenset(position for _, position in results)), results

        def invoke(w: Worlds) -> Worlds:
            w.play.spend(1, step.at)
            if w.merges and program.summaries.of(routine).rolls:
                w = w.tidied(before, step.at)
            callee, results = linked()
            return w.call(callee, arguments(w), results, after, step.at)

        return invoke

    def _write(self, step: c.Write) -> Evaluate:
        field, change = step.field, step.operator and NUMBERS[step.operator]

        def write(w: Worlds, owner: Value, key: Value, value: Value) -> None:
            if key is None:
                state.write(w, owner, field, change(sure(w.read(owner, field)), value) if change else value)
            else:
                value = change(sure(state.read_row(w, owner, field, key)), value) if change else value
                state.write_row(w, owner, field, key, value)

        return self.on_worlds(write, (step.owner, step.key or c.Constant(None), step.value), step.at)

    def _include(self, step: c.Include) -> Evaluate:
        field, item = step.field, step.item
        if not (step.present and type(item) is c.Variant and field.owns and self._starts_alike(item)):
            change = state.include if step.present else state.exclude
            return self.on_worlds(
                lambda w, owner, item: change(w, owner, field, item), (step.owner, item), step.at
            )
        pattern = self.program.pattern(item.entry)

        def include(w: Worlds, owner: Value, *values: Value) -> None:
            """`+= stunned(turns=1d4)` adds the entry and sets its state, with no pattern for each outcome."""
            state.include(w, owner, field, pattern)
            member = state.find_member(w, owner, field, pattern)
            for named, value in zip(item.fields, values, strict=True):
                state.write(w, member, named, value)

        return self.on_worlds(include, (step.owner, *item.values), step.at)

    def _starts_alike(self, item: c.Variant) -> bool:
        """Whether the entry names only single state, and the rest of its state does not depend on that."""
        fields = item.entry.kind.fields.values()
        starts = tuple(item.entry.values.get(field, field.default) for field in fields)
        is_single = all(field.is_state and field.type.form not in ("list", "per") for field in item.fields)
        return is_single and not any(type(part) in (c.StateOf, c.Call, c.Has) for part in c.parts(starts))


def _assigning(variable: c.Variable, evaluate: Evaluate) -> Step:
    def assign(w: Worlds) -> Worlds:
        w[variable] = evaluate(w)
        return w

    return assign


def _doing(evaluate: Evaluate) -> Step:
    def do(w: Worlds) -> Worlds:
        evaluate(w)
        return w

    return do


def _refuse(w: Worlds, text: Value) -> None:
    raise messages.REFUSED.error(why=next(split(text))[0])


def summon(w: Worlds, value: Value, label: str, when: Flag = True) -> Value:
    """Make a thing of each entry in a value, and put it in play."""
    play = w.play
    if any(type(option) is tuple for option in getattr(value, "options", (value,))) or type(value) is Listing:
        items = enumerate(items_of(value), 1)
        return listing(
            [(summon(w, item, f"{label}[{n}]", both(when, there)), there) for n, (item, there) in items]
        )
    things: dict[Any, Any] = {}
    for pattern, there in split(value, when):
        if type(pattern) is Thing:
            makes = pattern.entry.kind.makes_things and not pattern.root
            thing = things[pattern] = pattern.made(play.root(label)) if makes else pattern
            if not thing.owner:
                play.summoned[thing] = None
                play.grown()
                w.write(play.stage, (IN_PLAY, thing), True, there)
    return each(lambda pattern: things.get(pattern, pattern), value)
