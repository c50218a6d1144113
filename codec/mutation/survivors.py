"""Reads and writes the list of mutants that are known to survive. The file explains its layout."""

import sys
from collections.abc import Iterable
from pathlib import Path

LIST = Path("codec/mutation/survivors.txt")

Name = tuple[str, str, str]


def load() -> dict[Name, str]:
    """Gives the heading that each mutant stands under."""
    headings: dict[Name, str] = {}
    heading = file = place = ""
    for number, line in enumerate(LIST.read_text(encoding="utf-8-sig").splitlines(), 1):
        mark, _, text = line.strip().partition(" ")
        if mark == "==":
            heading, file, place = text, "", ""
        elif mark == "@" and heading:
            file, place = text, ""
        elif mark == "-" and file:
            place = text
        elif mark == "+" and place:
            headings[file, place, text] = heading
        elif mark not in ("", "#"):
            print(f"{LIST}:{number}: expected '==', '@', '-' and '+' in turn", file=sys.stderr)
            sys.exit(2)
    return headings


def entries(names: Iterable[Name]) -> str:
    lines = []
    last = ("", "")
    for file, place, mutated in names:
        if file != last[0]:
            lines.append(f"@ {file}")
        if (file, place) != last:
            lines.append(f"- {place}")
        lines.append(f"+ {mutated}")
        last = (file, place)
    return "\n".join(lines)
