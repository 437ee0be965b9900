"""What the benchmarks share: running programs, taking turns, and printing tables."""

import json
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterable, TypeVar

import numpy as np

from rooms import Array

Result = TypeVar("Result")

# Taken before Open3D is held to one thread, so that ICP Lab may still use all.
ENVIRONMENT = dict(os.environ)
SECONDS_PER_CONTENDER = 0.5


class Crash(RuntimeError):
    """A program was ended by a signal."""


def command_of(program: str, command: str, **parameters: Any) -> list[str]:
    return [program, *command.split(), "--parameters", json.dumps(parameters, default=str)]


def output_of(command: list[str], seconds: float | None = None, **variables: str) -> bytes:
    done = subprocess.run(command, capture_output=True, timeout=seconds,
                          env=ENVIRONMENT | variables)
    if done.returncode != 0:
        kind = Crash if done.returncode < 0 else RuntimeError
        raise kind(f"{' '.join(command)} failed: {done.stderr.decode()}")
    return done.stdout


def experiment(program: str, command: str, **parameters: Any) -> Any:
    return json.loads(output_of(command_of(program, command, **parameters)))


def assignments(**settings: Any) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - started), result


def homogeneous(rows: Any) -> Array:
    """A 4 x 4 pose from the rows of one in 2D or 3D."""
    rows, pose = np.array(rows, dtype=float), np.eye(4)
    if rows.shape[1] == 3:
        pose[:2, [0, 1, 3]] = rows[:2]
    else:
        pose[:3] = rows[:3]
    return pose


def moved(pose: Any, points: Any) -> Any:
    return points @ pose[:3, :3].T + pose[:3, 3]


def root_mean_square(vectors: Any) -> float:
    return float(np.sqrt(np.mean(np.sum(np.square(vectors), axis=1))))


def figure(value: float) -> str:
    """About three digits, and never an exponent."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3}f}"


def ratio(value: float) -> str:
    return f"{value:.1f}x"


class Table:
    """Prints each row as it comes, and nothing if none does."""

    def __init__(self, title: str, columns: Iterable[str]) -> None:
        names = list(columns)
        self.heading = f"\n## {title}\n\n| {' | '.join(names)} |\n|{'---|' * len(names)}\n"

    def add(self, *cells: Any) -> None:
        print(f"{self.heading}| {' | '.join(map(str, cells))} |", flush=True)
        self.heading = ""


@dataclass
class Timing:
    milliseconds: float  # infinite if there is no answer
    answer: Any  # or why there is none


Contender = Callable[[], Timing]


@dataclass
class Bench:
    program: str
    built: Path  # holds the compiled programs of this folder
    data: Path
    scratch: Path
    rows: str
    rounds: int

    def wants(self, row: str) -> bool:
        return re.search(self.rows, row, re.IGNORECASE) is not None

    def has(self, *paths: str) -> bool:
        missing = [path for path in paths if not (self.data / path).exists()]
        if missing:
            print(f"<!-- skipped: {missing[0]} is not in ICPLAB_DATA -->")
        return not missing

    def run(self, command: str, **parameters: Any) -> Any:
        return experiment(self.program, command, **parameters)

    def can_use(self, instructions: str) -> bool:
        version = output_of([self.program, "--version"], None, ICPLAB_INSTRUCTIONS=instructions)
        return instructions in version.decode()

    def by_turns(self, contenders: dict[str, Contender], once: str = "") -> dict[str, Timing]:
        """The best time of each. A busy moment slows all alike, and slow ones drop out early."""
        timings: dict[str, list[Timing]] = {name: [] for name in contenders}
        for _ in range(self.rounds):
            for name, contender in contenders.items():
                spent = sum(timing.milliseconds for timing in timings[name])
                if not timings[name] or (spent < 1000 * SECONDS_PER_CONTENDER and name != once):
                    timings[name].append(contender())
        return {name: min(all_rounds, key=lambda timing: timing.milliseconds)
                for name, all_rounds in timings.items()}
