"""Times ICP Lab beside other libraries, and prints Markdown. README.md describes each section."""

import argparse
import importlib
import os
import re
import sys
import tempfile
from pathlib import Path

from harness import Bench, output_of

# Each section is the function of that name in this module.
MODULES = {
    "pairs": "registration",
    "sizes": "sizes",
    "awkward": "registration",
    "search": "search",
    "waiting": "waiting",
    "instructions": "registration",
    "odometry": "sequences",
    "accuracy": "sequences",
}
EXTERNAL_PEERS = ["ICPLAB_SMALL_GICP", "ICPLAB_KISS_ICP", "ICPLAB_GENZ_ICP"]


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("built", type=Path, help="the folder of the compiled benchmark programs")
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", help="sections, with commas between them")
    parser.add_argument("--rows", default="", help="a regular expression for the rows' names")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    given.only = given.only.replace(",", " ").split() or [s for s in MODULES if s != "accuracy"]
    if not set(given.only) <= set(MODULES):
        parser.error(f"the sections are {', '.join(MODULES)}")
    if given.rounds < 1:
        parser.error("there must be at least one round")
    try:
        re.compile(given.rows)
    except re.error as error:
        parser.error(f"the rows are no regular expression: {error}")
    for name in EXTERNAL_PEERS:
        if os.environ.get(name) and not os.access(os.environ[name], os.X_OK):
            parser.error(f"{name} names no program")
    return given


def main() -> None:
    given = read_arguments()
    os.environ["OMP_NUM_THREADS"] = "1"  # Open3D reads this when it is imported
    version = " ".join(output_of([given.program, "--version"]).decode().split())
    print(f"{version}, {os.cpu_count()} cores, best of up to {given.rounds} rounds.")
    unset = [name for name in EXTERNAL_PEERS if not os.environ.get(name)]
    if unset:
        print(f"Not set, so those peers are left out: {', '.join(unset)}.")
    for section in given.only:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(given.program, given.built, given.data, Path(scratch), given.rows,
                          given.rounds)
            getattr(importlib.import_module(MODULES[section]), section)(bench)


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as failure:
        sys.exit(str(failure))
