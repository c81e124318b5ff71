"""What all the worlds of one call of `odds` share: the chances of dice, and which state has been written."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from rulebrew import dice
from rulebrew.runtime.budget import Budget
from rulebrew.runtime.columns.arrays import chosen, wholes
from rulebrew.runtime.columns.codes import Codes, dtype_for
from rulebrew.runtime.columns.forgetting import Memory
from rulebrew.runtime.columns.slots import Slot
from rulebrew.runtime.columns.weights import Chances, Weights
from rulebrew.runtime.one_world import check_faces
from rulebrew.runtime.values import Value

_NOTHING = Fraction()


class Search:
    def __init__(self, budget: Budget, memory: Memory) -> None:
        self.budget, self.memory = budget, memory
        self.clock = 0
        self.splits = 0  # of any worlds, by a roll or a call
        self.written: dict[Slot, int] = {}  # when each was last, in any world
        self._dice: dict[Any, tuple[Chances, Fraction | int]] = {}

    def wrote(self, slot: Slot) -> None:
        self.clock = self.written[slot] = self.clock + 1

    def written_since(self, time: int) -> list[Any]:
        if time == self.clock:
            return []
        return [slot for slot, last in self.written.items() if last > time and self.memory.keeps(slot)]

    def chances_of(self, pool: Any, faces: bool) -> Chances:
        """With the total, or the faces, as the value of None."""
        table, missing = self._dice.get((pool, faces), (None, 0))
        if not table or (missing and missing > self.budget.share):
            outcomes, weights, denominator = self._odds_of(pool, faces)
            missing = (lost := denominator - sum(weights)) and Fraction(lost, denominator)
            values = {None: _column(outcomes)}
            table = Chances(np.array([len(weights)]), Weights.of(weights, denominator), values)
            self._dice[pool, faces] = table, missing
        self.budget.cuts += bool(missing)
        return table

    def _odds_of(self, pool: Any, faces: bool) -> dice.Distribution:
        if type(pool) not in (dice.Pool, dice.Mix):
            return dice.Distribution([() if faces else pool], [1], 1)
        if faces:
            check_faces(pool)
        odds_of = dice.faces_distribution if faces else dice.distribution
        return odds_of(pool, self.budget.share / 16 if pool.explodes else _NOTHING, self.budget.spend)


def _column(outcomes: Sequence[Any]) -> Value:
    low, high = outcomes[0], outcomes[-1]
    if set(map(type, outcomes)) == {int} and (dtype := dtype_for(low, high)):
        return wholes(np.array(outcomes, dtype), low, high)
    return chosen(Codes(np.arange(len(outcomes))), tuple(outcomes))
