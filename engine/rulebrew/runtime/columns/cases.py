"""A function of a few plain cases, worked out once and then looked up, turn after turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import Any

import numpy as np

from rulebrew.problems import RuleError
from rulebrew.runtime.columns.arrays import Choice, Flags
from rulebrew.runtime.columns.codes import Array, Codes, dtype_for, indexed
from rulebrew.runtime.values import UNSET, Column, Value, each

_FEW = 100  # distinct cases
_LONGEST = 4000  # table, in which cases may repeat
_TABLES_KEPT = 200

Table = Callable[[list[Codes]], Value]


class Cases:
    """There is a table for each lot of options that the function has been given."""

    def __init__(self, function: Callable[..., Any], is_quick: bool) -> None:
        self.function = lru_cache(_LONGEST)(function)
        self.of_plain = function if is_quick else self.function
        self.tables: dict[tuple[Any, ...], Table | bool] = {}

    def of(self, values: Sequence[Value]) -> Value:
        """UNSET if a value has no few options, or they have too many combinations."""
        sources: list[Codes] = []
        parts: list[Any] = []  # for each value: which of the sources has its codes, and its options
        for value in values:
            if type(value) is Flags:
                value = value.choice()
            if type(value) is Choice and len(value.options) <= _LONGEST:
                if value.codes not in sources:
                    sources.append(value.codes)
                parts += sources.index(value.codes), value.options
            elif isinstance(value, Column):
                return UNSET
            else:
                parts += None, value
        if not sources:
            return self.of_plain(*values)
        table = self.tables.get(key := tuple(parts))
        if table is None:
            if len(self.tables) > _TABLES_KEPT:
                self.tables.clear()
            table = self.tables[key] = self._table(len(sources), parts[::2], parts[1::2])
        if type(table) is bool:
            return each(self.function, *values) if table else UNSET
        return table(sources)

    def _table(self, count: int, whose: list[int | None], options: list[Any]) -> Table | bool:
        """False if the cases are too many, and True if some fail, which only those that worlds have may."""
        values = list(zip(whose, options, strict=True))
        rows = [
            list(zip(*(some for n, some in values if n == number), strict=True)) for number in range(count)
        ]
        widths = list(map(len, rows))
        if prod(widths) > _LONGEST or prod(len(set(some)) for some in rows) > _FEW:
            return False
        cases = list(zip(*product(*map(range, widths)), strict=True))
        arguments = [
            [some] * prod(widths) if number is None else map(some.__getitem__, cases[number])
            for number, some in values
        ]
        try:
            results = tuple(map(self.function, *arguments))
        except RuleError:
            return True
        if results.count(results[0]) == len(results):
            return lambda sources: results[0]
        if count == 1:
            return lambda sources: Choice(sources[0], results)
        numbers = {result: number for number, result in enumerate(dict.fromkeys(results))}
        table = list(map(numbers.__getitem__, results))
        return partial(_looked_up, widths, np.array(table, dtype_for(0, len(numbers))), tuple(numbers))


def _looked_up(widths: list[int], table: Array, options: tuple[Any, ...], sources: list[Codes]) -> Value:
    joint, dtype = sources[0].array, dtype_for(0, len(table))
    for position in range(1, len(widths)):
        joint = np.multiply(joint, widths[position], dtype=dtype)
        np.add(joint, sources[position].array, out=joint, dtype=dtype)
    return Choice(Codes(indexed(table, joint)), options)
