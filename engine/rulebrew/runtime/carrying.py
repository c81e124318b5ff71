"""Who has what: the ways from a thing, through the fields that its kind carries, to each entry.

Routes are found at once for all the things that a value may be. Each tuple has a place for each of those.
"""

from __future__ import annotations

import operator
from bisect import insort
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rulebrew import limits
from rulebrew.checker.model import Entry, Field, Formula, Kind
from rulebrew.lowering.needs import IN_PLAY
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.state import Things, keys_of
from rulebrew.runtime.things import Leaf, Thing, in_order, things_in
from rulebrew.runtime.values import UNSET, Flag, Value, among, both, each, either, options_of, split, where
from rulebrew.runtime.worlds import Play, Worlds, remembered


class Gate(NamedTuple):
    """Something that must hold for a route to be open."""

    holders: Things
    things: Things
    leaf: Any  # the state that must hold the thing, or
    active: Formula | None


class Route(NamedTuple):
    things: Things
    there: tuple[bool, ...] | None  # none if the route exists for them all
    gates: tuple[Gate, ...]
    steps: tuple[Any, ...]  # the rank of each among those that could be taken; none to the thing itself


class Stop(NamedTuple):
    """The end of a route, from where others go on."""

    holders: Things
    bearers: Things
    gates: tuple[Gate, ...]
    steps: tuple[Any, ...]


class Routes(dict[Entry, list[Route]]):
    """The nearest route to each entry comes first. Routes are added as state comes to hold new entries."""

    def __init__(self, play: Play, options: Things) -> None:
        self.kinds: dict[Kind, list[Entry]] = {}
        self._seen: set[Any] = set()
        self._states: list[tuple[Stop, int, Field, set[Any]]] = []  # with the keys that have been followed
        for entry, things in _by_entry([(thing,) for thing in options]):
            self._add(entry, Route(_filled(things), _there(things), (), ()))
        self._go_on(play, deque([Stop(options, options, (), ())]))

    def grow(self, play: Play) -> None:
        waiting: deque[Stop] = deque()
        for state in self._states:
            self._follow(play, waiting, *state)
        self._go_on(play, waiting)

    def _add(self, entry: Entry, route: Route) -> None:
        if entry in self:
            insort(self[entry], route, key=lambda one: (len(one.steps), one.steps))
        else:
            self[entry] = [route]
            self.kinds.setdefault(entry.kind, []).append(entry)

    def _go_on(self, play: Play, waiting: deque[Stop]) -> None:
        while waiting:
            stop = waiting.popleft()
            holder = next(filter(None, stop.holders), None)
            for number, field in enumerate(holder.entry.kind.carries if holder else ()):
                followed: set[Any] = set()
                if field.is_state:
                    self._states.append((stop, number, field, followed))
                self._follow(play, waiting, stop, number, field, followed)

    def _follow(
        self, play: Play, waiting: deque[Stop], stop: Stop, number: int, field: Field, followed: set[Any]
    ) -> None:
        holders, bearers, gates, steps = stop
        for rank, entry, things, leaf in _carried(play, holders, field, followed):
            bearing = bearers if entry.kind is next(filter(None, holders)).entry.kind else holders
            filled = _filled(things)
            more = [Gate(_filled(holders), filled, leaf, None)] if leaf else []
            for active in filter(None, (entry.kind.active, entry.active)):
                more.append(Gate(_filled(bearing), filled, None, active))
            route = Route(filled, _there(things), (*gates, *more), (*steps, (number, rank)))
            if (entry, route.there, route.gates) not in self._seen and len(gates) < limits.CALL_DEPTH:
                self._seen.add((entry, route.there, route.gates))
                if len(self._seen) > limits.CARRIED:
                    raise messages.CARRIES_TOO_MUCH.error(entry.place, limit=limits.CARRIED)
                self._add(entry, route)
                if entry.kind.carries:
                    waiting.append(Stop(things, bearing, route.gates, route.steps))


