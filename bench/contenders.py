"""One registration, as ICP Lab and each peer run it: from loaded points to pose."""

import json
import math
import multiprocessing
import os
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import open3d

from harness import (Bench, Contender, Crash, Timing, assignments, command_of, figure, homogeneous,
                     moved, output_of, ratio, root_mean_square, timed)

OURS = "ICP Lab"
COMMON_METHODS = ["point_to_point", "point_to_plane", "gicp"]
PEER_METHODS = {
    "small_gicp": COMMON_METHODS + ["vgicp"],
    "Open3D": COMMON_METHODS,
    "PCL": COMMON_METHODS + ["symmetric"],
}
SMALL_GICP = os.environ.get("ICPLAB_SMALL_GICP", "")
PEERS = [name for name in PEER_METHODS if name != "small_gicp" or SMALL_GICP]
NEIGHBORS = 10
QUICK = 30  # milliseconds. Below this, a peer's time is the better of two runs in one process.

pipelines = open3d.pipelines.registration
ESTIMATORS = {
    "point_to_point": pipelines.TransformationEstimationPointToPoint,
    "point_to_plane": pipelines.TransformationEstimationPointToPlane,
    "gicp": pipelines.TransformationEstimationForGeneralizedICP,
}


@dataclass
class Clouds:
    source: Path
    target: Path
    sample: Any  # of the source, for comparing poses
    dimension: int

    @staticmethod
    def write(folder: Path, source: Any, target: Any) -> "Clouds":
        np.save(folder / "source.npy", np.ascontiguousarray(source))
        np.save(folder / "target.npy", np.ascontiguousarray(target))
        sample = source[:: 1 + len(source) // 5000].copy()
        dimension = 3 if source[:, 2].any() or target[:, 2].any() else 2
        return Clouds(folder / "source.npy", folder / "target.npy", sample, dimension)


@dataclass
class Problem:
    clouds: Clouds
    method: str
    threshold: float
    agreement: float  # two poses agree if they put the source's points this close, as an RMS
    voxel: float = 0
    max_iterations: int = 100
    translation_tolerance: float = 1e-3
    rotation_tolerance_deg: float = 0.1
    patience: float = 6  # seconds that a peer may take for all its repeats

    def settings(self) -> dict[str, Any]:
        keys = "method threshold voxel max_iterations translation_tolerance rotation_tolerance_deg"
        return {key: getattr(self, key) for key in keys.split()} | {"neighbors": NEIGHBORS}

    def peers(self) -> list[str]:
        """The peers know no lines in a plane, so in 2D they share only point-to-point."""
        if self.clouds.dimension == 2 and self.method != "point_to_point":
            return []
        return [name for name in PEERS if self.method in PEER_METHODS[name]]

    def gap(self, first: Timing, second: Timing) -> float:
        one, other = (moved(homogeneous(timing.answer["T_target_source"]), self.clouds.sample)
                      for timing in (first, second))
        return root_mean_square(one - other)


def our_command(bench: Bench, problem: Problem, threads: int) -> list[str]:
    cell = {"cell": problem.threshold} if problem.method == "vgicp" else {}
    return command_of(bench.program, "icp", source=problem.clouds.source,
                      target=problem.clouds.target, **problem.settings(), **cell, drop_piles=False,
                      rivals=False, timing=True, threads=threads)


def our_timing(output: bytes) -> Timing:
    result = json.loads(output)
    return Timing(result.pop("timing_ms")["register"], result)


def run_ours(bench: Bench, problem: Problem, **variables: str) -> Timing:
    return our_timing(output_of(our_command(bench, problem, 1), None, **variables))


def out_of_time(problem: Problem, repeat: int) -> Timing:
    return Timing(math.inf, f"over {problem.patience / repeat:g} s")


def run_program(program: str, problem: Problem, repeat: int, **extra: Any) -> Timing:
    command = [program, str(problem.clouds.source), str(problem.clouds.target)]
    command += assignments(**problem.settings(), repeat=repeat, **extra)
    try:
        result = json.loads(output_of(command, problem.patience))
    except subprocess.TimeoutExpired:
        return out_of_time(problem, repeat)
    except (Crash, json.JSONDecodeError):  # nan ends in one or the other
        return Timing(math.inf, "no pose")
    return Timing(result["ms"], result)


def open3d_cloud(points: Any) -> Any:
    return open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))


