"""The three sorts of column: whole numbers, yes/no, and a choice among any other values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from operator import getitem
from typing import Any

import numpy as np

from rulebrew.problems import RuleError
from rulebrew.runtime.columns.calculating import DIVISIONS, way_to
from rulebrew.runtime.columns.codes import FEW, INT8, Array, Codes, dtype_for, renumbered
from rulebrew.runtime.columns.picking import Selection, selected
from rulebrew.runtime.values import UNSET, Column, Flag, Listing, Value, items_of, listing, where


class Numbered(Column):
    """A column that can say which of a few options each world has."""

    __slots__ = ()

    def choice(self) -> Choice:
        raise NotImplementedError

    def each(self, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        codes, arguments = _shared(values)
        is_shared = codes is not None
        if codes is None:
            if Listing in map(type, values):
                return Listing.each(self, function, values)  # type: ignore[arg-type]
            codes, arguments = _joint(
                [value.choice() if isinstance(value, Numbered) else value for value in values]
            )
        try:
            results = tuple(map(function, *arguments))
        except RuleError:
            # Only a combination that some world really has may fail.
            rows = list(zip(*arguments, strict=False))
            found = {
                number: function(*rows[number]) for number in renumbered(codes.array, len(rows))[0].tolist()
            }
            filler = next(iter(found.values()))
            results = tuple(found.get(number, filler) for number in range(len(rows)))
        if not is_shared and len(results) > 8 and 1 < len(set(results)) <= len(results) // 2:
            distinct: dict[Any, int] = {}
            return Choice(Codes(recoded(Choice(codes, results), distinct)), tuple(distinct))
        return chosen(codes, results)

    def calculate(self, name: str, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        """Arithmetic on two columns of whole numbers is one array operation."""
        if len(values) != 2:
            if name == "negate":
                return self.calculate("-", lambda _, value: function(value), (0, self))
            is_same = name in ("floor", "ceil", "round") and type(self) is Wholes
            return self if is_same else self.each(function, values)
        one, other = values
        one = (one.array, one.low, one.high) if type(one) is Wholes else numbers_of(one)
        other = (other, other, other) if type(other) is int else one and numbers_of(other)
        if one and other:
            (a, a_low, a_high), (b, b_low, b_high) = one, other
            if b_low <= 0 and name in DIVISIONS and isinstance(b, np.ndarray):
                b_low, b_high = int(b.min()), int(b.max())
            if way := way_to(name, a_low, a_high, b_low, b_high):
                apply, low, high = way
                if not apply:
                    return low
                return flags(apply(a, b)) if low is None else Wholes(apply(a, b), low, high)
        if name in ("==", "!=") and None in values and type(self) is Wholes:
            return name == "!="
        return self.each(function, values)

    def split(self) -> Iterator[tuple[Any, Flag]]:
        choice = self.choice().trimmed()
        for number, option in enumerate(choice.options):
            if (there := flags(choice.codes.array == number)) is not False:
                yield option, there


class Wholes(Numbered):
    """Every number lies from `low` to `high`, which is how overflow is ruled out beforehand."""

    __slots__ = ("array", "high", "low")

    def __init__(self, array: Array, low: int, high: int) -> None:
        self.array, self.low, self.high = array, low, high

    def take(self, selection: Selection) -> Value:
        return Wholes(selection.picker.pick(self.array), self.low, self.high)

    def tighten(self) -> None:
        self.low, self.high = int(self.array.min()), int(self.array.max())

    def tightened(self) -> Value:
        self.tighten()
        return self.low if self.low == self.high else self

    def choice(self) -> Choice:
        if self.high - self.low > FEW:
            self.tighten()
        span = self.high - self.low
        if span > 1 << 30:
            distinct, codes = np.unique(self.array, return_inverse=True)
            return Choice(Codes(codes), tuple(distinct.tolist()))
        dtype = np.promote_types(dtype_for(0, span), dtype_for(self.low, self.high))
        codes = np.subtract(self.array, self.low, dtype=dtype) if self.low else self.array
        if span <= FEW:
            return Choice(Codes(codes), tuple(range(self.low, self.high + 1)))
        distinct, codes = renumbered(codes, span + 1)
        return Choice(Codes(codes), tuple(number + self.low for number in distinct.tolist()))


class Flags(Numbered):
    """Yes in some worlds and no in others, never all one or the other."""

    __slots__ = ("_opposite", "_selection", "array", "count", "sole")

    options = (False, True)

    def __init__(self, array: Array, count: int) -> None:
        self.array, self.count = array, count
        self._selection: Selection | None = None
        self._opposite: Flags | None = None
        self.sole: dict[Codes, int] | None = None  # the one code that choices have where the flags hold

    def take(self, selection: Selection) -> Value:
        return selection is self._selection or flags(selection.picker.pick(self.array))

    def choice(self) -> Choice:
        return Choice(Codes(self.array.view(np.int8)), self.options)

    def decided(self) -> Flag:
        return self

    @property
    def selection(self) -> Selection:
        if not self._selection:
            self._selection = selected(self.array, self.count)
            self._selection.codes |= self.sole or {}
        return self._selection

    @property
    def opposite(self) -> Flags:
        if not self._opposite:
            self._opposite = Flags(~self.array, len(self.array) - self.count)
        return self._opposite

    def where(self, then: Value, otherwise: Value) -> Value:
        if (type(then) in _FLAGS and type(otherwise) in _FLAGS) or (is_flag(otherwise) and is_flag(then)):
            return self._logic(then, otherwise)
        if type(then) is not Wholes and is_list(then) and is_list(otherwise):
            pairs = zip(*aligned([then, otherwise]), strict=True)
            return listing([(where(self, a, b), where(self, here, there)) for (a, here), (b, there) in pairs])
        one, other = numbers_of(then), numbers_of(otherwise)
        if one and other:
            low, high = min(one[1], other[1]), max(one[2], other[2])
            if low == high:
                return low
            if dtype := dtype_for(min(low, low - high), max(high, high - low)):
                return Wholes(self._blend(one[0], other[0], dtype), low, high)
        options: dict[Any, int] = {}
        codes = recoded(then, options), recoded(otherwise, options)
        return chosen(Codes(self._blend(*codes, dtype_for(0, len(options)))), tuple(options))

    def _blend(self, then: Any, otherwise: Any, dtype: Any) -> Array:
        # Arithmetic has no branches to mispredict, which makes it many times quicker than `np.where`.
        plain = type(then) is int and type(otherwise) is int
        gap = then - otherwise if plain else np.subtract(then, otherwise, dtype=dtype)
        blend: Array = np.multiply(self.array.view(np.int8), gap, dtype=dtype)
        return (
            blend
            if type(otherwise) is int and not otherwise
            else np.add(blend, otherwise, out=blend, dtype=dtype)
        )

    def _logic(self, then: Flag, otherwise: Flag) -> Flag:
        then = then.decided() if type(then) is Choice else then
        otherwise = otherwise.decided() if type(otherwise) is Choice else otherwise
        if type(then) is bool and type(otherwise) is bool:
            return then if then is otherwise else self if then else self.opposite
        if otherwise is False:
            found = flags(self.array & then.array)
            if type(found) is Flags:
                found.sole = self.sole or then.sole
            return found
        if then is True:
            return flags(self.array | otherwise.array)
        if then is False:
            return flags(otherwise.array > self.array)
        if otherwise is True:
            return flags(then.array >= self.array)
        return flags((self.array & then.array) | (otherwise.array > self.array))


class Choice(Numbered):
    """Each world has one of some options, which may repeat, and which no world need have.

    What is worked out from one choice alone, such as a sheet's facts, needs no array work at all.
    """

    __slots__ = ("_array", "codes", "options")

    def __init__(self, codes: Codes, options: tuple[Any, ...]) -> None:
        self.codes, self.options = codes, options
        self._array: Any = None  # the same column as flags or whole numbers, once that has been needed

    def take(self, selection: Selection) -> Value:
        codes = selection.codes.get(self.codes)
        if codes is None:
            codes = selection.codes[self.codes] = Codes(None, self.codes, selection.picker)
        return self.options[codes] if type(codes) is int else Choice(codes, self.options)

    def choice(self) -> Choice:
        return self

    def among(self, options: tuple[Any, ...]) -> Value:
        return chosen(self.codes, options)

    def calculate(self, name: str, function: Callable[..., Any], values: Sequence[Value]) -> Value:
        codes, arguments = _shared(values)
        if codes:
            try:
                return self.among(tuple(map(function, *arguments)))
            except RuleError:
                return self.each(function, values)
        return super().calculate(name, function, values)

    def all_are(self, sort: type) -> bool:
        return type(self.options[0]) is sort and len({*map(type, self.options)}) == 1

    def in_use(self) -> Choice:
        """With only the options that some world has."""
        used, array = renumbered(self.codes.array, len(self.options))
        return Choice(Codes(array), tuple(self.options[number] for number in used.tolist()))

    def trimmed(self) -> Choice:
        """With each option once, and if there are many, only those that some world has."""
        distinct: dict[Any, int] = {}
        codes = recoded(self.in_use() if len(self.options) > FEW // 4 else self, distinct)
        return Choice(Codes(codes), tuple(distinct))

    def decided(self) -> Flag:
        if self._array is None:
            options = self.options
            if options.count(True) == 1:
                self._array = flags(self.codes.array == options.index(True))
                if type(self._array) is Flags:
                    self._array.sole = {self.codes: options.index(True)}
            elif options.count(False) == 1:
                self._array = flags(self.codes.array != options.index(False))
            else:
                self._array = flags(self.codes.look_up(options, INT8).view(bool))
        return self._array

    def numbers(self) -> Any:
        if self._array is None and self.all_are(int):
            low, high = min(self.options), max(self.options)
            if dtype := dtype_for(low, high):
                self._array = self.codes.look_up(self.options, dtype), low, high
        return self._array if type(self._array) is tuple else None

    def where(self, then: Value, otherwise: Value) -> Value:
        codes, arguments = _shared((otherwise, then), self.codes)
        if not codes:
            return where(self.decided(), then, otherwise)
        return self.among(tuple(map(getitem, zip(*arguments, strict=False), self.options)))


_FLAGS = bool, Flags


def flags(array: Array) -> Flag:
    count = np.count_nonzero(array)
    return Flags(array, int(count)) if 0 < count < len(array) else bool(count)


def wholes(array: Array, low: int, high: int) -> Value:
    if array.dtype != object:
        return low if low == high else Wholes(array, low, high)
    options: dict[Any, int] = {}
    return chosen(
        Codes(np.array([options.setdefault(n, len(options)) for n in array.tolist()])), tuple(options)
    )


def chosen(codes: Codes, options: tuple[Any, ...]) -> Value:
    return options[0] if options.count(options[0]) == len(options) else Choice(codes, options)


def is_flag(value: Value) -> bool:
    sort = type(value)
    return sort is bool or sort is Flags or (sort is Choice and value.all_are(bool))


def is_list(value: Value) -> bool:
    sort = type(value)
    return sort is tuple or sort is Listing or (sort is Choice and value.all_are(tuple))


def numbers_of(value: Value) -> Any:
    """An array or int with its bounds, if the value is whole numbers; otherwise None."""
    sort = type(value)
    if sort is Wholes:
        return value.array, value.low, value.high
    return (value, value, value) if sort is int else value.numbers() if sort is Choice else None


def recoded(value: Value, options: dict[Any, int]) -> Any:
    """The code of each world's value among some options, to which its own are added."""
    if type(value) is Listing:
        value = value.packed()
    if not isinstance(value, Numbered):
        return options.setdefault(value, len(options))
    choice = value.choice()
    table = [options.setdefault(option, len(options)) for option in choice.options]
    if table == list(range(len(table))):
        return choice.codes.array
    return choice.codes.look_up(table, dtype_for(0, len(options)))