@remembered
def routes_of(play: Play, options: Things) -> Routes:
    # Taken out meanwhile, so that routes left unfinished by an error are not found again.
    routes: Routes | None = play.known.pop((Routes, options), None)
    if routes is None:
        routes = Routes(play, options)
    else:
        routes.grow(play)
    play.known[Routes, options] = routes
    return routes


class Ways(NamedTuple):
    """The routes to some entries, and the same sorted by how they are best tried."""

    routes: list[Route]
    always: tuple[bool, ...] | None  # who has it by a route with no gates
    items: tuple[Leaf, ...]  # of the subject's own lists, where holding one is enough
    others: list[Route]


def ways_to(w: Worlds, options: Things, entries: tuple[Entry, ...], is_enough: bool = True) -> Ways:
    """`is_enough` says whether a thing counts as having its own entry."""
    ways: Ways | None = w.play.memo.get((options, entries, is_enough))
    if ways is None:
        every = routes_of(w.play, options)
        routes = [route for entry in entries for route in every.get(entry, ()) if is_enough or route.steps]
        if w.settles:
            routes = [_without_open_gates(w, route) for route in routes]
        always, items, others = None, [], []
        for route in routes:
            if not route.gates:
                there = route.there or (True,) * len(options)
                always = tuple(map(operator.or_, always, there)) if always else there
            elif len(route.gates) == 1 and not route.there and (item := first_item(options, route)):
                items.append(item)
            else:
                others.append(route)
        ways = w.play.memo[options, entries, is_enough] = Ways(routes, always, tuple(items), others)
    return ways


def _without_open_gates(w: Worlds, route: Route) -> Route:
    """Leaves out each `active` that holds in all worlds, such as for a wound that nobody has overcome."""

    def is_active(gate: Gate) -> bool:
        assert gate.active
        frame, pairs = w.frame(), zip(gate.things, gate.holders, strict=True)
        return all(w.play.program.is_active(frame, gate.active, *pair, True) is True for pair in pairs)

    gates = [g for g in route.gates if not g.active or not w.is_settled(g, partial(is_active, g), True)]
    return route if len(gates) == len(route.gates) else route._replace(gates=tuple(gates))


def _carried(
    play: Play, holders: Things, field: Field, followed: set[Any]
) -> Iterator[tuple[Any, Entry, Things, Any]]:
    """Each thing's rank, entry and leaf. Keys are added to `followed`, and left out if they are in it."""
    if not field.is_state:
        values = [holder and holder.value(field) for holder in holders]
        held = [things_in(value) if value else () for value in values] if any(values) else []
        for rank, (entry, things) in enumerate(_by_entry(held)):
            yield rank, entry, things, None
        return
    for key in keys_of(play, holders, field):
        if key not in followed:
            followed.add(key)
            things = tuple([holder and holder.member(field, key) for holder in holders])
            yield in_order(key), key.entry, things, (field, key) if field.is_set else field


def _by_entry(held: list[Things]) -> list[tuple[Entry, Things]]:
    """Line up what each holder has: its first of each entry, then its second, and so on."""
    if len(held) == 1:
        return [(thing.entry, (thing,)) for thing in held[0] if thing]
    lined: dict[tuple[Entry, int], list[Thing | None]] = {}
    for position, things in enumerate(held):
        times: dict[Entry, int] = {}
        for thing in filter(None, things):
            times[thing.entry] = times.get(thing.entry, 0) + 1
            lined.setdefault((thing.entry, times[thing.entry]), [None] * len(held))[position] = thing
    return [(entry, tuple(things)) for (entry, _), things in lined.items()]


def _filled(things: Things) -> Things:
    """Where a route does not exist, any thing will do, since nothing there is used."""
    if None not in things:
        return things
    filler = next(filter(None, things))
    return tuple([thing or filler for thing in things])


