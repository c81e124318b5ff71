"""Things that last from one call to the next.

A character is kept in the rule language itself: the expression that makes it, and the steps that bring
its state to where it stands. So it outlives edits to the rules, and a line that they no longer
understand is simply kept until they do.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rulebrew import syntax
from rulebrew.checker.code import Include, Write
from rulebrew.checker.model import Field
from rulebrew.checker.requests import check_step, check_value
from rulebrew.checker.types import Type
from rulebrew.lowering.needs import IN_PLAY
from rulebrew.problems import Problem, RuleError
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.one_world import OneWorld
from rulebrew.runtime.showing import shown
from rulebrew.runtime.things import Sheet, Thing, field_of
from rulebrew.runtime.worlds import Callee, Worlds
from rulebrew.source.nodes import Scalar

if TYPE_CHECKING:
    from rulebrew.analysis.jobs import Programs


class Character(NamedTuple):
    sheet: str  # `creatures.knight(max_hp=40)`
    state: tuple[str, ...] = ()  # `hp = 21`, `conditions += conditions.stunned`
    name: str | None = None


def _pattern(programs: Programs, name: str, sheet: str) -> Thing:
    scalar = Scalar.typed(sheet, f"<{name}>")
    pattern = programs.quiet.evaluate(check_value(programs.rules, scalar, None))
    if type(pattern) is not Thing:
        raise messages.NOT_A_CHARACTER.error(scalar.place, name=name)
    return pattern


def _step(
    programs: Programs, name: str, line: str, types: tuple[tuple[str, Type], ...]
) -> tuple[bool, Callee]:
    """A line of state as a step, and whether it sets a `ref`."""
    request = check_step(
        programs.rules, Scalar.typed(f"{name}.{line}", f"<{name}>"), dict(types), is_saved=True
    )
    return any(
        isinstance(step, Write | Include) and step.field.is_ref for step in request.steps
    ), programs.quiet.compile(request)


class Scene:
    """The characters of one call."""

    def __init__(self, programs: Programs, cast: Mapping[str, Character]) -> None:
        self.programs, self.cast = programs, cast
        self.patterns = {
            name: programs.kept(_pattern, name, character.sheet) for name, character in cast.items()
        }
        self.types = {name: pattern.entry.kind.type for name, pattern in self.patterns.items()}
        self.things: dict[str, Thing] = {}
        self.start: dict[Any, Any] = {}  # the state before the call
        self.strays: dict[str, dict[str, Problem]] = {}  # by character, lines that these rules cannot follow

    def set_up(self, worlds: Worlds) -> list[Thing]:
        if not self.cast:
            return []
        play, types = worlds.play, tuple(self.types.items())
        world = OneWorld.start(play, _NoDice())
        for name, pattern in self.patterns.items():
            thing = self.things[name] = pattern.made(play.root(name, self.cast[name].name or name))
            play.summoned[thing] = None
            world.put(play.stage, (IN_PLAY, thing), True)
        program, play.program = play.program, self.programs.quiet
        steps: list[Any] = []
        for name, character in self.cast.items():
            for line in character.state:
                with self._keeping_strays(name, line):
                    steps.append((*self.programs.kept(_step, name, line, types), name, line))
        # A `ref` may point to what a later character owns, so those come last.
        for _, step, name, line in sorted(steps, key=itemgetter(0)):
            with self._keeping_strays(name, line):
                frame = world.frame()
                frame.update(zip(step.inputs, (*self.things.values(), ()), strict=True))
                step.steps(frame)
        play.program, self.start = program, world.state
        worlds.state.update(world.state)
        return list(self.things.values())

    @contextmanager
    def _keeping_strays(self, name: str, line: str) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            self.strays.setdefault(name, {})[line] = error.problems[0]

    def saved(self, world: Worlds) -> dict[str, Character]:
        lines: dict[Any, list[tuple[int, str]]] = {thing.root: [] for thing in self.things.values()}
        for (thing, leaf), value in world.state.items():
            if thing.root and thing.root in lines and is_reachable(world, thing):
                line = _line(world, thing, leaf, value)
                # A line stays even while an edit to the rules makes its value the starting one.
                if value != thing.initial(leaf) or line in self.cast[thing.root.label].state:
                    lines[thing.root].append((len(thing.path), line))
        return {
            name: self._with_state(name, [line for _, line in sorted(lines[thing.root])])
            for name, thing in self.things.items()
        }

    def _with_state(self, name: str, lines: list[str]) -> Character:
        set_anew = {line.partition(" = ")[0] for line in lines}
        strays = [line for line in self.strays.get(name, ()) if line.partition(" = ")[0] not in set_anew]
        return self.cast[name]._replace(state=(*lines, *strays))


class _NoDice:
    def draw(self, die: Any) -> int:
        raise messages.TOO_FEW_DICE.error(number=1, die=die.name)


def is_reachable(world: Worlds, thing: Thing) -> bool:
    """Whether a thing is still where it was put."""
    while thing.owner:
        field, key = thing.path[-1]
        if field.is_state and not (
            world.read(thing.owner, (field, key)) if field.is_set else world.read(thing.owner, field) is thing
        ):
            return False
        thing = thing.owner
    return True


def _line(world: Worlds, thing: Thing, leaf: Any, value: Any) -> str:
    field: Field = field_of(leaf)
    target = f"{reached(thing)}.{field.id}".partition(".")[2]
    if field.is_set:
        return f"{target} {'+=' if value else '-='} {written(_still_there(world, leaf[1]))}"
    if type(leaf) is tuple:
        target += f"[{'.'.join(leaf[1].path)}]"
    return f"{target} = {written(value.mould if field.owns and value else _still_there(world, value))}"


def _still_there(world: Worlds, value: Any) -> Any:
    """A thing that has left its place can no longer be named by it, only by its pattern."""
    return value.mould if type(value) is Thing and not is_reachable(world, value) else value


def reached(thing: Thing) -> str:
    """A thing as a step would name it."""
    if not thing.owner:
        return thing.label
    field, key = thing.path[-1]
    positions = key if type(key) is tuple else (".".join(key.entry.path),) if field.is_set else ()
    return f"{reached(thing.owner)}.{field.id}" + "".join(f"[{position}]" for position in positions)


def written(value: Any) -> str:
    """A plain value as an expression that gives it back."""
    if type(value) is Thing:
        if value.root and value.root.name:
            return reached(value)
        entry, given = value.entry, ", ".join(f"{field.id}={written(v)}" for field, v in value.given.items())
        if entry is entry.kind.blank:
            return f"{entry.kind.id}({given})"
        return ".".join(entry.path) + (f"({given})" if given else "")
    if type(value) is tuple:
        return f"[{', '.join(map(written, value))}]"
    if type(value) is Sheet:
        return "{" + ", ".join(f"{entry.id}: {written(row)}" for entry, row in value.rows.items()) + "}"
    if type(value) is str:
        return syntax.quoted(value)
    return shown(value, "en") if value is None or type(value) is bool else str(value)
