"""The clouds that the benchmark registers: real pairs, and made ones of any size."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import open3d

from contenders import Clouds
from harness import Bench, homogeneous, moved
from rooms import Array, Random, make_pose


@dataclass
class RealPair:
    name: str
    source: str
    target: str
    threshold: float
    voxels: list[float]
    tolerance: float  # of a step
    agreement: float
    start: str | None = None  # a pose, where the identity is too far off for ICP

    def load(self, bench: Bench) -> Clouds:
        source, target = (read_returns(bench, path) for path in (self.source, self.target))
        if self.start:
            source = moved(homogeneous(np.loadtxt(bench.data / self.start)), source)
        return Clouds.write(bench.scratch, source, target)


MATCHER = "pairs/libpointmatcher"
LIDAR = RealPair("lidar", "pairs/small_gicp/source.ply", "pairs/small_gicp/target.ply",
                 1, [0.25, 0.1, 0], 1e-3, 0.02)
KITTI = RealPair("kitti", "kitti_00/velodyne/000016.bin", "kitti_00/velodyne/000015.bin",
                 1, [0.25, 0], 1e-3, 0.02)
REAL_PAIRS = [
    LIDAR,
    KITTI,
    RealPair("car", f"{MATCHER}/car_cloud401.csv", f"{MATCHER}/car_cloud400.csv",
             1, [0.25, 0], 1e-3, 0.02),
    RealPair("vtk", f"{MATCHER}/cloud.00001.vtk", f"{MATCHER}/cloud.00000.vtk",
             1, [0.25, 0], 1e-3, 0.02),
    RealPair("bunny", "pairs/bunny/bun045.ply", "pairs/bunny/bun000.ply",
             0.02, [0.002, 0], 2e-5, 0.0004),
    RealPair("rgbd", "pairs/3dmatch/source.ply", "pairs/3dmatch/target.ply",
             0.1, [0.05, 0], 2.5e-4, 0.005, start="pairs/3dmatch/T_target_source.txt"),
    RealPair("boxes 2D", f"{MATCHER}/2D_twoBoxes.csv", f"{MATCHER}/2D_oneBox.csv",
             0.5, [0.05, 0], 2.5e-4, 0.005),
]


def read_returns(bench: Bench, path: str) -> Any:
    """ICP Lab reads every format, so it converts the file. "No return" zeros are left out."""
    file, converted = bench.data / path, bench.scratch / "converted.ply"
    bench.run("icp", source=file, target=file, max_iterations=0, rivals=False, aligned=converted)
    points = np.array(open3d.io.read_point_cloud(str(converted)).points)
    return points[points.any(axis=1)]


def displaced(points: Array, degrees: float, shift: list[float]) -> Any:
    """Turned about z through the centroid, and shifted."""
    pose = make_pose(np.radians(degrees), np.array(shift), 0, np.random.default_rng(0))
    centre = points.mean(axis=0)
    return moved(pose, points - centre) + centre


def ellipsoids(count: int, dimension: int, random: Random) -> Any:
    """Ellipsoids or ellipses on a grid. More points cover more ground, at the same density."""
    bodies = max(1, count // (2000 if dimension == 3 else 100))
    side = int(np.ceil(np.sqrt(bodies)))
    rows, columns = np.divmod(np.arange(bodies), side)
    centres = 3.0 * np.stack([columns, rows, 0 * rows], axis=1)
    radii = np.random.default_rng(0).uniform(0.9, 1.1, (bodies, 3)) * [1.1, 0.7, 0.5]
    points = random.normal(size=(bodies, count // bodies, 3))
    points[:, :, dimension:] = 0
    points /= np.linalg.norm(points, axis=2, keepdims=True)
    return (points * radii[:, None] + centres[:, None]).reshape(-1, 3)


def made_pair(bench: Bench, count: int, dimension: int) -> Clouds:
    """Two samplings of one scene. No point starts more than about 10 cm off, at any size."""
    random = np.random.default_rng(1)
    source, target = (ellipsoids(count, dimension, random) for _ in range(2))
    degrees = np.degrees(0.05 / np.ptp(target[:, 0]))
    source = displaced(source, degrees, [0.04, -0.03, 0.02 * (dimension == 3)])
    return Clouds.write(bench.scratch, source, target)
