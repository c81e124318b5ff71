"""An expression checked and compiled once, for bots that roll it again and again."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from random import random
from typing import Any

from rulebrew import dice, limits
from rulebrew.analysis.jobs import Programs, bounded
from rulebrew.analysis.outcomes import outcome_of
from rulebrew.analysis.running import Hands
from rulebrew.checker import types as t
from rulebrew.checker.code import Span, Variable
from rulebrew.checker.requests import check_request, check_type, check_value
from rulebrew.dice.arithmetic import tidy
from rulebrew.problems import listed
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.applying import MODEST
from rulebrew.runtime.one_world import OneWorld
from rulebrew.runtime.values import Value
from rulebrew.runtime.worlds import Play, Worlds
from rulebrew.source.nodes import Scalar

_NOTHING: tuple[Any, Any] = None, None


class Quick(OneWorld):
    """A world that needs no single faces, so takes each total in one draw."""

    __slots__ = ()

    table: QuickHands

    def roll(self, variable: Variable, pool: Value, faces: bool, at: Span) -> Worlds:
        if faces:
            return super().roll(variable, pool, faces, at)
        last, roller = self.table.last.get(variable, _NOTHING)
        if last is not pool:
            _, roller = self.table.last[variable] = pool, self.table.roller(pool)
        self[variable] = roller(random)
        return self


class QuickHands(Hands):
    def __init__(self) -> None:
        super().__init__(0)
        self.roller = lru_cache(maxsize=256)(dice.roller)
        self.last: dict[Variable, tuple[Any, Any]] = {}  # most rolls are of the same dice each time

    def draw(self, die: dice.Die) -> int:
        return die.faces[int(random() * len(die.faces))]


def prepare(programs: Programs, call: Scalar, inputs: Mapping[str, str]) -> Callable[..., Any]:
    """The function gives the value of an expression, or the results of an action as a dict."""
    program, lang = programs.quiet, programs.lang
    types = {
        name: check_type(programs.rules, Scalar.typed(type, f"<{name}>")) for name, type in inputs.items()
    }
    with bounded(call.place):
        request = check_request(programs.rules, call, (), types)
        _, (*variables, chain), steps, results = program.compile(request)
    readers = {
        name: (variable, wanted.is_number, _reader(programs, name, wanted))
        for (name, wanted), variable in zip(types.items(), variables, strict=True)
    }
    is_value = not (request.called and request.called.routine.gives.action)
    hands, count, most_steps = QuickHands(), len(readers), limits.RUN_STEPS
    spare: list[Quick] = []  # a world in which nothing happened serves again

    def prepared(**given: Any) -> Any:
        try:
            world = spare.pop()
            world.play.steps = most_steps
        except IndexError:
            world = Quick.start(Play(program), hands)
            world[chain] = ()
        try:
            for name in given:
                value, (variable, is_number, read) = given[name], readers[name]
                is_ready = is_number and type(value) is int and -MODEST < value < MODEST
                world[variable] = value if is_ready else read(value)
            is_complete = len(given) == count
        except KeyError:
            is_complete = False
        if not is_complete:
            raise messages.WRONG_INPUTS.error(call.place, known=listed(types) or "—")
        steps(world)
        if not is_value:
            return {
                name: outcome_of(result(world), lang)
                for name, result in zip(request.results, results, strict=True)
            }
        value = results[0](world)
        if not world.state and not world.play.variants:
            spare.append(world)
        return value if type(value) is int else outcome_of(value, lang)

    return prepared


def _reader(programs: Programs, name: str, wanted: t.Type) -> Callable[[Any], Value]:
    """Takes a Python value of the type, or text that is an expression of it."""
    plain: Any = {"whole": int, "number": int, "dice": int, "yes/no": bool, "text": str}.get(wanted.sure.form)
    read_item = _reader(programs, name, wanted.sure.item) if wanted.sure.form == "list" else None
    most = 10**limits.NUMBER_DIGITS

    def read(value: Any) -> Value:
        if (type(value) is plain and (plain is not int or -most < value < most)) or (
            value is None and wanted.form == "optional"
        ):
            return value
        if isinstance(value, str):
            return programs.kept(_evaluated, name, value, wanted)
        if read_item and isinstance(value, list | tuple):
            return tuple(map(read_item, value))
        if wanted.sure == t.NUMBER and isinstance(value, Fraction | Decimal | float) and math.isfinite(value):
            return tidy(Fraction(str(value)))
        raise messages.BAD_INPUT.error(name=name, wanted=wanted.words, value=type(value).__name__)

    return read


def _evaluated(programs: Programs, name: str, text: str, wanted: t.Type) -> Value:
    return programs.quiet.evaluate(check_value(programs.rules, Scalar.typed(text, f"<{name}>"), wanted))
