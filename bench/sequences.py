"""The sections odometry (time per frame beside the originals) and accuracy."""

import json
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from harness import (Bench, Contender, Table, Timing, assignments, figure, output_of, ratio,
                     root_mean_square, timed)

PRESETS = "default kiss genz genz_fixed_alpha point_to_plane gicp vgicp zhang xicp".split()
COMPARED = PRESETS[:3]
PROGRAMS = {"KISS-ICP": os.environ.get("ICPLAB_KISS_ICP", ""),
            "GenZ-ICP": os.environ.get("ICPLAB_GENZ_ICP", "")}
PEERS = [name for name in PROGRAMS if PROGRAMS[name]]
CORRIDOR_FRAMES = 40
SEEDS = range(101, 111)
CORRIDORS = ["straight_corridor", "zigzag_corridor"]

# The settings that make each original equal to our preset of it.
PEER_SETTINGS: dict[str, dict[str, dict[str, Any]]] = {
    "kitti": {"KISS-ICP": {"voxel": 1}, "GenZ-ICP": {"config": "kitti"}},
    "corridor": {"KISS-ICP": {"voxel": 0.25}, "GenZ-ICP": {"config": "corridor", "voxel": 0.25}},
}
# Plain scan matching in Kümmerle et al. (2009), in metres, from a secondary source.
PUBLISHED_RELATIONS = {"intel": 0.220, "aces": 0.173, "fr079": 0.258}


@dataclass
class Sequence:
    scans: Path
    truth: Path
    configuration: str

    def error(self, timing: Timing) -> float:
        """APE without alignment."""
        return root_mean_square(timing.answer - positions_in(self.truth))


def positions_in(path: Path) -> Any:
    return np.loadtxt(path)[:, 3::4]


def kitti(bench: Bench, name: str) -> Sequence:
    return Sequence(bench.data / name / "velodyne", bench.data / name / "poses_lidar.txt", "kitti")


def simulated_corridor(bench: Bench) -> Sequence:
    folder = bench.scratch / "corridor"
    bench.run("simulate", case=CORRIDORS[0], seed=SEEDS[0], frames=CORRIDOR_FRAMES, format="bin",
              distortion=False, folder=folder)
    return Sequence(folder / "scans", folder / "poses.txt", "corridor")


def run_preset(bench: Bench, sequence: Sequence, preset: str) -> Timing:
    """The time is that of all frames."""
    path = bench.scratch / "ours.kitti"
    result = bench.run("odometry", scans=sequence.scans, preset=preset, trajectory=path,
                       configuration=sequence.configuration, threads=1, timing=True)
    return Timing(result["timing_ms"]["register"], positions_in(path))


def run_peer(bench: Bench, sequence: Sequence, peer: str) -> Timing:
    path = bench.scratch / "peer.kitti"
    settings = assignments(**PEER_SETTINGS[sequence.configuration][peer], threads=1)
    result = json.loads(output_of([PROGRAMS[peer], str(sequence.scans), str(path), *settings]))
    return Timing(result["ms_per_frame"] * result["frames"], positions_in(path))


def lead_cell(sequence: Sequence, ours: Timing, theirs: Timing) -> str:
    """Speed counts only if our path is about as near to the truth as the peer's, or nearer."""
    as_good = sequence.error(ours) <= 1.1 * sequence.error(theirs) + 0.02
    return ratio(theirs.milliseconds / ours.milliseconds) if as_good else "less accurate"


def compare_sequence(bench: Bench, table: Table, name: str, presets: list[str]) -> None:
    sequence = simulated_corridor(bench) if name == "corridor" else kitti(bench, name)
    contenders: dict[str, Contender] = {p: partial(run_preset, bench, sequence, p) for p in presets}
    contenders |= {peer: partial(run_peer, bench, sequence, peer) for peer in PEERS}
    timings = bench.by_turns(contenders)
    for who, timing in timings.items():
        leads = [lead_cell(sequence, timing, timings[p]) if who in presets else "" for p in PEERS]
        table.add(f"{name}, {who}", figure(timing.milliseconds / len(timing.answer)),
                  f"{sequence.error(timing):.3f}", *leads)


def run_log(bench: Bench, name: str, **parameters: Any) -> Any:
    return bench.run("odometry", scans=bench.data / f"carmen/{name}.clf.bz2", **parameters)


def odometry(bench: Bench) -> None:
    table = Table("Odometry (one thread)",
                  ["Row", "ms a frame", "APE (m)", *(f"Ratio to {peer}" for peer in PEERS)])
    for name in ("kitti_00", "kitti_raw_0005", "corridor"):
        presets = [preset for preset in PRESETS if bench.wants(f"{name}, {preset}")]
        if presets and (name == "corridor" or bench.has(name)):
            compare_sequence(bench, table, name, presets)
    if bench.wants("intel") and bench.has("carmen/intel.clf.bz2"):
        whole, result = timed(partial(run_log, bench, "intel", threads=1, timing=True))
        Table("A 2D log (one thread)", ["Row", "Frames", "Registration (s)", "Whole (s)"]).add(
            "intel", f"{result['frames']:,}", figure(result["timing_ms"]["register"] / 1000),
            figure(whole / 1000))


def print_simulated(bench: Bench) -> None:
    table = Table(f"Simulated sequences: APE (m) over seeds {SEEDS[0]} to {SEEDS[-1]}",
                  ["Row", "Median", "Least", "Most", "Seeds with failed intervals"])
    for case in (entry["name"] for entry in bench.run("cases")["sequences"]):
        for preset in COMPARED if case in CORRIDORS else ["default"]:
            if bench.wants(f"{case}, {preset}"):
                results = [bench.run("odometry", case=case, preset=preset, seed=s) for s in SEEDS]
                errors = [result["ape"]["rmse"] for result in results]
                spread = median(errors), min(errors), max(errors)
                table.add(f"{case}, {preset}", *(f"{error:.3f}" for error in spread),
                          sum(bool(result["failed_intervals"]) for result in results))


def print_drive(bench: Bench, name: str) -> None:
    table = Table("A real drive: APE (m)", ["Row", "ICP Lab", "Original", "Its APE", "Share"])
    sequence = kitti(bench, name)
    for preset in COMPARED:
        if bench.wants(f"{name}, {preset}") and bench.has(name):
            ours = sequence.error(run_preset(bench, sequence, preset))
            peer, cells = "KISS-ICP" if preset == "kiss" else "GenZ-ICP", ["", "", ""]
            if peer in PEERS:
                theirs = sequence.error(run_peer(bench, sequence, peer))
                cells = [peer, f"{theirs:.3f}", f"{100 * ours / theirs:.0f} %"]
            table.add(f"{name}, {preset}", f"{ours:.3f}", *cells)


def print_relations(bench: Bench) -> None:
    table = Table("2D logs: mean translation error over the relations (m)",
                  ["Row", "ICP Lab", "Published scan matching", "Share"])
    for name, published in PUBLISHED_RELATIONS.items():
        relations = f"carmen/{name}.relations"
        if bench.wants(name) and bench.has(f"carmen/{name}.clf.bz2", relations):
            result = run_log(bench, name, truth=bench.data / relations)
            ours = result["relations"]["translation_mean"]
            table.add(name, f"{ours:.3f}", f"{published:.3f}", f"{100 * ours / published:.0f} %")


def accuracy(bench: Bench) -> None:
    print_simulated(bench)
    print_drive(bench, "kitti_raw_0005")
    print_relations(bench)
