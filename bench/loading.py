"""Times each file format beside Open3D and numpy.loadtxt, and has them read our files back.

usage: loading.py PROGRAM [POINTS]
"""

import gzip
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np
import open3d

from harness import experiment, timed

ROUNDS = 3


def write_las(path: Path, points: Any) -> None:
    header = bytearray(227)
    header[:4], header[24:26] = b"LASF", b"\1\2"
    struct.pack_into("<HI", header, 94, 227, 227)
    struct.pack_into("<BHI", header, 104, 0, 20, len(points))
    struct.pack_into("<3d", header, 131, 1e-4, 1e-4, 1e-4)
    records = np.zeros((len(points), 5), "<i4")
    records[:, :3] = np.round(points * 1e4)
    path.write_bytes(header + records.tobytes())


def write_files(folder: Path, points: Any) -> None:
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))
    for name in ("binary.ply", "ascii.ply", "binary.pcd", "ascii.pcd", "compressed.pcd",
                 "text.xyz", "text.pts"):
        open3d.io.write_point_cloud(str(folder / name), cloud, write_ascii="ascii" in name,
                                    compressed="compressed" in name)
    rows = (folder / "text.xyz").read_bytes()
    (folder / "text.csv").write_bytes(rows.replace(b" ", b","))
    (folder / "text.xyz.gz").write_bytes(gzip.compress(rows, 1))
    (folder / "text.vtk").write_bytes(b"# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\n"
                                      + b"POINTS %d double\n" % len(points) + rows)
    np.save(folder / "array.npy", points)
    np.pad(points, ((0, 0), (0, 1))).astype("<f4").tofile(folder / "kitti.bin")
    write_las(folder / "scan.las", points)


def peers_of(path: Path) -> dict[str, Callable[[], Any]]:
    peers: dict[str, Callable[[], Any]] = {}
    if path.suffix in (".ply", ".pcd", ".xyz", ".pts"):
        peers["Open3D"] = lambda: open3d.io.read_point_cloud(str(path)).points
    skipped = {".xyz": 0, ".gz": 0, ".csv": 0, ".pts": 1, ".vtk": 5}.get(path.suffix)
    if path.stem == "ascii":
        skipped = 8 if path.suffix == ".ply" else 11
    if skipped is not None:
        delimiter = "," if path.suffix == ".csv" else None
        peers["loadtxt"] = lambda: np.loadtxt(path, delimiter=delimiter, skiprows=skipped or 0)
    return peers


def time_peer(read: Callable[[], Any], count: int) -> float:
    rounds = [timed(lambda: len(read())) for _ in range(ROUNDS)]
    assert all(points == count for _, points in rounds)
    return min(milliseconds for milliseconds, _ in rounds)


def compare(program: str, path: Path, points: Any) -> None:
    results = [experiment(program, "inspect", file=path, timing=True) for _ in range(ROUNDS)]
    assert np.allclose(results[0]["centroid"], points.mean(axis=0), atol=1e-5)
    ours = min(result["timing_ms"]["read"] for result in results)
    times = {name: time_peer(read, len(points)) for name, read in peers_of(path).items()}
    fastest = min(times, key=lambda name: times[name], default=None)
    peer = f"{times[fastest]:.0f}, {fastest} | {times[fastest] / ours:.1f}x" if fastest else " | "
    print(f"| {path.name} | {ours:.1f} | {peer} |", flush=True)


def check_reading_back(program: str, folder: Path, points: Any) -> None:
    far = points[:1000] + [5e5, 5.5e6, 0]
    np.save(folder / "far.npy", far)
    for name in ("back.ply", "back.pcd", "back.csv"):
        experiment(program, "icp", source=folder / "far.npy", target=folder / "far.npy",
                   max_iterations=0, aligned=folder / name)
        back = (np.loadtxt(folder / name, delimiter=",", skiprows=1) if name.endswith("csv")
                else np.asarray(open3d.io.read_point_cloud(str(folder / name)).points))
        assert np.array_equal(back, far), name
    print("Open3D reads our PLY and PCD back bit for bit, and NumPy our CSV.")


def main(program: str, count: str = "1000000") -> None:
    points = np.random.default_rng(1).normal(size=(int(count), 3)) * [20, 20, 2]
    with tempfile.TemporaryDirectory() as name:
        write_files(Path(name), points)
        print("| File | ICP Lab (ms) | The faster peer (ms) | Ratio |\n|---|---|---|---|")
        for path in sorted(Path(name).iterdir()):
            compare(program, path, points)
        check_reading_back(program, Path(name), points)


if __name__ == "__main__":
    main(*sys.argv[1:])
