"""How often is the verdict wrong? Seeded trials on random rooms and on real pairs.

usage: verdict_trials.py EXPERIMENT DATA_FOLDER [TRIALS [FIRST_SEED [PROCESSES]]]
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

import rooms
from harness import experiment, homogeneous
from rooms import Array, Random, make_pose

GROUPS = 2 * ["2D rooms", "3D rooms"] + ["real pairs", "Intel log"]
GROUPS += ["2D partial overlap", "3D partial overlap", "2D sparse", "3D sparse"]
MAP_ORIGIN = np.array([100.0, 100, 0])
METHODS = ["auto", "auto", "point_to_point", "point_to_plane", "gicp"]

# Source, target and reference under pairs/, and how large the scene is beside a room.
PAIRS = [
    ("small_gicp/source.ply", "small_gicp/target.ply", "small_gicp/T_target_source.txt", 1.0),
    ("bunny/bun045.ply", "bunny/bun000.ply", "bunny/T_bun000_bun045.txt", 0.02),
    ("3dmatch/source.ply", "3dmatch/target.ply", "3dmatch/T_target_source.txt", 1.0),
] + [
    (f"libpointmatcher/{source}", f"libpointmatcher/{target}", f"libpointmatcher/{pose}", 1.0)
    for source, target, pose in [
        ("car_cloud401.csv", "car_cloud400.csv", "T_car400_car401.txt"),
        ("cloud.00001.vtk", "cloud.00000.vtk", "T_cloud0_cloud1.txt"),
        ("2D_twoBoxes.csv", "2D_oneBox.csv", "T_oneBox_twoBoxes.txt"),
    ]
]


@dataclass
class Problem:
    source: Path
    target: Path
    truth: Array
    dimension: int
    size: float = 1.0
    pivot: Array = field(default_factory=lambda: np.zeros(3))  # where errors are measured


@dataclass
class Outcome:
    group: str
    right: bool
    wrong: bool
    trusted: bool
    residual: float  # relative to the scene's size


def register(program: str, problem: Problem, init: Any, **settings: Any) -> Any:
    return experiment(program, "icp", source=problem.source, target=problem.target, threads=1,
                      init=init, truth=problem.truth.tolist(), **settings)


@cache
def real_problem(program: str, data: Path, number: int) -> Problem:
    """The references are loose, so the truth is where a run started at the reference ends."""
    if number < len(PAIRS):
        source, target, reference, size = PAIRS[number]
        rows = np.loadtxt(data / "pairs" / reference)
        paths = data / "pairs" / source, data / "pairs" / target
        problem = Problem(*paths, homogeneous(rows), rows.shape[1] - 1, size)
    else:
        drive = data / "kitti_raw_0005"
        scans = sorted((drive / "velodyne").glob("*.bin"))
        poses = [homogeneous(row.reshape(3, 4)) for row in np.loadtxt(drive / "poses_lidar.txt")]
        first = 20 * (number - len(PAIRS))
        later = first + 2 + number % 5
        problem = Problem(scans[later], scans[first], np.linalg.inv(poses[first]) @ poses[later], 3)
    result = register(program, problem, problem.truth.tolist(), rivals=False)
    problem.truth = homogeneous(np.array(result["T_target_source"]))
    return problem


def write_problem(folder: Path, clouds: tuple[Array, Array, Array], dimension: int) -> Problem:
    source, target, truth = clouds
    for name, points in ("source.bin", source), ("target.bin", target):
        np.pad(points, ((0, 0), (0, 1))).astype("<f4").tofile(folder / name)
    return Problem(folder / "source.bin", folder / "target.bin", truth, dimension)


@cache
def intel_scans(data: Path) -> list[tuple[Array, Array]]:
    """Points and pose of each laser scan, after SLAM has corrected the poses."""
    scans = []
    for line in (data / "carmen" / "intel.gfs.log").read_text().splitlines():
        if line.startswith("FLASER"):
            beams = int(line.split()[1])
            *ranges, x, y, yaw = map(float, line.split()[2 : beams + 5])
            angles = np.radians(np.arange(beams) * 180 / beams - 90)
            points = np.stack([np.cos(angles), np.sin(angles), 0 * angles], 1) * np.c_[ranges]
            pose = make_pose(yaw, np.array([x, y, 0]), 0, np.random.default_rng(0))
            scans.append((points[np.array(ranges) < 40], pose))
    return scans


def intel_problem(data: Path, folder: Path, random: Random) -> Problem:
    scans = intel_scans(data)
    first = int(random.integers(len(scans) - 1))
    (target, before), (source, after) = scans[first : first + 2]
    return write_problem(folder, (source, target, np.linalg.inv(before) @ after), 2)


def room_problem(group: str, folder: Path, random: Random) -> Problem:
    dimension = int(group[0])
    if "overlap" not in group:
        sensor = (rooms.sparse_sensor if "sparse" in group else rooms.random_sensor)(
            dimension, random
        )
        return write_problem(folder, rooms.scan_pair(sensor, random), dimension)
    # Half of them lie far from their origin, so that there are no lines of sight to go by.
    offset = MAP_ORIGIN * float(random.integers(2))
    source, target, truth = rooms.overlapping_pair(dimension, random)
    problem = write_problem(folder, (source + offset, target + offset, truth), dimension)
    problem.pivot = offset
    return problem


def random_start(problem: Problem, random: Random) -> Array:
    """Near the truth, moderately off, or anywhere up to 180 degrees off."""
    degrees, metres = [(5, 0.2), (30, 1.0), (180, 1.5)][random.integers(3)]
    solid = problem.dimension == 3
    shift = random.uniform(-1, 1, 3) * [1, 1, 0.2 * solid] * metres * problem.size
    yaw, tilt = np.radians(random.uniform(-1, 1, 2) * [degrees, min(degrees, 10) * solid])
    error = make_pose(yaw, shift, tilt, random)
    error[:3, 3] += problem.pivot - error[:3, :3] @ problem.pivot
    return np.asarray(problem.truth @ error)


def run_trial(program: str, data: Path, seed: int) -> Outcome:
    random = np.random.default_rng(seed)
    group = GROUPS[seed % len(GROUPS)]
    with tempfile.TemporaryDirectory() as folder:
        if group == "real pairs":
            problem = real_problem(program, data, int(random.integers(len(PAIRS) + 8)))
        elif group == "Intel log":
            problem = intel_problem(data, Path(folder), random)
        else:
            problem = room_problem(group, Path(folder), random)
        init = "global" if random.random() < 0.15 else random_start(problem, random).tolist()
        result = register(program, problem, init, method=str(random.choice(METHODS)))
    error = (homogeneous(np.array(result["T_target_source"])) - problem.truth) @ [*problem.pivot, 1]
    degrees, metres = result["rotation_error_deg"], float(np.linalg.norm(error)) / problem.size
    return Outcome(
        group,
        right=degrees < 0.5 and metres < 0.05,
        wrong=degrees > 3 or metres > 0.3,
        trusted=result["verdict"] == "trusted",
        residual=np.inf if result["rmse"] is None else result["rmse"] / problem.size,
    )


def best_residual_rule(right: list[Outcome], wrong: list[Outcome]) -> tuple[float, float]:
    """The threshold on rmse, chosen with hindsight, whose larger error rate is the smallest."""
    good, bad = (np.array([outcome.residual for outcome in some]) for some in (right, wrong))
    rates = [(float(np.mean(bad <= limit)), float(np.mean(good > limit))) for limit in good]
    return min(rates, key=max, default=(0, 0))


def print_row(name: str, outcomes: list[Outcome]) -> None:
    right = [outcome for outcome in outcomes if outcome.right]
    wrong = [outcome for outcome in outcomes if outcome.wrong]
    missed = sum(outcome.trusted for outcome in wrong) / max(len(wrong), 1)
    doubted = sum(not outcome.trusted for outcome in right) / max(len(right), 1)
    shares = (missed, doubted, *best_residual_rule(right, wrong))
    rates = " | ".join(f"{100 * share:.1f} %" for share in shares)
    print(f"| {name} | {len(outcomes)} | {len(wrong)} | {len(right)} | {rates} |")


def main() -> None:
    program, data = sys.argv[1], Path(sys.argv[2])
    trials = int(sys.argv[3]) if len(sys.argv) > 3 else 6000
    first = int(sys.argv[4]) if len(sys.argv) > 4 else 100000
    with ProcessPoolExecutor(int(sys.argv[5]) if len(sys.argv) > 5 else None) as pool:
        seeds = range(first, first + trials)
        outcomes = list(pool.map(partial(run_trial, program, data), seeds, chunksize=50))
    print("| Scenes | Trials | Wrong | Right | Wrong but trusted | Right but doubted "
          "| Best rmse rule: trusted | doubted |\n|---|---|---|---|---|---|---|---|")
    for group in dict.fromkeys(GROUPS):
        print_row(group, [outcome for outcome in outcomes if outcome.group == group])
    print_row("all", outcomes)


if __name__ == "__main__":
    main()
