"""A value is a plain Python value while all worlds agree on it, and a column once they differ.

These functions take either. NumPy stays behind `Column`, so a single run never imports it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

Value = Any
Flag = Any  # True, False, or a column of them

UNSET: Value = object()  # a local that these worlds never set, and so will never read


class Column:
    """A value for each world. Columns are never changed in place."""

    __slots__ = ()

    options: tuple[Any, ...]  # of things and other values that are not numbers: all that it may be

    def take(self, selection: Any) -> Value:
        """The value in some of the worlds."""
        raise NotImplementedError

    def each(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        """Apply a function once to each combination of values, this one among them."""
        raise NotImplementedError

    def calculate(self, name: str, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        """The same for arithmetic and comparisons, which whole numbers can do faster."""
        return self.each(function, values)

    def where(self, then: Value, otherwise: Value) -> Value:
        raise NotImplementedError

    def decided(self) -> Flag:
        raise NotImplementedError

    def tightened(self) -> Value:
        """The same, with no more range than its worlds have."""
        return self

    def split(self) -> Iterator[tuple[Any, Flag]]:
        raise NotImplementedError

    def among(self, options: tuple[Any, ...]) -> Value:
        """The value that is `options[i]` where this one is `self.options[i]`."""
        raise NotImplementedError


def each(function: Callable[..., Any], *values: Value) -> Value:
    for value in values:
        if isinstance(value, Column):
            return value.each(function, values)
    return function(*values)


def where(flag: Flag, then: Value, otherwise: Value) -> Value:
    """A side that is UNSET does not matter."""
    if flag is True or then is otherwise or otherwise is UNSET:
        return then
    return otherwise if flag is False or then is UNSET else flag.where(then, otherwise)


def both(one: Flag, other: Flag) -> Flag:
    if one is True or other is False or one is other:
        return other
    return one if other is True or one is False else one.where(other, False)


def either(one: Flag, other: Flag) -> Flag:
    if one is False or other is True or one is other:
        return other
    return one if other is False or one is True else one.where(True, other)


def negated(flag: Flag) -> Flag:
    return not flag if type(flag) is bool else flag.where(False, True)


def decided(flag: Flag) -> Flag:
    """True or False if the worlds agree, so that a column is known to hold some of each."""
    return flag if flag is True or flag is False else flag.decided()


def split(value: Value, when: Flag = True) -> Iterator[tuple[Any, Flag]]:
    """Each plain value that some world has, with those worlds."""
    if (when := decided(when)) is False:
        return
    for option, flag in value.split() if isinstance(value, Column) else ((value, True),):
        if (flag := decided(both(flag, when))) is not False:
            yield option, flag


def options_of(value: Value) -> tuple[Any, ...]:
    return value.options if isinstance(value, Column) else (value,)


def among(value: Value, options: tuple[Any, ...]) -> Value:
    """What is `options[i]` where the value is the `i`th of its own."""
    return value.among(options) if isinstance(value, Column) else options[0]


def without_none(value: Value) -> Value:
    """For where `none` does not matter: any other option stands in for it."""
    if None not in (options := options_of(value)):
        return value
    filler = next(option for option in options if option is not None)
    return each(lambda option: filler if option is None else option, value)


def taken(value: Value, selection: Any) -> Value:
    return value.take(selection) if isinstance(value, Column) else value


Items = Sequence[tuple[Value, Flag]]


class Listing(Column):
    """A list that differs between worlds: a value at each position, and where that position is there."""

    __slots__ = ("items",)

    def __init__(self, items: Items) -> None:
        self.items = items

    def take(self, selection: Any) -> Value:
        return listing([(taken(value, selection), taken(there, selection)) for value, there in self.items])

    def each(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        return each(function, *(value.packed() if type(value) is Listing else value for value in values))

    def split(self) -> Iterator[tuple[Any, Flag]]:
        return split(self.packed())

    def packed(self) -> Value:
        """A column of whole lists. There may be as many as there are worlds, so this is a last resort."""
        packed: Value = ()
        for value, there in self.items:
            packed = each(
                lambda so_far, value, there: (*so_far, value) if there else so_far, packed, value, there
            )
        return packed


def listing(items: Items) -> Value:
    items = [item for item in items if item[1] is not False]
    if all(there is True and not isinstance(value, Column) for value, there in items):
        return tuple(value for value, _ in items)
    return Listing(items)


def items_of(value: Value) -> Items:
    if type(value) is tuple:
        return [(item, True) for item in value]
    if type(value) is Listing:
        return value.items
    lists: tuple[tuple[Any, ...], ...] = value.options
    longest, shortest = max(lists, key=len), min(map(len, lists))
    # Where a list has no item, any will do.
    padded = lists if shortest == len(longest) else [one + longest[len(one) :] for one in lists]
    return [
        (
            value.among(items),
            position < shortest or value.among(tuple([len(one) > position for one in lists])),
        )
        for position, items in enumerate(zip(*padded, strict=True))
    ]
