"""Runs the commands in the `sh` blocks of each page, in order, in a scratch folder of its own.

usage: check_commands.py PROGRAM LIBRARY PAGE...
Windows need a display. stand-ins.sh makes the files that the pages call the reader's own.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^ *```sh\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^ *([^#\s](?:.*\\\n)*.*)", re.MULTILINE)
SECONDS_PER_COMMAND = 120

# Commands that cannot run just as they stand, and what takes their place.
ADAPTED = [
    # .ci/run itself builds, tests and installs; here make only has to know the targets.
    (r"^(?:sudo )?make (.*)", r"known_targets \1"),
    # Otherwise the status would depend on whether head closes the pipe first.
    (r" \| head .*", ""),
    # A window passes if it is still open after a second.
    (r"^((?:\./)?experiment view\b(?!.*export=).*)", r"stays_open \1"),
    # The starter code fails its check, and `only` then exits with 1.
    (r"(.* lab check .*only=.*)", r"\1 || [ $? = 1 ]"),
    # In full, these would take most of the time.
    (r"(experiment (?:odometry|simulate) case=\w+)(?!.*frames=)", r"\1 frames=30"),
    (r"(.* reproduce --experiment genz .*)", r"\1 seeds=1 frames=3"),
]
HELPERS = r"""
set -o pipefail
stays_open() { timeout --kill-after=20 1 "$@"; [ $? = 124 ]; }
known_targets() {
    for word; do
        [[ $word = *=* || $word = -* ]] ||
            grep -qE "^([a-z-]+ )*$word( [a-z-]+)*:" "$ICPLAB_HOME"/{Makefile,*.mk,*/*.mk} || return
    done
}
"""


def commands_in(page: Path) -> list[tuple[int, str]]:
    """Each command on one line without its comment, after the number of its line."""
    text = page.read_text(encoding="utf-8")
    return [(text.count("\n", 0, found.start()) + 1,
             re.sub(r"\\\n| +# .*", "", found[1]))
            for block in BLOCK.finditer(text) for found in COMMAND.finditer(text, *block.span(1))]


def fault_of(command: str, folder: Path) -> str:
    for pattern, replacement in ADAPTED:
        command = re.sub(pattern, replacement, command)
    done = subprocess.run(["timeout", str(SECONDS_PER_COMMAND), "bash", "-c", HELPERS + command],
                          cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    return f"exit status {done.returncode}\n{done.stderr[-2000:]}" if done.returncode else ""


def faults_in(page: Path, template: Path) -> list[str]:
    commands = commands_in(page)
    if not commands:
        return []
    start = time.monotonic()
    faults = []
    folder = Path(tempfile.mkdtemp(dir=template.parent))
    shutil.copytree(template, folder, symlinks=True, dirs_exist_ok=True)
    for number, command in commands:
        if fault := fault_of(command, folder):
            faults.append(f"{page}:{number}: {command}\n{fault}")
        elif command.startswith("cd "):
            folder /= command.removeprefix("cd ")
    print(f"{page}: {len(commands)} commands, {time.monotonic() - start:.1f} s", flush=True)
    return faults


def prepare(template: Path, program: Path, library: Path) -> None:
    """Lays out what a reader has: the checkout's programs and examples, and some recordings."""
    template.mkdir()
    links = {"experiment": program, "python3": Path(sys.executable),
             "examples": ROOT / "examples", "schemas": ROOT / "schemas"}
    for name, target in links.items():
        (template / name).symlink_to(target)
    (template / "icplab.pc").write_text("Name: icplab\nDescription: uninstalled\nVersion: 0\n"
                                        f'Cflags: "-I{ROOT}/src/core"\n'
                                        f'Libs: "{library}" -fopenmp -lm\n')
    os.environ.update(PATH=f"{template}{os.pathsep}{os.environ['PATH']}",
                      PKG_CONFIG_PATH=str(template), ICPLAB_HOME=str(ROOT))
    subprocess.run(["sh", ROOT / "scripts/stand-ins.sh"], cwd=template,
                   stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    program, library, *pages = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        os.chmod(scratch, 0o755)  # a grader that is root runs students' code as another user
        template = Path(scratch) / "template"
        prepare(template, program.resolve(), library.resolve())
        faults = sum(pool.map(lambda page: faults_in(page, template), pages), list[str]())
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
