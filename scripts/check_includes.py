"""Fails if a file includes a header from its own layer's neighbours, or from a layer above."""

import re
import sys
from pathlib import Path

LAYERS = ["cli viewer", "command", "grade", "run", "io scene evaluate odometry", "core"]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer.split()}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
ROOT = Path(__file__).resolve().parent.parent


def part_of(path: Path) -> str:
    folders = path.resolve().relative_to(ROOT).parts
    return folders[1] if folders[0] == "src" else folders[0]


def may_include(part: str, other: str) -> bool:
    return part in DEPTH and (other == part or DEPTH.get(other, -1) > DEPTH[part])


def faults_in(path: Path) -> list[str]:
    faults = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        found = INCLUDE.match(line)
        places = [folder / found[1] for folder in (path.parent, ROOT / "src", ROOT) if found]
        header = next((place for place in places if place.is_file()), None)
        if header and ROOT in header.parents and not may_include(part_of(path), part_of(header)):
            faults.append(f"{path.relative_to(ROOT)}:{number}: {part_of(path)} "
                          f"must not include {part_of(header)}")
    return faults


def main() -> None:
    faults = [fault for folder in ("src", "viewer")
              for path in sorted((ROOT / folder).rglob("*.[ch]")) for fault in faults_in(path)]
    if faults:
        sys.exit("\n".join([*faults, "Includes point one way: " + " -> ".join(LAYERS)]))


if __name__ == "__main__":
    main()
