"""Many runs at once, in batches that depend only on the seed and their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rulebrew import limits
from rulebrew.analysis.jobs import Job, Ready
from rulebrew.analysis.odds import counted
from rulebrew.analysis.outcomes import Outcomes, key_of
from rulebrew.analysis.running import Hands, new_seed
from rulebrew.analysis.sharing import shared_out
from rulebrew.runtime.one_world import OneWorld
from rulebrew.runtime.worlds import Play
from rulebrew.source.cache import collector_paused

_BATCH = 1 << 19
_THINGS = 4_800_000  # that all the worlds of a batch may hold together
_ITEMS = 16_000_000  # of one list, likewise

Counts = dict[str, dict[Any, int]]
Progress = Callable[[int, int], None]  # how much is done, and of how much


class Simulation(dict[str, Outcomes[int]]):
    """How often each result had each outcome."""

    runs: int
    seed: int

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "seed": self.seed,
            "counts": {label: {key_of(o): count for o, count in one.items()} for label, one in self.items()},
            "margins": {label: {key_of(o): one.margin(o) for o in one} for label, one in self.items()},
        }


class Batch(NamedTuple):
    seed: int
    number: int
    size: int


def simulate(
    ready: Ready, runs: int, seed: int | None = None, workers: int = 1, progress: Progress | None = None
) -> Simulation:
    if runs < 1:
        raise ValueError("runs must be at least 1")
    simulation = Simulation()
    simulation.runs, simulation.seed = runs, new_seed() if seed is None else seed
    # One plain run finds a runaway loop quickly, and shows how much room a world takes.
    pilot = Play(ready.program)
    with collector_paused():
        ready.play(OneWorld.start(pilot, Hands(simulation.seed)))
    most = max(256, min(_BATCH, _THINGS // max(1, len(pilot.roots)), _ITEMS // max(1, pilot.longest)))
    count = -(-runs // most)
    batches = (Batch(simulation.seed, number, (runs + number) // count) for number in range(count))
    totals = {label: Counter[Any]() for label in ready.request.results}
    done, things = 0, runs // count * len(pilot.roots)
    if (workers := min(workers, count)) > 1:
        finished = shared_out(partial(_batch_runner, ready.job, things), batches, workers)
    else:
        finished = map(_batch_runner(ready, things), batches)
    for size, counts in finished:
        for label, counter in counts.items():
            totals[label].update(counter)
        if progress:
            progress(done := done + size, runs)
    simulation.update(
        {label: Outcomes.gathered(totals[label], f, runs) for label, f in ready.request.results.items()}
    )
    return simulation


def _batch_runner(ready: Ready | Job, things: int) -> Callable[[Batch], tuple[int, Counts]]:
    """For batches of about so many things. Another process is given the job, and makes it ready itself."""
    from rulebrew.runtime.columns.grouping import tally
    from rulebrew.runtime.columns.sampled import Sampled
    from rulebrew.runtime.columns.store import Room

    call, room = Ready(ready) if isinstance(ready, Job) else ready, Room(things)

    def run(batch: Batch) -> tuple[int, Counts]:
        # Many worlds together take every path that any of them takes, so they may take more steps.
        play = Play(call.program, 10 * limits.RUN_STEPS)
        with collector_paused():
            _, results = call.play(Sampled.start(play, batch.size, batch.seed, batch.number, room))
        return batch.size, {
            label: counted(tally(value, batch.size), call) for label, value in results.items()
        }

    return run
