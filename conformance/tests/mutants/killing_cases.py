"""Maintains killing_cases.txt, which has for each mutant the option that selects a failing case.

Usage: WIRECHECK=build/release/bin/wirecheck python3 killing_cases.py

That searches for each entry that is missing or no longer fails, and rewrites the file.
"""

import sys
from pathlib import Path

from expected import VECTORS_ONLY
from mutant import load_mutants
from runner import map_in_parallel, run_affected

TABLE = Path(__file__).with_suffix(".txt")
# From the cheapest selection of cases to the whole run.
SELECTIONS = (VECTORS_ONLY, ["--shard=1/16"], [])


def get_faulty_mutants():
    kinds = ("common", "rare", "subtle")
    return [name for name, mutant in load_mutants().items() if mutant.kind in kinds]


def read_table():
    return {name: options for name, *options in map(str.split, TABLE.read_text().splitlines())}


def run_without_shrinking(name, options):
    return run_affected("run", name, "--shrink-time", "0", *options)


def is_killed(name, options):
    return run_without_shrinking(name, options)["exit_status"] == 1


def find_killing_options(name, stored_options):
    """Returns the options of a run that kills the mutant, or None if the whole run passes."""
    if stored_options is not None and is_killed(name, stored_options):
        return stored_options
    for selection in SELECTIONS:
        report = run_without_shrinking(name, selection)
        if report["exit_status"] != 1:
            continue
        # A stateful mutant passes every case that is sent alone.
        examples = [finding["example"] for finding in report["findings"] if finding["example"]]
        candidates = ([f"--only={example['case']}"] for example in examples)
        return next((options for options in candidates if is_killed(name, options)), selection)
    return None


def find_all_killing_options():
    table = read_table()
    return map_in_parallel(
        lambda name: find_killing_options(name, table.get(name)), get_faulty_mutants()
    )


def main():
    found = sorted(find_all_killing_options().items())
    lines = [" ".join([name, *options]) + "\n" for name, options in found if options is not None]
    TABLE.write_text("".join(lines))
    print("Survivors:", *(name for name, options in found if options is None), file=sys.stderr)


if __name__ == "__main__":
    main()
