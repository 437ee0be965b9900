"""Fails if a page links to a file or a heading that is not there.

usage: check_links.py PAGE...
"""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")


def prose(page: Path) -> str:
    """The page with its code blocks blanked out, so that lines keep their numbers."""
    return BLOCK.sub(lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults_in(page: Path) -> list[str]:
    faults = []
    for number, line in enumerate(prose(page).splitlines(), 1):
        for path, anchor in LINK.findall(line):
            target = page.parent / path if path else page
            if not target.exists():
                faults.append(f"{page}:{number}: there is no {path}")
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                faults.append(f"{page}:{number}: {target.name} has no heading #{anchor}")
    return faults


def main() -> None:
    faults = [fault for page in sys.argv[1:] for fault in faults_in(Path(page))]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
