"""Which of the effects at one place may apply, given the things that there may be."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from rulebrew.checker import code as c
from rulebrew.checker.model import Entry, Kind
from rulebrew.lowering.code import Woven
from rulebrew.runtime.carrying import InPlay, Route, first_item, routes_of, things_in_play, ways_to
from rulebrew.runtime.state import Things
from rulebrew.runtime.things import Leaf
from rulebrew.runtime.values import options_of
from rulebrew.runtime.worlds import Evaluate, Worlds

Sources = dict[Entry | Kind, list[int]]  # the positions of the effects of each

order = itemgetter(0, 1, 2)
_SEVERAL = 3


class Turn(NamedTuple):
    """One effect's chance to apply. Turns are taken in the order of their first three parts."""

    position: int
    bearer_number: int = 0
    entry_number: int = 0
    entries: tuple[Entry, ...] = ()  # of which the subject must have one
    bearer: InPlay | None = None  # for `as: anyone`


class Plan(NamedTuple):
    """The turns that may be taken at a site."""

    turns: list[Turn]
    # If there are several, and none is taken unless a subject's own lists hold one of some items:
    items: list[tuple[Evaluate, tuple[Leaf, ...]]]


class Planner:
    """The effects at one place, by whose they are."""

    def __init__(self, woven: tuple[Woven, ...], expression: Callable[[Any], Evaluate]) -> None:
        self.woven = woven
        self.standing = cache(lambda position: expression(woven[position].standing))
        subject = cache(expression)
        self.subjects = [one.subject and subject(one.subject) for one in woven]
        self.always = [Turn(position) for position, one in enumerate(woven) if not one.effect.source]
        groups: dict[Any, Sources] = {}
        for position, one in enumerate(woven):
            if one.effect.source:
                whose = self.subjects[position] or one.effect.subject
                groups.setdefault(whose, {}).setdefault(one.effect.source, []).append(position)
        self.groups = [(whose, sources, max(map(max, sources.values()))) for whose, sources in groups.items()]
        self.whose = [whose for whose in groups if type(whose) is not Kind]

    def plan(self, w: Worlds, start: int) -> Plan:
        turns, items, are_listed = list(self.always), [], w.settles and not self.always
        for whose, sources, last in self.groups:
            if last < start:
                continue
            if type(whose) is Kind:
                more = self._of_anyone(w, whose, sources)
                are_listed &= not more
            elif (more := self._turns(w, options := options_of(whose(w)), sources)) and are_listed:
                ways = [ways_to(w, options, turn.entries) for turn in more]
                firsts = {first_item(options, route): None for one in ways for route in one.routes}
                are_listed &= None not in firsts
                items.append((whose, tuple(firsts)))
            turns += more
        turns = self._merged(w, sorted(turns, key=order)) if w.settles else sorted(turns, key=order)
        return Plan(turns, items if are_listed and len(turns) >= _SEVERAL else [])

    def _merged(self, w: Worlds, turns: list[Turn]) -> list[Turn]:
        """Turns in a row that set the same constant are one, for whoever has any of their entries."""
        merged: list[Turn] = []
        before = None
        for turn in turns:
            subject = self.subjects[turn.position]
            setting = subject and _setting(self.woven[turn.position])
            if subject and setting and ways_to(w, options_of(subject(w)), turn.entries).others:
                setting = None  # an `active` may fail, so each must be asked
            if setting and setting == before:
                merged[-1] = merged[-1]._replace(entries=merged[-1].entries + turn.entries)
            else:
                merged.append(turn)
            before = setting
        return merged

    def _of_anyone(self, w: Worlds, kind: Kind, sources: Sources) -> list[Turn]:
        return [
            turn._replace(bearer_number=number, bearer=bearer)
            for number, bearer in enumerate(things_in_play(w.play, kind))
            for turn in self._turns(w, (bearer.thing,), sources)
        ]

    def _turns(self, w: Worlds, options: Things, sources: Sources) -> list[Turn]:
        routes, turns = routes_of(w.play, options), []
        found = [(entry, sources[entry]) for entry in routes.keys() & sources.keys()]
        for kind in routes.kinds.keys() & sources.keys():
            found += ((entry, sources[kind]) for entry in routes.kinds[kind])
        for entry, positions in found:
            for position in positions:
                if not self._is_idle(w, position, options, routes[entry]):
                    turns.append(Turn(position, 0, entry.number, (entry,)))
        return turns

    def _is_idle(self, w: Worlds, position: int, bearers: Things, routes: list[Route]) -> bool:
        """Whether `when` fails in all worlds for now, as a duration's does for what has no duration."""
        if not w.settles or not self.woven[position].standing:
            return False
        effect, standing = self.woven[position].effect, self.standing(position)

        def may_hold(things: Things) -> bool:
            frame = w.frame()
            for frame[effect.this], frame[effect.bearer] in zip(things, bearers, strict=True):
                if frame[effect.bearer] and standing(frame) is not False:
                    return True
            return False

        return all(
            w.is_settled((standing, route.things, bearers), partial(may_hold, route.things), False)
            for route in routes
        )


def _setting(woven: Woven) -> Any:
    """The subject, variable and value, if all that the effect does is set a constant."""
    match woven.steps:
        case (c.Assign(variable, c.Choose(c.Local(held), c.Constant(value), c.Local(same))),):
            return held is woven.held and same is variable and (woven.subject, variable, value)
    return None
