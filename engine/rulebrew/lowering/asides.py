"""Finds steps that matter only to one item of a list, such as those that count how often a wound was had."""

from __future__ import annotations

from rulebrew.checker import code as c

_NAMES = (c.Local, c.EntryOf, c.Constant)


def item_of(step: c.If | c.Include) -> c.StateOf | None:
    """The item, if the step reads and writes nothing else, and cannot fail because of how that stands."""
    match step:
        case c.Include(owner, field, key):
            item, sides = c.StateOf(owner, field, key), [((step,), False)]
        case c.If(c.StateOf() as item, there, absent) | c.If(
            c.Choose(c.StateOf() as item, c.Constant(False), c.Constant(True)), absent, there
        ) if item.field.is_set:
            sides = [(there, True), (absent, False)]
        case _:
            return None
    is_named = type(item.owner) is c.Local and type(_unsure(item.key)) in _NAMES
    return item if is_named and all(_keep_to(item, *side) for side in sides) else None


def _unsure(code: c.Code) -> c.Code:
    return code.operands[0] if type(code) is c.Operation and code.name == "sure" else code


def _keep_to(item: c.StateOf, steps: tuple[c.Code, ...], is_there: bool) -> bool:
    is_own = item.field.owns  # an item of a list of refs is some other thing
    for step in steps:
        match step:
            case c.Include() if step[:3] == item:
                is_there = step.present
            case c.Write(c.Member() as member, field, None, _, value) if is_own and member[:3] == item:
                if not is_there or type(value) not in _NAMES or field.owns or field.type.form == "optional":
                    return False
            case _:
                return False
    return True
