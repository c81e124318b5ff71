"""Simulation, against the same rules as ordinary Python."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import rulebrew
from measure import SKIRMISH, Row, agree, agree_within_noise, side_by_side
from peers import plain_manuscript, plain_skirmish

RUNS = 1_000_000
PARTY = ["duelist", "knight", "barbarian", "guard"]
FOES = ["veteran", "priest", "rogue", "bandit"]


def fight(party: list[str], foes: list[str]) -> str:
    return f"fight([{', '.join(party)}], [{', '.join(foes)}])"


def _row(job: str, rules: rulebrew.Rules, call: str, plain: Callable[[int, int], Any], must: float) -> Row:
    ours, theirs = rules.simulate(call, runs=200_000, seed=1), plain(200_000, 1)
    for result, counts in theirs.items():
        agree_within_noise(job, ours[result], counts)
    times = side_by_side(partial(rules.simulate, call, runs=RUNS, seed=2), partial(plain, RUNS, 2), turns=3)
    return Row(f"{job}, {RUNS:,} runs", "ordinary Python", *times, must)


def one_core() -> Iterator[Row]:
    yield _row("Skirmish duel", rulebrew.load(SKIRMISH), "duel(duelist, knight)", plain_skirmish.duels, 10)
    rules = rulebrew.load("manuscript")
    for job, sides, must in (("duel", (["duelist"], ["knight"]), 10), ("4 against 4", (PARTY, FOES), 3)):
        yield _row(f"Manuscript {job}", rules, fight(*sides), partial(plain_manuscript.fights, *sides), must)


def two_cores() -> Iterator[Row]:
    simulate = partial(rulebrew.load("manuscript").simulate, fight(PARTY, FOES), seed=1)
    agree("Two cores", simulate(runs=RUNS, workers=2), simulate(runs=RUNS, workers=1))
    for runs, turns in ((RUNS, 3), (4 * RUNS, 1)):
        times = side_by_side(*(partial(simulate, runs=runs, workers=n) for n in (2, 1)), turns=turns)
        yield Row(f"Manuscript 4 against 4, {runs:,} runs, two cores", "one core", *times, 1.7)
