"""The sections pairs, awkward and instructions: one registration beside the peers, one thread."""

from functools import partial
from statistics import geometric_mean
from typing import Iterator

import numpy as np

import rooms
from clouds import KITTI, LIDAR, REAL_PAIRS, RealPair, displaced
from contenders import (COMMON_METHODS, PEERS, Clouds, Problem, Race, peer_contenders, race,
                        run_ours)
from harness import Bench, Contender, Table, figure, ratio
from rooms import Array

FASTEST_PEERS = ["small_gicp", "Open3D"]
AWKWARD_POINTS = 20000


def real_problems(bench: Bench, pair: RealPair) -> Iterator[tuple[str, Problem]]:
    methods = COMMON_METHODS + ["vgicp", "symmetric"]
    rows = [(f"{pair.name}, voxel {voxel}, {method}", voxel, method)
            for voxel in pair.voxels for method in methods]
    rows = [row for row in rows if bench.wants(row[0])]
    if not rows or not bench.has(pair.source, pair.target):
        return
    clouds = pair.load(bench)
    for name, voxel, method in rows:
        yield name, Problem(clouds, method, pair.threshold, pair.agreement, voxel,
                            translation_tolerance=pair.tolerance)


def compare(bench: Bench, title: str, problems: Iterator[tuple[str, Problem]]) -> None:
    table = Table(title, ["Row", "Points", "Updates", "ICP Lab", *PEERS, "Ratio"])
    leads = {}
    for name, problem in problems:
        if not problem.peers():
            continue
        result = race(bench, problem)
        lead, ours = result.least_lead(FASTEST_PEERS), result.ours.answer
        table.add(name, f"{ours['points']['source']['used']:,}", ours["iterations"],
                  figure(result.ours.milliseconds), *map(result.cell, PEERS),
                  ratio(lead) if lead else "")
        if lead:
            leads[name] = lead
    if leads:
        weakest = min(leads, key=lambda name: leads[name])
        peers = " and ".join(name for name in FASTEST_PEERS if name in PEERS)
        print(f"\nRatio is to the fastest that reaches our pose, of {peers}. Geometric mean of "
              f"{len(leads)}: {ratio(geometric_mean(leads.values()))}. "
              f"Least: {ratio(leads[weakest])} ({weakest}).")


def pairs(bench: Bench) -> None:
    compare(bench, "Real pairs (ms, one thread)",
            (row for pair in REAL_PAIRS for row in real_problems(bench, pair)))


def awkward_clouds() -> dict[str, tuple[Array, Array, float]]:
    """Source, target and threshold."""
    random = np.random.default_rng(1)
    room = rooms.random_room(random)
    sensor = rooms.Sensor(3, False, 2 * np.pi, 0.005, AWKWARD_POINTS, 1, 0)
    source, target = (sensor.scan(room, np.eye(4), random) for _ in range(2))
    near = partial(displaced, degrees=1, shift=[0.05, -0.03, 0.02])
    few, half, length = AWKWARD_POINTS // 5, AWKWARD_POINTS // 2, room.size[0]
    piled = [np.vstack([cloud[:half], np.tile(target[0], (half, 1))]) for cloud in (source, target)]
    tripled = [cloud[: AWKWARD_POINTS // 3].repeat(3, axis=0) for cloud in (source, target)]
    lattice = 0.25 * np.indices((27, 27, 27), dtype=float).reshape(3, -1).T
    line = np.outer(np.linspace(0, 10, AWKWARD_POINTS), [0.8, 0.48, 0.36])
    ends = source[source[:, 0] < 0.6 * length], target[target[:, 0] > 0.4 * length]
    # A fifth of the source has no counterpart, and the gate lets it search the whole target.
    strays = np.vstack([source[few:], random.normal(room.size / 2, 2 * length, (few, 3))])
    return {
        "duplicates, three of each": (near(tripled[0]), tripled[1], 1),
        "duplicates, half in a pile": (near(piled[0]), piled[1], 1),
        "lattice": (near(lattice), lattice, 1),
        "line": (near(line), line, 1),
        "little overlap": (near(ends[0]), ends[1], 0.2),
        "far start": (displaced(source, 20, [2 * length, length, 1]), target, 10 * length),
        "huge gate": (near(source), target, 1e6),
        "huge gate, strays": (near(strays), target, 1e6),
    }


def awkward_problems(bench: Bench) -> Iterator[tuple[str, Problem]]:
    for name, (source, target, threshold) in awkward_clouds().items():
        clouds = Clouds.write(bench.scratch, source, target)
        for method in COMMON_METHODS:
            if bench.wants(f"{name}, {method}"):
                yield f"{name}, {method}", Problem(clouds, method, threshold, agreement=0.02,
                                                   max_iterations=30, patience=2)


def awkward(bench: Bench) -> None:
    compare(bench, "Awkward clouds (ms, one thread)", awkward_problems(bench))


def instructions(bench: Bench) -> None:
    """Each cell has our time, and the ratio to the peer."""
    sets, peer = ["avx512", "avx2", "baseline"], PEERS[0]
    table = Table("Instruction sets (ms, one thread)", ["Row", peer, *sets, "Same result"])
    for name, problem in (row for pair in (LIDAR, KITTI) for row in real_problems(bench, pair)):
        if problem.voxel == 0 or peer not in problem.peers():
            continue
        ours: dict[str, Contender] = {
            word: partial(run_ours, bench, problem, ICPLAB_INSTRUCTIONS=word)
            for word in sets if bench.can_use(word)}
        theirs = peer_contenders(bench, problem, ours["baseline"]())[peer]
        timings = bench.by_turns({**ours, peer: theirs})
        cells = dict.fromkeys(sets, "")
        for word in ours:
            lead = Race(problem, timings[word], timings).lead_over(peer)
            remark = ratio(lead) if lead else "poses differ"
            cells[word] = f"{figure(timings[word].milliseconds)} ({remark})"
        same = all(timings[word].answer == timings["baseline"].answer for word in ours)
        table.add(name, figure(timings[peer].milliseconds), *cells.values(),
                  "yes" if same else "NO")