def load_for_open3d(path: Path, voxel: float, corner: int) -> Any:
    """Open3D starts its voxels at the lowest point. One far extra point lines them up with ours."""
    cloud = open3d_cloud(np.load(path))
    if voxel > 0:
        cloud.points.append(np.full(3, (0.5 - corner) * voxel))
    return cloud


def register_with_open3d(source: Any, target: Any, problem: Problem, updates: int) -> Any:
    if problem.voxel > 0:
        source, target = (cloud.voxel_down_sample(problem.voxel) for cloud in (source, target))
    for cloud in {"point_to_plane": [target], "gicp": [source, target]}.get(problem.method, []):
        cloud.estimate_normals(open3d.geometry.KDTreeSearchParamKNN(NEIGHBORS))
    register = (pipelines.registration_generalized_icp if problem.method == "gicp"
                else pipelines.registration_icp)
    criteria = pipelines.ICPConvergenceCriteria(0, 0, updates)
    estimator = ESTIMATORS[problem.method]()
    return register(source, target, problem.threshold, np.eye(4), estimator, criteria)


def time_open3d(problem: Problem, updates: int) -> Timing:
    source = load_for_open3d(problem.clouds.source, problem.voxel, 2000)
    target = load_for_open3d(problem.clouds.target, problem.voxel, 3000)
    milliseconds, result = timed(partial(register_with_open3d, source, target, problem, updates))
    return Timing(milliseconds, {"T_target_source": np.array(result.transformation)})


def run_open3d(problem: Problem, updates: int, repeat: int) -> Timing:
    """In a child process, since a running registration cannot be interrupted."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=lambda: sender.send(
        min((time_open3d(problem, updates) for _ in range(repeat)), key=lambda t: t.milliseconds)))
    child.start()
    sender.close()
    try:
        if not receiver.poll(problem.patience):
            return out_of_time(problem, repeat)
        timing: Timing = receiver.recv()
        return timing
    except EOFError:
        return Timing(math.inf, "no pose")
    finally:
        child.kill()
        child.join()


def peer_contenders(bench: Bench, problem: Problem, ours: Timing) -> dict[str, Contender]:
    """Open3D cannot stop by the size of a step, so it makes as many updates as we did."""
    if ours.answer["iterations"] == 0:  # no pose to compare with
        return {}
    repeat = 2 if ours.milliseconds < QUICK else 1
    contenders: dict[str, Contender] = {
        "small_gicp": partial(run_program, SMALL_GICP, problem, repeat, optimizer="gn",
                              voxel_resolution=problem.threshold),
        "Open3D": partial(run_open3d, problem, ours.answer["iterations"], repeat),
        "PCL": partial(run_program, str(bench.built / "pcl_peer"), problem, repeat),
    }
    return {name: contenders[name] for name in problem.peers()}


@dataclass
class Race:
    problem: Problem
    ours: Timing
    peers: dict[str, Timing]

    def lead_over(self, name: str) -> float | None:
        """How many times as long the peer took, if it reached our pose."""
        peer = self.peers.get(name)
        if peer is None or math.isinf(peer.milliseconds):
            return None
        agrees = self.problem.gap(self.ours, peer) <= self.problem.agreement
        return peer.milliseconds / self.ours.milliseconds if agrees else None

    def least_lead(self, names: list[str]) -> float | None:
        return min(filter(None, map(self.lead_over, names)), default=None)

    def cell(self, name: str) -> str:
        peer, lead = self.peers.get(name), self.lead_over(name)
        if peer is None or math.isinf(peer.milliseconds):
            return str(peer.answer) if peer else ""
        gap = f"{figure(1000 * self.problem.gap(self.ours, peer))} mm off"
        return f"{figure(peer.milliseconds)} ({ratio(lead) if lead else gap})"


def race(bench: Bench, problem: Problem) -> Race:
    ours = partial(run_ours, bench, problem)
    # PCL is by far the slowest, so more rounds would cost much and decide nothing.
    timings = bench.by_turns({OURS: ours, **peer_contenders(bench, problem, ours())}, once="PCL")
    return Race(problem, timings.pop(OURS), timings)
