"""Closures that apply an operation to its operands, each as quickly as that sort of operation allows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulebrew.checker.code import Span
from rulebrew.problems import RuleError
from rulebrew.runtime.values import UNSET, Listing, Value, items_of
from rulebrew.runtime.worlds import Evaluate, Worlds

MODEST = 1 << 29


def unary(function: Callable[..., Value], operand: Evaluate, at: Span) -> Evaluate:
    def evaluate(w: Worlds) -> Value:
        try:
            return function(operand(w))
        except RuleError as error:
            raise error.placed(at) from None

    return evaluate


def binary(function: Callable[..., Value], left: Evaluate, right: Evaluate, at: Span) -> Evaluate:
    def evaluate(w: Worlds) -> Value:
        try:
            return function(left(w), right(w))
        except RuleError as error:
            raise error.placed(at) from None

    return evaluate


def looking_up(
    function: Callable[..., Value], left: Evaluate, right: Evaluate, on_wholes: Any, at: Span
) -> Evaluate:
    """For what is slow on each option of a choice, as comparing things is."""

    def evaluate(w: Worlds) -> Value:
        one, other = left(w), right(w)
        if type(one) is int and type(other) is int:
            return on_wholes(one, other)
        try:
            if w.settles and (found := w.looked_up(function, (one, other))) is not UNSET:
                return found
            return function(one, other)
        except RuleError as error:
            raise error.placed(at) from None

    return evaluate


def arithmetic(
    on_wholes: Callable[[int, int], Any],
    function: Callable[..., Value],
    left: Evaluate,
    right: Evaluate,
    constant: Value,
    at: Span,
) -> Evaluate:
    """Most arithmetic is on two modest whole numbers, which Python's own operators get right."""
    fixed = constant if type(constant) is int else None

    def evaluate(w: Worlds) -> Value:
        one, other = left(w), right(w) if fixed is None else fixed
        try:
            if (
                type(one) is int
                and type(other) is int
                and -MODEST < (result := on_wholes(one, other)) < MODEST
            ):
                return result
        except ZeroDivisionError:
            pass
        try:
            return function(one, other)
        except RuleError as error:
            raise error.placed(at) from None

    return evaluate


def counted(function: Callable[..., Value], name: str, at: Span, w: Worlds, *values: Value) -> Value:
    """An operation on lists, whose lengths count toward the limit on one run."""
    lengths = [len(items_of(v) if type(v) is Listing else v) for v in values if type(v) in (tuple, Listing)]
    w.play.spend(lengths[0] * lengths[-1] // 4 if name == "without" and lengths else sum(lengths) // 4, at)
    w.play.longest = max(w.play.longest, sum(lengths))
    if not w.settles or name != "in" or (result := w.looked_up(function, values)) is UNSET:
        result = function(*values)
    w.play.spend(len(result) // 50 if type(result) is tuple else 0, at)
    return result
