"""Matches the state that code may touch against the slots that worlds really have."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from rulebrew.checker.code import Variable
from rulebrew.checker.model import Entry, Field, Kind
from rulebrew.lowering.needs import ANYTHING, CARRIED, Needed
from rulebrew.runtime.things import Leaf, Root, Thing, things_in
from rulebrew.runtime.values import Listing, Value

Slot = tuple[Thing, Leaf]
Roots = dict[Variable, frozenset[Root | None]]

_NOBODY: frozenset[Root | None] = frozenset()


def roots_in(value: Value) -> frozenset[Root | None]:
    """Whose state a value leads to. None, for a pattern, stands for anyone's: it may hold any thing."""
    if type(value) is Thing:
        return frozenset((value.root,))
    if type(value) in (int, bool):
        return _NOBODY
    inside: Any = (
        [item for item, _ in value.items] if type(value) is Listing else getattr(value, "options", value)
    )
    return _NOBODY.union(*map(roots_in, inside)) if type(inside) in (tuple, list) else _NOBODY


@lru_cache(maxsize=4096)
def _by_what(touches: Needed) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for touch in touches:
        found.setdefault(touch.what, []).append(touch)
    return found


def is_touched(slot: Slot, touches: Needed, roots: Roots) -> bool:
    thing, leaf = slot
    field, key = leaf if type(leaf) is tuple else (leaf, thing)
    by_what = _by_what(touches)
    if ANYTHING in by_what:
        return True
    entry = key.entry if type(key) is Thing else key

    def is_theirs(whose: Variable | None) -> bool:
        return whose not in roots or thing.root in roots[whose] or None in roots[whose]

    for whose, _, about in by_what.get(field, ()):
        if (about is None or about is entry) and is_theirs(whose):
            return True
    if isinstance(field, Field) and field in thing.entry.kind.carries:
        carried = by_what.get(CARRIED, ())
        return any(
            is_theirs(whose) and (not field.is_set or _leads_to(key, about)) for whose, _, about in carried
        )
    return False


def _leads_to(thing: Thing, wanted: Entry | Kind | None, depth: int = 0) -> bool:
    kind = thing.entry.kind
    if wanted is None or wanted is thing.entry or wanted is kind or depth > 3:
        return True
    return any(
        field.is_state
        or any(_leads_to(inside, wanted, depth + 1) for inside in things_in(thing.value(field)))
        for field in kind.carries
    )
