"""Looks keys up in a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rulebrew.lowering.tables import LookUp
from rulebrew.problems import listed
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.showing import shown
from rulebrew.runtime.things import entry_of


def index_of(code: LookUp, cells: Sequence[Any]) -> Callable[..., Any]:
    """A function from plain keys to their cell. With no `cells`, it gives the cell's number."""
    table, level = code.table, code.level

    @lru_cache(maxsize=1024)
    def find(*keys: Any) -> Any:
        found = level.find(list(map(entry_of, keys)), table.match_all)
        if table.match_all:
            return tuple(found)
        if not found:
            raise messages.NO_ROW.error(name=table.id, key=listed(shown(key, "en") for key in keys))
        return cells[found[0] - 1] if cells else found[0]

    return find
