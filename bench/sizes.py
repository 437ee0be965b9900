"""The section sizes: every method from 100 to 10 million points, on one thread and on all."""

import os
from dataclasses import dataclass, field
from functools import partial

from clouds import made_pair
from contenders import (COMMON_METHODS, PEERS, Problem, Race, our_command, our_timing,
                        peer_contenders)
from harness import Bench, Contender, Table, Timing, figure, output_of, ratio

SIZES = {"100": 100, "10k": 10**4, "100k": 10**5, "1M": 10**6, "10M": 10**7}
METHODS = COMMON_METHODS + ["symmetric", "vgicp", "genz"]
UPDATES = 3
LARGEST_FOR_PEERS = 10**5


@dataclass
class Cost:
    milliseconds: float
    kilobytes: int


@dataclass
class Sizes:
    bench: Bench
    table: Table
    costs: dict[str, Cost] = field(default_factory=dict)

    def run_ours(self, problem: Problem, threads: int) -> Timing:
        """GNU time reports the peak memory of ICP Lab alone; os.wait4 would count Python's too."""
        prefix = ["/usr/bin/time", "-f", "%M", "-o", str(self.bench.scratch / f"memory{threads}")]
        return our_timing(output_of(prefix + our_command(self.bench, problem, threads)))

    def measure(self, name: str, problem: Problem, count: int) -> None:
        contenders: dict[str, Contender] = {"one": partial(self.run_ours, problem, 1),
                                            "all": partial(self.run_ours, problem, 0)}
        if count <= LARGEST_FOR_PEERS:
            contenders |= peer_contenders(self.bench, problem, contenders["one"]())
        timings = self.bench.by_turns(contenders, once="PCL")
        one, every = timings.pop("one"), timings.pop("all")
        kilobytes = int((self.bench.scratch / "memory1").read_text())
        self.costs[name] = Cost(one.milliseconds, kilobytes)
        gain = one.milliseconds / every.milliseconds
        self.table.add(name, figure(one.milliseconds), figure(every.milliseconds),
                       f"{gain:.2f}x" if one.answer == every.answer else "RESULTS DIFFER",
                       figure(kilobytes / 1024), *map(Race(problem, one, timings).cell, PEERS))

    def print_growth(self) -> None:
        table = Table("From 1 to 10 million points", ["Row", "Time", "Memory"])
        for name, large in self.costs.items():
            small = self.costs.get(name.replace("10M", "1M"))
            if "10M" in name and small:
                table.add(name.replace("10M, ", ""), ratio(large.milliseconds / small.milliseconds),
                          ratio(large.kilobytes / small.kilobytes))


def sizes(bench: Bench) -> None:
    columns = ["Row", "One thread", f"{os.cpu_count()} threads", "Gain", "Memory (MB)", *PEERS]
    section = Sizes(bench, Table(f"Sizes (ms for {UPDATES} updates; peers on one thread)", columns))
    for dimension in (2, 3):
        for label, count in SIZES.items():
            rows = {f"{dimension}D, {label}, {method}": method for method in METHODS}
            names = list(filter(bench.wants, rows))
            if not names:
                continue
            clouds = made_pair(bench, count, dimension)
            for name in names:
                problem = Problem(clouds, rows[name], threshold=0.5, agreement=0.005,
                                  max_iterations=UPDATES, translation_tolerance=0,
                                  rotation_tolerance_deg=0)
                section.measure(name, problem, count)
    section.print_growth()
