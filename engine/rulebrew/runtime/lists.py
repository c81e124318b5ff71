"""Operations on lists, position by position, so that worlds are never grouped by a whole list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from rulebrew import limits
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.numbers import NUMBERS, add, equal, less
from rulebrew.runtime.things import Thing
from rulebrew.runtime.values import (
    UNSET,
    Column,
    Flag,
    Items,
    Value,
    both,
    decided,
    each,
    either,
    items_of,
    listing,
    negated,
    where,
)

_RANKED_ITEMS = 200  # a longer list is sorted whole, not by comparing every pair


def _within_limit(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise messages.LIST_TOO_LONG.error(limit=limits.LIST_LENGTH)


def make(*values: Value) -> Value:
    return listing([(value, True) for value in values])


def join(*lists: Value) -> Value:
    if all(type(one) is tuple for one in lists):
        _within_limit(sum(map(len, lists)))
        return sum(lists, ())
    items = [item for one in lists for item in items_of(one)]
    _within_limit(len(items))
    return listing(items)


def span(low: Value, high: Value) -> Value:
    def numbers(low: int, high: int) -> tuple[int, ...]:
        _within_limit(high - low + 1)
        return tuple(range(low, high + 1))

    return each(numbers, low, high.tightened() if isinstance(high, Column) else high)


def within(number: Value, low: Value, high: Value) -> Flag:
    return each(lambda n, low, high: type(n) is int and low <= n <= high, number, low, high)


def contains(wanted: Value, source: Value) -> Flag:
    found: Flag = False
    for value, there in items_of(source):
        if (found := either(found, both(there, equal(wanted, value)))) is True:
            break
    return found


def without(source: Value, unwanted: Value) -> Value:
    return listing([(v, both(there, negated(contains(v, unwanted)))) for v, there in items_of(source)])


def drop(source: Value, unwanted: Value) -> Value:
    """`drop` in a `change`, where naming what is not there is a mistake."""
    for value in unwanted:
        if not contains(value, source):
            raise messages.NOTHING_TO_DROP.error(name=value.entry.id if type(value) is Thing else value)
    return without(source, unwanted)


def count(source: Value) -> Value:
    if type(source) is tuple:
        return len(source)
    return reduce(add, (where(there, 1, 0) for _, there in items_of(source)), 0)


def total(source: Value) -> Value:
    return reduce(add, (where(there, value, 0) for value, there in items_of(source)), 0)


def any_of(source: Value) -> Flag:
    return reduce(either, (both(there, value) for value, there in items_of(source)), False)


def all_of(source: Value) -> Flag:
    return reduce(both, (where(there, value, True) for value, there in items_of(source)), True)


def first(source: Value) -> Value:
    if type(source) is tuple:
        return source[0] if source else None
    found = None
    for value, there in reversed(items_of(source)):
        found = where(there, value, found)
    return found


def extreme(name: str) -> Callable[[Value], Value]:
    def keep(source: Value) -> Value:
        best, found = UNSET, False
        for value, there in items_of(source):
            best = (
                value
                if best is UNSET
                else where(there, where(found, NUMBERS[name](best, value), value), best)
            )
            found = either(found, there)
        if decided(found) is not True:
            raise messages.EMPTY_LIST.error(name=name)
        return best

    return keep


def _at_position(source: tuple[Any, ...], position: int) -> Any:
    if not 1 <= position <= len(source):
        raise messages.NO_POSITION.error(position=position, length=len(source))
    return source[position - 1]


def at_position(source: Value, position: Value) -> Value:
    if type(source) is tuple:
        return each(lambda position: _at_position(source, position), position)
    each(lambda length, position: _at_position((None,) * length, position), count(source), position)
    found, passed = UNSET, 0
    for value, there in items_of(source):
        passed = add(passed, where(there, 1, 0))
        found = where(both(there, equal(passed, position)), value, found)
    return found


def sort_by(items: Items, keys: Sequence[Value]) -> Value:
    """Stable and ascending. Between worlds, each item's rank is how many others go before it."""
    if not any(isinstance(key, Column) for key in keys):
        return listing([item for _, item in sorted(zip(keys, items, strict=True), key=lambda pair: pair[0])])
    if len(items) > _RANKED_ITEMS:
        keyed = listing([(make(key, value), there) for key, (value, there) in zip(keys, items, strict=True)])
        return each(lambda pairs: tuple(value for _, value in sorted(pairs, key=lambda pair: pair[0])), keyed)
    ranks: list[Value] = [0] * len(items)
    for later, later_key in enumerate(keys):
        for earlier, earlier_key in enumerate(keys[:later]):
            overtakes = less(later_key, earlier_key)
            ranks[earlier] = add(ranks[earlier], where(overtakes, 1, 0))
            ranks[later] = add(ranks[later], where(overtakes, 0, 1))
    ordered = []
    for place in range(len(items)):
        value, there = items[0]
        for rank, (other, other_there) in zip(ranks[1:], items[1:], strict=True):
            here = equal(rank, place)
            value, there = where(here, other, value), where(here, other_there, there)
        ordered.append((value, there))
    return listing(ordered)


def sort(source: Value) -> Value:
    items = items_of(source)
    return sort_by(items, [value for value, _ in items])
