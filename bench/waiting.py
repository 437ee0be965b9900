"""The section waiting: whole processes as users start them, sweeps, and the viewer's frames."""

import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any, Callable

import numpy as np

from clouds import KITTI, LIDAR, REAL_PAIRS, made_pair
from contenders import ESTIMATORS, OURS, open3d_cloud, pipelines
from harness import Bench, Table, Timing, command_of, figure, output_of, ratio, timed
from rooms import make_pose

Preparation = Callable[[], list[str]]  # writes the input, and returns the command to time
SWEPT_CASE, ANGLE = "bad_init", "init.rotation_deg"


def time_process(command: list[str]) -> Timing:
    return Timing(*timed(lambda: output_of(command)))


def large_icp(bench: Bench) -> list[str]:
    clouds = made_pair(bench, 10**6, 3)
    return command_of(bench.program, "icp", source=clouds.source, target=clouds.target)


def large_evaluation(bench: Bench) -> list[str]:
    """A million TUM poses on a rising circle, and a noisy copy."""
    seconds = np.arange(10**6) / 100
    yaw, zero = seconds / 50, 0 * seconds
    rows = np.stack([seconds, 50 * np.sin(yaw), -50 * np.cos(yaw), seconds / 100,
                     zero, zero, np.sin(yaw / 2), np.cos(yaw / 2)], axis=1)
    files = {name: bench.scratch / f"{name}.txt" for name in ("truth", "estimate")}
    for path in files.values():
        path.write_text(("%.6f " * 7 + "%.6f\n") * len(rows) % tuple(rows.ravel().tolist()))
        rows[:, 1:4] += np.random.default_rng(1).normal(0, 0.01, (len(rows), 3))
    return command_of(bench.program, "evaluate", **files, align="se3")


def lab_check(bench: Bench, lab: str, language: str) -> list[str]:
    folder = bench.scratch / f"{lab}_{language}"
    bench.run("lab new", lab=lab, language=language, folder=folder, solution=True)
    return command_of(bench.program, "lab check", folder=folder)


def processes(bench: Bench) -> dict[str, Preparation]:
    icp = partial(command_of, bench.program, "icp")
    rows: dict[str, Preparation] = {}
    for case in ("good_init", "good_init_3d"):
        rows[f"icp, {case}"] = partial(icp, case=case)
        rows[f"icp, {case}, trace"] = partial(icp, case=case, trace=True)
    rows["icp, bad_init, global"] = partial(icp, case="bad_init", init="global")
    for pair in (pair for pair in REAL_PAIRS if bench.has(pair.source, pair.target)):
        on_pair = partial(icp, source=bench.data / pair.source, target=bench.data / pair.target)
        rows[f"icp, {pair.name}"] = on_pair
        rows[f"icp, {pair.name}, global"] = partial(on_pair, init="global")
        if pair in (LIDAR, KITTI):
            rows[f"icp, {pair.name}, trace"] = partial(on_pair, trace=True)
    rows["icp, a million points"] = partial(large_icp, bench)
    rows["evaluate, a million poses"] = partial(large_evaluation, bench)
    for lab in ("loop", "genz", "kd_tree"):
        for language in ("c", "python"):
            rows[f"lab check, {lab}, {language}"] = partial(lab_check, bench, lab, language)
    return rows


def print_processes(bench: Bench) -> None:
    table = Table("Whole processes, with default settings", ["Row", "Time (ms)", "Output (kB)"])
    for name, prepare in processes(bench).items():
        if bench.wants(name):
            best = bench.by_turns({OURS: partial(time_process, prepare())})[OURS]
            table.add(name, figure(best.milliseconds), figure(len(best.answer) / 1000))


def sweep_command(bench: Bench, angles: list[int], timing: bool = False) -> list[str]:
    return command_of(bench.program, "sweep", case=SWEPT_CASE, vary={ANGLE: angles}, threads=1,
                      timing=timing)


def sweep_registrations(bench: Bench, angles: list[int]) -> Timing:
    runs = json.loads(output_of(sweep_command(bench, angles, timing=True)))["runs"]
    return Timing(sum(run["register_ms"] for run in runs), runs)


def saved_cloud(path: Path) -> Any:
    points = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 1))
    return open3d_cloud(np.pad(points, ((0, 0), (0, 1))))


def sweep_with_open3d(bench: Bench, runs: Any) -> Timing:
    """Each run makes as many updates as ours did. The answer is the residual of each."""
    settings = bench.run("icp", case=SWEPT_CASE, save=bench.scratch)["parameters"]
    source, target = (saved_cloud(bench.scratch / name) for name in ("source.csv", "target.csv"))
    shift, random = np.array([*settings["init"]["translation"], 0]), np.random.default_rng(0)
    starts = [(make_pose(np.radians(run[ANGLE]), shift, 0, random), ESTIMATORS["point_to_point"](),
               pipelines.ICPConvergenceCriteria(0, 0, run["iterations"])) for run in runs]
    register = partial(pipelines.registration_icp, source, target, settings["threshold"])
    return Timing(*timed(lambda: [register(*start).inlier_rmse for start in starts]))


def print_sweep(bench: Bench) -> None:
    """Open3D works in 3D and may flip the L over, so only starts that end alike are timed."""
    runs = sweep_registrations(bench, list(range(-180, 180))).answer
    residuals = sweep_with_open3d(bench, runs).answer
    runs = [run for run, theirs in zip(runs, residuals) if abs(run["rmse"] - theirs) < 1e-6]
    angles = [run[ANGLE] for run in runs]
    timings = bench.by_turns({
        "registration alone": partial(sweep_registrations, bench, angles),
        "whole process, with verdicts": partial(time_process, sweep_command(bench, angles)),
        "Open3D": partial(sweep_with_open3d, bench, runs)})
    theirs = timings.pop("Open3D").milliseconds
    table = Table(f"A sweep of the L (ms a registration, one thread, the {len(runs)} of 360 angles "
                  "that end alike)", ["Row", OURS, "Open3D", "Ratio"])
    for name, ours in timings.items():
        table.add(f"sweep, {name}", figure(ours.milliseconds / len(runs)),
                  figure(theirs / len(runs)), ratio(theirs / ours.milliseconds))


def print_frames(bench: Bench) -> None:
    program = bench.built / "frames"
    prefix = ["xvfb-run", "-a", "-s", "-screen 0 1280x800x24"] if shutil.which("xvfb-run") else []
    if not program.exists() or not (prefix or os.environ.get("DISPLAY")):
        print("<!-- skipped: the viewer's frames need the viewer, and xvfb-run or a display -->")
        return
    print(f"\n## The viewer's frames\n\n{output_of([*prefix, str(program)]).decode()}", end="")


def waiting(bench: Bench) -> None:
    print_processes(bench)
    if bench.wants("sweep"):
        print_sweep(bench)
    if bench.wants("viewer frames"):
        print_frames(bench)
