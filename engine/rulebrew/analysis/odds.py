"""Exact odds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from rulebrew import dice, limits
from rulebrew.analysis.jobs import Ready
from rulebrew.analysis.outcomes import Outcomes, key_of, outcome_of
from rulebrew.checker import code as c
from rulebrew.problems import RuleError
from rulebrew.runtime.budget import Budget
from rulebrew.source.cache import collector_paused


class Odds(dict[str, Outcomes[Fraction]]):
    """The outcomes of each result. `unresolved` is the chance cut off from what never surely ends."""

    unresolved: Fraction

    def as_json(self) -> dict[str, Any]:
        return {
            "odds": {
                label: {key_of(outcome): f"{p.numerator}/{p.denominator}" for outcome, p in outcomes.items()}
                for label, outcomes in self.items()
            },
            "unresolved": str(self.unresolved),
        }


def exact_odds(ready: Ready, seconds: float = limits.ODDS_SECONDS) -> Odds:
    match ready.request.steps:
        case (c.Assign(_, c.Roll(c.Constant(pool), False, at)),) if "value" in ready.request.results:
            # Bare dice need no worlds, nor the time that NumPy takes to load.
            budget = Budget(seconds)
            try:
                outcomes, weights, denominator = dice.distribution(pool, budget.share, budget.spend)
            except RuleError as error:
                raise error.placed(at) from None
            chances = zip(outcomes, [Fraction(weight, denominator) for weight in weights], strict=True)
            return _odds(
                {"value": Outcomes(chances, ready.request.results["value"])}, sum(weights), denominator
            )
    return odds_of_each(ready, [()], seconds)[0]


@collector_paused()
def odds_of_each(ready: Ready, cases: Sequence[Sequence[Any]], seconds: float) -> list[Odds]:
    """The odds for each set of values of the job's `inputs`, all worked out together."""
    from rulebrew.runtime.columns.forgetting import forgetfully
    from rulebrew.runtime.columns.grouping import weigh
    from rulebrew.runtime.columns.weighted import Weighted

    budget = Budget(seconds)

    def play(memory: Any) -> tuple[Any, dict[str, Any]]:
        start = Weighted.start(ready.program, budget, memory, len(cases))
        return ready.play(start, *map(start.by_origin, zip(*cases, strict=True)))

    worlds, results = forgetfully(play)
    fields, origins, weights = ready.request.results, worlds.origins, worlds.weights
    weighed = [weigh(value, origins, weights, len(cases)) for value in results.values()]
    resolved, denominator = weights.summed(origins, len(cases)).array.tolist(), weights.denominator
    return [
        _odds(
            {
                label: Outcomes.gathered(counted(values, ready), fields[label], None, denominator)
                for label, values in zip(results, of_results, strict=True)
            },
            in_all,
            denominator,
        )
        for in_all, *of_results in zip(resolved, *weighed, strict=True)
    ]


def _odds(outcomes: dict[str, Outcomes[Fraction]], resolved: int, denominator: int) -> Odds:
    odds = Odds(outcomes)
    odds.unresolved = Fraction(denominator - resolved, denominator)
    return odds


def counted(weights: Iterable[tuple[Any, int]], ready: Ready) -> dict[Any, int]:
    """Different things may be one outcome: either of two bandits is `bandit`."""
    outcomes: dict[Any, int] = {}
    for value, weight in weights:
        outcome = value if type(value) is int else outcome_of(value, ready.lang)
        outcomes[outcome] = outcomes.get(outcome, 0) + weight
    return outcomes
