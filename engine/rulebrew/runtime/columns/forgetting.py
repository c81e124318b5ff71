"""Forgets the items of lists in state that no rule looks at, so that worlds which differ only in those merge.

Blow after blow leaves countless sets of wounds, of which few matter to the next blow. Which do is seen
only as the rules run, so forgetting is a bet. If a rule does look at a forgotten item, `odds` starts again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import Any, TypeVar

from rulebrew.runtime.columns.slots import Slot
from rulebrew.runtime.things import entry_of

T = TypeVar("T")

_CHEAP = 0.25  # seconds, within which a lost bet is followed by another


class _Forgotten(Exception):
    """A rule has looked at an item that was forgotten."""


class Memory:
    def __init__(self, looked_at: set[Any], may_forget: bool) -> None:
        self.looked_at, self.may_forget = looked_at, may_forget
        self.forgotten: set[Any] = set()
        self.is_aside = False  # what is read now can change only the item that it belongs to
        self.item_of = cache(_item_of)

    def look_at(self, slot: Slot) -> None:
        """Makes `odds` start again if the state was forgotten."""
        if not self.is_aside:
            self.looked_at.add(item := self.item_of(slot))
            if item in self.forgotten:
                raise _Forgotten

    def keeps(self, slot: Slot) -> bool:
        return not self.forgotten or self.item_of(slot) not in self.forgotten

    def forget_unread(self, slots: Iterable[Slot], read_later: Iterable[Slot]) -> None:
        self.looked_at.update(map(self.item_of, read_later))
        if self.may_forget:
            self.forgotten |= set(map(self.item_of, slots)) - self.looked_at


def forgetfully(work_out: Callable[[Memory], T]) -> T:
    looked_at: set[Any] = {None}  # which stands for all state outside lists
    last_bet = monotonic() + _CHEAP
    while True:
        with suppress(_Forgotten):
            return work_out(Memory(looked_at, monotonic() < last_bet))


def _item_of(slot: Slot) -> Any:
    """The outermost item that some state is part of, if any, named alike each time that `odds` starts."""
    thing, leaf = slot
    for field, key in (*thing.path[1:], *([leaf] if type(leaf) is tuple else ())):
        if thing.root and getattr(field, "is_set", False):
            return thing.root.number, field, entry_of(key)
    return None
