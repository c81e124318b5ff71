"""Matches the state that code may touch against the slots that worlds really have."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from rulebrew.checker.code import Variable
from rulebrew.checker.model import Entry, Field, Kind
from rulebrew.lowering.needs import CARRIED, Needed
from rulebrew.runtime.things import Leaf, Root, Thing, entry_of, things_in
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
def _by_what(touches: Needed) -> dict[Any, list[tuple[Any, set[Any]]]]:
    """For each field, whose is touched, and about which entries."""
    found: dict[Any, dict[Any, set[Any]]] = {}
    for whose, what, entry in touches:
        found.setdefault(what, {}).setdefault(whose, set()).add(entry)
    return {what: list(theirs.items()) for what, theirs in found.items()}


def is_touched(slot: Slot, touches: Needed, roots: Roots) -> bool:
    if not touches:
        return False
    thing, leaf = slot
    field, key = leaf if type(leaf) is tuple else (leaf, thing)
    by_what = _by_what(touches)
    entry = entry_of(key)
    for whose, entries in by_what.get(field, ()):
        if (None in entries or entry in entries) and _are_theirs(thing, roots.get(whose)):
            return True
    if CARRIED in by_what and isinstance(field, Field) and field in thing.entry.kind.carries:
        for whose, wanted in by_what[CARRIED]:
            if _are_theirs(thing, roots.get(whose)) and (not field.is_set or _leads_to(key, wanted)):
                return True
    return False


def _are_theirs(thing: Thing, roots: frozenset[Root | None] | None) -> bool:
    return roots is None or thing.root in roots or None in roots


def _leads_to(thing: Thing, wanted: set[Entry | Kind | None], depth: int = 0) -> bool:
    kind = thing.entry.kind
    if None in wanted or thing.entry in wanted or kind in wanted or depth > 3:
        return True
    for field in kind.carries:
        if field.is_state or any(_leads_to(one, wanted, depth + 1) for one in things_in(thing.value(field))):
            return True
    return False
