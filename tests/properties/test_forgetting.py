"""`odds` forgets and skips the items of lists that seem not to matter. It must still equal every `run`."""

import random
from functools import partial

import pytest
import yaml

import rulebrew
from properties.agreement import Enumeration, check_odds
from properties.random_rules import SEEDS
from rulebrew.runtime.columns import merging, weighted

WORLD = """
kinds:
  wound:
    plural: wounds
    fields: {includes: "list of wound = []", depth: whole = 1}
    state: {times: whole = 1}
    carries: [includes]
  creature:
    plural: creatures
    state: {hp: whole = 20, wounds: "list of wound = []", scars: "list of wound = []"}
    carries: [wounds]
wounds:
  cut: {}
  daze: {effects: [{modify: blow, add: this.times}]}
  crack: {includes: [daze]}
creatures: {orc: {}, veteran: {wounds: [cut(times=2)]}}
formulas:
  blow: {inputs: {who: creature}, value: 1}
actions:
  suffer:
    inputs: {who: creature, wound: wound}
    steps:
      - if wound in who.wounds:
          - who.wounds[wound].times += 1
      - else:
          - who.wounds += wound
  toggle:
    inputs: {who: creature, wound: wound}
    steps:
      - if not (wound in who.wounds):
          - who.wounds += wound
          - who.wounds[wound].times = 5
      - else:
          - who.wounds -= wound
"""
WOUNDS = ("cut", "cut", "daze", "crack", "cut(depth=2)")
CHANGES = ("suffer({}, {})", "suffer({}, {})", "toggle({}, {})", "{}.wounds += {}", "{}.wounds -= {}")
READINGS = (
    "blow({who})",
    "blow({who})",
    "(if {who} has {wound} then 2 else 0)",
    "count({who}.wounds)",
    "sum(w.times * w.depth for w in {who}.wounds if w == {wound})",
    "sum(w.times for w in {who}.scars)",
)


def case(seed):
    pick = random.Random(seed).choice

    def reading():
        return pick(READINGS).format(who=pick("aab"), wound=pick(WOUNDS[:4]))

    def change():
        if pick(range(8)) == 0:
            return {f"for w in {pick('ab')}.wounds": [pick(["suffer(b, w)", "a.scars += w", "w.times += 2"])]}
        wound = pick([pick(WOUNDS), f"(if heads then {pick(WOUNDS)} else {pick(WOUNDS)})"])
        return pick(CHANGES).format(pick("aab"), wound)

    def step():
        plain = pick([change(), change(), f"a.hp -= {reading()}"])
        return pick(
            [plain, {f"if {pick(['heads', 'turn == 4', 'turn > 2 and heads', 'a.hp < 17'])}": [plain]}]
        )

    rules, inputs = yaml.safe_load(WORLD), {"a": "creature", "b": "creature"}
    rules["actions"] |= {
        "strike": {
            "inputs": inputs | {"turn": "whole"},
            "steps": ["heads = 1d2 == 1", "a.hp -= 1", *(step() for _ in range(pick([2, 3, 4])))],
        },
        "bout": {
            "inputs": dict(inputs),
            "steps": [{"for turn in 1..5": [pick(["strike(a, b, turn)", "strike(a, b, 3)"])]}],
        },
    }
    call = f"bout({pick(['orc', 'veteran'])}, {pick(['orc', 'veteran'])})"
    return yaml.safe_dump(rules, sort_keys=False), call, ["a.hp", reading(), reading()]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_forgotten_never_changes_the_odds(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(weighted, "WORTH_JUDGING", 1)
    monkeypatch.setattr(merging, "WORTH_MERGING", 2)
    text, call, of = case(seed)
    (tmp_path / "rules.yaml").write_text(text, encoding="utf-8")
    rules = rulebrew.load(tmp_path / "rules.yaml")
    truth = Enumeration(partial(rules.run, call, of=of), 2**5)
    assert not truth.unseen and not truth.failures
    for one in of:
        assert check_odds(rules, call, [one], truth, 60)
