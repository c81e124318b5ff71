"""Compiles lowered expressions to closures over worlds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from rulebrew.checker import code as c
from rulebrew.checker.model import Formula
from rulebrew.lowering.code import Apply, Ask, Block
from rulebrew.lowering.needs import Needs
from rulebrew.lowering.tables import LookUp
from rulebrew.problems import RuleError
from rulebrew.runtime import lists, state
from rulebrew.runtime.applying import arithmetic, binary, counted, looking_up, unary
from rulebrew.runtime.carrying import has
from rulebrew.runtime.numbers import ON_WHOLES
from rulebrew.runtime.operations import ON_LISTS, ON_PLAIN_VALUES, OPERATIONS, operation
from rulebrew.runtime.tables import index_of
from rulebrew.runtime.things import Thing
from rulebrew.runtime.values import (
    UNSET,
    Flag,
    Value,
    both,
    each,
    items_of,
    listing,
    negated,
    where,
)
from rulebrew.runtime.worlds import Evaluate, Guard, Step, Worlds

if TYPE_CHECKING:
    from rulebrew.runtime.program import Program

_IN_FACTS = {tuple, c.Span, c.Constant, c.EntryOf, c.OptionOf, c.Choose, c.Operation, c.FieldOf}
_ANSWERS: dict[str, Callable[[Value], Flag]] = {
    "first": lambda item: True,
    "any": lambda item: item,
    "all": negated,
}


class Expressions:
    def __init__(self, program: Program, needs: Needs) -> None:
        self.program, self.needs = program, needs

    def steps(self, steps: tuple[c.Code, ...]) -> Step:
        raise NotImplementedError

    def constant(self, code: c.Code) -> Value:
        """The value, if it is the same in every call, and otherwise UNSET."""
        match code:
            case c.Constant(value):
                return value
            case c.EntryOf(entry):
                return self.program.pattern(entry)
            case c.OptionOf(option):
                return self.program.option(option)
            case c.Operation("list", operands):
                values = tuple(map(self.constant, operands))
                return UNSET if any(value is UNSET for value in values) else values
        return UNSET

    def expression(self, code: c.Code) -> Evaluate:
        if (value := self.constant(code)) is not UNSET:
            return lambda w: value
        if thing := _fact_about(code):
            return self._fact(code, thing)
        return self._compiled(code)

    def _fact(self, code: c.Code, thing: c.Variable) -> Evaluate:
        """What follows from one thing's fixed fields, such as `target.armor.build.hard`."""
        evaluate, inputs = _WithinFact(self.program, self.needs)._compiled(code), (thing,)

        def fact(w: Worlds) -> Value:
            found = w.tabulated(evaluate, inputs, (w[thing],)) if w.settles else UNSET
            return evaluate(w) if found is UNSET else found

        return fact

    def _compiled(self, code: c.Code) -> Evaluate:
        match code:
            case c.Local(variable):
                return itemgetter(variable)
            case c.Operation("floor" | "ceil" as name, (c.Operation("/", operands, at),)):
                return self._operation(f"{name}/", operands, at)
            case c.Operation(name, (c.Comprehension(key=None) as inner,), at) if name in _ANSWERS:
                return unary(OPERATIONS[name], self._comprehension(inner, _ANSWERS[name]), at)
            case c.Operation(name, operands, at):
                return self._operation(name, operands, at)
            case c.Choose():
                return self._choose(code)
            case c.FieldOf(owner, field):
                return self._field(self.expression(owner), field)
            case c.StateOf():
                return self._state(code)
            case c.Member(owner, field, key, at):
                return self.on_worlds(
                    lambda w, owner, key: state.find_member(w, owner, field, key), (owner, key), at
                )
            case c.Has(owner, wanted):
                one, other = self.expression(owner), self.expression(wanted)
                return lambda w: has(w, one(w), other(w))
            case c.Variant():
                return self._variant(code)
            case c.Comprehension():
                return self._comprehension(code)
            case LookUp():
                return self._look_up(code)
            case Apply():
                return self._apply(code)
            case Block(steps, result):
                run, evaluate = self.steps(steps), self.expression(result)
                return lambda w: evaluate(run(w))
        assert isinstance(code, Ask)
        return self._ask(code)

    def on_worlds(self, function: Callable[..., Value], operands: Sequence[c.Code], at: c.Span) -> Evaluate:
        """Call a function with the worlds and the operands' values. Its errors get this place."""
        values = self._values(operands)

        def evaluate(w: Worlds) -> Value:
            try:
                return function(w, *values(w))
            except RuleError as error:
                raise error.placed(at) from None

        return evaluate

    def _operation(self, name: str, operands: tuple[c.Code, ...], at: c.Span) -> Evaluate:
        # Each place gets a function of its own, and so its own tables, in which `yes` cannot pass for 1.
        if name in ON_PLAIN_VALUES:
            plain = partial(ON_PLAIN_VALUES[name])
            return self.on_worlds(lambda w, *values: w.each(plain, values), operands, at)
        function = operation(name, len(operands), self.program.manner.lang)
        if name in ON_LISTS:
            return self.on_worlds(partial(counted, partial(function), name, at), operands, at)
        if len(operands) == 1:
            return unary(function, self.expression(operands[0]), at)
        if len(operands) != 2:
            return self.on_worlds(lambda w, *values: function(*values), operands, at)
        left, right = map(self.expression, operands)
        if name in ("==", "!=", "position"):
            return looking_up(partial(function), left, right, ON_WHOLES.get(name), at)
        if name not in ON_WHOLES:
            return binary(function, left, right, at)
        return arithmetic(ON_WHOLES[name], function, left, right, self.constant(operands[1]), at)

    def _look_up(self, code: LookUp) -> Evaluate:
        known = zip(code.cells, map(self.constant, code.cells), strict=True)
        find = index_of(code, [self.program.evaluate(cell) if v is UNSET else v for cell, v in known])
        return self.on_worlds(lambda w, *keys: w.each(find, keys), code.keys, code.at)

    def _choose(self, code: c.Choose) -> Evaluate:
        if type(known := self.constant(code.condition)) is bool:
            return self.expression(code.then if known else code.otherwise)
        condition, then, otherwise = map(self.expression, code)
        yes, no = self.constant(code.then), self.constant(code.otherwise)
        if yes is False and no is True:
            return lambda w: negated(condition(w))
        guard_then, guard_otherwise = self._guard(then, code.then), self._guard(otherwise, code.otherwise)

        def choose(w: Worlds) -> Value:
            flag = condition(w)
            if flag is True:
                return then(w) if yes is UNSET else yes
            if flag is False:
                return otherwise(w) if no is UNSET else no
            one = guard_then(w, flag, True) if yes is UNSET else yes
            return where(flag, one, guard_otherwise(w, flag, False) if no is UNSET else no)

        return choose

    def _guard(self, evaluate: Evaluate, code: c.Code) -> Callable[[Worlds, Flag, bool], Value]:
        if type(code) in (c.Constant, c.Local):
            return lambda w, flag, holds: evaluate(w)
        reads: list[bool] = []

        def is_costly() -> bool:
            """It is reading state that costs: the rest is cheap, or needs no arrays at all."""
            if not reads:
                reads.append(bool(self.needs.reads(code)))
            return reads[0]

        return Guard(evaluate, is_costly).__call__

    def _field(self, owner: Evaluate, field: Any) -> Evaluate:
        def read(w: Worlds) -> Value:
            thing = owner(w)
            if type(thing) is Thing:
                return thing.value(field)
            known = w.play.known
            values = known.get((thing.options, field))
            if values is None:
                values = known[thing.options, field] = tuple([one.value(field) for one in thing.options])
            return thing.among(values)

        return read

    def _state(self, code: c.StateOf) -> Evaluate:
        owner, field = self.expression(code.owner), code.field
        if code.key is not None:
            key, read = self.expression(code.key), state.holds if field.is_set else state.read_row
            return lambda w: read(w, owner(w), field, key(w))
        if field.is_set:
            return lambda w: state.read_list(w, owner(w), field)
        return lambda w: w.read(owner(w), field)

    def _variant(self, code: c.Variant) -> Evaluate:
        values = [self.expression(value) for value in code.values]
        pattern = self.program.pattern(code.entry)
        return lambda w: variant(w, pattern, code.fields, [value(w) for value in values])

    def _comprehension(
        self, code: c.Comprehension, is_answer: Callable[[Value], Flag] | None = None
    ) -> Evaluate:
        """With `is_answer`, the list ends at the first item that settles what is asked of it."""
        variable, source = code.variable, self.expression(code.source)
        condition, item = (self._guard(self.expression(part), part) for part in (code.condition, code.item))
        key = code.key and Guard(self.expression(code.key))

        def gather(w: Worlds) -> Value:
            items, keys, offered, unsettled = [], [], items_of(source(w)), True
            w.play.spend(len(offered), code.at)
            w.play.longest = max(w.play.longest, len(offered))
            for value, there in offered:
                w[variable], there = value, both(there, unsettled)
                wanted = there is not False and condition(w, there, True)
                there = wanted is not UNSET and both(there, wanted)
                if there is not False and (value := item(w, there, True)) is not UNSET:
                    items.append((value, there))
                    keys.append(key and key(w, there))
                    if (
                        is_answer
                        and (unsettled := both(unsettled, negated(both(there, is_answer(value))))) is False
                    ):
                        break
            return lists.sort_by(items, keys) if key and not any(k is UNSET for k in keys) else listing(items)

        return gather

    def _values(self, operands: Sequence[c.Code]) -> Callable[[Worlds], Sequence[Value]]:
        if len(operands) > 1 and all(type(operand) is c.Local for operand in operands):
            return itemgetter(*(operand.variable for operand in operands))
        parts = [self.expression(operand) for operand in operands]
        match parts:
            case [only]:
                return lambda w: (only(w),)
            case [first, second]:
                return lambda w: (first(w), second(w))
        return lambda w: [part(w) for part in parts]

    def _apply(self, code: Apply) -> Evaluate:
        arguments, program, routine = self._values(code.arguments), self.program, code.routine
        inputs = [field.variable for field in routine.inputs.values()]
        numbered, is_derived = list(enumerate(inputs)), isinstance(routine, Formula) and bool(routine.owner)
        body: Evaluate | None = None

        def apply(w: Worlds) -> Value:
            nonlocal body
            body = body or program.formula(routine)
            play = w.play
            play.steps -= 1
            if play.steps < 0:
                play.spend(0, code.at)
            values = arguments(w)
            if w.settles:
                if program.is_stateless(routine):
                    if (found := w.tabulated(body, inputs, values)) is not UNSET:
                        return found
                elif is_derived:
                    return w.recalled(routine, inputs[0], values[0], body)
            # Formulas never call themselves, so their inputs can share the caller's locals.
            for position, variable in numbered:
                w[variable] = values[position]
            return body(w)

        return apply

    def _ask(self, code: Ask) -> Evaluate:
        suggestion, question = self.expression(code.suggestion), self.expression(code.question)
        choices = code.choices and self.expression(code.choices)
        return lambda w: w.ask(code.formula, suggestion(w), question, choices)


class _WithinFact(Expressions):
    def _fact(self, code: c.Code, thing: c.Variable) -> Evaluate:
        return self._compiled(code)


def _fact_about(code: c.Code) -> c.Variable | None:
    """The one local that the code uses, if it does no more than work something out from that one's fields."""
    is_one_field = type(code) is c.FieldOf and type(code.owner) is c.Local
    if is_one_field or type(code) not in (c.Choose, c.Operation, c.FieldOf):
        return None
    thing, has_field = None, False
    for part in c.parts(code):
        sort = type(part)
        if sort is c.Local and thing in (None, part.variable):
            thing = part.variable
        elif sort not in _IN_FACTS or (sort is c.Operation and part.name == "reach"):
            return None
        has_field |= sort is c.FieldOf
    return thing if has_field else None


def variant(w: Worlds, pattern: Thing, fields: tuple[Any, ...], values: Sequence[Value]) -> Value:
    made = w.play.variants

    def vary(*values: Any) -> Thing:
        key = pattern, fields, values
        return made.get(key) or made.setdefault(key, pattern.varied(dict(zip(fields, values, strict=True))))

    return each(vary, *values) if fields else pattern