def _there(things: Things) -> tuple[bool, ...] | None:
    return tuple(map(bool, things)) if None in things else None


def first_item(options: Things, route: Route) -> Leaf | None:
    """The item of the subject's own lists that a route starts with, if it starts so."""
    gate = route.gates[0] if route.gates else None
    return gate.leaf if gate and type(gate.leaf) is tuple and gate.holders == _filled(options) else None


def holding(w: Worlds, subject: Value, ways: Ways) -> Flag:
    """The worlds that have an open route."""
    _, always, items, others = ways
    held: Flag = w.holds_any(subject, items) if items else False
    if always:
        held = either(held, among(subject, always))
    for route in others:
        if held is not True:
            held = either(held, _is_open(w, subject, route))
    return held


def nearest(w: Worlds, subject: Value, ways: Ways) -> tuple[Value, Flag]:
    """The thing at the end of the nearest open route, and the worlds that have one."""
    if len(ways.routes) == 1:
        held = holding(w, subject, ways)
        return held is not False and among(subject, ways.routes[0].things), held
    this, held = UNSET, False
    for route in ways.routes:
        if (flag := _is_open(w, subject, route)) is not False:
            this = where(held, this, among(subject, route.things))
            if (held := either(held, flag)) is True:
                break
    return this, held


def _is_open(w: Worlds, subject: Value, route: Route) -> Flag:
    return _are_open(w, subject, route.gates, among(subject, route.there) if route.there else True)


def _are_open(w: Worlds, subject: Value, gates: tuple[Gate, ...], flag: Flag) -> Flag:
    for holders, things, leaf, active in gates:
        if flag is False:
            break
        holder = among(subject, holders)
        if active:
            flag = both(flag, w.play.program.is_active(w, active, among(subject, things), holder, flag))
        elif type(leaf) is tuple:
            flag = both(flag, w.holds_any(holder, (leaf,)))
        else:
            flag = both(flag, each(operator.is_, w.read(holder, leaf), among(subject, things)))
    return flag


def is_in_play(w: Worlds, root: Thing, gates: tuple[Gate, ...]) -> Flag:
    return _are_open(w, root, gates, w.read(w.play.stage, (IN_PLAY, root)))


def has(w: Worlds, owner: Value, wanted: Value) -> Flag:
    options = options_of(owner)
    if type(wanted) is Thing:
        return holding(w, owner, ways_to(w, options, (wanted.entry,), False))
    found: Flag = False
    for entry, asking in split(each(lambda thing: thing.entry, wanted)):
        found = either(found, both(asking, holding(w, owner, ways_to(w, options, (entry,), False))))
    return found


class InPlay(NamedTuple):
    """A thing is in play where its root is, and the gates from there to it are open."""

    thing: Thing
    root: Thing
    gates: tuple[Gate, ...]


@remembered
def things_in_play(play: Play, kind: Kind) -> list[InPlay]:
    every = (
        one for thing in play.summoned for one in _within(play, InPlay(thing, thing, ()), kind, frozenset())
    )
    found = list(islice(every, limits.CARRIED + 1))
    if len(found) > limits.CARRIED:
        raise messages.CARRIES_TOO_MUCH.error(kind.place, limit=limits.CARRIED)
    return found


def _within(play: Play, outer: InPlay, kind: Kind, above: frozenset[Entry]) -> Iterator[InPlay]:
    thing, root, gates = outer
    if thing.entry.kind is kind:
        yield outer
    for field in thing.entry.kind.fields.values() if thing.entry not in above else ():
        held = field.type.held_kind
        if held and not field.is_ref and field.type.form != "per" and kind in (held, *held.owned_kinds):
            for _, _, things, leaf in _carried(play, (thing,), field, set()):
                inner = InPlay(
                    things[0], root, (*gates, Gate((thing,), things, leaf, None)) if leaf else gates
                )
                yield from _within(play, inner, kind, above | {thing.entry})
