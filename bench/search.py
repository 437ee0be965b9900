"""The section search: our neighbour search beside nanoflann's."""

import json
import math
from functools import partial
from pathlib import Path

from clouds import REAL_PAIRS, made_pair
from contenders import Clouds
from harness import Bench, Table, Timing, figure, output_of, ratio

STEPS = {
    "build": "Tree",
    "nearest": "Nearest",
    "again": "Nearest again",
    "neighbors": "10 neighbours",
}


def run_search(program: Path, clouds: Clouds) -> Timing:
    result = json.loads(output_of([str(program), str(clouds.source), str(clouds.target)]))
    return Timing(sum(result[step] for step in STEPS), result)


def compare(bench: Bench, clouds: Clouds) -> list[str]:
    timings = bench.by_turns({name: partial(run_search, bench.built / name, clouds)
                              for name in ("search", "nanoflann_peer")})
    ours, theirs = (timing.answer for timing in timings.values())
    agree = all(math.isclose(ours[key], theirs[key], rel_tol=1e-4)
                for key in ("distance", "support"))
    return [f"{figure(ours[step])}; {figure(theirs[step])} "
            f"({ratio(theirs[step] / ours[step]) if agree else 'neighbours differ'})"
            for step in STEPS]


def search(bench: Bench) -> None:
    table = Table("The search alone (ms of ICP Lab; of nanoflann)", ["Row", *STEPS.values()])
    for pair in REAL_PAIRS:
        if bench.wants(pair.name) and bench.has(pair.source, pair.target):
            table.add(pair.name, *compare(bench, pair.load(bench)))
    for label, count in {"10k": 10**4, "1M": 10**6}.items():
        if bench.wants(f"ellipsoids, {label}"):
            table.add(f"ellipsoids, {label}", *compare(bench, made_pair(bench, count, 3)))
