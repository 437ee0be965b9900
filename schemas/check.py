"""Validates real parameters, results and case files, and checks that wrong ones fail.

usage: python3 check.py PROGRAM
"""

import copy
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

FOLDER = Path(__file__).resolve().parent
PROGRAM = Path(sys.argv[1]).resolve()
SCHEMAS = {path.name.removesuffix(".schema.json"): json.loads(path.read_text())
           for path in FOLDER.glob("*.schema.json")}
unused = set(SCHEMAS)

SEGMENT = {"shape": "segment", "from": [0, 0], "to": [1, 0]}
WRONG_PARAMETERS: list[dict[str, Any]] = [
    {"treshold": 1}, {"threshold": 0}, {"threshold": [1] * 17}, {"threshold": "wide"},
    {"method": "ndt"}, {"method": None}, {"max_iterations": 1.5}, {"trace": "yes"}, {"trim": 2},
    {"lock": ["x", "w"]}, {"lock": "xy"}, {"init": {"rotation": 3}}, {"init": [[1, 0], [0, 1]]},
    {"init": {"translation": [1]}}, {"source": [[1, 2, 3, 4]]}, {"save": ""}]
WRONG_CASES: list[dict[str, Any]] = [
    {"schema": 2}, {"titel": "A"}, {"parameters": {"save": "here"}}, {"remedy": {"preset": "kiss"}},
    {"path": {"speed": 1, "waypoints": [[0, 0], [1, 0]]}},
    {"scene": {"dimension": 4, "shapes": [SEGMENT]}},
    *({"scene": {"dimension": 2, "shapes": shapes}} for shapes in (
        [], [SEGMENT | {"shape": "cone"}], [SEGMENT | {"radius": 1}], [{"shape": "segment"}]))]


def validate(name: str, document: Any) -> None:
    unused.discard(name)
    error = best_match(Draft202012Validator(SCHEMAS[name]).iter_errors(document))
    if error:
        sys.exit(f"{name}: at {list(error.absolute_path)}: {error.message[:500]}")


def expect_invalid(name: str, document: Any, change: Any) -> None:
    if Draft202012Validator(SCHEMAS[name]).is_valid(document):
        sys.exit(f"{name}: a document passes with {change}")


def call(command: str, parameters: Any, status: int) -> str:
    done = subprocess.run([PROGRAM, *command.split(), "--parameters", "-"], text=True,
                          input=json.dumps(parameters), capture_output=True, check=False)
    if done.returncode != status:
        sys.exit(f"{command} {parameters}: exit {done.returncode}, not {status}\n{done.stderr}")
    return done.stdout


def run(command: str, **parameters: Any) -> Any:
    name = command.replace(" ", "_")
    result = json.loads(call(command, parameters, 0))
    if f"{name}.result" in unused:
        for change in ({"surprise": 1}, {"schema": 2}, {list(result)[1]: "?"}):
            expect_invalid(f"{name}.result", result | change, change)
        expect_invalid(f"{name}.result", dict(list(result.items())[1:]), "its first key missing")
        expect_invalid(f"{name}.parameters", parameters | {"surprise": 1}, "an unknown key")
    validate(f"{name}.parameters", parameters)
    validate(f"{name}.result", result)
    return result


def check_cases() -> None:
    for path in (FOLDER.parent / "cases").rglob("*.json"):
        validate("case", json.loads(path.read_text()))
    listed = run("cases")
    for case in listed["cases"]:
        run("icp", case=case["name"], remedy=True)
    for case in listed["sequences"]:
        run("odometry", case=case["name"], frames=3)
    run("cases", case="outliers")


def check_pairs() -> None:
    result = run("icp", case="good_init", trace=True, timing=True, max_iterations=2, save="pair")
    Path("result.json").write_text(json.dumps(result))
    run("icp", **(result["parameters"] | {"trace": False}))
    run("icp", case="corridor_wall", method="genz", degeneracy="xicp", kernel="huber", lock="y")
    run("icp", case="symmetric_square", init="global", threshold=[1, 0.5], lock=[])
    run("icp", source="pair/source.csv", target=[[50, 0], [51, 0], [50, 1]], threshold=0.1,
        init=[[1, 0, 0], [0, 1, 0]], truth=None)
    run("inspect", file="pair/source.csv", timing=True)
    run("sweep", case="good_init", timing=True, vary={
        "voxel": [0, 1000], "alpha": ["adaptive"],
        "init": {"rotation_deg": {"from": 0, "to": 9, "steps": 2}}})
    changes: list[dict[str, Any]] = [{"rmse": "0"}, {"T_target_source": [[1, 0, 0]] * 4}]
    for change in changes:
        wrong = copy.deepcopy(result)
        wrong["history"][0] |= change
        expect_invalid("icp.result", wrong, change)


def check_sequences() -> None:
    files = run("simulate", case="straight_corridor", frames=4, folder="drive")["files"]
    scans = sorted(Path(files["scans"]).iterdir())
    run("inspect", file=str(scans[0]))
    scans[2].write_text("broken")
    run("odometry", scans=files["scans"], preset="genz", timing=True, trajectory="path.tum")
    run("evaluate", estimate="path.tum", truth=files["truth_tum"], trace=True, timing=True)
    run("evaluate", estimate=files["truth_kitti"], truth=files["truth_kitti"], trace=True)
    Path("drive.relations").write_text("0 0.1 0.1 0 0 0 0 0\n0.1 0.3 0.2 0 0 0 0 0\n")
    run("evaluate", estimate="path.tum", truth="drive.relations", trace=True)


def check_labs() -> None:
    run("lab list")
    run("lab new", lab="kd_tree", folder="class/ada", solution=True)
    validate("lab", json.loads(Path("class/ada/lab.json").read_text()))
    Path("class/empty").mkdir()
    run("lab check", folder="class/ada", timing=True)
    run("lab check", folder="class/empty", lab="loop")
    run("lab grade", folder="class")
    run("lab package", lab="loop", export="loop.zip")


def check_figures() -> None:
    run("view", case="outliers", compare={"threshold": 0.5}, layers="source,target", export="a.svg")
    run("view", case="straight_corridor", frames=3, preset="kiss", export="b.svg")
    run("plot", result="result.json", export="c.svg")
    run("reproduce", experiment="icp")


def check_refusals() -> None:
    """The program and the schemas refuse the same documents."""
    for change in WRONG_PARAMETERS:
        expect_invalid("icp.parameters", {"case": "good_init"} | change, change)
        call("icp", {"case": "good_init"} | change, 2)
    for case in WRONG_CASES:
        expect_invalid("case", case, case)
        Path("wrong.json").write_text(json.dumps(case))
        call("cases", {"case": "wrong.json"}, 2)


def main() -> None:
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for check in (check_cases, check_pairs, check_sequences, check_labs, check_refusals,
                      check_figures):
            check()
    if unused:
        sys.exit(f"Nothing was validated against {', '.join(sorted(unused))}.")
    print(f"All {len(SCHEMAS)} schemas fit.")


if __name__ == "__main__":
    main()
