"""Times ICP Lab beside Open3D: the same LiDAR pair and settings, one thread each.

usage: open3d_comparison.py EXPERIMENT DATA_FOLDER

Both are timed from loaded points to pose: downsampling, trees, normals and every iteration.
Each stops at its own default tolerances.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"  # Open3D reads this when it is imported

import numpy as np  # noqa: E402
import open3d  # noqa: E402

REPEATS = 15
THRESHOLD = 1.0
NEIGHBORS = 10
AGREEMENT = 0.002  # metres

registration = open3d.pipelines.registration
ESTIMATORS = {
    "point_to_point": registration.TransformationEstimationPointToPoint,
    "point_to_plane": registration.TransformationEstimationPointToPlane,
    "gicp": registration.TransformationEstimationForGeneralizedICP,
}


def with_our_grid(path: Path, voxel: float, corner: int) -> Any:
    """Open3D starts its voxels at the lowest point. One far extra point lines them up with ours."""
    cloud = open3d.io.read_point_cloud(str(path))
    cloud.points.append(np.full(3, (0.5 - corner) * voxel))
    return cloud


def run_open3d(source: Any, target: Any, method: str, voxel: float) -> tuple[float, Any]:
    start = time.perf_counter()
    source, target = source.voxel_down_sample(voxel), target.voxel_down_sample(voxel)
    needing_normals = {"point_to_point": [], "point_to_plane": [target], "gicp": [source, target]}
    for cloud in needing_normals[method]:
        cloud.estimate_normals(open3d.geometry.KDTreeSearchParamKNN(NEIGHBORS))
    register = (
        registration.registration_generalized_icp
        if method == "gicp"
        else registration.registration_icp
    )
    criteria = registration.ICPConvergenceCriteria(max_iteration=100)
    result = register(source, target, THRESHOLD, np.eye(4), ESTIMATORS[method](), criteria)
    return 1000 * (time.perf_counter() - start), result.transformation


def run_ours(program: str, folder: Path, method: str, voxel: float) -> tuple[float, Any]:
    """A fresh process each time, as users run it."""
    settings = {
        "source": str(folder / "source.ply"),
        "target": str(folder / "target.ply"),
        "method": method,
        "voxel": voxel,
        "threshold": THRESHOLD,
        "neighbors": NEIGHBORS,
        "threads": 1,
        "rivals": False,
        "timing": True,
    }
    command = [program, "icp", "--parameters", json.dumps(settings)]
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return result["timing_ms"]["register"], np.array(result["T_target_source"])


def compare(program: str, folder: Path, method: str, voxel: float) -> bool:
    source = with_our_grid(folder / "source.ply", voxel, 2000)
    target = with_our_grid(folder / "target.ply", voxel, 3000)
    ours, theirs = [], []
    for _ in range(REPEATS):  # by turns, so that a busy moment slows both
        our_time, our_pose = run_ours(program, folder, method, voxel)
        their_time, their_pose = run_open3d(source, target, method, voxel)
        ours.append(our_time)
        theirs.append(their_time)
    gap = float(np.linalg.norm(our_pose[:3, 3] - their_pose[:3, 3]))
    agree = gap < AGREEMENT
    ratio = f"{min(theirs) / min(ours):.1f}x" if agree else "poses differ"
    times = f"{min(ours):.1f} | {min(theirs):.1f}"
    print(f"| {voxel} | {method} | {times} | {ratio} | {1000 * gap:.1f} |", flush=True)
    return agree


def main() -> int:
    program, folder = sys.argv[1], Path(sys.argv[2]) / "pairs" / "small_gicp"
    if not (folder / "source.ply").exists():
        sys.exit(f"{folder} has no scans; set ICPLAB_DATA as docs/performance.md describes")
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    print(f"{version} and Open3D {open3d.__version__}, one thread, best of {REPEATS}\n")
    print("| Voxel (m) | Method | ICP Lab (ms) | Open3D (ms) | Ratio | Poses apart (mm) |")
    print("|---|---|---|---|---|---|")
    rows = [compare(program, folder, name, voxel) for voxel in (0.25, 0.1) for name in ESTIMATORS]
    return 0 if all(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
