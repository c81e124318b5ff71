"""Runs woven effects, looking only at those whose entry somebody may have."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from rulebrew.checker import code as c
from rulebrew.lowering.code import Woven
from rulebrew.runtime.carrying import holding, is_in_play, nearest, ways_to
from rulebrew.runtime.planning import Planner, Turn, order
from rulebrew.runtime.values import Column, Flag, Value, both, decided, either, without_none
from rulebrew.runtime.worlds import MANY, Evaluate, Point, Step, Worlds


class Site(Planner):
    def __init__(
        self,
        woven: tuple[Woven, ...],
        expression: Callable[[Any], Evaluate],
        steps: Callable[[Any], Step],
        after: Point,
    ) -> None:
        super().__init__(woven, expression)

        @cache
        def compiled(
            position: int,
        ) -> tuple[Evaluate | None, Step, c.Variable | None, c.Variable, c.Variable]:
            """The subject, the steps, and their locals: `this` if they use it, `bearer` and `held`."""
            effect, held, inside = woven[position].effect, woven[position].held, woven[position].steps
            uses_this = any(
                type(part) is c.Local and part.variable is effect.this for part in c.parts(inside)
            )
            return (
                self.subjects[position],
                steps(inside),
                effect.this if uses_this else None,
                effect.bearer,
                held,
            )

        self.compiled, self.after = compiled, after
        self.run: Step = self._run_planned if self.groups else self._run_always

    def _run_always(self, w: Worlds) -> Worlds:
        for subject, steps, _, bearer, _ in map(self.compiled, range(len(self.woven))):
            w[bearer] = subject and subject(w)
            w = steps(w)
        return w

    def _run_planned(self, w: Worlds) -> Worlds:
        key: Any = self
        for whose in self.whose:
            subject = whose(w)
            key = key, subject.options if isinstance(subject, Column) else subject
        turns, items = w.play.memo.get(key) or w.play.memo.setdefault(key, self.plan(w, 0))
        if items:
            # Where few worlds hold any of the entries, pick those out once and not for each effect.
            somebody: Flag = False
            for whose, wanted in items:
                somebody = either(somebody, w.holds_any(without_none(whose(w)), wanted))
            if (somebody := decided(somebody)) is False:
                return w
            if somebody is not True and w.size > MANY and w.are_few(somebody):
                return w.branch(somebody, partial(self._take, turns), None, self.after)
        return self._take(turns, w) if turns else w

    def _take(self, turns: list[Turn], w: Worlds) -> Worlds:
        play = w.play
        memo, waiting = play.memo, iter(turns)
        while turn := next(waiting, None):
            position, _, _, entries, anyone = turn
            subject, steps, this, bearer, held = self.compiled(position)
            value: Value = anyone.thing if anyone else subject and subject(w)
            if entries:
                options = value.options if isinstance(value, Column) else (value,)
                ways = memo.get((options, entries, True)) or ways_to(w, options, entries)
                if this:
                    w[this], flag = nearest(w, value, ways)
                else:
                    flag = holding(w, value, ways)
                if anyone and flag is not False:
                    flag = both(flag, is_in_play(w, anyone.root, anyone.gates))
                if flag is False:
                    continue
                w[held], value = flag, without_none(value) if None in options else value
            w[bearer] = value
            w = steps(w)
            if play.memo is not memo:
                # A hook has changed what somebody may have, and so which hooks are still to come.
                memo = play.memo
                waiting = iter([one for one in self.plan(w, position).turns if order(one) > order(turn)])
        return w
