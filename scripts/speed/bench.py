"""Measures the speed of the codec and the runner."""

import argparse
import importlib
import os
import pkgutil
import re
import sys
from pathlib import Path

from speed import sections
from speed.programs import run
from speed.table import Table

PAGE = Path("docs/develop/speed.md")
START, END = "<!-- scripts/bench --write: start -->\n", "<!-- scripts/bench --write: end -->\n"


def hardware() -> str:
    facts = dict(re.findall(r"^(.+?): +(.*)$", run("lscpu", env={"LC_ALL": "C"}).decode(), re.M))
    family = f" (family {facts['CPU family']})" if "CPU family" in facts else ""
    return f"{facts['Model name']}{family}, {os.cpu_count()} cores"


def write_page(report: str) -> None:
    before, start, rest = PAGE.read_text(encoding="utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        sys.exit(f"{PAGE} needs the lines {START.strip()} and {END.strip()}")
    PAGE.write_text(f"{before}{start}\n{report}\n\n{end}{after}", encoding="utf-8")


def main() -> None:
    known = sorted(module.name for module in pkgutil.iter_modules(sections.__path__))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="take the best of so many (5)")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--only", choices=known, help="measure one section")
    scope.add_argument("--write", action="store_true", help=f"refresh {PAGE}")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    tables: dict[str, Table] = {}
    for name in [options.only] if options.only else known:
        print(f"Building and measuring: {name}", file=sys.stderr)
        table = importlib.import_module(f"speed.sections.{name}").measure(options.rounds)
        if tables.setdefault(table.title, table) is not table:
            tables[table.title].rows += table.rows

    heading = f"Measured on {hardware()}. Rounds: {options.rounds}."
    report = "\n\n".join([heading, *map(Table.markdown, tables.values())])
    print(report)
    if options.write:
        write_page(report)


if __name__ == "__main__":
    main()