def aligned(lists: Sequence[Value]) -> list[list[tuple[Value, Flag]]]:
    """The items of several lists, padded with absent ones to one length."""
    every = [list(items_of(one)) for one in lists]
    length = max(map(len, every))
    return [items + [(UNSET, False)] * (length - len(items)) for items in every]


def _shared(values: Sequence[Value], codes: Codes | None = None) -> tuple[Codes | None, list[Any]]:
    """The codes that all the values' columns share, if they do, and each value's options."""
    arguments: list[Any] = []
    for value in values:
        if not isinstance(value, Column):
            arguments.append(repeat(value))
        elif type(value) is Choice and (not codes or value.codes is codes) and len(value.options) <= 8 * FEW:
            codes = value.codes
            arguments.append(value.options)
        else:
            return None, arguments
    return codes, arguments


def _joint(values: Sequence[Value]) -> tuple[Codes, list[Any]]:
    """Which combination of some choices each world has, and each value in every combination."""
    groups: dict[Codes, list[int]] = {}
    arguments: list[Any] = []
    for position, value in enumerate(values):
        if type(value) is Choice:
            groups.setdefault(value.codes, []).append(position)
        arguments.append(value.options if type(value) is Choice else repeat(value))
    if len(groups) == 1 and len(arguments[next(iter(groups.values()))[0]]) <= 2 * FEW:
        return next(iter(groups)), arguments
    joint, count = None, 1
    done: list[int] = []
    for codes, positions in groups.items():
        rows = tuple(zip(*[arguments[position] for position in positions], strict=True))
        own, distinct = codes.array, dict.fromkeys(rows)
        if len(distinct) < len(rows):
            own = recoded(Choice(codes, rows), distinct := {})
        width = len(distinct)
        if joint is not None:
            dtype = dtype_for(0, count * width)
            own = np.add(np.multiply(joint, width, dtype=dtype), own, dtype=dtype)
        for position, options in zip(positions, zip(*distinct, strict=True), strict=True):
            arguments[position] = options
        if count * width > 2 * FEW:
            used, own = renumbered(own, count * width)
            earlier, later = (numbers.tolist() for numbers in np.divmod(used, width))
        else:
            earlier, later = sorted([*range(count)] * width), [*range(width)] * count
        for some, numbers in (done, earlier), (positions, later):
            for position in some:
                arguments[position] = list(map(arguments[position].__getitem__, numbers))
        joint, count, done = own, len(later), done + positions
    assert joint is not None
    return Codes(joint), arguments
