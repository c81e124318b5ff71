"""Exact odds, against icepool."""

import importlib
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import rulebrew
from measure import HERE, SKIRMISH, Row, agree, side_by_side, timed
from peers import icepool_odds
from peers.icepool_odds import Blow, chances

_CUTOFF = Fraction(1, 10**9)


def _swordsman(strength: int | str) -> str:
    return f"creature(level=5, strength={strength}, max_hp=30, weapon=longsword)"


def _blow(strength: int, max_hp: int) -> Blow:
    modifier = (strength - 10) // 2
    return Blow(bonus=modifier + 3, modifier=modifier, ac=14, max_hp=max_hp, toughness=10, shift=1)


def _on_new_sheets(job: str, ours: Callable[[int, int], Any], theirs: Callable[[int, int], Any]) -> Row:
    for max_hp in (12, 24, 47):
        agree(job, ours(15, max_hp), theirs(15, max_hp))
    numbers = count(), count()

    def next_sheet(way: Callable[[int, int], Any], numbers: Iterator[int]) -> None:
        number = next(numbers)
        way(8 + number % 11, 20 + number)

    ways = (partial(next_sheet, way, own) for way, own in zip((ours, theirs), numbers, strict=True))
    return Row(job, "icepool", *side_by_side(*ways, turns=41), 2)


def _swept(rules: rulebrew.Rules) -> Row:
    job, call = (
        "330 Manuscript attacks in one sweep",
        f"attack({_swordsman('s')}, creature(max_hp=h, armor=chain_shirt))",
    )

    def ours() -> list[Any]:
        return rules.sweep(call, {"s": "8..18", "h": "20..49"}).measured

    def theirs() -> list[Any]:
        return [icepool_odds.attack(_blow(strength, hp)) for strength in range(8, 19) for hp in range(20, 50)]

    agree(job, ours(), theirs())
    return Row(job, "icepool", *side_by_side(ours, theirs, turns=5))


def attacks() -> Iterator[Row]:
    skirmish, manuscript = (rulebrew.load(game, HERE / "flurry.yaml") for game in (SKIRMISH, "manuscript"))
    yield _on_new_sheets(
        "One skirmish attack, new sheets",
        lambda strength, hp: skirmish.odds(f"attack(knight(strength={strength}), duelist(max_hp={hp}))"),
        lambda strength, hp: icepool_odds.skirmish_attack((strength - 10) // 2, hp),
    )
    # A sum is no plain number, so a call that has one is parsed, checked and compiled anew.
    for sheets, plus in (("new sheets", ""), ("newly worded", " + 0")):
        yield _on_new_sheets(
            f"One Manuscript attack, {sheets}",
            lambda strength, hp, plus=plus: manuscript.odds(
                f"attack({_swordsman(strength)}, creature(max_hp={hp}{plus}, armor=chain_shirt))"
            ),
            lambda strength, hp: icepool_odds.attack(_blow(strength, hp)),
        )
    yield _swept(manuscript)
    target = "creature(max_hp=60, armor=chain_shirt)"
    for game, rules, sheets, peer in (
        ("skirmish", skirmish, "knight, duelist", icepool_odds.skirmish_flurry),
        (
            "Manuscript",
            manuscript,
            f"{_swordsman(16)}, {target}",
            partial(icepool_odds.flurry, _blow(16, 60)),
        ),
    ):
        for number in (2, 4, 8):
            job = f"{number} {game} attacks in a row"
            ours = partial(rules.odds, f"flurry({sheets}, {number})", of=["target.hp"], budget=60)
            agree(job, ours()["target.hp"], peer(number))
            yield Row(job, "icepool", *side_by_side(ours, partial(peer, number), turns=41), 2)
    ours = partial(skirmish.odds, "duel(duelist, knight)", of=["red_wins"], budget=60)
    theirs = partial(icepool_odds.skirmish_duel, _CUTOFF)
    agree("Exact duel", abs(ours()["red_wins"][True] - theirs()) < _CUTOFF, True)
    yield Row("The skirmish duel, exactly", "icepool", *side_by_side(ours, theirs, turns=3), 2)


_DICE: dict[str, Callable[[Any], Any]] = {
    "100d6": lambda icepool: 100 @ icepool.d6,
    "30d20kh10": lambda icepool: icepool.d20.highest(30, 10),
    "8d10cs>=7": lambda icepool: 8 @ (icepool.d10 >= 7),
    "3d6!": lambda icepool: 3 @ icepool.d6.explode(depth=12),
}


def _fresh_icepool() -> Any:
    """icepool keeps every answer for as long as it is loaded, and Rulebrew keeps none."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    icepool = importlib.import_module("icepool")
    chances((2 @ icepool.d(3).explode(depth=1)) + icepool.d(5).highest(3, 2) >= 4)
    return icepool


def dice() -> Iterator[Row]:
    rules, loaded = rulebrew.load(), dict(sys.modules)
    for call, build in _DICE.items():
        ours, theirs = rules.odds(call)["value"], chances(build(_fresh_icepool()))
        agree(call, max(abs(ours[total] - chance) for total, chance in theirs.items()) < 2 * _CUTOFF, True)
        times = []
        for turn in range(1, 10):
            icepool = _fresh_icepool()
            rules.odds(f"{turn}d3! + 3d5kh2")
            times.append((timed(partial(rules.odds, call)), timed(lambda: chances(build(icepool)))))  # noqa: B023
        yield Row(f"`{call}`", "icepool", *map(median, zip(*times, strict=True)), 5)
    sys.modules.update(loaded)
