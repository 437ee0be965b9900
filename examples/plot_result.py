"""Runs a case with and without its remedy, and plots the residual beside the true error.

usage: python3 plot_result.py [CASE [PICTURE]]      (needs Matplotlib)
"""

import json
import shutil
import subprocess
import sys
from typing import Any

from matplotlib.figure import Figure


def experiment(command: str, **parameters: Any) -> Any:
    program = shutil.which("experiment") or "./experiment"
    done = subprocess.run([program, command, "--parameters", "-"], input=json.dumps(parameters),
                          stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)  # it has said why
    return json.loads(done.stdout)


def main(case: str = "outliers", picture: str = "result.png") -> None:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    charts = dict(zip(["rmse", "translation_error"], figure.subplots(1, 2)))
    for name, remedy in [("plain", False), ("remedy", True)]:
        result = experiment("icp", case=case, remedy=remedy)
        for key, chart in charts.items():
            chart.plot([step[key] for step in result["history"]],
                       label=f"{name}: {result['verdict']}")
            chart.set(xlabel="iteration", ylabel=f"{key} (m)")
    charts["rmse"].legend()
    figure.savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:3])
