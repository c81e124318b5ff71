"""One world, as at the table: each die is drawn or given, and a person may be asked."""

from __future__ import annotations

from typing import Any, Protocol, Self

from rulebrew import dice
from rulebrew.checker.code import Span, Variable
from rulebrew.checker.model import Formula
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.things import Leaf, Thing
from rulebrew.runtime.values import Value
from rulebrew.runtime.worlds import Evaluate, Play, Worlds


class Event:
    """Something that happened, and what happened within it."""

    __slots__ = ("at", "inside", "shown", "sort", "values", "what")

    def __init__(self, sort: str, what: Any, at: Span | None, shown: Any = (), values: Any = ()) -> None:
        self.sort, self.what, self.at = sort, what, at
        self.shown = shown  # what went in
        self.values = values  # what came out
        self.inside: list[Event] = []


class Table(Protocol):
    """Where dice and answers come from."""

    def draw(self, die: dice.Die) -> int: ...

    def ask(
        self, formula: Formula, question: str, suggestion: Any, choices: tuple[Any, ...] | None
    ) -> Any: ...


def check_faces(pool: Any) -> None:
    if isinstance(pool, dice.Mix):
        raise messages.FACES_OF_SUM.error(dice=pool)


class OneWorld(Worlds):
    __slots__ = ("events", "table")

    events: list[Event]  # those still open, outermost first; empty if nothing is explained
    table: Table

    @classmethod
    def start(cls, play: Play, table: Any = None, record: Event | None = None) -> Self:
        world = cls()
        world.play, world.parent, world.state = play, None, {}
        world.table, world.events = table, [record] if record else []
        return world

    def frame(self) -> Self:
        frame = type(self)()
        frame.play, frame.parent, frame.state = self.play, None, self.state
        frame.table, frame.events = self.table, self.events
        return frame

    def roll(self, variable: Variable, pool: Value, faces: bool, at: Span) -> Worlds:
        if faces:
            check_faces(pool)
        rolled = dice.roll(pool, self.table.draw)
        self[variable] = rolled.faces if faces else rolled.total
        self.play.spend(sum(len(one.dice) for one in rolled.pools), at)
        self.play.longest = max(self.play.longest, len(rolled.faces) if faces else 0)
        if self.events and rolled.pools:
            self.events[-1].inside.append(Event("roll", pool, at, rolled.pools, (self[variable],)))
        return self

    def put(self, thing: Thing, leaf: Leaf, value: Value) -> None:
        if self.events and thing.entry and (before := self.read(thing, leaf)) != value:
            self.events[-1].inside.append(
                Event("change", (thing, leaf), self.events[-1].at, (before,), (value,))
            )
        super().put(thing, leaf, value)

    def open(self, sort: str, what: Any, at: Span | None, shown: list[Value]) -> None:
        self.play.steps -= 1
        self.events[-1].inside.append(event := Event(sort, what, at, shown))
        self.events.append(event)

    def close(self, values: list[Value]) -> None:
        self.events.pop().values = values

    def say(self, text: Value, at: Span) -> None:
        if self.events:
            self.events[-1].inside.append(Event("say", text, at))

    def ask(self, formula: Formula, suggestion: Value, question: Evaluate, choices: Evaluate | None) -> Value:
        # Wording a question is no part of the story.
        self.events.append(Event("question", None, None))
        text, offered = question(self), choices and choices(self)
        self.events.pop()
        answer = suggestion
        if formula not in self.play.program.manner.settings:
            answer = self.table.ask(formula, text, suggestion, offered)
        self.events[-1].inside.append(Event("ask", text, formula.at, (suggestion,), (answer,)))
        return answer
